package rows

import (
	"math"

	"github.com/pixcl/pixcl/internal/engine/op"
)

func weigh(colour, alpha uint8) uint32 { return (65793*uint32(colour)*uint32(alpha) + 32896) >> 16 }

func widen(dst, src []uint8) {
	out := widePixels(dst)
	in := pixels(src)[:len(out)]
	for i := range out {
		p, o := &in[i], &out[i]
		o[0], o[1] = int16(weigh(p[0], p[3])-wideBias), int16(weigh(p[1], p[3])-wideBias)
		o[2], o[3] = int16(weigh(p[2], p[3])-wideBias), int16(uint32(p[3])<<8-wideBias)
	}
}

// unweigh is op.Narrow on values without their offset.
func unweigh(o *[4]uint8, r, g, b, a uint32) {
	switch {
	case a == op.WideOne:
		o[0], o[1], o[2], o[3] = uint8(min((r+128)>>8, 255)), uint8(min((g+128)>>8, 255)), uint8(min((b+128)>>8, 255)), 255
	case a < 128:
		*o = [4]uint8{}
	default:
		o[0], o[1] = uint8(min((255*r+a/2)/a, 255)), uint8(min((255*g+a/2)/a, 255))
		o[2], o[3] = uint8(min((255*b+a/2)/a, 255)), uint8(min((a+128)>>8, 255))
	}
}

func narrow(dst, src []uint8) {
	out := pixels(dst)
	in := widePixels(src)[:len(out)]
	for i := range out {
		p := &in[i]
		unweigh(&out[i], uint32(uint16(p[0])^wideBias), uint32(uint16(p[1])^wideBias), uint32(uint16(p[2])^wideBias), uint32(uint16(p[3])^wideBias))
	}
}

const halfWeight = 1 << (op.WeightBits - 1)

func roundWide(sum int32) int16 {
	return int16(min(max((sum+halfWeight)>>op.WeightBits, math.MinInt16), math.MaxInt16))
}

func roundOpaque(sum int32) uint8 {
	return clamp8((sum + halfWeight + (wideBias+128)<<op.WeightBits) >> (op.WeightBits + 8))
}

// putSums stores pixel i of a Wide row, or of an RGBA8 one.
func putSums(dst []uint8, i int, narrow bool, r, g, b, a int32) {
	if narrow {
		o := &pixels(dst)[i]
		o[0], o[1], o[2], o[3] = roundOpaque(r), roundOpaque(g), roundOpaque(b), 255
		return
	}
	o := &widePixels(dst)[i]
	o[0], o[1], o[2], o[3] = roundWide(r), roundWide(g), roundWide(b), roundWide(a)
}

// putOpaque stores sums of 8-bit colours as a Wide pixel.
func putOpaque(o *[4]int16, r, g, b int32) {
	const bias = wideBias << op.WeightBits
	o[0], o[1], o[2], o[3] = roundWide(r<<8-bias), roundWide(g<<8-bias), roundWide(b<<8-bias), op.WideOne-wideBias
}

func sumColours(rows [][]uint8, weights []int16, i int) (r, g, b int32) {
	for k, row := range rows {
		p, w := &pixels(row)[i], int32(weights[k])
		r, g, b = r+w*int32(p[0]), g+w*int32(p[1]), b+w*int32(p[2])
	}
	return r, g, b
}

func sumOpaque(dst []uint8, rows [][]uint8, weights []int16, _, _ int) {
	out := widePixels(dst)
	for i := range out {
		r, g, b := sumColours(rows, weights, i)
		putOpaque(&out[i], r, g, b)
	}
}

// width returns the number of pixels in a Wide row, or in an RGBA8 one.
func width(dst []uint8, narrow bool) int {
	if narrow {
		return len(dst) / 4
	}
	return len(dst) / 8
}

func sumWide(rows [][]uint8, weights []int16, i int) (r, g, b, a int32) {
	for k, row := range rows {
		p, w := &widePixels(row)[i], int32(weights[k])
		r, g, b, a = r+w*int32(p[0]), g+w*int32(p[1]), b+w*int32(p[2]), a+w*int32(p[3])
	}
	return r, g, b, a
}

func sum(dst []uint8, rows [][]uint8, weights []int16, narrow bool) {
	for i := range width(dst, narrow) {
		r, g, b, a := sumWide(rows, weights, i)
		putSums(dst, i, narrow, r, g, b, a)
	}
}

func dot(in [][4]int16, weights []int16) (r, g, b, a int32) {
	in = in[:len(weights)]
	for k, weight := range weights {
		p, w := &in[k], int32(weight)
		r, g, b, a = r+w*int32(p[0]), g+w*int32(p[1]), b+w*int32(p[2]), a+w*int32(p[3])
	}
	return r, g, b, a
}

func convolve(dst, src []uint8, padded []int16, narrow bool) {
	in, weights := widePixels(src), padded[1:len(padded)-1]
	for i := range width(dst, narrow) {
		r, g, b, a := dot(in[i:], weights)
		putSums(dst, i, narrow, r, g, b, a)
	}
}

func resample(dst, src []uint8, starts []int32, origin int, weights []int16, taps int) {
	in := widePixels(src)
	for i := range width(dst, false) {
		r, g, b, a := dot(in[int(starts[i])-origin:], weights[i*taps:][:taps])
		putSums(dst, i, false, r, g, b, a)
	}
}
