package rows

import (
	"encoding/binary"

	"github.com/pixcl/pixcl/internal/engine/op"
)

func opaque(src []uint8) bool {
	all := uint8(255)
	for _, p := range pixels(src) {
		all &= p[3]
	}
	return all == 255
}

func xor(dst, src []uint8, mask uint8) {
	colours := uint32(mask) * 0x010101
	out := pixels(dst)
	in := pixels(src)[:len(out)]
	for i := range out {
		binary.LittleEndian.PutUint32(out[i][:], binary.LittleEndian.Uint32(in[i][:])^colours)
	}
}

func threshold(dst, src []uint8, level uint8) {
	cut := func(v uint8) uint8 { return ^uint8((int32(v) - int32(level)) >> 8) }
	out := pixels(dst)
	for i, p := range pixels(src)[:len(out)] {
		out[i] = [4]uint8{cut(p[0]), cut(p[1]), cut(p[2]), p[3]}
	}
}

// Table is an op.Table made ready for the kernels.
//
// The first has the entries. The second has each run of 16 xored with the run
// before it in the same half, for AVX2's 16-entry shuffles.
type Table [2][3][256]uint8

// NewTable prepares t.
func NewTable(t *op.Table) *Table {
	ready := &Table{*t, *t}
	for c := range t {
		for v := range t[c] {
			if v%128 >= 16 {
				ready[1][c][v] ^= t[c][v-16]
			}
		}
	}
	return ready
}

func table(dst, src []uint8, t *Table) {
	out := pixels(dst)
	in := pixels(src)[:len(out)]
	for i := range out {
		p, o := &in[i], &out[i]
		o[0], o[1], o[2], o[3] = t[0][0][p[0]], t[0][1][p[1]], t[0][2][p[2]], p[3]
	}
}

func matrix(dst, src []uint8, m *op.Matrix) {
	out := pixels(dst)
	in := pixels(src)[:len(out)]
	for c := range m.Weights {
		w := &m.Weights[c]
		r, g, b, a := int32(w[0]), int32(w[1]), int32(w[2]), int32(w[3])
		offset := m.Offsets[c] + 1<<(op.MatrixBits-1)
		for i := range out {
			p := &in[i]
			out[i][c] = clamp8((r*int32(p[0]) + g*int32(p[1]) + b*int32(p[2]) + a*int32(p[3]) + offset) >> op.MatrixBits)
		}
	}
}

func lumaOf(p *[4]uint8) uint8 {
	return uint8((299*uint32(p[0]) + 587*uint32(p[1]) + 114*uint32(p[2]) + 500) / 1000)
}

func putGrey(p *[4]uint8, level, alpha uint8) {
	binary.LittleEndian.PutUint32(p[:], uint32(level)*0x010101|uint32(alpha)<<24)
}

func luma(dst, src []uint8) {
	out := pixels(dst)
	in := pixels(src)[:len(out)]
	for i := range out {
		putGrey(&out[i], lumaOf(&in[i]), in[i][3])
	}
}

func word(e *[4]uint16) uint64 {
	return uint64(e[0]) | uint64(e[1])<<16 | uint64(e[2])<<32 | uint64(e[3])<<48
}

// Cube is an op.Cube made ready for the kernels.
type Cube struct {
	*op.Cube
	// even is set if the levels are spread evenly over each side, so that a position
	// can be worked out, which is quicker than looking it up.
	even bool
}

// NewCube prepares c.
func NewCube(c *op.Cube) *Cube {
	even := evenPositions(c.Side)
	return &Cube{c, c.Positions == [3][256]int32{even, even, even}}
}

func evenPositions(side int) (positions [256]int32) {
	for v := range positions {
		positions[v] = int32((v*(side-1)<<op.CubeBits + 127) / 255)
	}
	return positions
}

func cube(dst, src []uint8, c *Cube) {
	const one, stride = 1 << op.CubeBits, 1<<17 - 1
	side, entries := int32(c.Side), c.Entries
	bias, shift := c.Scale.Rounding()
	level := func(sum uint64) int32 { return (int32(sum) + bias) >> (shift & 31) }
	out := pixels(dst)
	in := pixels(src)[:len(out)]
	for i := range out {
		p := &in[i]
		r, g, b := c.Positions[0][p[0]], c.Positions[1][p[1]], c.Positions[2][p[2]]
		cellR, cellG, cellB := lesser(r>>op.CubeBits, side-2), lesser(g>>op.CubeBits, side-2), lesser(b>>op.CubeBits, side-2)
		// A fraction above its axis's stride sorts both without a branch. Where
		// fractions tie, the corner that differs has no weight.
		r, g, b = (r-cellR*one)<<17|1, (g-cellG*one)<<17|side, (b-cellB*one)<<17|side*side
		most, least := greater(greater(r, g), b), lesser(lesser(r, g), b)
		f1, f2, f3 := most>>17, (r^g^b^most^least)>>17, least>>17
		first := cellR + side*(cellG+side*cellB)
		last := first + 1 + side + side*side
		v0, v1, v2, v3 := word(&entries[first]), word(&entries[first+most&stride]), word(&entries[last-least&stride]), word(&entries[last])
		w0, w1, w2, w3 := uint64(one-f1), uint64(f1-f2), uint64(f2-f3), uint64(f3)
		// Two 28-bit sums fit in a word: red with blue, and green with the padding.
		const even = 0x0000ffff_0000ffff
		redBlue := w0*(v0&even) + w1*(v1&even) + w2*(v2&even) + w3*(v3&even)
		green := w0*(v0>>16&even) + w1*(v1>>16&even) + w2*(v2>>16&even) + w3*(v3>>16&even)
		if r, g, b = level(redBlue), level(green), level(redBlue>>32); uint32(r|g|b) > 255 {
			r, g, b = int32(clamp8(r)), int32(clamp8(g)), int32(clamp8(b))
		}
		o := &out[i]
		o[0], o[1], o[2], o[3] = uint8(r), uint8(g), uint8(b), p[3]
	}
}
