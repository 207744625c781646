package rows

import (
	"image"

	"github.com/pixcl/pixcl/internal/engine/op"
)

// WidePicture holds all the Wide pixels that a mesh reads.
type WidePicture struct {
	Pix    []uint8
	Stride int
	Rect   image.Rectangle
	// Background is a pixel that lies outside Rect. With none, the edges repeat.
	Background []uint8
}

// WidePixel returns the row of one pixel with these values.
func WidePixel(values [4]uint16) []uint8 {
	row := make([]uint8, op.Wide.Bytes())
	for c, v := range values {
		Words(row)[c] = int16(v ^ wideBias)
	}
	return row
}

func (w *WidePicture) at(x, y int) *[4]int16 {
	r := &w.Rect
	if w.Background != nil && !image.Pt(x, y).In(*r) {
		return &widePixels(w.Background)[0]
	}
	x, y = min(max(x, r.Min.X), r.Max.X-1), min(max(y, r.Min.Y), r.Max.Y-1)
	return &widePixels(w.Pix[(y-r.Min.Y)*w.Stride:])[x-r.Min.X]
}

func interpolate(dst []uint8, src WidePicture, positions [][2]int32, cubic bool) {
	out := widePixels(dst)
	for i, p := range positions[:len(out)] {
		src.interpolate(&out[i], p, cubic)
	}
}

// interpolate leaves the bias in its sums, since the weights pass it through.
func (w *WidePicture) interpolate(out *[4]int16, p [2]int32, cubic bool) {
	corner, fx, fy := cubicWindow(p)
	if !cubic {
		x, y, right, down := corner.X+1, corner.Y+1, int32(fx), int32(fy)
		p00, p10, p01, p11 := w.at(x, y), w.at(x+1, y), w.at(x, y+1), w.at(x+1, y+1)
		for c := range out {
			upper, lower := (256-right)*int32(p00[c])+right*int32(p10[c]), (256-right)*int32(p01[c])+right*int32(p11[c])
			out[c] = int16(((256-down)*upper + down*lower + 1<<15) >> 16)
		}
		return
	}
	var r, g, b, a int32
	for i, wx := range op.CubicWeights[fx] {
		var column [4][4]int16
		for j := range column {
			column[j] = *w.at(corner.X+i, corner.Y+j)
		}
		// Doubling makes these the sums of a Pass.
		term := func(sum int32) int32 { return 2 * int32(wx) * ((sum + 1<<14) >> 15) }
		columnR, columnG, columnB, columnA := dot(column[:], op.CubicWeights[fy][:])
		r, g, b, a = r+term(columnR), g+term(columnG), b+term(columnB), a+term(columnA)
	}
	putCubic(out, r, g, b, a)
}
