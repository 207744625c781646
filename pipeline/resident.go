package pipeline

import (
	"context"
	"image"
	"image/color"
	"runtime"

	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/pixels"
)

// Keep returns img as a source that stays on the devices that have run it, so that later
// runs upload nothing. Its bounds start at (0, 0), and many goroutines may use it at once.
//
// It shares img's pixels, which must not change until release is called. They are what the
// CPU reads, and what a device reads again if it was short of memory or has failed.
// release frees the devices' copies, as the collector would in time, and does not wait for
// runs in progress. Later runs take kept as an ordinary picture.
func Keep(img *image.NRGBA) (kept image.Image, release func()) { return keep(img, op.RGBA8) }

// Keep64 is Keep for pipelines of depth 16.
func Keep64(img *image.NRGBA64) (kept image.Image, release func()) {
	return keep((*image.NRGBA)(img), op.Deep)
}

func keep(img *image.NRGBA, format op.Format) (kept image.Image, release func()) {
	if img == nil {
		return nil, func() {}
	}
	r := &resident{pixels: image.NRGBA{Pix: img.Pix, Stride: img.Stride, Rect: image.Rectangle{Max: img.Rect.Size()}}, format: format, copies: new(op.Resident)}
	r.viewer = pixels.NewViewer(r, func() (*image.NRGBA, func(), error) { return pixels.View(context.Background(), r.image()) })
	runtime.AddCleanup(r, (*op.Resident).Release, r.copies)
	return r, r.copies.Release
}

type resident struct {
	viewer
	pixels image.NRGBA
	format op.Format
	copies *op.Resident
}

func (r *resident) image() image.Image      { return r.format.Image(&r.pixels) }
func (r *resident) Bounds() image.Rectangle { return r.pixels.Rect }
func (r *resident) ColorModel() color.Model { return r.image().ColorModel() }
func (r *resident) At(x, y int) color.Color { return r.image().At(x, y) }

// view returns img in the run's source format, and notes if devices may keep that.
func (s *settings) view(ctx context.Context, img image.Image) (view *image.NRGBA, release func(), err error) {
	if r, kept := img.(*resident); kept && r.format == s.source {
		s.resident = r
		return &r.pixels, func() {}, pixels.ValidateAs(r.format, &r.pixels)
	}
	return pixels.ViewAs(ctx, s.source, img)
}
