package filters

import (
	"github.com/pixcl/pixcl/filters/graph"
	"github.com/pixcl/pixcl/internal/engine/op"
)

var colorBalance = Definition{
	Name: "color-balance", Group: groupColour, deep: true, Example: "shadows-red=-0.1,shadows-blue=0.15,highlights-red=0.12,highlights-blue=-0.15",
	PerColour: true, Neutral: "midtones-red=0", Keywords: []string{"split toning", "grade", "cast"},
	aliases: []string{"colour-balance"},
	Doc:     "Shift the colours of shadows, mid-tones and highlights apart, as GIMP does.",
	Params:  append(balanceParams(), toggle("preserve-lightness", true, "Keep each pixel's HSL lightness.")),
	lower: func(f Filter, in *op.Node) (*op.Node, error) {
		if f.allZero() {
			return in, nil
		}
		if in.Format == op.Deep {
			return balancedDeep(f, graph.Of(in)).Node(), nil
		}
		return balanced(f, graph.Of(in)).Node(), nil
	},
}

var primaries = [3]string{"red", "green", "blue"}

func balanceParams() (params []Param) {
	for _, tones := range []string{"midtones", "shadows", "highlights"} {
		for c, opposite := range []string{"Cyan", "Magenta", "Yellow"} {
			params = append(params, number(tones+"-"+primaries[c], 0, -1, 1, opposite+" to "+primaries[c]+".").slider(-0.5, 0.5))
		}
	}
	return params
}

// balanced works in levels with 8 fraction bits.
func balanced(f Filter, in graph.Picture) graph.Picture {
	const white, reach = 255 << 8, 0.7 * 255
	r, g, b, a := in.RGBA()
	low, high := lowAndHigh(r, g, b)
	twiceLightness := low.Add(high)
	// GIMP's ramps are a quarter wide, and halfway up at 0.333 from black or white.
	ramp := func(fromEnd graph.Value) graph.Value {
		return fixedConst(0.5+0.333/0.25, 22).Sub(fromEnd.Mul(fixedConst(4.0/510, 22))).Shr(9).Clamp(0, 1<<13)
	}
	toWhite := graph.Const(510).Sub(twiceLightness)
	shadows, highlights := ramp(twiceLightness), ramp(toWhite)
	shifted := func(v graph.Value, name string) graph.Value {
		middle := f.Float("midtones-" + name)
		apart := func(tones string) graph.Value { return fixedConst(reach*(f.Float(tones+name)-middle), 8) }
		shift := shadows.Mul(apart("shadows-")).Add(highlights.Mul(apart("highlights-"))).Shr(13)
		return v.Shl(8).Add(fixedConst(reach*middle, 8)).Add(shift).Clamp(0, white)
	}
	r, g, b = shifted(r, primaries[0]), shifted(g, primaries[1]), shifted(b, primaries[2])
	if f.Value("preserve-lightness") == false {
		return graph.Join(r.Round(8), g.Round(8), b.Round(8), a)
	}

	// HSL saturation is chroma over the room that the lightness leaves for it. Keeping
	// it may at most quadruple chroma, or a near-black would turn into a pure colour.
	low, high = lowAndHigh(r, g, b)
	sum, room := low.Add(high), twiceLightness.Min(toWhite)
	scale := atMost(room.Shl(20).Div(sum.Min(graph.Const(2*white).Sub(sum))), 4<<12)
	lightness, base := sum.Shr(1), twiceLightness.Shl(19).Plus(1<<19)
	level := func(v graph.Value) graph.Value { return base.Add(v.Sub(lightness).Mul(scale)).Shr(20) }
	return graph.Join(level(r), level(g), level(b), a)
}

// balancedDeep is balanced for a Deep picture.
func balancedDeep(f Filter, in graph.Picture) graph.Picture {
	const reach = 0.7 * preciseWhite / preciseOne
	r, g, b := preciseColours(in)
	twiceLightness := graph.Value.Add(lowAndHigh(r, g, b))
	toWhite := graph.Const(2 * preciseWhite).Sub(twiceLightness)
	ramp := func(fromEnd graph.Value) graph.Value {
		return preciseConst((0.5+0.333/0.25)*preciseWhite/preciseOne).Sub(fromEnd.Shl(1)).Clamp(0, preciseOne)
	}
	shadows, highlights := ramp(twiceLightness), ramp(toWhite)
	shifted := [3]graph.Value{r, g, b}
	for c, name := range primaries {
		middle := f.Float("midtones-" + name)
		apart := func(tones string) graph.Value { return preciseConst(reach * (f.Float(tones+name) - middle)) }
		shift := product(apart("shadows-"), shadows).Add(product(apart("highlights-"), highlights))
		shifted[c] = shift.Add(preciseConst(reach*middle)).Add(shifted[c]).Clamp(0, preciseWhite)
	}
	if f.Value("preserve-lightness") == false {
		return withPreciseColours(in, func(c int, _ graph.Value) graph.Value { return shifted[c] })
	}
	sum := graph.Value.Add(lowAndHigh(shifted[0], shifted[1], shifted[2]))
	scale := sharesOf(sum.Min(graph.Const(2 * preciseWhite).Sub(sum)).Shl(2))(twiceLightness.Min(toWhite)).Shl(2)
	return withPreciseColours(in, func(c int, _ graph.Value) graph.Value {
		return product(scale, shifted[c].Sub(sum.Shr(1))).Add(twiceLightness.Shr(1))
	})
}
