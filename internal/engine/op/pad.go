package op

import (
	"image"
	"image/color"
)

// Pad puts its input on a canvas of the given Size, with its corner at At:
// out(p) is in(p - At), or Background where that is outside the input. The input
// may hang over the canvas, or miss it. It is RGBA8 or Deep.
type Pad struct {
	Size, At   image.Point
	Background color.NRGBA
}

func (Pad) String() string { return "pad" }

func (p Pad) Needs(out image.Rectangle, _ int) image.Rectangle { return out.Sub(p.At) }

func (p Pad) shape(image.Point) (image.Point, Format, Format) { return p.Size, anyFormat, anyFormat }
