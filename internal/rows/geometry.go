package rows

import (
	"image"

	"github.com/pixcl/pixcl/internal/op"
)

// Gather copies to pixel i the one that is indices[i]-origin steps into src.
func Gather(dst, src []uint8, indices []int32, origin, step int) {
	out := pixels(dst)
	for i, index := range indices[:len(out)] {
		out[i] = [4]uint8(src[(int(index)-origin)*step:])
	}
}

// Warp is op.Warp for the pixels from (x, y). src holds all that they read of
// an input of the given size.
func Warp(dst []uint8, src *image.NRGBA, size image.Point, w *op.Warp, x, y int) {
	background := [4]uint8{w.Background.R, w.Background.G, w.Background.B, w.Background.A}
	at := func(x, y int) *[4]uint8 {
		if uint(x) >= uint(size.X) || uint(y) >= uint(size.Y) {
			return &background
		}
		return (*[4]uint8)(src.Pix[src.PixOffset(x, y):])
	}
	out, row := pixels(dst), w.Rows[y]
	for i, column := range w.Columns[x:][:len(out)] {
		qx, qy := int(column[0]+row[0]+2)>>2, int(column[1]+row[1]+2)>>2
		fx, fy := uint32(qx&255), uint32(qy&255)
		p00, p10, p01, p11 := at(qx>>8, qy>>8), at(qx>>8+1, qy>>8), at(qx>>8, qy>>8+1), at(qx>>8+1, qy>>8+1)
		w00, w10, w01, w11 := (256-fx)*(256-fy), fx*(256-fy), (256-fx)*fy, fx*fy
		o := &out[i]
		if p00[3]&p10[3]&p01[3]&p11[3] == 255 {
			for c := range 3 {
				o[c] = uint8((w00*uint32(p00[c]) + w10*uint32(p10[c]) + w01*uint32(p01[c]) + w11*uint32(p11[c]) + 128 + 1<<15) >> 16)
			}
			o[3] = 255
			continue
		}
		var sums [3]uint32
		for c := range sums {
			sums[c] = (w00*weigh(p00[c], p00[3]) + w10*weigh(p10[c], p10[3]) + w01*weigh(p01[c], p01[3]) + w11*weigh(p11[c], p11[3]) + 1<<15) >> 16
		}
		unweigh(o, sums[0], sums[1], sums[2], (w00*uint32(p00[3])+w10*uint32(p10[3])+w01*uint32(p01[3])+w11*uint32(p11[3])+128)>>8)
	}
}
