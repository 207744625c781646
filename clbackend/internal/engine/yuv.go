package engine

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"math/rand/v2"
	"slices"

	"github.com/pixcl/pixcl/cpubackend"
	"github.com/pixcl/pixcl/internal/driver/cl"
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/op/sample"
)

var (
	repackProgram  = builtIn("repack", fmt.Sprintf("#define SWAP %d\n#define PREMULTIPLY %d\n", op.SwapRedBlue, op.Premultiply)+read("repack"))
	fromYUVProgram = builtIn("from_yuv", read("from_yuv"))
	toYUVProgram   = builtIn("to_yuv", fmt.Sprintf("#define BITS %d\n", op.SampleBits)+read("to_yuv"))

	// chromaKernels ends a kernel's name, for each number of planes.
	chromaKernels = [...]string{"luma", "pairs", "planes"}
)

// chromaPlane stands for one of a job's planes, which to a script is a picture. One of the
// result is passed to the last launch as an input, and written there.
type chromaPlane struct {
	op.Input
	index  int
	result bool
}

func (p chromaPlane) frame(job *op.Job, size image.Point) *frame {
	chroma := job.SrcChroma
	if p.result {
		chroma = job.DstChroma
	}
	plane := &chroma[p.index]
	f := &frame{pix: plane.Pix, stride: plane.Stride, step: plane.Step, rect: image.Rectangle{Max: size}, format: op.Samples}
	if p.result && job.Replaceable {
		f.owner = &plane.Pix
	}
	return f
}

// withChroma is a primitive whose inputs from first on are planes.
type withChroma struct {
	op.Op
	first int
	bytes func(image.Rectangle) image.Rectangle
}

func (w withChroma) Needs(out image.Rectangle, input int) image.Rectangle {
	if input >= w.first {
		return w.bytes(out)
	}
	return w.Op.Needs(out, 0)
}

// passChroma gives the launch a stand-in for its first node, with these planes after the inputs.
func (l *launch) passChroma(inputs []*op.Node, bytes func(image.Rectangle) image.Rectangle, planes ...chromaPlane) {
	n := *l.first()
	n.Op, n.Inputs = withChroma{n.Op, len(inputs), bytes}, inputs
	for _, plane := range planes {
		n.Inputs = append(n.Inputs, &op.Node{Op: plane, Size: bytes(n.Bounds()).Size(), Format: op.Samples})
	}
	l.covers[len(l.covers)-1] = &n
}

func chooseFromYUV(l *launch, o op.FromYUV) {
	w, across := o.Weights(), o.Block.X/2
	planes := []chromaPlane{{index: 0}, {index: 1}}[:o.Planes()]
	if o.Paired {
		across = flag(o.CrFirst)
	} else if o.CrFirst {
		slices.Reverse(planes)
	}
	l.set(fromYUVProgram, "from_"+chromaKernels[o.Planes()], quad, 30,
		int(w.Luma), int(w.Bias), int(w.RedCr), int(w.GreenCb), int(w.GreenCr), int(w.BlueCb), across, o.Block.Y/2)
	l.passChroma([]*op.Node{l.first().Inputs[0]}, o.Covering, planes...)
}

func (c *compiler) chooseToYUV(l *launch, o op.ToYUV) {
	var weights []int32
	luma, chroma := o.Weights()
	for _, w := range []op.SampleWeights{luma, chroma[0], chroma[1]} {
		weights = append(weights, int32(w.Weights[0]), int32(w.Weights[1]), int32(w.Weights[2]), w.Bias)
	}
	l.set(toYUVProgram, "to_"+chromaKernels[o.Planes()], quad, 40, c.place(weights), o.Block.X/2, o.Block.Y/2)
	in := l.first().Inputs[0] // twice, since a kernel cannot write to its second input
	l.passChroma([]*op.Node{in, in}, o.Starting, []chromaPlane{{index: 0, result: true}, {index: 1, result: true}}[:o.Planes()]...)
}

func isYUV(p *program) bool { return p == fromYUVProgram || p == toYUVProgram }

// testYUV compares each form of one of the two programs with the CPU.
func (e *Engine) testYUV(ctx context.Context, p *program, built *cl.Program, r *rand.Rand) error {
	for i := range 2 * len(sample.YUVForms) {
		c := sample.YUVForms[i/2]
		c.CrFirst, c.BT709, c.Limited = i%2 == 1, i%3 == 1, i%2 == 0
		job := op.Job{Plan: op.NewPlan(op.Source(testSize).Then(op.ToYUV{YUV: c})), Src: sample.Picture(r, testSize, sample.Noisy)}
		room := func() { job.Dst, job.DstChroma = sample.Planes(rand.New(rand.NewPCG(3, 4)), testSize, c) }
		if p == fromYUVProgram {
			graphs := withColourSteps(r, []*op.Node{op.Source(testSize)})
			job.Plan = op.NewPlan(graphs[i%2*(1+i/2)]).From(op.FromYUV{YUV: c})
			job.Src, job.SrcChroma = sample.Planes(r, testSize, c)
			room = func() { job.Dst, job.DstChroma = image.NewNRGBA(job.Src.Rect), new(op.Chroma) }
		}
		made := func() []byte { return slices.Concat(job.Dst.Pix, job.DstChroma[0].Pix, job.DstChroma[1].Pix) }
		room()
		if err := (&run{engine: e, job: job, tested: p, candidate: built}).do(ctx); err != nil {
			return err
		}
		got := made()
		room()
		if err := cpubackend.New(cpubackend.Options{}).Run(ctx, job); err != nil {
			return err
		}
		if !bytes.Equal(got, made()) {
			return fmt.Errorf("in the self-test of %s its %w for %v", p.name, op.ErrWrongPixels, c)
		}
	}
	return nil
}
