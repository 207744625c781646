package filters

import (
	"math"

	"github.com/pixcl/pixcl/filters/graph"
	"github.com/pixcl/pixcl/internal/engine/colourtable"
	"github.com/pixcl/pixcl/internal/engine/op"
)

// cubeFractionBits is the most with which a weighted sum of entries fits.
const cubeFractionBits = 15

// deepCube is op.Cube for a Deep picture, mixed with it by strength.
func deepCube(p graph.Picture, table *colourtable.Table, strength float64) graph.Picture {
	const one = 1 << cubeFractionBits
	in, side := coloursOf(p), table.Side
	strides := [3]int{1, side, side * side}
	// A key is a fraction above the number of its axis, so sorting them orders the steps too.
	var keys [3]graph.Value
	var first graph.Value
	for c, v := range in {
		position := cubePosition(v, table, c)
		cell := position.Shr(cubeFractionBits).Min(graph.Const(side - 2))
		keys[c] = position.Sub(cell.Shl(cubeFractionBits)).Within(0, one).Shl(2).Plus(c)
		if c == 0 {
			first = cell
		} else {
			first = first.Add(cell.Times(strides[c]))
		}
	}
	least, most := lowAndHigh(keys[0], keys[1], keys[2])
	middle := keys[0].Add(keys[1]).Add(keys[2]).Sub(least).Sub(most)
	step := func(key graph.Value) graph.Value {
		return key.And(graph.Const(3)).Lookup([]int32{1, int32(side), int32(side * side), 1})
	}
	last := first.Plus(strides[0] + strides[1] + strides[2])
	corners := [4]graph.Value{first, first.Add(step(most)), last.Sub(step(least)), last}
	fraction := func(key graph.Value) graph.Value { return key.Shr(2).Within(0, one) }
	f1, f2, f3 := fraction(most), fraction(middle), fraction(least)
	weights := [4]graph.Value{graph.Const(one).Sub(f1), f1.Sub(f2), f2.Sub(f3), f3}

	// The weights are in order and sum to one, so no sum passes a whole entry.
	const whole = op.DeepOne * one
	redGreen, blue := table.Packed()
	var sums [3]graph.Value
	for i, corner := range corners {
		corner, weight := corner.Within(0, len(blue)-1), weights[i].Within(0, one)
		pair := corner.Lookup(redGreen)
		for c, entry := range [3]graph.Value{pair.And(graph.Const(op.DeepOne)), pair.Shr(16).And(graph.Const(op.DeepOne)), corner.Lookup(blue)} {
			if share := entry.Mul(weight).Shr(2); i == 0 {
				sums[c] = share
			} else {
				sums[c] = sums[c].Add(share).Within(0, whole>>2)
			}
		}
	}
	for c, sum := range sums {
		white := math.Ldexp(op.WideOne, cubeFractionBits-2-int(table.Scale.Headroom))
		graded := sum.Plus(-int(table.Scale.Black) << (cubeFractionBits - 2)).Scale(op.DeepOne / white)
		if strength < 1 {
			graded = in[c].Add(graded.Clamp(0, op.DeepOne).Sub(in[c]).Scale(strength))
		}
		sums[c] = graded
	}
	_, _, _, alpha := p.RGBA()
	return p.Like(sums[0], sums[1], sums[2], alpha)
}

// cubePosition returns where a colour lies along its axis, in cells.
func cubePosition(v graph.Value, table *colourtable.Table, c int) graph.Value {
	span := float64((table.Side - 1) << cubeFractionBits)
	if table.Straight() {
		return v.Scale(span/op.DeepOne).Within(0, int(span))
	}
	return v.Lookup(tableOf(op.DeepOne+1, func(v int) int32 { return int32(math.Round(span * table.Curve(c, float64(v)/op.DeepOne))) }))
}
