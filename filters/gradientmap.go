package filters

import (
	"sort"

	"github.com/pixcl/pixcl/filters/graph"
	"github.com/pixcl/pixcl/internal/engine/detmath"
	"github.com/pixcl/pixcl/internal/engine/op"
)

var gradientMap = Definition{
	Name: "gradient-map", Group: groupColour, deep: true,
	PerColour: true, Neutral: "amount=0", Keywords: []string{"duotone", "false color", "heat map"},
	Doc: "Replace each luma by its colour along a gradient.",
	Params: []Param{
		colorList("colors", "#14103c,#c8465a,#ffeeb4", "From black's colour to white's. Where one is transparent, the picture shows.").count(2, 0),
		number("amount", 1, 0, 1, "Share of the effect."),
	},
	lower: func(f Filter, in *op.Node) (*op.Node, error) {
		amount, stops := f.Float("amount"), f.stops("colors")
		if amount == 0 {
			return in, nil
		}
		p := graph.Of(in)
		// The colours of the tables have 15 bits, or all 16 of a Deep picture.
		fraction, scale := 7, 1.0
		if in.Format == op.Deep {
			fraction, scale = 0, 257
		}
		redGreen, blueKept := make([]int32, p.White()+1), make([]int32, p.White()+1)
		for y := range redGreen {
			c := premultipliedAt(stops, float64(y)/float64(p.White()))
			entry := func(i int) int32 { return toFixed(amount*c[i]*scale, fraction) }
			redGreen[y], blueKept[y] = pair(entry(0), entry(1)), pair(entry(2), toFixed(1-amount*c[3]/255, 15))
		}
		red, green := unpairUnsigned(p.Luma().Lookup(redGreen))
		blue, kept := unpairUnsigned(p.Luma().Lookup(blueKept))
		return withColours(p, func(c int, own graph.Value) graph.Value {
			return own.Mul(kept.Within(0, 1<<15)).Shr(15 - fraction).Add([3]graph.Value{red, green, blue}[c]).Round(fraction)
		}).Node(), nil
	},
}

// premultipliedAt returns the levels at a place along a gradient. They are weighted
// by alpha, so that a transparent stop lends no colour to its neighbours.
func premultipliedAt(stops []ColorStop, at float64) (levels [4]float64) {
	next := sort.Search(len(stops), func(i int) bool { return stops[i].At > at })
	from, to := stops[max(next-1, 0)], stops[min(next, len(stops)-1)]
	share := 0.0
	if to.At > from.At {
		share = (at - from.At) / (to.At - from.At)
	}
	fromAlpha, toAlpha := float64(from.Color.A), float64(to.Color.A)
	for c := range 3 {
		levels[c] = detmath.Lerp(levelsOf(from.Color)[c]*fromAlpha/255, levelsOf(to.Color)[c]*toAlpha/255, share)
	}
	levels[3] = detmath.Lerp(fromAlpha, toAlpha, share)
	return levels
}
