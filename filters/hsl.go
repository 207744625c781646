package filters

import (
	"math"
	"slices"

	"github.com/pixcl/pixcl/filters/graph"
	"github.com/pixcl/pixcl/internal/engine/detmath"
	"github.com/pixcl/pixcl/internal/engine/op"
)

var hsl = Definition{
	Name: "hsl", Title: "HSL", Group: groupColour, deep: true, Example: "orange-saturation=0.5,green-hue=-40,blue-saturation=0.6,blue-lightness=-0.6",
	PerColour: true, Neutral: "red-hue=0", Keywords: []string{"color mixer", "selective", "sky", "hue", "saturation"},
	Doc:    "The hue, saturation and lightness of eight bands of colour. Greys stay as they are.",
	Params: hslParams(),
	lower: func(f Filter, in *op.Node) (*op.Node, error) {
		if f.allZero() {
			return in, nil
		}
		if in.Format == op.Deep {
			return mixedByHueDeep(f, graph.Of(in)).Node(), nil
		}
		return mixedByHue(f, graph.Of(in)).Node(), nil
	},
}

// A hueBand has its full effect between two hues, and fades out towards its neighbours.
type hueBand struct {
	name     string
	from, to float64
}

// Blue reaches down to the hue of a clear sky.
var hueBands = []hueBand{
	{"red", 0, 0}, {"orange", 30, 30}, {"yellow", 60, 60}, {"green", 120, 120},
	{"aqua", 180, 180}, {"blue", 215, 240}, {"purple", 270, 270}, {"magenta", 300, 300},
}

func hslParams() (params []Param) {
	for i, band := range hueBands {
		before, after := hueBands[(i+len(hueBands)-1)%len(hueBands)], hueBands[(i+1)%len(hueBands)]
		params = append(params,
			number(band.name+"-hue", 0, -60, 60, "Towards "+before.name+" below 0, and "+after.name+" above.").in(degrees),
			number(band.name+"-saturation", 0, -1, 1, "-1 is grey, and 1 doubles weak colours."),
			number(band.name+"-lightness", 0, -1, 1, "Darker or lighter, the more so the stronger the colour."))
	}
	return params
}

// slidersByHue returns the value of one kind of slider at each hue from 0° up to 360°.
func slidersByHue(f Filter, kind string) func(hue float64) float64 {
	bands := append(slices.Clone(hueBands), hueBand{hueBands[0].name, 360, 360})
	values := make([]float64, len(bands))
	for i, band := range bands {
		values[i] = f.Float(band.name + "-" + kind)
	}
	return func(hue float64) float64 {
		next := slices.IndexFunc(bands, func(b hueBand) bool { return b.from > hue })
		t := max(hue-bands[next-1].to, 0) / (bands[next].from - bands[next-1].to)
		return detmath.Lerp(values[next-1], values[next], t*t*(3-float64(2*t)))
	}
}

// Above 2/3, darkening would make a stronger colour darker than a weaker one.
const lightnessReach = 0.65

// hueStepBits is of the steps in a sixth of a turn.
const hueStepBits = 9

// hueTables give, from magenta round to magenta, what each colour of the new hue lacks
// in three fields of 10 bits, and the change of lightness paired with that of saturation.
func hueTables(f Filter) (lacks, changes []int32) {
	turn, saturation, lightness := slidersByHue(f, "hue"), slidersByHue(f, "saturation"), slidersByHue(f, "lightness")
	lacks, changes = make([]int32, 6<<hueStepBits+1), make([]int32, 6<<hueStepBits+1)
	for i := range lacks {
		hue := math.Ldexp(float64((i+5<<hueStepBits)%(6<<hueStepBits)*60), -hueStepBits)
		turned := (hue + turn(hue)) / 60
		for c := range 3 {
			away := math.Abs(turned - float64(2*c))
			lacks[i] |= toFixed(min(max(min(away, math.Abs(6-away))-1, 0), 1), hueStepBits) << (10 * c)
		}
		changes[i] = pair(toFixed(lightnessReach*lightness(hue)*(1<<16)/(255*255), 14), toFixed(1+saturation(hue), 11))
	}
	return lacks, changes
}

// mixedByHue makes every change in proportion to chroma. So the unsteady hues of a
// near-grey, and of a JPEG's blocks, do not show.
func mixedByHue(f Filter, in graph.Picture) graph.Picture {
	r, g, b, a := in.RGBA()
	low, high := lowAndHigh(r, g, b)
	chroma := notNegative(high.Sub(low))
	sixths := hueTimesChroma(r, g, b, high, chroma).Add(chroma)
	step := atMost(notNegative(sixths.Shl(hueStepBits).Add(chroma.Shr(1))).Div(chroma), 6<<hueStepBits)
	lacks, changes := hueTables(f)
	lack := step.Lookup(lacks)
	lightness, saturation := unpair(step.Lookup(changes))

	// The extremes, with 6 fraction bits, part by half the gain in chroma each, and
	// by at most three quarters of the way to black or white.
	widening := saturation.Plus(-1 << 11).Mul(chroma).Shr(6)
	low = low.Shl(6).Sub(widening).Max(low.Shl(4))
	high = high.Shl(6).Add(widening).Min(high.Shl(4).Plus(3 * 255 << 4))

	// Lightness scales the colour, which keeps its saturation. The brighter it already is,
	// the more of a lift goes to whitening it instead.
	change := lightness.Mul(atMost(chroma.Mul(graph.Const(2*255).Sub(chroma)), 255*255)).Shr(16)
	lift := notNegative(change)
	whitening := lift.Mul(high).MulHigh(graph.Const(1<<32/(255<<6) + 1))
	scale := lift.Sub(whitening).Shr(1).Sub(whitening).Add(change).Plus(1 << 14)
	span := scale.Sub(whitening).Mul(notNegative(high.Sub(low))).Shr(hueStepBits)
	top := high.Mul(scale).Plus(1 << 19)
	level := func(share graph.Value) graph.Value { return top.Sub(span.Mul(share)).Shr(20) }
	field := graph.Const(1<<10 - 1)
	return graph.Join(level(lack.And(field)), level(lack.Shr(10).And(field)), level(lack.Shr(20)), a)
}
