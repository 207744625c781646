package rows

import (
	"encoding/binary"
	"image"

	"github.com/pixcl/pixcl/internal/engine/op"
)

// Placing is how Place finishes a row of positions. Vector code knows its layout.
type Placing struct {
	Low, High     [2]int32
	Row           int32
	Rounding, Cut int32
}

// Positions views memory as pairs of coordinates.
func Positions(row []uint8) [][2]int32 { return view[[2]int32](row) }

func place(dst, base, slope [][2]int32, p *Placing) {
	base, slope = base[:len(dst)], slope[:len(dst)]
	low, high, row, rounding, cut := p.Low, p.High, p.Row, p.Rounding, p.Cut
	for i := range dst {
		dst[i][0] = (min(max(base[i][0]+slope[i][0]*row>>op.MeshBits, low[0]), high[0]) + rounding) & cut
		dst[i][1] = (min(max(base[i][1]+slope[i][1]*row>>op.MeshBits, low[1]), high[1]) + rounding) & cut
	}
}

// Cells sets what Place needs for a block's pixels from (x, y) on, which holds down to
// the end of their cells.
func Cells(base, slope, points [][2]int32, b *op.MeshBlock, x, y int) {
	k, cellRow := uint(b.Shift)&7, int32(y>>b.Shift)
	upper := points[b.First+cellRow*b.Across:]
	lower, slope := upper[b.Across:], slope[:len(base)]
	if k == 0 {
		copy(base, upper[x:])
		clear(slope)
		return
	}
	for i := range base {
		cell, within := (x+i)>>k, int32(x+i)&(1<<k-1)
		a, b, c, d := &upper[cell], &upper[cell+1], &lower[cell], &lower[cell+1]
		topX, topY := a[0]+(b[0]-a[0])*within>>k, a[1]+(b[1]-a[1])*within>>k
		fallX, fallY := c[0]+(d[0]-c[0])*within>>k-topX, c[1]+(d[1]-c[1])*within>>k-topY
		base[i][0], base[i][1] = topX-fallX*cellRow, topY-fallY*cellRow
		slope[i][0], slope[i][1] = fallX<<op.MeshBits>>k, fallY<<op.MeshBits>>k
	}
}

// Displace adds a row of an op.Mesh's second input to positions.
func Displace(dst, positions [][2]int32, shifts []uint8, reach int32) {
	const spare = op.ShiftBits - op.WarpBits
	positions = positions[:len(dst)]
	for i, pixel := range pixels(shifts)[:len(dst)] {
		d := int32(binary.LittleEndian.Uint32(pixel[:]))
		dst[i][0], dst[i][1] = positions[i][0]+int32(int16(d))*reach>>spare, positions[i][1]+d>>16*reach>>spare
	}
}

func bicubic(dst []uint8, src *image.NRGBA, positions [][2]int32, background *[4]uint8) {
	out := widePixels(dst)
	for i, p := range positions[:len(out)] {
		bicubicPixel(&out[i], src, p, background)
	}
}

// cubicWindow returns the corner of the 4x4 pixels around a position, and its fractions.
func cubicWindow(p [2]int32) (corner image.Point, fx, fy uint8) {
	qx, qy := (p[0]+2)>>2, (p[1]+2)>>2
	return image.Pt(int(qx>>8)-1, int(qy>>8)-1), uint8(qx), uint8(qy)
}

func bicubicPixel(out *[4]int16, src *image.NRGBA, p [2]int32, background *[4]uint8) {
	corner, fx, fy := cubicWindow(p)
	bounds := src.Rect
	// Beyond an edge a whole row or column is the same, and one tap does for four.
	taps := func(first, low, high int, fraction uint8) []int16 {
		if first+4 <= low || first >= high {
			return wholeWeight
		}
		return op.CubicWeights[fraction][:]
	}
	down := taps(corner.Y, bounds.Min.Y, bounds.Max.Y, fy)
	var r, g, b, a int32
	for i, wx := range taps(corner.X, bounds.Min.X, bounds.Max.X, fx) {
		var columnR, columnG, columnB, columnA int32
		x := min(max(corner.X+i, bounds.Min.X), bounds.Max.X-1)
		for j, wy := range down {
			pixel, y := background, min(max(corner.Y+j, bounds.Min.Y), bounds.Max.Y-1)
			if pixel == nil || x == corner.X+i && y == corner.Y+j {
				pixel = (*[4]uint8)(src.Pix[src.PixOffset(x, y):])
			}
			w, alpha := int32(wy), pixel[3]
			columnR, columnG = columnR+w*int32(weigh(pixel[0], alpha)), columnG+w*int32(weigh(pixel[1], alpha))
			columnB, columnA = columnB+w*int32(weigh(pixel[2], alpha)), columnA+w*int32(alpha)<<8
		}
		// Doubling makes these the sums of a Pass, with the bias of a Wide row.
		term := func(column int32) int32 { return 2 * int32(wx) * ((column+1<<14)>>15 - wideBias/2) }
		r, g, b, a = r+term(columnR), g+term(columnG), b+term(columnB), a+term(columnA)
	}
	putCubic(out, r, g, b, a)
}

func putCubic(out *[4]int16, r, g, b, a int32) {
	*out = [4]int16{roundWide(r), roundWide(g), roundWide(b), roundWide(a)}
	if out[3] == wideBias-1 {
		scaleBack(out, r, g, b, a)
	}
}

var wholeWeight = []int16{1 << op.WeightBits}
