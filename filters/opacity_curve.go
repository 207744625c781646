package filters

import (
	"math"

	"github.com/pixcl/pixcl/filters/graph"
)

var opacityCurve = Definition{
	Name: "opacity-curve", Group: groupDrawing, deep: true, Example: "points=0/0,255/128",
	PerColour: true, Neutral: "points=0/0,255/255", Keywords: []string{"transparency", "alpha", "matte", "choke"},
	Doc:    "Reshape opacity along a smooth curve, to harden or soften a cut-out's edge.",
	Params: []Param{curveParam("points", "Input/output levels of opacity. What was transparent shows as black.")},
	Graph: func(f Filter, in graph.Picture) graph.Picture {
		curve, step := spline(f.held("points").([][2]float64)), perLevel(in.Node())
		levels := indices(in.White()+1, func(v int) int { return int(math.Round(step * min(max(curve.at(float64(v)/step), 0), 255))) })
		r, g, b, a := in.RGBA()
		if levels[0] > 0 {
			r, g, b, a = visibleChannels(in)
		}
		return in.Like(r, g, b, a.Lookup(levels))
	},
}
