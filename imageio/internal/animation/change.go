package animation

import (
	"bytes"
	"image"

	"github.com/pixcl/pixcl/imageio/internal/raster"
)

// Bounds returns the smallest rectangle around the pixels that differ between two
// pictures, and that count.
func Bounds(before, after *image.NRGBA, counts func(before, after []byte) bool) (bounds image.Rectangle) {
	for y := range after.Rect.Dy() {
		a, b := raster.Row(before, y), raster.Row(after, y)
		if bytes.Equal(a, b) {
			continue
		}
		same := func(x int) bool {
			return [4]byte(a[4*x:]) == [4]byte(b[4*x:]) || counts != nil && !counts(a[4*x:], b[4*x:])
		}
		left, right := 0, after.Rect.Dx()
		for left < right && same(left) {
			left++
		}
		for left < right && same(right-1) {
			right--
		}
		bounds = bounds.Union(image.Rect(left, y, right, y+1))
	}
	return bounds
}

// Changed returns the area to store, with its corner on a grid. It is never empty, so
// that a frame which repeats the one before is still there.
func (f Frame) Changed(grid int) image.Rectangle {
	if f.Before == nil {
		return image.Rectangle{Max: f.Job.Size}
	}
	area := Bounds(f.Before, f.Pixels, nil)
	if area.Empty() {
		return image.Rect(0, 0, 1, 1)
	}
	if f.Job.Depth == raster.Deep { // those were halves of pixels
		area.Min.X, area.Max.X = area.Min.X/2, (area.Max.X+1)/2
	}
	area.Min = area.Min.Div(grid).Mul(grid)
	return area
}

// Patch returns the pixels of an area, for a format that either blends a frame or lets it
// replace what is there. If it is to blend, blocks that have not changed are transparent.
// A change within the margin around a block counts as one in it. Deep frames never blend.
func (f Frame) Patch(area image.Rectangle, block image.Point, margin int) (patch *image.NRGBA, blend bool) {
	area = f.Job.Depth.SpreadArea(area)
	patch = raster.New(area.Size())
	whole := f.Pixels.SubImage(area).(*image.NRGBA)
	if raster.Paste(patch, whole, image.Point{}); f.Before == nil || f.Job.Depth == raster.Deep {
		return patch, false
	}
	for top := area.Min.Y; top < area.Max.Y; top += block.Y {
		for left := area.Min.X; left < area.Max.X; left += block.X {
			b := image.Rect(left, top, left+block.X, top+block.Y).Intersect(area)
			if f.repeats(b.Inset(-margin).Intersect(area)) {
				for y := b.Min.Y; y < b.Max.Y; y++ {
					clear(Span(patch, b.Sub(area.Min), y-area.Min.Y))
				}
				blend = true
			} else if !f.covers(b) {
				raster.Paste(patch, whole, image.Point{})
				return patch, false
			}
		}
	}
	return patch, blend
}

func (f Frame) repeats(area image.Rectangle) bool {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		if !bytes.Equal(Span(f.Before, area, y), Span(f.Pixels, area, y)) {
			return false
		}
	}
	return true
}

// covers reports whether blending an area over the frame before gives just its pixels.
func (f Frame) covers(area image.Rectangle) bool {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for a, b := Span(f.Before, area, y), Span(f.Pixels, area, y); len(b) >= 4; a, b = a[4:], b[4:] {
			if b[3] < 255 && (b[3] > 0 || [4]byte(a) != [4]byte(b)) {
				return false
			}
		}
	}
	return true
}
