package rows

import (
	"encoding/binary"
	"image"
)

// Gather copies to pixel i the one that is indices[i]-origin steps into src.
func Gather[P Pixel](dst, src []uint8, indices []int32, origin, step int) {
	out := view[P](dst)
	for i, index := range indices[:len(out)] {
		out[i] = P(src[(int(index)-origin)*step:])
	}
}

// Pixel is one of any format.
type Pixel interface{ [4]uint8 | [8]uint8 }

func mirror[P Pixel](dst, src []uint8, _ bool) {
	out := view[P](dst)
	for i, p := range view[P](src)[:len(out)] {
		out[len(out)-1-i] = p
	}
}

func transpose[P Pixel](dst [][]uint8, src []uint8, indices []int32, origin, step int) {
	for i, index := range indices {
		for k, p := range view[P](src[(int(index)-origin)*step:])[:len(dst)] {
			view[P](dst[k])[i] = p
		}
	}
}

func warp(dst []uint8, src *image.NRGBA, columns [][2]int32, row [2]int32, background [4]uint8) {
	at := func(x, y int) *[4]uint8 {
		if !image.Pt(x, y).In(src.Rect) {
			return &background
		}
		return (*[4]uint8)(src.Pix[src.PixOffset(x, y):])
	}
	out, inner := pixels(dst), src.Rect.Size().Sub(image.Pt(1, 1))
	for i, column := range columns[:len(out)] {
		qx, qy := int(column[0]+row[0]+2)>>2, int(column[1]+row[1]+2)>>2
		fx, fy := uint32(qx&255), uint32(qy&255)
		if x, y := qx>>8-src.Rect.Min.X, qy>>8-src.Rect.Min.Y; uint(x) < uint(inner.X) && uint(y) < uint(inner.Y) {
			corner := y*src.Stride + 4*x
			upper, lower := binary.LittleEndian.Uint64(src.Pix[corner:]), binary.LittleEndian.Uint64(src.Pix[corner+src.Stride:])
			if ^(upper&lower)&0xff000000_ff000000 == 0 {
				binary.LittleEndian.PutUint32(out[i][:], bilinearOpaque(upper, lower, uint64(fx), uint64(fy)))
				continue
			}
		}
		p00, p10, p01, p11 := at(qx>>8, qy>>8), at(qx>>8+1, qy>>8), at(qx>>8, qy>>8+1), at(qx>>8+1, qy>>8+1)
		w00, w10, w01, w11 := (256-fx)*(256-fy), fx*(256-fy), (256-fx)*fy, fx*fy
		var sums [3]uint32
		for c := range sums {
			sums[c] = (w00*weigh(p00[c], p00[3]) + w10*weigh(p10[c], p10[3]) + w01*weigh(p01[c], p01[3]) + w11*weigh(p11[c], p11[3]) + 1<<15) >> 16
		}
		unweigh(&out[i], sums[0], sums[1], sums[2], (w00*uint32(p00[3])+w10*uint32(p10[3])+w01*uint32(p01[3])+w11*uint32(p11[3])+128)>>8)
	}
}

// bilinearOpaque mixes two pairs of pixels, several channels to a word.
func bilinearOpaque(upper, lower, fx, fy uint64) uint32 {
	const even, wide, half = 0x00ff00ff_00ff00ff, 0x0000ffff_0000ffff, (128 + 1<<15) * (1 + 1<<32)
	// Each has the left column's two channels, then the right's, in 16 bits.
	redBlue, greenAlpha := (256-fy)*(upper&even)+fy*(lower&even), (256-fy)*(upper>>8&even)+fy*(lower>>8&even)
	left, right := redBlue&0xffffffff|greenAlpha<<32, redBlue>>32|greenAlpha&^0xffffffff
	redGreen := ((256-fx)*(left&wide) + fx*(right&wide) + half) >> 16
	blue := ((256-fx)*(left>>16&wide) + fx*(right>>16&wide) + half) >> 16
	return uint32(redGreen&255|redGreen>>24&0xff00|blue&255<<16) | 255<<24
}

// Repeat fills dst with copies of a pixel.
func Repeat(dst, pixel []uint8) {
	for filled := copy(dst, pixel); filled < len(dst); {
		filled += copy(dst[filled:], dst[:filled])
	}
}
