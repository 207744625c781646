package pipeline

import (
	"image"
	"image/color"
	"runtime"

	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/pixels"
)

// Resident is a source that stays on the devices that have run it, so that later runs
// upload nothing. It is safe to use from many goroutines.
type Resident struct {
	viewer
	pixels image.NRGBA
	copies *op.Resident
}

// Keep returns img as a Resident, with bounds that start at (0, 0). It shares img's pixels,
// which must not change until Release. They are what the CPU reads, and what a device
// reads again if it was short of memory or has failed.
func Keep(img *image.NRGBA) *Resident {
	r := &Resident{pixels: image.NRGBA{Pix: img.Pix, Stride: img.Stride, Rect: image.Rectangle{Max: img.Rect.Size()}}, copies: new(op.Resident)}
	r.viewer = func() (*image.NRGBA, func(), error) { return &r.pixels, func() {}, pixels.Validate(&r.pixels) }
	runtime.AddCleanup(r, (*op.Resident).Release, r.copies)
	return r
}

// Release frees the devices' copies, as the collector would in time. It does not wait
// for runs in progress. Later runs take r as an ordinary picture.
func (r *Resident) Release() { r.copies.Release() }

// Bounds is image.Image's.
func (r *Resident) Bounds() image.Rectangle { return r.pixels.Rect }

// ColorModel is image.Image's.
func (r *Resident) ColorModel() color.Model { return color.NRGBAModel }

// At is image.Image's.
func (r *Resident) At(x, y int) color.Color { return r.pixels.At(x, y) }
