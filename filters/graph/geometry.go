package graph

import (
	"image"
	"image/color"
	"math/bits"

	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/reframe"
)

// Interpolation is how a picture is read between its pixels.
type Interpolation int

// The interpolations. Bicubic is Catmull-Rom's.
const (
	Bilinear = Interpolation(op.Bilinear)
	Bicubic  = Interpolation(op.Bicubic)
	Nearest  = Interpolation(op.Nearest)
)

// Sampling says how [Picture.Warp] and [Picture.Displace] read a picture. The zero
// value is bilinear, with nothing outside the picture.
type Sampling struct {
	Interpolation Interpolation
	// Background lies outside the picture, unless Repeat goes on with its edge pixels.
	Background color.NRGBA
	Repeat     bool
	// Antialias averages where a Warp shrinks the picture by more than a third.
	Antialias bool
}

func (s Sampling) lowered() reframe.Sampling {
	if s.Interpolation < Bilinear || s.Interpolation > Nearest {
		refuse("%d is no Interpolation", s.Interpolation)
	}
	return reframe.Sampling{Interpolation: op.Interpolation(s.Interpolation), Repeat: s.Repeat, Background: s.Background, Antialias: s.Antialias}
}

func orRefuse(n *op.Node, err error) Picture {
	if err != nil {
		refuse("%v", err)
	}
	return Of(n)
}

func mustHavePixels(size image.Point) {
	if size.X < 1 || size.Y < 1 {
		refuse("a picture of %dx%d has no pixels", size.X, size.Y)
	}
}

// Warp returns a picture of the given size whose point (x, y) shows p's point
// from(x, y). Points count from the top left corner, so the first pixel's centre is
// (0.5, 0.5). A NaN is outside the picture. A filter that changes the size, here or
// below, must say that it Reframes.
//
// Warp calls from at once, on several goroutines, and up to 32 pixels beyond the result.
// It asks for more points where from bends or jumps, so that a smooth one is followed
// to 1/32 of a pixel. A lone bump under 16 pixels wide may be missed: use
// [Picture.Displace] for those.
//
// Every device gets the same points. Another kind of processor may not, since package
// math and fused multiplication differ in their last bit.
func (p Picture) Warp(size image.Point, from func(x, y float64) (u, v float64), s Sampling) Picture {
	mustHavePixels(size)
	return orRefuse(reframe.Warp(p.Node(), reframe.Field{Size: size, At: from}, s.lowered()))
}

// displacementBits is the number of fraction bits in the arguments of Displace.
const displacementBits = 8

// Displace returns the picture whose pixel (x, y) is p's (x + dx/256, y + dy/256). Their
// ranges must stay under 4096 pixels, and narrow ones leave less to read for each tile.
// Past 128 pixels, a bit of the fraction is lost each time that the range doubles.
func (p Picture) Displace(dx, dy Value, s Sampling) Picture { return p.DisplaceBy(dx, dy, s.lowered()) }

// DisplaceBy is Displace with any sampling. It is for package filters.
func (p Picture) DisplaceBy(dx, dy Value, s reframe.Sampling) Picture {
	most := 1
	for _, d := range []Value{dx, dy} {
		low, high := d.Range()
		most = max(most, high, -1-low)
	}
	width := max(bits.Len(uint(most)), displacementBits)
	reach := 1 << (width - displacementBits)
	if reach > op.MaxReach {
		refuse("a displacement may reach %d pixels; it must stay under %d", most>>displacementBits, op.MaxReach)
	}
	var bytes []Value
	for _, d := range []Value{dx, dy} {
		share := d.Shl(max(op.ShiftBits-width, 0)).Shr(max(width-op.ShiftBits, 0))
		bytes = append(bytes, share.And(Const(255)), share.Shr(8).And(Const(255)))
	}
	// Adding a zero of p's gives constants its size, and holds other values to it.
	shifts := Join(bytes[0].Add(p.X().Times(0)), bytes[1], bytes[2], bytes[3])
	return orRefuse(reframe.Displace(p.Node(), shifts.Node(), reach, s))
}

// Crop returns the part of p that lies in r.
func (p Picture) Crop(r image.Rectangle) Picture {
	part := r.Intersect(image.Rectangle{Max: p.Size()})
	if part.Empty() {
		refuse("the crop %v misses a picture of %dx%d", r, p.Size().X, p.Size().Y)
	}
	return Of(reframe.Crop(p.Node(), part))
}

// Pad returns all of the rectangle r, with the background wherever that lies outside p.
func (p Picture) Pad(r image.Rectangle, background color.NRGBA) Picture {
	mustHavePixels(r.Size())
	if !r.Overlaps(image.Rectangle{Max: p.Size()}) { // however far away it is
		r = image.Rectangle{Min: r.Size().Mul(-1)}
	}
	return orRefuse(reframe.Pad(p.Node(), r, background))
}

// Resize stretches p to a size, as the filter resize does by default.
func (p Picture) Resize(size image.Point) Picture {
	mustHavePixels(size)
	return orRefuse(reframe.Resize(p.Node(), size, "lanczos"))
}
