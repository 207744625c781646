package filters

import (
	"math"

	"github.com/pixcl/pixcl/internal/engine/detmath"
	"github.com/pixcl/pixcl/internal/engine/op"
)

var sigmoid = Definition{
	Name: "sigmoid", Group: groupColour, deep: true, Example: "contrast=7",
	PerColour: true, Neutral: "contrast=0", Keywords: []string{"contrast", "s-curve"},
	Doc: "Contrast along an S-curve, which clips neither shadows nor highlights.",
	Params: []Param{
		number("contrast", 4, -50, 50, "Steepness, as in ImageMagick's -sigmoidal-contrast. Below 0 the curve is undone.").slider(-12, 12),
		number("midpoint", 0.5, 0, 1, "Share of the full range at which the curve is steepest."),
	},
	lower: func(f Filter, in *op.Node) (*op.Node, error) {
		contrast, midpoint := f.Float("contrast"), f.Float("midpoint")
		steepness := math.Abs(contrast)
		logistic := func(x float64) float64 { return 1 / (1 + detmath.Exp(float64(steepness*(midpoint-x)))) }
		black, white := logistic(0), logistic(1)
		return mapAllLevels(in, smoothly(in, func(v float64) float64 {
			switch {
			case steepness < 1e-6 || v == 0 || v == 255: // where what follows would lose all its digits
				return v
			case contrast > 0:
				return 255 * (logistic(v/255) - black) / (white - black)
			}
			return 255 * (midpoint - detmath.Log(1/detmath.Lerp(black, white, v/255)-1)/steepness)
		})), nil
	},
}
