package filters

import (
	"github.com/pixcl/pixcl/filters/graph"
	"github.com/pixcl/pixcl/internal/engine/op"
)

var vibrance = Definition{
	Name: "vibrance", Group: groupColour, deep: true, Example: "amount=0.9",
	PerColour: true, Neutral: "amount=0", Keywords: []string{"saturation", "vivid"},
	Doc:    "Stronger or weaker colours, sparing skin and those that are already strong.",
	Params: []Param{number("amount", 0.5, -1, 1, "1 doubles the weakest colours, and -1 makes them grey.")},
	lower: func(f Filter, in *op.Node) (*op.Node, error) {
		if f.Float("amount") == 0 {
			return in, nil
		}
		if in.Format == op.Deep {
			return vibrantDeep(graph.Of(in), f.Float("amount")).Node(), nil
		}
		r, g, b, a := graph.Of(in).RGBA()
		toShade := func(v graph.Value) graph.Value { return v.Times(shadeOne << 8 / 255).Shr(8) }
		low, high := lowAndHigh(r, g, b)
		chroma := notNegative(high.Sub(low))
		perChroma := graph.Const(1 << 23).Div(chroma)
		place := func(v graph.Value) graph.Value {
			return v.Sub(low).Mul(perChroma).Shr(23 - placeBits).And(graph.Const(2<<placeBits - 1))
		}
		s := newShade(toShade(low), toShade(chroma), place(r), place(g), place(b))
		spread := s.vibrant(f.Float("amount"), toShade(redToYellow(r.Shl(1), g.Shl(1), b.Shl(1))))
		r, g, b = s.regraded(s.luma, toShade(high), spread, graph.Const(1<<dimmingBits))
		return graph.Join(r, g, b, a).Node(), nil
	},
}

func vibrantDeep(p graph.Picture, amount float64) graph.Picture {
	r, g, b := preciseColours(p)
	low, high := lowAndHigh(r, g, b)
	s := newDeepShade(low, high, r, g, b)
	return s.regraded(p, s.vibrant(amount, r, g, b), graph.Const(preciseOne))
}
