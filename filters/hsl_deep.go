package filters

import (
	"slices"

	"github.com/pixcl/pixcl/filters/graph"
)

// slidersAt is slidersByHue for a precise hue, in sixths of a turn from -1 to 5. A
// table by hue would be too coarse, so this works the fade between two bands out.
func slidersAt(f Filter, hue graph.Value) func(kind string, unit float64) graph.Value {
	const edgesApart = 5 // degrees
	last := hueBands[len(hueBands)-1]
	bands := slices.Insert(slices.Clone(hueBands), 0, hueBand{last.name, last.from - 360, last.to - 360})
	band := hue.Plus(preciseOne).Times(60 / edgesApart).Shr(preciseBits).Lookup(tableOf(360/edgesApart+1, func(i int) int32 {
		at := min(float64(edgesApart*i-60), last.from-1)
		return int32(slices.IndexFunc(bands, func(b hueBand) bool { return b.from > at }) - 1)
	}))
	byBand := func(of func(this, next hueBand) float64) graph.Value {
		return band.Lookup(tableOf(len(hueBands), func(i int) int32 { return toFixed(of(bands[i], bands[i+1]), preciseBits) }))
	}
	past := hue.Sub(byBand(func(this, _ hueBand) float64 { return this.to / 60 }))
	t := product(byBand(func(this, next hueBand) float64 { return 60 / (next.from - this.to) }), past).Clamp(0, preciseOne)
	fade := product(product(t, t), graph.Const(3*preciseOne).Sub(t.Shl(1))).Within(0, preciseOne)
	return func(kind string, unit float64) graph.Value {
		slider := func(b hueBand) float64 { return float64(unit * f.Float(b.name+"-"+kind)) }
		rise := byBand(func(this, next hueBand) float64 { return slider(next) - slider(this) })
		return product(fade, rise).Add(byBand(func(this, _ hueBand) float64 { return slider(this) })).Clamp(-preciseOne, preciseOne)
	}
}

// mixedByHueDeep is mixedByHue for a Deep picture.
func mixedByHueDeep(f Filter, in graph.Picture) graph.Picture {
	r, g, b := preciseColours(in)
	low, high := lowAndHigh(r, g, b)
	chroma := notNegative(high.Sub(low))
	hue := sharesOf(chroma.Times(6))(hueTimesChroma(r, g, b, high, chroma).Add(chroma)).Times(6).Plus(-preciseOne)
	slider := slidersAt(f, hue)

	widening, threeQuarters := product(chroma, slider("saturation", 0.5)), func(v graph.Value) graph.Value { return v.Sub(v.Shr(2)) }
	low = low.Sub(widening.Min(threeQuarters(low)))
	high = high.Add(widening.Min(threeQuarters(graph.Const(preciseWhite).Sub(high)))).Clamp(0, preciseWhite)

	change := product(product(chroma, graph.Const(2*preciseOne).Sub(chroma)), slider("lightness", lightnessReach))
	lift := notNegative(change)
	whitening := product(lift, high)
	scale := lift.Sub(whitening).Shr(1).Sub(whitening).Add(change).Plus(preciseOne)
	top, span := product(high, scale), product(high.Sub(low).Clamp(0, preciseOne), scale.Sub(whitening))

	turned := hue.Add(slider("hue", 1.0/60))
	return withPreciseColours(in, func(c int, _ graph.Value) graph.Value {
		away := turned.Plus(-2 * c * preciseOne).Abs()
		lack := away.Min(away.Plus(-6*preciseOne).Abs()).Plus(-preciseOne).Clamp(0, preciseOne)
		return top.Sub(product(lack, span))
	})
}
