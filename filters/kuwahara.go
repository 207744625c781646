package filters

import (
	"github.com/pixcl/pixcl/filters/graph"
)

var kuwahara = Definition{
	Name: "kuwahara", Group: groupEffects, Example: "radius=4",
	Neutral: "radius=0", Keywords: []string{"paint", "oil", "brush", "painting", "watercolour"},
	Doc:    "A painted look: each pixel takes the mean of the calmest of the four squares that meet at it.",
	Params: []Param{integer("radius", 5, 0, 100, "How far the squares reach from the pixel.").slider(0, 30).in(UnitPixels)},
	Graph: func(f Filter, in graph.Picture) graph.Picture {
		radius := f.Int("radius")
		if radius == 0 {
			return in
		}
		w := graph.Window{Side: radius + 1}
		// Noise would otherwise sway the choice from one pixel to the next, and fray the strokes.
		soft := in.Luma().Mul(visible(in)).Box(graph.Window{Side: w.Side/3*2 + 1}, 0).Clamp(0, 255).Stored()
		scatter := squaredDeviations(soft, w).Stored()
		_, _, _, alpha := in.RGBA()
		weight := alpha.BoxSum(w)
		means := withColours(in, func(_ int, level graph.Value) graph.Value {
			return level.Mul(alpha).BoxSum(w).Add(weight.Shr(1)).Div(weight)
		})
		var least graph.Value
		var colour [3]graph.Value
		for i := range 4 {
			dx, dy := i%2*radius-w.Side/2, i/2*radius-w.Side/2
			r, g, b, _ := means.Shifted(dx, dy).RGBA()
			here := scatter.Shifted(dx, dy)
			if i == 0 {
				least, colour = here, [3]graph.Value{r, g, b}
				continue
			}
			for c, level := range []graph.Value{r, g, b} {
				colour[c] = graph.Select(here.Less(least), level, colour[c])
			}
			least = least.Min(here)
		}
		return graph.Join(colour[0], colour[1], colour[2], alpha)
	},
}

// squaredDeviations sums the squares of a window's differences from its mean, rounded
// up. It goes by the mean's whole part, since the sum's own square would overflow.
func squaredDeviations(level graph.Value, w graph.Window) graph.Value {
	area, sum := w.Side*w.Side, level.BoxSum(w)
	mean := sum.Over(area)
	rest := sum.Sub(mean.Times(area)).Clamp(0, area)
	return level.Mul(level).BoxSum(w).Sub(mean.Mul(sum.Add(rest))).Sub(rest.Mul(rest).Over(area))
}
