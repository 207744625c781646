package optest

import (
	"bytes"
	"context"
	"image"
	"math/rand/v2"
	"slices"

	"pgregory.net/rapid"

	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/op/sample"
)

func repack(o op.Repack, p pixel) pixel {
	return colours(p[3], func(c int) int64 {
		switch {
		case o == op.SwapRedBlue:
			return p[2-c]
		case o == op.Premultiply:
			return (p[c]*p[3] + 127) / 255
		case p[3] == 0:
			return 0
		}
		return min((255*p[c]+p[3]/2)/p[3], 255)
	})
}

// chromaAt returns the first or the second sample of pixel (x, y).
func chromaAt(c op.YUV, chroma *op.Chroma, which, x, y int) *uint8 {
	if x, y = x/c.Block.X, y/c.Block.Y; c.Paired {
		return &chroma[0].From(2*x+which, y)[0]
	}
	return &chroma[which].From(x, y)[0]
}

func fromYUV(o op.FromYUV, luma *image.NRGBA, chroma *op.Chroma) *image.NRGBA {
	w, g := o.Weights(), &grid{size: luma.Rect.Size()}
	term := func(v uint8, w int16) int64 { return ((int64(v)-128)*int64(w) + 64) >> 7 }
	for i := range g.size.X * g.size.Y {
		x, y := i%g.size.X, i/g.size.X
		var cb, cr uint8 = 128, 128
		if o.Planes() > 0 {
			cb, cr = *chromaAt(o.YUV, chroma, 0, x, y), *chromaAt(o.YUV, chroma, 1, x, y)
		}
		if o.CrFirst {
			cb, cr = cr, cb
		}
		l := term(luma.Pix[y*luma.Stride+x], w.Luma) + int64(w.Bias)
		terms := pixel{term(cr, w.RedCr), term(cb, w.GreenCb) + term(cr, w.GreenCr), term(cb, w.BlueCb)}
		g.pixels = append(g.pixels, colours(255, func(c int) int64 { return min(max((l+terms[c])>>6, 0), 255) }))
	}
	return g.picture()
}

func toYUV(o op.ToYUV, luma *image.NRGBA, chroma *op.Chroma, src *image.NRGBA) {
	size := src.Rect.Size()
	weigh := func(w op.SampleWeights, x, y int) int64 {
		p := pixelOf(src.NRGBAAt(min(x, size.X-1), min(y, size.Y-1)))
		return p[0]*int64(w.Weights[0]) + p[1]*int64(w.Weights[1]) + p[2]*int64(w.Weights[2]) + int64(w.Bias)
	}
	ofLuma, ofChroma := o.Weights()
	for i := range size.X * size.Y {
		x, y := i%size.X, i/size.X
		if luma.Pix[y*luma.Stride+x] = uint8(weigh(ofLuma, x, y) >> op.SampleBits); o.Planes() == 0 || x%o.Block.X+y%o.Block.Y > 0 {
			continue
		}
		right, bottom := x+o.Block.X-1, y+o.Block.Y-1
		for which, w := range ofChroma {
			sum := weigh(w, x, y) + weigh(w, right, y) + weigh(w, x, bottom) + weigh(w, right, bottom)
			*chromaAt(o.YUV, chroma, which, x, y) = uint8(min(sum>>(op.SampleBits+2), 255))
		}
	}
}

// CheckRandomFrames is CheckFrames for a random plan and random codings.
func CheckRandomFrames(t *rapid.T, device op.Device) {
	r := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	size := image.Pt(1+r.IntN(8<<r.IntN(6)), 1+r.IntN(4<<r.IntN(6)))
	n := op.Source(size)
	for range r.IntN(3) {
		n = sample.Primitives[r.IntN(len(sample.Primitives))].Add(r, n)
	}
	CheckFrames(t, device, r, size, op.NewPlan(n), op.FromYUV{YUV: sample.YUV(r)}, op.ToYUV{YUV: sample.YUV(r)})
}

// CheckFrames runs a plan from a random frame into another, and fails unless the device gives
// the formulas' bytes, and leaves those between them.
func CheckFrames(t rapid.TB, device op.Device, r *rand.Rand, size image.Point, plan *op.Plan, from op.FromYUV, to op.ToYUV) {
	t.Helper()
	job := op.Job{Plan: plan.From(from).To(to)}
	job.Src, job.SrcChroma = sample.Planes(r, size, from.YUV)
	job.Dst, job.DstChroma = sample.Planes(r, plan.Output().Size, to.YUV)
	want, wantChroma := *job.Dst, *job.DstChroma
	want.Pix, wantChroma[0].Pix, wantChroma[1].Pix = slices.Clone(want.Pix), slices.Clone(wantChroma[0].Pix), slices.Clone(wantChroma[1].Pix)
	toYUV(to, &want, &wantChroma, Oracle(plan.To(op.Premultiply), fromYUV(from, job.Src, job.SrcChroma)))
	if err := device.Run(context.Background(), job); err != nil {
		t.Fatalf("%s: %v\n%v", device.Name(), err, job.Plan)
	}
	for i, plane := range [][2][]uint8{{job.Dst.Pix, want.Pix}, {job.DstChroma[0].Pix, wantChroma[0].Pix}, {job.DstChroma[1].Pix, wantChroma[1].Pix}} {
		if !bytes.Equal(plane[0], plane[1]) {
			t.Fatalf("%s: from %#v to %#v, plane %d is\n%v, want\n%v\n%v", device.Name(), from, to, i, plane[0], plane[1], job.Plan)
		}
	}
}
