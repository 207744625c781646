package filters

import (
	"image/color"

	"github.com/pixcl/pixcl/internal/engine/op"
)

var tint = Definition{
	Name: "tint", Group: groupColour, deep: true,
	PerColour: true, Neutral: "amount=0", Keywords: []string{"cast", "toning", "colorize"},
	Doc: "Wash the mid-tones with a colour, keeping black, white and the brightness.",
	Params: []Param{
		{Name: "color", Kind: Color, Default: color.NRGBA{255, 160, 64, 255}, Doc: "The colour. Only its difference from grey counts."},
		number("amount", 0.5, 0, 1, "Share of that difference that mid-grey gains. 1 is ImageMagick's -tint 100."),
	},
	lower: func(f Filter, in *op.Node) (*op.Node, error) {
		c := f.Value("color").(color.NRGBA)
		wash, amount := levelsOf(c), f.Float("amount")*float64(c.A)/255
		return mapLevels(in, func(i int, v float64) float64 {
			return v + float64(amount*(wash[i]-luminance(wash))*4*v*(255-v)/(255*255))
		}), nil
	},
}

func levelsOf(c color.NRGBA) [3]float64 { return [3]float64{float64(c.R), float64(c.G), float64(c.B)} }
