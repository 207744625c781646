package filters

import (
	"math"

	"github.com/pixcl/pixcl/filters/graph"
	"github.com/pixcl/pixcl/internal/engine/detmath"
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/reframe"
)

var lensBlur = Definition{
	Name: "lens-blur", Group: groupNeighbourhood, deep: true, Example: "radius=8,blades=6,highlights=0.8",
	Neutral: "radius=0", Keywords: []string{"bokeh", "defocus", "disc", "aperture", "background blur"},
	Doc: "Put the picture out of focus: each point becomes the shape of a lens's opening. Weighted by alpha.",
	Params: []Param{
		number("radius", 8, 0, 500, "From the opening's centre to its corners. From 12 on, its rim softens a little.").slider(0, 60).in(UnitPixels),
		number("highlights", 0.5, 0, 1, "How far light outweighs dark. At 0 it is a plain average."),
		integer("blades", 0, 0, 12, "The opening's number of sides. With fewer than 3 it is round."),
		number("angle", 0, -360, 360, "Clockwise from a corner at the top.").slider(-90, 90).in(degrees),
	},
	lower: func(f Filter, in *op.Node) (*op.Node, error) {
		radius := f.Float("radius")
		if radius <= 0.5 {
			return in, nil
		}
		opening := newAperture(f.Int("blades"), f.Float("angle"))
		averaged := func(in *op.Node, _ bool) *op.Node { return opening.blur(in.Widened(), radius).Narrowed(in.Format) }
		curve := lightCurve(steepestLightCurve * f.Float("highlights"))
		switch {
		case curve == 0:
			return averaged(in, false), nil
		case in.Format == op.Deep:
			return in.InLight(curve.deep(), averaged), nil
		}
		return curve.narrow(opening.blur(curve.widen(in), radius)), nil
	},
}

// A lightCurve is the k in light = (e^(k·level) - 1) / (e^k - 1), where both go from 0 to 1.
type lightCurve float64

// steepestLightCurve leaves the darkest levels four Wide units each.
const steepestLightCurve = 6

// widen is op.Widen for light.
func (k lightCurve) widen(in *op.Node) *op.Node {
	table := reframe.Indices(256, func(level int) int { return int(math.Round(op.WideOne * k.light(float64(level)/255))) })
	r, g, b, a := graph.Of(in).RGBA()
	light := func(c graph.Value) graph.Value { return c.Lookup(table).Mul(a).Plus(127).Over(255) }
	return graph.JoinWide(light(r), light(g), light(b), a.Shl(8))
}

func (k lightCurve) deep() *op.DeepCurve {
	lights := make([]float64, op.DeepOne+1)
	for v := range lights {
		lights[v] = k.light(float64(v) / op.DeepOne)
	}
	return op.NewDeepCurve(lights)
}

func (k lightCurve) light(level float64) float64 {
	const slightest = 1e-6 // below it, the subtractions would leave only rounding
	steepness := max(float64(k), slightest)
	return (detmath.Exp(float64(steepness*level)) - 1) / (detmath.Exp(steepness) - 1)
}

func (k lightCurve) narrow(wide *op.Node) *op.Node {
	const bits = 15
	table := make([]int32, 0, 1<<bits+1)
	for level := range int32(256) {
		for end := k.light((float64(level)+0.5)/255) * (1 << bits); float64(len(table)) < end && len(table) < cap(table); {
			table = append(table, level)
		}
	}
	c := graph.OfWide(wide)
	level := func(light graph.Value) graph.Value {
		return light.Shl(bits).Add(c[3].Shr(1)).Div(c[3]).Clamp(0, 1<<bits).Lookup(table)
	}
	return graph.Join(level(c[0]), level(c[1]), level(c[2]), c[3].Round(8)).Node()
}
