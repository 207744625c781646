package rows

import "github.com/pixcl/pixcl/internal/engine/op"

func average(sum int32, reciprocal uint32) int16 {
	return int16(uint64(uint32(sum))*uint64(reciprocal)>>32 - wideBias)
}

// BoxStart is the sum that an op.Box adds a window of Wide values to: their
// offsets and its rounding.
func BoxStart(b op.Box) int32 { return int32((2*b.Radius+1)*wideBias + b.Radius) }

// BoxAdd adds a Wide row to sums, so many times.
func BoxAdd(sums []int32, src []uint8, times int32) {
	for i, v := range Words(src)[:len(sums)] {
		sums[i] += times * int32(v)
	}
}

func boxDown(dst []uint8, sums []int32, entering, leaving []uint8, reciprocal uint32) {
	out := Words(dst)
	sums, in, old := sums[:len(out)], Words(entering)[:len(out)], Words(leaving)[:len(out)]
	for i := range out {
		sum := sums[i] + int32(in[i])
		out[i], sums[i] = average(sum, reciprocal), sum-int32(old[i])
	}
}

func boxDownOpaque(dst []uint8, sums []int32, entering, leaving []uint8, reciprocal uint32) {
	out := Words(dst)
	sums, entering, leaving = sums[:len(out)], entering[:len(out)], leaving[:len(out)]
	for i := range out {
		sum := sums[i] + int32(entering[i])<<8
		out[i], sums[i] = average(sum-wideBias, reciprocal), sum-int32(leaving[i])<<8
	}
}

func boxAlong(dst, src []uint8, radius int, start int32, reciprocal uint32, narrow bool) {
	in, n := widePixels(src), width(dst, narrow)
	r, g, b, a := start, start, start, start
	for _, p := range in[:2*radius] {
		r, g, b, a = r+int32(p[0]), g+int32(p[1]), b+int32(p[2]), a+int32(p[3])
	}
	level := func(sum int32) uint8 { return clamp8((int32(average(sum, reciprocal)) + wideBias + 128) >> 8) }
	entering, leaving := in[2*radius:][:n], in[:n]
	for i := range n {
		p, q := &entering[i], &leaving[i]
		r, g, b, a = r+int32(p[0]), g+int32(p[1]), b+int32(p[2]), a+int32(p[3])
		if narrow {
			o := &pixels(dst)[i]
			o[0], o[1], o[2], o[3] = level(r), level(g), level(b), 255
		} else {
			o := &widePixels(dst)[i]
			o[0], o[1], o[2], o[3] = average(r, reciprocal), average(g, reciprocal), average(b, reciprocal), average(a, reciprocal)
		}
		r, g, b, a = r-int32(q[0]), g-int32(q[1]), b-int32(q[2]), a-int32(q[3])
	}
}
