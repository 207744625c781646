package conformance

import (
	"context"
	"image"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/pixcl/pixcl/cpubackend"
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/pipeline"
)

// deepRows is rows for 16 bits, which it holds as twice as many pixels of 8.
type deepRows struct {
	rows
	opaque bool
}

func bytewise(img *image.NRGBA64) *image.NRGBA { return op.Deep.Bytewise((*image.NRGBA)(img)) }

func (r *deepRows) Deep() bool        { return true }
func (r *deepRows) Opaque() bool      { return r.opaque }
func (r *deepRows) Size() image.Point { return image.Pt(r.Rect.Dx()/2, r.Rect.Dy()) }

func (r *deepRows) Begin(size image.Point, opaque bool) error {
	return r.rows.Begin(image.Pt(2*size.X, size.Y), opaque)
}

func (r *deepRows) ReadRows64(dst *image.NRGBA64) error  { return r.ReadRows(bytewise(dst)) }
func (r *deepRows) WriteRows64(src *image.NRGBA64) error { return r.WriteRows(bytewise(src)) }

// TestDeepChainsAgreeHoweverTheyRun holds whole runs, regions and streams to portable Go.
func TestDeepChainsAgreeHoweverTheyRun(t *testing.T) {
	agree := func(t *rapid.T, device pipeline.Device) {
		shallow, chain := drawChain(t)
		src, p, ctx := deepened(shallow), pipeline.New(chain...).WithDepth(16), context.Background()
		want, err := p.Run64(ctx, src, pipeline.On(reference))
		if err != nil {
			t.Skipf("%v", err) // a trim may find another size at depth, which a crop then misses
		}
		region := want.Rect
		region.Min = image.Pt(rapid.IntRange(0, region.Dx()-1).Draw(t, "left"), rapid.IntRange(0, region.Dy()-1).Draw(t, "top"))
		part, err := p.Run64(ctx, src, pipeline.On(device), pipeline.Region(region))
		if err != nil {
			t.Fatalf("%v", err)
		}
		if difference := op.Deep.Difference(0, (*image.NRGBA)(part), op.Deep.Part((*image.NRGBA)(want), region)); difference != "" {
			t.Fatalf("%s, in %v: %s", device.Name(), region, difference)
		}
		var got deepRows
		strips := pipeline.StripBytes(src.Stride * rapid.IntRange(4, 24).Draw(t, "rows"))
		if err := p.Stream(ctx, &got, &deepRows{rows{NRGBA: bytewise(src)}, src.Opaque()}, pipeline.On(device), strips); err != nil {
			t.Fatalf("%v", err)
		}
		if !slices.Equal(got.Pix, want.Pix) || got.saidOpaque && !want.Opaque() {
			t.Fatalf("%s streams other pixels, or was wrong that they are opaque (%v)", device.Name(), got.saidOpaque)
		}
	}
	if testing.Short() {
		t.Skip("the tables are slow to make under the race detector")
	}
	t.Run("cpu", rapid.MakeCheck(func(t *rapid.T) {
		agree(t, cpubackend.New(cpubackend.Options{Workers: 3, TileWidth: rapid.SampledFrom([]int{0, 23, 64}).Draw(t, "tile width")}))
	}))
	onOpenCL(t, func(t *testing.T, device pipeline.Device) {
		// Each chain has kernels of its own to build.
		checks := 0
		rapid.Check(t, func(t *rapid.T) {
			if checks++; checks <= *draws/2 {
				agree(t, device)
			}
		})
	})
}
