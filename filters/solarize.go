package filters

import "math"

var solarize = Definition{
	Name: "solarize", Group: groupColour, deep: true,
	PerColour: true, Neutral: "level=256", Keywords: []string{"negative", "Sabattier"},
	aliases: []string{"solarise"},
	Doc:     "Turn the lighter levels negative, as light in the darkroom does.",
	Params:  []Param{integer("level", 128, 0, 256, "The lowest level of each colour that is inverted.").level()},
	lower: tone(func(f Filter, v float64) float64 {
		if math.Round(v) < f.Float("level") {
			return v
		}
		return 255 - v
	}),
}
