package conformance

import (
	"context"
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/op/optest"
	"github.com/pixcl/pixcl/pipeline"
)

// drawHarsh returns a picture of what 8 bits never deepen to: values and alphas a step from
// their ends, and colours a step from grey.
func drawHarsh(r *rand.Rand, size image.Point) *image.NRGBA64 {
	img, reach, opaque := image.NewNRGBA64(image.Rectangle{Max: size}), pick(r, 3, 300, 1<<16, 1<<16, 1<<16), r.IntN(2) == 0
	value := func() int { return pick(r, 0, 1, r.IntN(300), r.IntN(reach), reach/2, reach-2, reach-1) % reach }
	var c color.NRGBA64
	for i := range size.X * size.Y {
		grey, nearGrey := value(), r.IntN(3) == 0
		colour := func() uint16 {
			if nearGrey {
				return uint16(min(grey+r.IntN(3), op.DeepOne))
			}
			return uint16(value())
		}
		if i == 0 || r.IntN(3) > 0 {
			c = color.NRGBA64{colour(), colour(), colour(), op.DeepOne}
		}
		if !opaque {
			c.A = uint16(pick(r, 0, 1, 2, r.IntN(300), r.IntN(1<<16), op.DeepOne-1, op.DeepOne))
		}
		img.SetNRGBA64(i%size.X, i/size.X, c)
	}
	return img
}

// drawExtreme is drawFilter with many numbers at the ends of their ranges.
func drawExtreme(r *rand.Rand, d filters.Definition) filters.Filter {
	f := drawFilter(r, d)
	for _, p := range d.Params {
		if (p.Kind == filters.Number || p.Kind == filters.Integer) && r.IntN(2) == 0 {
			if further := f.With(p.Name, pick(r, p.Min, p.Max)); further.Err() == nil {
				f = further
			}
		}
	}
	return f
}

// checked is the CPU, held to the oracle. That holds each value of an Expr to its range.
type checked struct {
	pipeline.Device
	t *testing.T
}

func (c checked) Run(ctx context.Context, job op.Job) error {
	optest.Check(c.t, c.Device, job.Plan.Output(), job.Src, job.Dst.Rect)
	return c.Device.Run(ctx, job)
}

// Back ends choose their steps by ranges, so a Within that promised too much would set them apart.
func TestDeepValuesKeepToTheirRanges(t *testing.T) {
	eachDeepFilter(t, func(t *testing.T, d filters.Definition) {
		if d.Reframes { // these make no such promise, and their extremes are large pictures
			return
		}
		r := rand.New(rand.NewPCG(9, 10))
		for range (*draws + 7) / 8 {
			f, src, profile := drawExtreme(r, d), drawHarsh(r, image.Pt(13, 9)), profiles[pick(r, "none", "gamma 2.2", "gamma 1")]
			if _, err := pipeline.New(f).Size(src.Rect.Size()); err != nil || reachesFar(f) {
				continue
			}
			t.Log(f)
			if _, err := pipeline.New(f).WithDepth(16).Run64(t.Context(), src, pipeline.Profile(profile), pipeline.On(checked{reference, t})); err != nil {
				t.Fatal(err)
			}
		}
	})
}

// reachesFar reports whether f has a window that the oracle would be slow to add up.
func reachesFar(f filters.Filter) bool {
	return slices.ContainsFunc(f.Definition().Params, func(p filters.Param) bool {
		return slices.Contains(list("radius sigma length"), p.Name) && f.Float(p.Name) > 20
	})
}

// bars is black and white at random, where the rounding of weights costs most.
func bars(width int) *image.NRGBA64 {
	img, r := image.NewNRGBA64(image.Rect(0, 0, width, 2)), rand.New(rand.NewPCG(3, 4))
	for x := range width {
		c := color.NRGBA64{pick[uint16](r, 0, op.DeepOne), pick[uint16](r, 0, op.DeepOne), pick[uint16](r, 0, op.DeepOne), op.DeepOne}
		img.SetNRGBA64(x, 0, c)
		img.SetNRGBA64(x, 1, c)
	}
	return img
}

// A weight has 14 bits, so each edge from black to white under a kernel costs up to 2 of 65,535.
func TestBarsStayWithinTheBoundForManyEdges(t *testing.T) {
	const bound = 48
	for _, text := range list("blur:1 blur:3.1 blur:3.9 box-blur:6 pixelate:47 pixelate:500 resize:scale=1.35 resize:scale=0.3 resize:scale=0.05 " +
		"resize:scale=0.01 lens-blur:6,highlights=0 motion-blur:33,angle=20") {
		if worst := worstError(t, parse(t, text), bars(1000)); !(worst <= bound) {
			t.Errorf("%s is %.1f of 65,535 from its formula", text, worst)
		}
	}
}
