package op

import (
	"image"
	"image/color"
	"slices"
)

// Remap copies RGBA8 or Deep pixels: out(x, y) is in(X[x], Y[y]), or in(Y[y], X[x]) if
// Transpose is set. Every index lies inside the input.
type Remap struct {
	X, Y      []int32
	Transpose bool
}

func (r Remap) String() string {
	if r.Transpose {
		return "remap, transposed"
	}
	return "remap"
}

func (r Remap) Needs(out image.Rectangle, _ int) image.Rectangle {
	x0, x1 := extent(r.X[out.Min.X:out.Max.X])
	y0, y1 := extent(r.Y[out.Min.Y:out.Max.Y])
	if r.Transpose {
		return image.Rect(y0, x0, y1+1, x1+1)
	}
	return image.Rect(x0, y0, x1+1, y1+1)
}

func (r Remap) shape(image.Point) (image.Point, Format, Format) {
	return image.Pt(len(r.X), len(r.Y)), anyFormat, anyFormat
}

func extent(values []int32) (lowest, highest int) {
	return int(slices.Min(values)), int(slices.Max(values))
}

// WarpBits is the number of fraction bits in a Warp's positions.
const WarpBits = 10

// Warp samples an affine image of its input bilinearly. Output (x, y) lies at
// Columns[x] + Rows[y] in the input, where pixel centres are whole numbers; the
// sum fits in 32 bits. Each coordinate p is rounded to q = (p+2) >> 2, giving the
// pixel q >> 8 and the fraction f = q & 255. The four pixels there, Background
// where they are outside, are widened, weighted by the products of 256-f and f,
// rounded as (Σ + 2¹⁵) >> 16, and narrowed.
type Warp struct {
	Columns, Rows [][2]int32 // each coordinate only rises or only falls
	Background    color.NRGBA
}

func (Warp) String() string { return "warp" }

func (w Warp) Needs(out image.Rectangle, _ int) image.Rectangle {
	var needs image.Rectangle
	for _, c := range [][2]int32{w.Columns[out.Min.X], w.Columns[out.Max.X-1]} {
		for _, r := range [][2]int32{w.Rows[out.Min.Y], w.Rows[out.Max.Y-1]} {
			x, y := int(c[0]+r[0]+2)>>WarpBits, int(c[1]+r[1]+2)>>WarpBits
			needs = needs.Union(image.Rect(x, y, x+2, y+2))
		}
	}
	return needs
}

func (w Warp) shape(image.Point) (image.Point, Format, Format) {
	return image.Pt(len(w.Columns), len(w.Rows)), RGBA8, RGBA8
}

// staysWithin reports whether the background has no weight in any pixel.
func (w Warp) staysWithin(in image.Point) bool {
	for _, c := range [][2]int32{w.Columns[0], w.Columns[len(w.Columns)-1]} {
		for _, r := range [][2]int32{w.Rows[0], w.Rows[len(w.Rows)-1]} {
			for axis, length := range []int{in.X, in.Y} {
				if q := int(c[axis]+r[axis]+2) >> 2; q < 0 || q > (length-1)<<8 {
					return false
				}
			}
		}
	}
	return true
}

// A View is a rectangle of a picture, to a fraction of a pixel, and the size that it
// is resampled to. Its arrays are indexed by Axis.
type View struct {
	Corner, Span [2]float64
	Size         image.Point
}
