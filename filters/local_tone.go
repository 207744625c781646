package filters

import (
	"math"

	"github.com/pixcl/pixcl/filters/graph"
	"github.com/pixcl/pixcl/internal/engine/op"
)

var shadowsHighlights = Definition{
	Name: "shadows-highlights", Title: "Shadows and highlights", Group: groupColour, deep: true, Example: "shadows=0.8,highlights=-0.5",
	Neutral: "shadows=0", Keywords: []string{"backlight", "fill light", "recover", "hdr", "brighten shadows"},
	Doc: "Lighten or darken the dark and the light areas, keeping the contrast within them.",
	Params: []Param{
		number("shadows", 0.5, -1, 1, "Above 0 lightens dark areas, by up to four times."),
		number("highlights", 0, -1, 1, "Below 0 darkens light areas."),
		surroundingsParam,
	},
	lower: func(f Filter, in *op.Node) (*op.Node, error) {
		shadows, highlights := f.Float("shadows"), f.Float("highlights")
		if shadows == 0 && highlights == 0 {
			return in, nil
		}
		// Each fades out three quarters of the way from its own end.
		reach := func(distance float64) float64 {
			rest := max(1-distance/0.75, 0)
			return rest * rest
		}
		base := func(luma, detail graph.Value) graph.Value {
			return luma.Sub(detail).Clamp(0, wholeDetail(in))
		}
		return relight(in, f.Int("radius"), base, func(i int) float64 {
			share := float64(i) / float64(wholeDetail(in))
			return 2 * math.Ln2 * (float64(shadows*reach(share)) + float64(highlights*reach(1-share)))
		}), nil
	},
}

var clarity = Definition{
	Name: "clarity", Group: groupNeighbourhood, deep: true, Example: "amount=1",
	Neutral: "amount=0", Keywords: []string{"local contrast", "texture", "structure", "punch"},
	Doc:    "Strengthen or soften local contrast in the middle tones, without halos at strong edges.",
	Params: []Param{number("amount", 0.5, -1, 1, "At 1 fine contrast is tripled, and at -1 it is gone."), surroundingsParam},
	lower: func(f Filter, in *op.Node) (*op.Node, error) {
		amount := f.Float("amount")
		if amount == 0 {
			return in, nil
		}
		// At middle grey, a pixel moves by a quarter of the range times the gain's logarithm.
		perStep := 4 * max(amount, 2*amount) / float64(wholeDetail(in))
		detail := func(_, detail graph.Value) graph.Value { return detail }
		return relight(in, f.Int("radius"), detail, func(i int) float64 { return float64(i) * perStep }), nil
	},
}
