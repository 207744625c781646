package filters

import (
	"errors"
	"image"
	"image/color"
	"math"

	"github.com/pixcl/pixcl/filters/graph"
)

func rangeFeather(levels float64) Param {
	return number("feather", levels, 0, 255, "Width of the soft edge in levels, half of which lies outside.")
}

// byContent returns the selection for a weight that follows the picture's colours.
// A transparent pixel has none to follow.
func byContent(in graph.Picture, weight graph.Value) selection {
	_, _, _, a := in.RGBA()
	whole := image.Rectangle{Max: in.Size()}
	return selection{weight: weight.Min(a.Shl(int(weightsFor(in)))), lit: whole, unlit: whole, gaps: true}
}

// LumaMask selects the pixels whose luma is from low to high, in levels of 255.
func LumaMask(low, high int) Filter { return lumaMask.New(low, high) }

var lumaMask = newMask(Definition{
	Name: "luma-mask", Keywords: []string{"luminosity", "highlights", "shadows", "range"},
	Doc: "Select a range of brightness.",
	Params: []Param{
		integer("low", 128, 0, 255, "The darkest level selected. At 0 there is no edge."),
		integer("high", 255, 0, 255, "The brightest level selected. At 255 there is no edge."),
		// Across a narrower edge, a stop of exposure would reverse the tones and draw rings.
		rangeFeather(96),
	},
	check: func(f Filter) error {
		if f.Int("low") > f.Int("high") {
			return errors.New("low must not be above high")
		}
		return nil
	},
}, func(f Filter, in graph.Picture) (selection, error) {
	low, high, feather := f.Float("low")-0.5, f.Float("high")+0.5, featherOf(f)
	if low < 0 {
		low = math.Inf(-1)
	}
	if high > 255 {
		high = math.Inf(1)
	}
	w := weightsFor(in)
	if w == deepWeights {
		luma := lumaThousandths(in)
		return byContent(in, notNegative(fadeOfLuma(luma, low, feather).Sub(fadeOfLuma(luma, high, feather)))), nil
	}
	byLevel := tabulate(256, func(level float64) float64 {
		return float64(w.full()) * (fade(level-low, feather) - fade(level-high, feather))
	})
	return byContent(in, in.Luma().Lookup(byLevel)), nil
})

// fadeOfLuma is fade in deepWeights, across an edge that may be infinite. It and the feather are in levels.
func fadeOfLuma(thousandths graph.Value, edge, feather float64) graph.Value {
	if math.IsInf(edge, 0) {
		return graph.Const(deepWeights.full() * oneIf(edge < 0))
	}
	const level = 257 * 1000
	start, width := int(math.Round((edge-float64(feather/2))*level)), int(math.Round(feather*level))
	return deepWeights.smoothed(thousandths.Plus(-start).Clamp(0, width).Scale(wholeDeepShare / float64(width)))
}

// ColorMask selects the pixels within a distance of a colour, in levels of 255.
func ColorMask(c color.Color, tolerance float64) Filter { return colorMask.New(c, tolerance) }

var colorMask = newMask(Definition{
	Name: "color-mask", Title: "Colour mask", Example: "color=#e08050,tolerance=90", Keywords: []string{"range", "wand"},
	aliases: []string{"colour-mask"},
	Doc:     "Select the colours that are near to one.",
	Params: []Param{
		{Name: "color", Kind: Color, Default: color.NRGBA{255, 255, 255, 255}, Doc: "The colour to select. Its alpha is ignored."},
		number("tolerance", 64, 0, 442, "How far from it, in levels, along a straight line through red, green and blue.").slider(0, 255),
		rangeFeather(32),
	},
}, func(f Filter, in graph.Picture) (selection, error) {
	const fractionBits, farthest = 5, 442
	c := f.held("color").(color.NRGBA)
	squared := func(v graph.Value, level uint8) graph.Value {
		apart := v.Plus(-int(level)).Abs()
		return apart.Mul(apart)
	}
	r, g, b, _ := in.RGBA()
	edge, feather, w := f.Float("tolerance")+0.5, featherOf(f), weightsFor(in)
	if w == deepWeights {
		depth := depthInBall(257*(edge+float64(feather/2)), 257*feather, r.Plus(-257*int(c.R)), g.Plus(-257*int(c.G)), b.Plus(-257*int(c.B)))
		return byContent(in, w.smoothed(depth)), nil
	}
	distance := squared(r, c.R).Add(squared(g, c.G)).Add(squared(b, c.B)).Shl(2 * fractionBits).Sqrt()
	byDistance := tabulate(farthest<<fractionBits, func(i float64) float64 {
		return float64(w.full()) * fade(edge-float64(i/(1<<fractionBits)), feather)
	})
	return byContent(in, distance.Lookup(byDistance)), nil
})
