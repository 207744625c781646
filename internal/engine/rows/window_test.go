//go:build unix

package rows

import (
	"bytes"
	"slices"
)

// mixInto mixes more than fits into dst, so that any one difference shows.
func mixInto(dst, more []uint8) {
	for i, v := range more {
		dst[i%len(dst)] = 3*dst[i%len(dst)] + v
	}
}

func transposeBytesCase(in inputs) (int, call) {
	n := in.n + 7
	src := [4][]uint8(in.rows(4, func() []uint8 { return in.opaque(n) }))
	src[in.IntN(4)][4*in.IntN(n)+3] -= uint8(in.IntN(2))
	out := [4][]uint8(in.rows(4, func() []uint8 { return in.rgba(n) }))
	return 16, func(k *Kernels, dst []uint8) {
		if clear(dst); k.TransposeBytes(&out, &src, n) {
			dst[0] = 1
		}
		mixInto(dst, slices.Concat(out[:]...))
	}
}

func medianTurnCase(in inputs) (int, call) {
	radius, length := 2+in.IntN(MaxNetworkRadius-1), TurnBlock*(1+in.IntN(3))
	size := TurnRows * (length + TurnHalo)
	turns := in.rows(2+2*radius/TurnRows, func() []uint8 { return in.row(size) })
	rows, state := in.row(size), in.row(TurnState(radius)*length)
	return 16, func(k *Kernels, dst []uint8) {
		clear(dst)
		copy(state, bytes.Repeat([]uint8{255}, len(state)))
		for _, turn := range turns {
			copy(rows, turn)
			k.MedianTurn(radius, rows, state, new([2 * TurnRows][]uint8), 0)
			mixInto(dst, rows)
		}
	}
}

func likenessCase(in inputs) (int, call) {
	a, b, near := in.rgba(in.n), in.rgba(in.n), (*[766]int32)(Sums(in.row(4*766)))
	for i := range near {
		near[i] = min(in.Int32N(20000), 1<<14)
	}
	return 2, func(k *Kernels, dst []uint8) { k.Likeness(Words(dst), a, b, near) }
}

func bilateralCase(in inputs) (int, call) {
	taps, plane := make([]Tap, []int{10, 26, 962}[in.IntN(3)]), in.n+30
	src, colours, memory := in.rgba(in.n), in.rgba(plane), Words(in.row(2*5*plane))
	heaviest, most := in.IntN(3) == 0, int32(1)<<in.IntN(15)
	weight := func() int32 {
		if heaviest { // sums then pass 2³¹
			return 1 << 14
		}
		return in.Int32N(most + 1)
	}
	for i := range colours {
		if heaviest {
			colours[i] |= 0xe0
		}
	}
	for i := range plane {
		memory[i] = int16(-weight())
	}
	SplitWords(memory[plane:], colours)
	for i := range taps {
		taps[i] = NewTap(weight())
		taps[i].Likeness, taps[i].Pixels = in.Int32N(31), int32(plane)+in.Int32N(31)
	}
	return 4, func(k *Kernels, dst []uint8) { k.Bilateral(dst, src, taps, memory, plane) }
}
