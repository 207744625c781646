package filters

import (
	"errors"
	"math"

	"github.com/pixcl/pixcl/filters/graph"
	"github.com/pixcl/pixcl/internal/engine/colourspace"
	"github.com/pixcl/pixcl/internal/engine/detmath"
	"github.com/pixcl/pixcl/internal/engine/op"
)

// amplify multiplies the light that a level stands for.
func amplify(curve *colourspace.Curve, level, gain float64) float64 {
	return curve.Value(curve.LightAt(level)*gain) * 255
}

func gainOf(stops float64) float64 { return detmath.Pow(2, stops) }

// Invert makes a negative.
func Invert() Filter { return invert.New() }

var invert = Definition{
	Name: "invert", Group: groupColour, deep: true,
	PerColour: true,
	aliases:   []string{"negate"},
	Keywords:  []string{"negative"},
	Doc:       "Negative: 255 minus each colour.",
	lower: func(_ Filter, in *op.Node) (*op.Node, error) {
		if in.Format != op.Deep {
			return mapAllLevels(in, func(v float64) float64 { return 255 - v }), nil
		}
		white := graph.Const(op.DeepOne) // this is quicker than a table
		return withColours(graph.Of(in), func(_ int, v graph.Value) graph.Value { return v.Xor(white) }).Node(), nil
	},
}

// Brightness adds amount, from -1 to 1, of the full range to each colour.
func Brightness(amount float64) Filter { return brightness.New(amount) }

var brightness = Definition{
	Name: "brightness", Group: groupColour, deep: true, Example: "amount=0.2",
	PerColour: true, Neutral: "amount=0", Keywords: []string{"lighten", "darken", "brighten", "brighter", "darker"},
	Doc:    "Lighten or darken every level by the same amount.",
	Params: []Param{number("amount", 0, -1, 1, "Share of the full range to add.").slider(-0.5, 0.5)},
	lower:  tone(func(f Filter, v float64) float64 { return v + float64(255*f.Float("amount")) }),
}

// Contrast flattens (down to -1) or steepens (up to 1) the levels about mid-grey.
func Contrast(amount float64) Filter { return contrast.New(amount) }

var contrast = Definition{
	Name: "contrast", Group: groupColour, deep: true, Example: "amount=0.35",
	PerColour: true, Neutral: "amount=0", Keywords: []string{"punch"},
	Doc:    "Spread levels away from mid-grey, or gather them towards it.",
	Params: []Param{number("amount", 0, -1, 1, "The slope is 1+amount below 0, and 1/(1-amount) above.").slider(-0.7, 0.7)},
	lower: tone(func(f Filter, v float64) float64 {
		amount := f.Float("amount")
		if amount > 0 {
			return 127.5 + (v-127.5)/(1-amount) // infinite at 1, and clamped
		}
		return detmath.Lerp(127.5, v, 1+amount)
	}),
}

// Exposure doubles the light for each stop.
func Exposure(stops float64) Filter { return exposure.New(stops) }

var exposure = Definition{
	Name: "exposure", Group: groupColour, deep: true, Example: "stops=1",
	PerColour: true, Neutral: "stops=0", Keywords: []string{"lighten", "darken", "brighten", "too dark", "too bright"},
	Doc:         "More or less light, as from a longer or shorter exposure.",
	Params:      []Param{number("stops", 0, -10, 10, "Each stop doubles the linear light.").slider(-3, 3).in("EV")},
	scalesLight: true,
	lower: func(f Filter, in *op.Node) (*op.Node, error) {
		curve, gain := f.profileCurve(in), gainOf(f.Float("stops"))
		return mapAllLevels(in, func(v float64) float64 { return amplify(curve, v, gain) }), nil
	},
}

// Gamma raises each colour to the power 1/value.
func Gamma(value float64) Filter { return gamma.New(value) }

var gammaParam = number("gamma", 1, 0.1, 10, "Levels are raised to the power 1/gamma: above 1 lightens.").slider(0.3, 3)

var gamma = Definition{
	Name: "gamma", Group: groupColour, deep: true, Example: "gamma=1.8",
	PerColour: true, Neutral: "gamma=1", Keywords: []string{"midtones"},
	Doc:    "Lighten or darken the mid-tones, keeping black and white.",
	Params: []Param{gammaParam},
	lower:  tone(func(f Filter, v float64) float64 { return 255 * detmath.Pow(v/255, 1/f.Float("gamma")) }),
}

// Levels stretches the levels from black to white over the full range, with a
// gamma for those between.
func Levels(black, white int, gamma float64) Filter { return levels.New(black, white, gamma) }

var levels = Definition{
	Name: "levels", Group: groupColour, deep: true, Example: "black=40,white=210,gamma=1.2",
	Keywords:  []string{"black point", "white point", "histogram"},
	PerColour: true, Neutral: "black=0,white=255",
	shorthands: []shorthand{pattern("10%,90%", `(`+plainNumber+`%?),(`+plainNumber+`%?)(?:,(`+plainNumber+`))?`, "black", "white", "gamma")},
	Doc:        "Set the black point, the white point and the mid-tones.",
	Params: []Param{
		integer("black", 0, 0, 254, "The level that becomes out-black.").level(),
		integer("white", 255, 1, 255, "The level that becomes out-white; above black.").level(),
		gammaParam,
		integer("out-black", 0, 0, 255, "The result for black.").level(),
		integer("out-white", 255, 0, 255, "The result for white.").level(),
	},
	check: func(f Filter) error {
		if f.Int("black") >= f.Int("white") {
			return errors.New("black must be below white")
		}
		return nil
	},
	lower: tone(func(f Filter, v float64) float64 {
		share := min(max((v-f.Float("black"))/(f.Float("white")-f.Float("black")), 0), 1)
		return detmath.Lerp(f.Float("out-black"), f.Float("out-white"), detmath.Pow(share, 1/f.Float("gamma")))
	}),
}

// Temperature warms (up to 1) or cools (down to -1) the light.
func Temperature(amount float64) Filter { return temperature.New(amount) }

var temperature = Definition{
	Name: "temperature", Group: groupColour, deep: true, Example: "amount=0.6",
	PerColour: true, Neutral: "amount=0", Keywords: []string{"white balance", "warmth", "warm", "cool", "cold"},
	Doc: "White balance: warmer or cooler light, at the same brightness.",
	Params: []Param{
		number("amount", 0, -1, 1, "Blue to amber: red gains half this many stops, and blue loses this many."),
		number("tint", 0, -1, 1, "Green to magenta: green loses half this many stops."),
	},
	scalesLight: true,
	lower: func(f Filter, in *op.Node) (*op.Node, error) {
		gains := warmingGains(f.Float("amount"), f.Float("tint"))
		return mapLevels(in, func(c int, v float64) float64 { return amplify(f.profileCurve(in), v, gains[c]) }), nil
	},
}

// warmingGains multiply linear red, green and blue, and keep a grey's luminance.
func warmingGains(amber, magenta float64) [3]float64 {
	return atUnitLuminance([3]float64{gainOf(amber / 2), gainOf(-magenta / 2), gainOf(-amber)})
}

func atUnitLuminance(light [3]float64) [3]float64 {
	y := luminance(light)
	return [3]float64{light[0] / y, light[1] / y, light[2] / y}
}

func luminance(light [3]float64) float64 { return dot([3]float64{0.2126, 0.7152, 0.0722}, light) }

func dot(a, b [3]float64) float64 {
	return float64(a[0]*b[0]) + float64(a[1]*b[1]) + float64(a[2]*b[2])
}

// Grayscale replaces each colour by its luma.
func Grayscale() Filter { return grayscale.New() }

var grayscale = Definition{
	Name: "grayscale", Group: groupColour, deep: true,
	PerColour: true, Keywords: []string{"black and white", "monochrome", "bw", "b&w", "mono", "desaturate", "black & white", "greyscale"},
	aliases: []string{"greyscale", "gray", "grey"},
	Doc:     "Shades of grey, by luma: 0.299 R + 0.587 G + 0.114 B.",
	lower:   func(_ Filter, in *op.Node) (*op.Node, error) { return greyOf(in), nil },
}

// Threshold makes pixels whose luma is at least level white, and the rest black.
func Threshold(level int) Filter { return threshold.New(level) }

var threshold = Definition{
	Name: "threshold", Group: groupColour, deep: true,
	PerColour: true, Keywords: []string{"black and white", "two tones", "bw"},
	Doc:    "Pure black and white.",
	Params: []Param{integer("level", 128, 0, 255, "The lowest luma that becomes white.").level()},
	lower: func(f Filter, in *op.Node) (*op.Node, error) {
		if p := graph.Of(in); in.Format == op.Deep {
			two := graph.Const(257*f.Int("level") - 129).Less(p.Luma()).Times(op.DeepOne) // to the nearest level
			return inGrey(p, two).Node(), nil
		}
		return mapAllLevels(greyOf(in), func(v float64) float64 {
			if v < f.Float("level") {
				return 0
			}
			return 255
		}), nil
	},
}

// Posterize rounds each colour to one of a few evenly spaced levels.
func Posterize(levels int) Filter { return posterize.New(levels) }

var posterize = Definition{
	Name: "posterize", Group: groupColour, deep: true,
	Keywords:  []string{"poster", "cartoon", "pop art"},
	PerColour: true, Neutral: "levels=256",
	aliases: []string{"posterise"},
	Doc:     "Flat bands of colour, from a few evenly spaced levels.",
	Params:  []Param{integer("levels", 4, 2, 256, "Levels kept in each colour.").slider(2, 16)},
	lower: tone(func(f Filter, v float64) float64 {
		steps := f.Float("levels") - 1
		return math.Round(v*steps/255) * 255 / steps
	}),
}
