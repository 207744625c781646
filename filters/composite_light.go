package filters

import (
	"github.com/pixcl/pixcl/filters/graph"
	"github.com/pixcl/pixcl/internal/engine/detmath"
	"github.com/pixcl/pixcl/internal/engine/op"
)

// cover is an overlap for mixing light, whose dark end needs finer shares: how much of a
// pixel the top picture covers alone, the blend does, and all do, in 24 bits.
type cover struct{ topOnly, both, all graph.Value }

// colours leaves the rest to the colour below.
func (o cover) colours(under, top graph.Picture, mode blendMode, curve *op.Curve) (out [3]graph.Value) {
	share := func(part graph.Value) graph.Value {
		return atMost(part.Round(8).Shl(lightShareBits).Div(o.all.Round(8)), 1<<lightShareBits)
	}
	tables, ofTop, ofBlend := tablesOf(curve), share(o.topOnly), share(o.both)
	b, t := coloursOf(under), coloursOf(top)
	for c, blended := range mode.lights(b, t, tables) {
		below := tables.light(b[c])
		towards := func(light, share graph.Value) graph.Value { return light.Sub(below).Mul(share).Round(lightShareBits) }
		out[c] = tables.level(below.Add(towards(tables.light(t[c]), ofTop)).Add(towards(blended, ofBlend)))
	}
	return out
}

// lights returns the light of the mode's result, for levels below and on top. Hue,
// saturation and luminosity are defined on levels, so those modes still take levels.
func (mode blendMode) lights(b, t [3]graph.Value, tables *lightTables) (lights [3]graph.Value) {
	if mode.formula == nil || mode.name == "normal" { // which needs no table
		for c, level := range mode.mix(b, t, colourShares{graph.Const(0), graph.Const(0), graph.Const(1 << compositeBits)}) {
			lights[c] = tables.light(level.Clamp(0, 255))
		}
		return lights
	}
	return lookUpPairs(b, t, func(below, above int) int32 {
		return int32(mode.light(tables.lights[below], tables.lights[above]) + 0.5)
	})
}

// light is the formula for Wide values.
func (mode blendMode) light(below, above int32) float64 {
	return float64(op.WideOne * min(max(mode.formula(float64(below)/op.WideOne, float64(above)/op.WideOne), 0), 1))
}

// overOpaque returns the colours of top over under, given those for any alpha. Where both
// are opaque it takes one look-up for each, and the CPU skips the rest.
func (mode blendMode) overOpaque(under, top graph.Picture, colours [3]graph.Value, opacity float64, curve *op.Curve) [3]graph.Value {
	quick := lookUpPairs(coloursOf(under), coloursOf(top), func(b, t int) int32 {
		below := int32(curve.Light[b])
		return int32(curve.Level[int(detmath.Lerp(float64(below), mode.light(below, int32(curve.Light[t])), opacity)+0.5)])
	})
	_, _, _, a0 := under.RGBA()
	_, _, _, a1 := top.RGBA()
	translucent := graph.Const(255).Sub(a0.Min(a1))
	for c := range colours {
		colours[c] = graph.Select(translucent, colours[c], quick[c])
	}
	return colours
}

// lookUpPairs tabulates a function of two levels, and applies it to each colour.
func lookUpPairs(b, t [3]graph.Value, entry func(b, t int) int32) (entries [3]graph.Value) {
	table := tableOf(1<<16, func(i int) int32 { return entry(i>>8, i&255) })
	for c := range entries {
		entries[c] = b[c].Shl(8).Add(t[c]).Lookup(table)
	}
	return entries
}
