package filters

import (
	"math"
	"slices"

	"github.com/pixcl/pixcl/filters/graph"
	"github.com/pixcl/pixcl/internal/engine/colourspace"
	"github.com/pixcl/pixcl/internal/engine/detmath"
	"github.com/pixcl/pixcl/internal/engine/op"
)

// Adjust has a photographer's sliders, all neutral. Move them with [Filter.With]:
//
//	filters.Adjust().With("exposure", 0.5).With("shadows", 0.3)
func Adjust() Filter { return adjust.New() }

var adjust = Definition{
	Name: "adjust", Group: groupColour, deep: true, Example: "exposure=0.4,contrast=0.5,shadows=0.5,temperature=0.4,vibrance=0.4",
	PerColour: true, Neutral: "exposure=0", Keywords: []string{"light", "develop", "grade", "basic", "modulate", "brightness-contrast"},
	Doc: "A photographer's sliders for light and colour, in one step that keeps hues and clips nothing.",
	Params: []Param{
		number("exposure", 0, -10, 10, "Each stop doubles the linear light. Highlights roll off softly.").slider(-3, 3).in("EV"),
		number("contrast", 0, -1, 1, "An S-curve about mid-grey."),
		number("highlights", 0, -1, 1, "Darken or lighten the bright parts, keeping white."),
		number("shadows", 0, -1, 1, "Darken or lighten the dark parts, keeping black."),
		number("whites", 0, -1, 1, "Dull white, or take the brightest tones up to it."),
		number("blacks", 0, -1, 1, "Take the darkest tones down to black, or fade it."),
		number("temperature", 0, -1, 1, "Blue to amber, as in the temperature filter."),
		number("tint", 0, -1, 1, "Green to magenta, as in the temperature filter."),
		number("vibrance", 0, -1, 1, "Saturation that spares skin and colours that are already strong."),
		number("saturation", 0, -1, 4, "-1 is grey, and 1 doubles weak colours. Strong ones level off.").slider(-1, 1),
	},
	scalesLight: true,
	lower: func(f Filter, in *op.Node) (*op.Node, error) {
		if f.allZero() {
			return in, nil
		}
		if in.Format == op.Deep {
			return adjustedDeep(f, graph.Of(in)).Node(), nil
		}
		return adjusted(f, graph.Of(in)).Node(), nil
	},
}

// allZero reports whether every number among the filter's values is 0.
func (f Filter) allZero() bool {
	return !slices.ContainsFunc(f.def.Params, func(p Param) bool { return f.Float(p.Name) != 0 })
}

// adjusted puts a pixel's least and greatest colour through the tone curve, and keeps
// the third at its place between them. A curve on each would turn a bright sky cyan.
func adjusted(f Filter, in graph.Picture) graph.Picture {
	r, g, b, a := in.RGBA()
	tables := toneTables(f)
	r, g, b = r.Lookup(tables[0]), g.Lookup(tables[1]), b.Lookup(tables[2])
	least, greatest := lowAndHigh(r, g, b)
	apart, toned := greatest.Sub(least), graph.Const(shadeOne-1)
	// Whole entries stand in for the balanced values, to which their low bits add a trifle.
	perSpan := graph.Const(math.MaxInt32).Div(apart.Shr(shadeBits))
	place := func(v graph.Value) graph.Value {
		return v.Sub(least).MulHigh(perSpan).And(graph.Const(2<<placeBits - 1)) // only narrows the range
	}
	s := newShade(least.And(toned), apart.And(toned), place(r), place(g), place(b))

	// Only its step in lumaTable decides a grey, or a ramp could dip from one to the next.
	const stepShift = shadeBits - lumaStepBits
	onStep := func(v graph.Value) graph.Value {
		return v.Plus(1 << (stepShift - 1)).And(graph.Const(2*shadeOne - 1<<stepShift))
	}
	grey := onStep(s.luma)
	dimming, spread := unpair(grey.Shr(stepShift).Lookup(lumaTable(f)))
	spread = s.vibrant(f.Float("vibrance"), redToYellow(r, g, b).Shr(balancedBits-1)).Mul(spread).Shr(spreadBits)
	r, g, b = s.regraded(grey, onStep(greatest.And(toned)), spread, dimming)
	return graph.Join(r, g, b, a)
}

const balancedBits = 31 - shadeBits

// toneTables hold, for each colour's levels, the value after white balance alone, and in
// the low bits the result of the tone curve. Both rise with the light, so entries sort by it.
func toneTables(f Filter) (tables [3][]int32) {
	curve := f.space.Curve()
	gains, toned := toneCurve(f, curve)
	for c := range tables {
		tables[c] = tableOf(256, func(level int) int32 {
			light := curve.Light(level) * gains[c]
			balanced := int32(math.Round(curve.Value(light) * (1<<balancedBits - 2)))
			return balanced<<shadeBits | min(toFixed(toned(light), shadeBits), shadeOne-1)
		})
	}
	return tables
}

// toneCurve returns white balance's gains, of which the greatest is 1, and the curve
// from the light after those to a share of white.
func toneCurve(f Filter, curve *colourspace.Curve) (gains [3]float64, toned func(light float64) float64) {
	gains = warmingGains(f.Float("temperature"), f.Float("tint"))
	most := slices.Max(gains[:])
	peak := most * gainOf(f.Float("exposure"))
	contrast, whites, blacks := max(2*f.Float("contrast"), 1.4*f.Float("contrast")), f.Float("whites"), f.Float("blacks")
	return [3]float64{gains[0] / most, gains[1] / most, gains[2] / most}, func(light float64) float64 {
		v := min(curve.Value(shoulder(light*peak, peak)), 1)
		v = bend(v, contrast*(float64(2*v)-1))
		return 1 - moveWhite(1-moveWhite(v, whites), -blacks)
	}
}

// shoulder leaves little light as it is, and brings a peak above 1 down to 1.
func shoulder(light, peak float64) float64 {
	excess := 1 - 1/max(peak*peak*peak, 1)
	return light / detmath.Pow(1+float64(light*light*light*excess), 1.0/3)
}

// bend doubles the odds v/(1-v) for each stop, and so keeps 0 and 1. It rises with v
// as long as the stops fall more slowly than 1/(v·(1-v)·ln 2), as all those here do.
func bend(v, stops float64) float64 {
	lit := float64(v * gainOf(stops))
	return lit / (lit + (1 - v))
}

func moveWhite(v, amount float64) float64 {
	if amount < 0 {
		return v + float64(0.15*amount*v*v*v)
	}
	return bend(v, 3*amount*v*v*v*v*v)
}

const lumaStepBits = 11

// lumaTable pairs, for each luma, the dimming and the spread with which regraded
// takes a grey along the curve of shadows and highlights.
func lumaTable(f Filter) []int32 {
	along := lumaCurve(f)
	return tableOf(1<<lumaStepBits+1, func(i int) int32 {
		dimming, spread := along(math.Ldexp(float64(i), -lumaStepBits))
		return pair(toFixed(dimming, dimmingBits), toFixed(spread, spreadBits))
	})
}

func lumaCurve(f Filter) func(y float64) (dimming, spread float64) {
	const margin = 1e-6
	// Highlights have less room to rise than to fall.
	shadows, highlights := 1.9*f.Float("shadows"), min(1.9*f.Float("highlights"), 1.3*f.Float("highlights"))
	saturation := 1 + f.Float("saturation")
	return func(y float64) (dimming, spread float64) {
		y = min(max(y, margin), 1-margin)
		dark := (1 - y) * (1 - y)
		to := bend(y, shadows*dark*dark)
		to = bend(to, highlights*to*to*to)
		// Scaling alone would leave darkened highlights grey, and lifted shadows garish.
		return y / to * min(1, (1-float64(to*y*y))/(1-float64(y*y*y))), saturation * math.Sqrt((1-to)/(1-y))
	}
}
