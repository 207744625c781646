// Package animation holds what GIF, WebP and APNG share: the canvas that frames are
// laid on, and the search for what has changed between two of them.
package animation

import (
	"image"

	"github.com/pixcl/pixcl/imageio/internal/raster"
)

// Disposal is what becomes of a frame's area once it has been shown.
type Disposal int

// Browsers clear to transparency, whatever background a file names.
const (
	Keep Disposal = iota
	Clear
	Restore
)

// A Canvas lays frames on each other as browsers do.
type Canvas struct {
	Pixels *image.NRGBA
	Depth  raster.Depth

	begun bool
	// These are of the current frame. area is the part of it that is on Pixels.
	area     image.Rectangle
	disposal Disposal
	blend    bool
	under    []byte
}

// NewCanvas returns a transparent one.
func NewCanvas(size image.Point, depth raster.Depth) *Canvas {
	return &Canvas{Pixels: depth.New(size), Depth: depth}
}

// Span returns the bytes of row y of img that lie within area.
func Span(img *image.NRGBA, area image.Rectangle, y int) []byte {
	return raster.Row(img, y)[4*area.Min.X : 4*area.Max.X]
}

// Begin disposes of the frame before, and starts on one whose corner is not negative.
// Unless it blends, its pixels take the place of the canvas's.
func (c *Canvas) Begin(bounds image.Rectangle, disposal Disposal, blend bool) {
	for y, under := c.area.Min.Y, c.under; y < c.area.Max.Y && c.disposal != Keep; y++ {
		if row := Span(c.Pixels, c.area, y); c.disposal == Clear {
			clear(row)
		} else {
			under = under[copy(row, under):]
		}
	}
	// The first frame keeps the colour of its invisible pixels, as it does when read alone.
	c.area, c.disposal, c.blend, c.begun = c.Depth.SpreadArea(bounds).Intersect(c.Pixels.Rect), disposal, blend && c.begun, true
	c.under = c.under[:0]
	for y := c.area.Min.Y; y < c.area.Max.Y && disposal == Restore; y++ {
		c.under = append(c.under, Span(c.Pixels, c.area, y)...)
	}
}

// Draw lays a row of the frame, or the start of one, on row y of the canvas.
func (c *Canvas) Draw(y int, row []byte) {
	if y < c.area.Min.Y || y >= c.area.Max.Y {
		return
	}
	dst := Span(c.Pixels, c.area, y)
	if !c.blend {
		copy(dst, row)
		return
	}
	if c.Depth == raster.Deep {
		blendDeep(dst, row)
		return
	}
	for ; len(dst) >= 4 && len(row) >= 4; dst, row = dst[4:], row[4:] {
		switch alpha := uint32(row[3]); alpha {
		case 0:
		case 255:
			*(*[4]byte)(dst) = [4]byte(row)
		default:
			above, below := 255*alpha, uint32(dst[3])*(255-alpha)
			for i := range 3 {
				dst[i] = byte((uint32(row[i])*above + uint32(dst[i])*below + (above+below)/2) / (above + below))
			}
			dst[3] = byte((above + below + 127) / 255)
		}
	}
}

func blendDeep(dst, row []byte) {
	const d, full = raster.Deep, 0xffff
	for ; len(dst) >= 8 && len(row) >= 8; dst, row = dst[8:], row[8:] {
		alpha := uint64(d.Get(row, 3))
		if alpha == 0 {
			continue
		}
		above, below := full*alpha, uint64(d.Get(dst, 3))*(full-alpha)
		for i := range 3 {
			d.Set(dst, i, uint32((uint64(d.Get(row, i))*above+uint64(d.Get(dst, i))*below+(above+below)/2)/(above+below)))
		}
		d.Set(dst, 3, uint32((above+below+full/2)/full))
	}
}

// Lay draws a whole frame.
func (c *Canvas) Lay(frame *image.NRGBA, corner image.Point, disposal Disposal, blend bool) {
	c.Begin(image.Rectangle{Max: c.Depth.Size(frame)}.Add(corner), disposal, blend)
	for y := range frame.Rect.Dy() {
		c.Draw(corner.Y+y, raster.Row(frame, y))
	}
}
