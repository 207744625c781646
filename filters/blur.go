package filters

import (
	"github.com/pixcl/pixcl/filters/graph"
	"github.com/pixcl/pixcl/internal/engine/op"
)

// Blur is a Gaussian blur with a standard deviation of sigma pixels.
func Blur(sigma float64) Filter { return blur.New(sigma) }

var blur = Definition{
	Name: "blur", Group: groupNeighbourhood,
	Neutral: "sigma=0", Keywords: []string{"soften", "gaussian", "soft focus", "out of focus"},
	shorthands: []shorthand{sigmaShorthand},
	aliases:    []string{"gaussian-blur", "gaussblur"},
	Doc:        "Gaussian blur, weighted by alpha.",
	Params:     []Param{number("sigma", 2, 0, 250, "Standard deviation.").slider(0, 50).in(UnitPixels)},
	lower: func(f Filter, in *op.Node) (*op.Node, error) {
		return gaussian(in, f.Float("sigma")), nil
	},
}

func gaussian(in *op.Node, sigma float64) *op.Node { return graph.Of(in).Blur(sigma).Node() }
