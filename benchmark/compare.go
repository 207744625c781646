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
func compare(got, want *image.NRGBA, withMask bool) *Difference {
	if _, differs := op.FirstDifference(got, want); !differs {
		return nil
	}
	d := new(Difference)
	if withMask {
		d.Mask = image.NewAlpha(want.Rect)
	}
	var bounds image.Rectangle
	for pixel := range len(want.Pix) / 4 {
		x, y, off := pixel%want.Rect.Dx(), pixel/want.Rect.Dx(), 0
		for i, level := range got.Pix[got.PixOffset(x, y):][:4] {
			wanted := want.Pix[4*pixel+i]
			off = max(off, int(max(level, wanted)-min(level, wanted)))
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
