package strips

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"math/rand/v2"
	"strings"
	"sync/atomic"
	"testing"

	"pgregory.net/rapid"

	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/op/optest"
	"github.com/pixcl/pixcl/internal/engine/op/sample"
	"github.com/pixcl/pixcl/internal/engine/pixels"
	"github.com/pixcl/pixcl/internal/engine/reframe"
)

// rig streams a picture through the oracle, which sees nothing but each job's rows.
type rig struct {
	src, out      *image.NRGBA
	read, written int
	tallestSource int
}

func (r *rig) stream(plan *op.Plan) Stream {
	r.out = image.NewNRGBA(plan.Output().Bounds())
	return Stream{
		Read: func(dst *image.NRGBA) error {
			if r.read+dst.Rect.Dy() > r.src.Rect.Dy() || dst.Rect.Dx() != r.src.Rect.Dx() || dst.Rect.Empty() {
				return fmt.Errorf("%v was read after %d rows", dst.Rect, r.read)
			}
			paste(dst, dst.Rect.Min, r.src.SubImage(image.Rect(0, r.read, dst.Rect.Dx(), r.read+dst.Rect.Dy())))
			r.read += dst.Rect.Dy()
			return nil
		},
		Filter: func(_ context.Context, job op.Job) error {
			r.tallestSource = max(r.tallestSource, job.Src.Rect.Dy())
			src := image.NewNRGBA(job.Plan.Source().Bounds())
			paste(src, job.Src.Rect.Min, job.Src)
			paste(job.Dst, job.Dst.Rect.Min, optest.Oracle(job.Plan, src).SubImage(job.Dst.Rect))
			return nil
		},
		Write: func(strip *image.NRGBA) error {
			paste(r.out, image.Pt(0, r.written), strip)
			r.written += strip.Rect.Dy()
			return nil
		},
	}
}

// paste copies bytes, which draw does not between NRGBA pictures.
func paste(dst *image.NRGBA, at image.Point, src image.Image) {
	bounds := src.Bounds()
	draw.Draw((*image.RGBA)(dst), bounds.Sub(bounds.Min).Add(at), (*image.RGBA)(src.(*image.NRGBA)), bounds.Min, draw.Src)
}

func TestRandomPlansGiveTheOraclesBytes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		rig := rig{src: sample.Picture(r, image.Pt(1+r.IntN(9), 1+r.IntN(200)), sample.Alpha(r.IntN(int(sample.AlphaKinds))))}
		n := op.Source(rig.src.Rect.Size())
		for range r.IntN(4) {
			n = sample.Primitives[r.IntN(len(sample.Primitives))].Add(r, n)
		}
		plan, given := op.NewPlan(n), r.IntN(4) == 0
		stream := rig.stream(plan)
		if given {
			stream.Whole, rig.read = rig.src, rig.src.Rect.Dy()
		}
		if err := NewRoute(plan, rig.src.Stride*(4+r.IntN(30)), given).Run(t.Context(), stream); err != nil {
			t.Fatalf("%v\n%v", err, plan)
		}
		want := optest.Oracle(plan, rig.src)
		if at, differs := op.FirstDifference(rig.out, want); differs || rig.read != rig.src.Rect.Dy() || rig.written != n.Size.Y {
			t.Fatalf("%d rows in and %d out, with a difference at %v\n%v", rig.read, rig.written, at, plan)
		}
		if pixels.Opaque(t.Context(), rig.src) && plan.KeepsOpaque() && !want.Opaque() {
			t.Fatalf("the result is not opaque, as was said\n%v", plan)
		}
	})
}

func blur(n *op.Node, radius int) *op.Node {
	return n.Then(op.Widen{}).Then(op.Box{Radius: radius}).Then(op.Box{Axis: op.Vertical, Radius: radius}).Then(op.Narrow{})
}

// pick keeps so many columns, and so many rows a step apart.
func pick(n *op.Node, width, top, step, height int) *op.Node {
	var remap op.Remap
	for x := range width {
		remap.X = append(remap.X, int32(x))
	}
	for y := range height {
		remap.Y = append(remap.Y, int32(top+y*step))
	}
	return n.Then(remap)
}

func equalize(n *op.Node) *op.Node {
	return sample.Add("adapt", nil, n)
}

func TestARouteHoldsNoMoreThanItMust(t *testing.T) {
	const mb, picture = 1 << 20, 4 * 6000 * 4000
	photo := op.Source(image.Pt(6000, 4000))
	small := pick(blur(photo, 3), 600, 0, 10, 400)
	mirrored, err := reframe.Extend(photo, photo.Bounds().Inset(-400), reframe.Mirror, reframe.Mirror)
	if err != nil {
		t.Fatal(err)
	}
	long := photo
	for range 16 {
		long = blur(long, 1000)
	}
	for name, c := range map[string]struct {
		out         *op.Node
		holds       string
		memory      int64
		wholeResult bool
	}{
		"a copy":                    {out: photo, memory: 16 * mb},
		"a blur":                    {out: blur(photo, 6), memory: 17 * mb},
		"a wide blur":               {out: blur(photo, 60), memory: 40 * mb},
		"a patch":                   {out: photo.Patched(blur(photo, 200), image.Rect(900, 900, 999, 999), nil), memory: 60 * mb},
		"a thumbnail":               {out: small, memory: 9 * mb},
		"the last rows":             {out: pick(photo, 10, 3990, 1, 10), memory: mb},
		"two gigapixels":            {out: blur(op.Source(image.Pt(55000, 36500)), 6), memory: 40 * mb},
		"a mirrored margin":         {out: mirrored, memory: 36 * mb},
		"a flip":                    {out: pick(photo, 6000, 3999, -1, 4000), holds: "6000x4000 is held, since rows are needed out of order", memory: picture + 9*mb},
		"a histogram":               {out: equalize(blur(photo, 6)), holds: "6000x4000 is held, since a histogram", memory: picture + 9*mb},
		"a thumbnail's histogram":   {out: equalize(small), holds: "600x400 is held, since a histogram", memory: 10 * mb},
		"a step on the host":        {out: sample.Add("host", nil, blur(photo, 6)), holds: "6000x4000 is held, since running sum works on the whole", memory: 2*picture + 9*mb},
		"a very wide blur":          {out: blur(photo, 1000), holds: "much of the picture", memory: picture * 5 / 4},
		"halos beyond all the rows": {out: long, holds: "much of the picture", memory: 2 * picture, wholeResult: true},
	} {
		route := NewRoute(op.NewPlan(c.out), 4*mb, false)
		got := route.Estimate(func(*op.Plan, image.Rectangle) int64 { return 0 })
		if got.Memory > c.memory || got.WholeResult != c.wholeResult || (route.Holds == "") != (c.holds == "") || !strings.Contains(route.Holds, c.holds) {
			t.Errorf("%s: %+v, and %q; want %d bytes and %q", name, got, route.Holds, c.memory, c.holds)
		}
	}
}

func TestADearInputIsKeptOnlyAmongManyHistograms(t *testing.T) {
	r := &rig{src: sample.Picture(rand.New(rand.NewPCG(1, 2)), image.Pt(4, 120), 0)}
	n := op.Source(r.src.Rect.Size())
	for histograms, wantKept := range []bool{false, false, true} {
		n = equalize(n.Then(op.Median{Radius: 8}))
		plan := op.NewPlan(n)
		route, stream := NewRoute(plan, 16*r.src.Stride, true), r.stream(plan)
		memory := route.Estimate(func(*op.Plan, image.Rectangle) int64 { return 0 }).Memory
		if kept := memory >= int64(len(r.src.Pix)); kept != wantKept {
			t.Errorf("%d histograms take %d bytes", histograms+1, memory)
		}
		stream.Whole, r.written = r.src, 0
		if err := route.Run(t.Context(), stream); err != nil || !bytes.Equal(r.out.Pix, optest.Oracle(plan, r.src).Pix) {
			t.Errorf("%d histograms give other pixels, or %v", histograms+1, err)
		}
	}
}

func tallRig() (*rig, *op.Plan) {
	r := &rig{src: image.NewNRGBA(image.Rect(0, 0, 4, 400))}
	return r, op.NewPlan(pick(blur(op.Source(r.src.Rect.Size()), 1), 4, 0, 1, 200))
}

func TestADeviceIsGivenOnlyAWindow(t *testing.T) {
	r, plan := tallRig()
	if err := NewRoute(plan, 20*r.src.Stride, false).Run(t.Context(), r.stream(plan)); err != nil || r.tallestSource != 16+2 {
		t.Errorf("a job had %d rows, and the error is %v", r.tallestSource, err)
	}
}

func TestAFailureAnywhereEndsEveryStage(t *testing.T) {
	failure := errors.New("broken")
	for name, breakIt := range map[string]func(*Stream, *rig){
		"reading what no strip needs": func(s *Stream, r *rig) {
			read := s.Read
			s.Read = func(dst *image.NRGBA) error {
				if r.read > 350 {
					return failure
				}
				return read(dst)
			}
		},
		"filtering": func(s *Stream, _ *rig) { s.Filter = func(context.Context, op.Job) error { return failure } },
		"writing":   func(s *Stream, _ *rig) { s.Write = func(*image.NRGBA) error { return failure } },
		"a panic":   func(s *Stream, _ *rig) { s.Write = func(*image.NRGBA) error { panic(failure) } },
	} {
		r, plan := tallRig()
		stream := r.stream(plan)
		breakIt(&stream, r)
		if err := NewRoute(plan, 20*r.src.Stride, false).Run(t.Context(), stream); err == nil || !strings.Contains(err.Error(), "broken") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestTheStagesOverlap(t *testing.T) {
	r, plan := tallRig()
	stream, thirdRead := r.stream(plan), make(chan struct{})
	read, write := stream.Read, stream.Write
	var reads atomic.Int32
	stream.Read = func(dst *image.NRGBA) error {
		if reads.Add(1) == 3 {
			close(thirdRead)
		}
		return read(dst)
	}
	stream.Write = func(strip *image.NRGBA) error {
		<-thirdRead // never, if the first strip had to be written first
		return write(strip)
	}
	if err := NewRoute(plan, 20*r.src.Stride, false).Run(t.Context(), stream); err != nil {
		t.Error(err)
	}
}
