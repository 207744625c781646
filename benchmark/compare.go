package benchmark

import (
	"fmt"
	"image"

	"github.com/pixcl/pixcl/internal/engine/op"
)

// Difference says where a device's pixels are wrong.
type Difference struct {
	// Pixels is how many differ, and Largest the most levels that any channel is off.
	Pixels  int `json:"pixels"`
	Largest int `json:"largest"`
	// X, Y, Width and Height are the smallest rectangle that holds them all.
	X      int `json:"x"`
	Y      int `json:"y"`
	Width  int `json:"width"`
	Height int `json:"height"`
	// Mask is opaque at each of them. It is set with Options.KeepPictures.
	Mask *image.Alpha `json:"-"`
}

func (d *Difference) String() string {
	return fmt.Sprintf("%d wrong pixel(s), off by up to %d, within %dx%d at (%d, %d)", d.Pixels, d.Largest, d.Width, d.Height, d.X, d.Y)
}

// compare takes two whole pictures of one size, and returns nil if they are the same.
func compare(format op.Format, got, want *image.NRGBA, withMask bool) *Difference {
	if _, differs := op.FirstDifference(format.Bytewise(got), format.Bytewise(want)); !differs {
		return nil
	}
	d := new(Difference)
	if withMask {
		d.Mask = image.NewAlpha(want.Rect)
	}
	var bounds image.Rectangle
	size := format.Bytes()
	for pixel := range len(want.Pix) / size {
		x, y, off := pixel%want.Rect.Dx(), pixel/want.Rect.Dx(), 0
		for c, given := 0, got.Pix[y*got.Stride+size*x:]; c < size; c += size / 4 {
			by := 0
			for i := c; i < c+size/4; i++ { // the high byte first
				by = by<<8 + int(given[i]) - int(want.Pix[size*pixel+i])
			}
			off = max(off, by, -by)
		}
		if off == 0 {
			continue
		}
		d.Pixels, d.Largest = d.Pixels+1, max(d.Largest, off)
		bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
		if withMask {
			d.Mask.Pix[pixel] = 255
		}
	}
	d.X, d.Y, d.Width, d.Height = bounds.Min.X, bounds.Min.Y, bounds.Dx(), bounds.Dy()
	return d
}

// spoil makes every byte of dst wrong, so that a device cannot pass on what an
// earlier run left there.
func spoil(dst, want *image.NRGBA) {
	for y := range want.Rect.Dy() {
		row := dst.Pix[y*dst.Stride:]
		for i, v := range want.Pix[y*want.Stride:][:want.Stride] {
			row[i] = ^v
		}
	}
}
