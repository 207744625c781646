package engine

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math/rand/v2"
	"slices"

	"github.com/pixcl/pixcl/cpubackend"
	"github.com/pixcl/pixcl/internal/driver/cl"
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/op/sample"
	"github.com/pixcl/pixcl/internal/engine/pixels"
)

// testSize is odd, and spans several work-groups each way.
var testSize = image.Pt(263, 37)

var patchBox = image.Rect(5, 3, 130, 20)

// SelfTest builds and tests the built-in programs that the device would use. Only with
// retest does that go for those that have passed before, and for the rare ones.
func (e *Engine) SelfTest(ctx context.Context, retest bool) (gaps []Gap, err error) {
	for _, p := range e.builtIns() {
		if p.rare && !retest {
			continue
		}
		_, err := e.request(ctx, p, retest)
		if errors.Is(err, op.ErrUnsupported) || Refused(err) {
			gaps = append(gaps, Gap{err, p.optional})
		} else if err != nil {
			return nil, err
		}
	}
	return gaps, nil
}

// Gap is a program that a sound device cannot run.
type Gap struct {
	Err error
	// Covered is set if a plain kernel does its work.
	Covered bool
}

func (e *Engine) builtIns() []*program {
	programs := []*program{
		colourProgram, passProgram, gradientProgram, boxPrograms[op.Vertical], boxPrograms[op.Horizontal], windowProgram,
		paintProgram, planeProgram, ridgesProgram,
		bilateralProgram, medianProgram, geometryProgram, combineProgram, histogramProgram,
		tapsProgram, nlMeansProgram, repackProgram, fromYUVProgram, toYUVProgram,
	}
	programs = append(programs, meshProgram, squareProgram, deepMoveProgram, wideMeshProgram)
	for _, radius := range convolveRadii {
		programs = append(programs, convolvePrograms[radius])
	}
	for _, radius := range selectRadii {
		programs = append(programs, selectPrograms[radius])
	}
	if s := e.runShape(); s != nil {
		programs = append(programs, s.programs()...)
	}
	for _, p := range programs {
		if twin := curvedPrograms[p]; twin != nil {
			programs = append(programs, twin)
		}
	}
	return slices.DeleteFunc(programs, func(p *program) bool { return !e.suits(p) })
}

// testGraphs returns graphs that launch every kernel of a program.
func testGraphs(p *program, r *rand.Rand, in *op.Node) (graphs []*op.Node) {
	if p.uncurved != nil {
		curve := sample.Curve(r)
		for _, graph := range testGraphs(p.uncurved, r, in) {
			graphs = append(graphs, sample.UnderCurve(graph, curve))
		}
		return graphs
	}
	draw := func(times int, names ...string) {
		for range times {
			for _, name := range names {
				graphs = append(graphs, sample.Add(name, r, in))
			}
		}
	}
	boxes := func(axis op.Axis) {
		graphs = append(graphs, in.Then(op.Widen{}).Then(op.Box{Axis: axis, Radius: 9}).Then(op.Box{Axis: axis, Radius: 40}).Then(op.Narrow{}))
	}
	switch p {
	case colourProgram, histogramProgram:
		draw(1, "adapt")
		graphs = append(graphs, sample.Reductions(r, in)...)
	case colourRuns[p.shape]:
		draw(1, "negative")
	case convolveRuns[p.shape]:
		graphs = append(graphs, sample.Convolve(r, in, 1), sample.Convolve(r, in, 6), sample.Convolve(r, in, runMargin))
	case medianRuns[p.shape]:
		graphs = append(graphs, in.Then(op.Median{Radius: 1}))
	case selectRuns[p.shape]:
		graphs = append(graphs, in.Then(op.Median{Radius: 2}), in.Then(op.Median{Radius: widestSelect}))
	case passProgram, passRuns[p.shape]:
		draw(4, "passes")
		overshoots := []float64{1.4, -0.2}
		graphs = append(graphs, in.Then(op.Widen{}).Then(op.Convolution(op.Vertical, overshoots)).Then(op.Convolution(op.Horizontal, overshoots)).Then(op.Narrow{}))
		draw(1, "convolution")
	case boxPrograms[op.Vertical]:
		boxes(op.Vertical)
	case boxPrograms[op.Horizontal]:
		boxes(op.Horizontal)
	case convolvePrograms[p.radius]:
		graphs = append(graphs, sample.Convolve(r, in, p.radius))
	case selectPrograms[p.radius]:
		graphs = append(graphs, in.Then(op.Median{Radius: p.radius}))
		if selectPrograms[p.radius-1] == nil && p.radius > selectRadii[0] {
			graphs = append(graphs, in.Then(op.Median{Radius: p.radius - 1}))
		}
	case squareProgram:
		graphs = append(graphs, boxBlur(in, 7), boxBlur(in, widestSquare))
	case planeProgram:
		for _, mirror := range []bool{false, true} {
			graphs = append(graphs, sample.ThroughPlane(in, func(n *op.Node) *op.Node {
				return n.Then(op.PlaneSum{Axis: op.Vertical, Side: 19, Mirror: mirror}).Then(op.PlaneSum{Side: 83, Mirror: mirror})
			}), sample.ThroughPlane(in, func(n *op.Node) *op.Node {
				return sample.PlanePass(r, sample.PlanePass(r, n, op.Vertical), op.Horizontal)
			}))
		}
	case gradientProgram, gradientRuns[p.shape]:
		draw(1, "gradient")
	case repackProgram:
		graphs = append(graphs, in.Then(op.SwapRedBlue), in.Then(op.Premultiply), in.Then(op.Unpremultiply))
	case paintProgram:
		draw(2, "paint", "erase")
	case ridgesProgram:
		draw(2, "ridges")
	case windowProgram:
		draw(2, "stencil", "extreme")
	case tapsProgram:
		draw(2, "morph", "taps")
	case nlMeansProgram:
		draw(3, "nlmeans")
	case bilateralProgram:
		draw(2, "bilateral")
	case medianProgram:
		graphs = append(graphs, in.Then(op.Median{Radius: 1}), in.Then(op.Median{Radius: 2}), in.Then(op.Median{Radius: 5}))
	case geometryProgram:
		draw(3, "remap", "warp", "pad")
		graphs = append(graphs, in.Patched(op.Constant(sample.Picture(r, in.Size, sample.Noisy)), patchBox, nil))
	case deepMoveProgram:
		deep := sample.DeepConstant(r, in.Size, sample.Noisy)
		for range 3 {
			graphs = append(graphs, sample.Add("remap", r, deep), sample.Add("pad", r, deep))
		}
		return append(graphs, deep.Patched(sample.DeepConstant(r, in.Size, sample.Noisy), patchBox, nil))
	case meshProgram, wideMeshProgram:
		add := map[*program]func(*rand.Rand, *op.Node, op.Interpolation, bool) *op.Node{meshProgram: sample.Mesh, wideMeshProgram: sample.WideMesh}[p]
		for i, interpolation := range []op.Interpolation{op.Bilinear, op.Bicubic, op.Nearest, op.Bicubic} {
			graphs = append(graphs, add(r, in, interpolation, i >= 2))
		}
	case combineProgram:
		draw(3, "blend")
		graphs = append(graphs, in.Then(op.Unsharp{Amount: 300, Threshold: 9}, op.Constant(sample.Picture(r, in.Size, sample.Noisy))))
	}
	return withColourSteps(r, graphs)
}

func boxBlur(in *op.Node, radius int) *op.Node {
	return in.Then(op.Widen{}).Then(op.Box{Axis: op.Vertical, Radius: radius}).Then(op.Box{Axis: op.Horizontal, Radius: radius}).Then(op.Narrow{})
}

// withColourSteps adds graphs for the colour steps, of which each program has its own copy.
func withColourSteps(r *rand.Rand, graphs []*op.Node) []*op.Node {
	for _, step := range []string{"table", "matrix", "colour matrix", "negative", "luma", "cube"} {
		graphs = append(graphs, sample.Add(step, r, graphs[0]))
	}
	return graphs
}

// test compares a program's kernels with the CPU.
func (e *Engine) test(ctx context.Context, p *program, built *cl.Program) error {
	if p.custom != nil {
		return e.testCustom(ctx, p, built)
	}
	r := rand.New(rand.NewPCG(1, 2))
	if isYUV(p) {
		return e.testYUV(ctx, p, built, r)
	}
	if p.fused != nil {
		graphs := []*op.Node{p.fused.testGraph(r, op.Source(testSize))}
		if p.fused.coloured {
			graphs = withColourSteps(r, graphs)[1:]
		}
		return e.compare(ctx, p, built, r, testSize, graphs, 0)
	}
	size := testSize
	if p.shape != nil {
		size = image.Pt(p.shape.span+23, 2*runRows+1)
	} else if p == selectPrograms[p.radius] {
		size = image.Pt(selectColumns+7, selectTall+2) // its groups are tall
	}
	return e.compare(ctx, p, built, r, size, testGraphs(p, r, op.Source(size)), 0)
}

func (e *Engine) compare(ctx context.Context, p *program, built *cl.Program, r *rand.Rand, size image.Point, graphs []*op.Node, tolerance int) error {
	cpu := cpubackend.New(cpubackend.Options{})
	alphas := []sample.Alpha{sample.Patches, sample.Noisy}
	if p == selectPrograms[p.radius] { // no patch is as large as the group that its shortcut needs
		alphas[0] = sample.Opaque
	}
	for _, graph := range graphs {
		for _, alpha := range alphas {
			job := op.Job{Plan: op.NewPlan(graph), Src: sample.Picture(r, size, alpha), Dst: pixels.NewFor(graph.Format, graph.Bounds())}
			if err := (&run{engine: e, job: job, tested: p, candidate: built}).do(ctx); err != nil {
				return err
			}
			got := job.Dst
			job.Dst = pixels.NewFor(graph.Format, got.Rect)
			if err := cpu.Run(ctx, job); err != nil {
				return err
			}
			if difference := graph.Format.Difference(tolerance, got, job.Dst); difference != "" {
				return fmt.Errorf("in the self-test of %s its %w: %s", p.name, op.ErrWrongPixels, difference)
			}
		}
	}
	return nil
}
