package filters

import (
	"math"
	"math/bits"

	"github.com/pixcl/pixcl/filters/graph"
	"github.com/pixcl/pixcl/internal/engine/detmath"
	"github.com/pixcl/pixcl/internal/engine/op"
)

// A precise value has 24 fraction bits, which is 8 more than a Deep colour. White is a
// 65,536th short of one, so that a colour which nothing changes comes back exactly.
const (
	preciseBits  = 24
	preciseOne   = 1 << preciseBits
	preciseWhite = op.DeepOne << (preciseBits - 16)
)

func precise(colour graph.Value) graph.Value { return colour.Shl(preciseBits - 16) }

func preciseConst(v float64) graph.Value { return fixedConst(v, preciseBits) }

// preciseColours returns those of a Deep picture.
func preciseColours(p graph.Picture) (r, g, b graph.Value) {
	r, g, b, _ = p.RGBA()
	return precise(r), precise(g), precise(b)
}

// withPreciseColours is withColours for a Deep picture, in precise values.
func withPreciseColours(p graph.Picture, change func(channel int, colour graph.Value) graph.Value) graph.Picture {
	return withColours(p, func(c int, v graph.Value) graph.Value { return change(c, precise(v)).Round(preciseBits - 16) })
}

// product multiplies by a precise value. It is cheapest if the first is the smaller.
func product(a, b graph.Value) graph.Value {
	const missing = 32 - preciseBits
	room := func(v graph.Value) int {
		low, high := v.Range()
		return min(31-bits.Len(uint(max(^low, high, 0))), missing)
	}
	return a.Shl(room(a)).MulHigh(b.Shl(missing - room(a)))
}

// sharesOf returns what gives a part as a precise share of whole, from 0 to 1. That is right
// to 22 bits, however small whole is. Whole is at most 2³⁰.
func sharesOf(whole graph.Value) func(part graph.Value) graph.Value {
	const top = 1 << 30
	whole = whole.Clamp(1, top)
	up := graph.Const(top).Div(whole)
	raised := whole.MulWithin(up, top/2, top)
	// A short division and a step of Newton's method give 2⁵⁹ over that.
	rough := graph.Const(1 << 23).Div(raised.Shr(18))
	short := graph.Const(1<<27).Sub(raised.MulHigh(rough.Shl(18))).Within(-1<<18, 1<<18)
	inverse := short.Mul(rough).Shr(9).Add(rough.Shl(18))
	return func(part graph.Value) graph.Value {
		return notNegative(part).Min(whole).MulWithin(up, 0, top).MulHigh(inverse).Shr(27-preciseBits).Within(0, preciseOne)
	}
}

// sampled tabulates a curve that has no steps, and is too dear to work out for each of so
// many entries. Where it is within tolerance of a line, entries lie on the line.
func sampled(length int, tolerance float64, curve func(i int) float64) []float64 {
	const longest = 64
	table := make([]float64, length)
	var fill func(from, to int)
	line := func(from, to, i int) float64 {
		return detmath.Lerp(table[from], table[to], float64(i-from)/float64(to-from))
	}
	straight := func(from, to int) {
		for i := from + 1; i < to; i++ {
			table[i] = line(from, to, i)
		}
	}
	fill = func(from, to int) {
		if to-from < 2 {
			return
		}
		middle, halves := (from+to)/2, fill
		if table[middle] = curve(middle); math.Abs(table[middle]-line(from, to, middle)) <= tolerance {
			halves = straight
		}
		halves(from, middle)
		halves(middle, to)
	}
	table[0] = curve(0)
	for from := 0; from < length-1; from += longest {
		to := min(from+longest, length-1)
		table[to] = curve(to)
		fill(from, to)
	}
	return table
}

// smoothTable is sampled to within a sixteenth of a Deep colour's step, with so many fraction bits.
func smoothTable(length, bits int, curve func(i int) float64) []int32 {
	entries, one := sampled(length, 0x1p-20, curve), math.Ldexp(1, bits)
	return tableOf(length, func(i int) int32 { return int32(math.Round(entries[i] * one)) })
}

// smoothly returns a curve for mapLevels that has no steps, sampled if the picture is Deep.
func smoothly(in *op.Node, curve func(level float64) float64) func(level float64) float64 {
	if in.Format != op.Deep {
		return curve
	}
	entries := sampled(op.DeepOne+1, 0x1p-12, func(v int) float64 { return curve(float64(v) / 257) })
	return func(level float64) float64 { return entries[int(math.Round(257*level))] }
}
