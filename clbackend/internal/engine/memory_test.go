package engine

import (
	"context"
	"image"
	"math/rand/v2"
	"testing"

	"github.com/pixcl/pixcl/internal/driver/cl"
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/op/optest"
	"github.com/pixcl/pixcl/internal/engine/op/sample"
)

// inAnyMemory is an engine whose jobs are in Go's memory (0), have a resident source (1),
// or are in memory that the driver is given (2).
type inAnyMemory struct {
	*Engine
	kind int
}

func (e inAnyMemory) Run(ctx context.Context, job op.Job) error {
	if e.kind == 0 {
		return e.Engine.Run(ctx, job)
	}
	if e.kind == 1 {
		job.Resident = new(op.Resident)
		defer job.Resident.Release()
	} else {
		src, giveBack := e.moved(ctx, job.Src, job.Plan.Source().Format)
		defer giveBack()
		job.Src = src
	}
	dst, format := job.Dst, job.Plan.Output().Format
	moved, giveBack := e.moved(ctx, dst, format)
	defer giveBack()
	job.Dst, job.Replaceable = moved, true
	defer copyPixels(dst, moved, format)
	return e.Engine.Run(ctx, job)
}

// moved returns img in memory that the driver can be given.
func (e inAnyMemory) moved(ctx context.Context, img *image.NRGBA, format op.Format) (moved *image.NRGBA, giveBack func()) {
	moved = &image.NRGBA{Rect: img.Rect}
	stride, size := layout(img.Rect, format)
	moved.Stride = stride
	if moved.Pix, giveBack = e.Lend(ctx, int(size)); moved.Pix == nil {
		moved.Pix, giveBack = make([]byte, size, size+32<<10), func() {} // which starts on a page
	}
	copyPixels(moved, img, format)
	return moved, giveBack
}

func copyPixels(dst, src *image.NRGBA, format op.Format) {
	for y := range src.Rect.Dy() {
		copy(dst.Pix[y*dst.Stride:], src.Pix[y*src.Stride:][:format.Bytes()*src.Rect.Dx()])
	}
}

func TestStripsAndTilesOfAnyMemoryMatchTheOracle(t *testing.T) {
	for _, kind := range []func(*cl.Info){likeADesktopGPU, likeAPhone} {
		onEachDevice(t, kind, func(t *testing.T, e *Engine) {
			r := rand.New(rand.NewPCG(1, 2))
			for _, size := range []image.Point{{21, 300}, {301, 20}} {
				src, out := sample.Picture(r, size, sample.Noisy), op.Source(size).Then(op.Gradient{})
				e.info.GlobalMemory = int64(cap(e.lanes)) * 24 << 10 // half a picture a lane
				for memory := range 3 {
					optest.Check(t, inAnyMemory{e, memory}, out, src, out.Bounds())
				}
			}
		})
	}
}

func TestStripsAreLargerOnlyIfTheHostCopiesNothing(t *testing.T) {
	onEachDevice(t, likeADesktopGPU, func(t *testing.T, e *Engine) {
		plain := image.NewNRGBA(image.Rect(0, 0, 16, 16))
		lent, giveBack := inAnyMemory{Engine: e}.moved(t.Context(), plain, op.RGBA8)
		defer giveBack()
		plan := op.NewPlan(op.Source(plain.Rect.Size()).Then(op.Gradient{}))
		for _, c := range []struct {
			job   op.Job
			strip int64
		}{
			{op.Job{Src: lent, Dst: lent}, directStripBytes},
			{op.Job{Src: plain, Dst: lent, Resident: new(op.Resident)}, directStripBytes},
			{op.Job{Src: plain, Dst: lent}, stripBytes},
			{op.Job{Src: lent, Dst: plain}, stripBytes},
		} {
			r := run{engine: e, job: c.job}
			if got := r.pace(r.script(plan, plan.Output(), nil), frameOf(c.job.Dst, plan.Output())); got.strip != c.strip {
				t.Errorf("got %+v, want strips of %d", got, c.strip)
			}
		}
	})
}

func TestTheLeastRecentlyUsedResidentMakesRoom(t *testing.T) {
	onEachDevice(t, likeADesktopGPU, func(t *testing.T, e *Engine) {
		src := sample.Picture(rand.New(rand.NewPCG(1, 2)), image.Pt(16, 16), sample.Noisy)
		e.shelf.limit = 2 * int64(len(src.Pix))
		a, b, c := new(op.Resident), new(op.Resident), new(op.Resident)
		for _, r := range []*op.Resident{a, b, a, c, a, b} {
			if err := e.Run(t.Context(), op.Job{Plan: op.NewPlan(op.Source(src.Rect.Size())), Src: src, Dst: image.NewNRGBA(src.Rect), Resident: r}); err != nil {
				t.Fatal(err)
			}
		}
		if a.Copies() != 1 || b.Copies() != 2 || c.Copies() != 1 {
			t.Errorf("%d, %d and %d uploads", a.Copies(), b.Copies(), c.Copies())
		}
	})
}
