package filters

import (
	"github.com/pixcl/pixcl/internal/engine/gauss"
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/reframe"
)

// Blur is a Gaussian blur with a standard deviation of sigma pixels.
func Blur(sigma float64) Filter { return blur.New(sigma) }

var blur = Definition{
	Name: "blur", Group: groupNeighbourhood, deep: true,
	Neutral: "sigma=0", Keywords: []string{"soften", "gaussian", "soft focus", "out of focus"},
	shorthands: []shorthand{sigmaShorthand},
	aliases:    []string{"gaussian-blur", "gaussblur"},
	Doc:        "Gaussian blur, weighted by alpha.",
	Params:     []Param{number("sigma", 2, 0, 250, "Standard deviation.").slider(0, 50).in(UnitPixels), lightParam()},
	lower: func(f Filter, in *op.Node) (*op.Node, error) {
		return gaussian(in, f.Float("sigma"), f.curve()), nil
	},
}

func gaussian(in *op.Node, sigma float64, curve *op.Curve) *op.Node {
	return reframe.Through(in, curve, gauss.PassesFor(in, curve, sigma)...)
}
