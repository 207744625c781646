package filters

import (
	"errors"
	"image/color"

	"github.com/pixcl/pixcl/filters/graph"
	"github.com/pixcl/pixcl/internal/engine/op"
)

// Flatten lays the picture over an opaque colour.
func Flatten(background color.Color) Filter { return flatten.New(background) }

var flatten = Definition{
	Name: "flatten", Group: groupDrawing, deep: true, Example: "background=navy",
	PerColour: true, Keywords: []string{"background", "remove alpha", "matte", "opaque"},
	Doc:    "Lay the picture over a colour, so that nothing is transparent.",
	Params: []Param{colourParam("background", white, "An opaque colour."), lightParam()},
	check: func(f Filter) error {
		if f.Value("background").(color.NRGBA).A != 255 {
			return errors.New("background must be opaque")
		}
		return nil
	},
	Graph: func(f Filter, in graph.Picture) graph.Picture {
		c := f.Value("background").(color.NRGBA)
		if in.White() == op.DeepOne {
			behind := flatDeepLayer(c, graph.Const(op.DeepOne))
			return porterDuffNamed("over").applyDeep(behind, deepLayerOf(in), "normal", f.deepScale()).like(in)
		}
		r, g, b, a := in.RGBA()
		light := tablesOf(f.curve())
		mix := func(own graph.Value, behind uint8) graph.Value {
			if light != nil {
				return light.mix(graph.Const(int(behind)), own, a.Scale((1<<lightShareBits)/255.0), lightShareBits)
			}
			return over255(own.Plus(-int(behind)).Mul(a).Plus(255 * int(behind)))
		}
		return graph.Join(mix(r, c.R), mix(g, c.G), mix(b, c.B), graph.Const(255))
	},
}

// levelProduct multiplies two of p's levels, with white as 1.
func levelProduct(p graph.Picture, a, b graph.Value) graph.Value {
	if p.White() == op.DeepOne {
		return deepProduct(a, b)
	}
	return over255(a.Mul(b))
}

// over255 returns v/255 rounded, for v up to 255².
func over255(v graph.Value) graph.Value { return v.Plus(128).Times(257).Shr(16) }

var translucency = Definition{
	Name: "opacity", Group: groupDrawing, deep: true,
	PerColour: true, Neutral: "amount=1", Keywords: []string{"transparency", "fade", "alpha"},
	Doc:    "Make the picture partly transparent.",
	Params: []Param{number("amount", 0.5, 0, 1, "Multiplies alpha.")},
	lower: func(f Filter, in *op.Node) (*op.Node, error) {
		m := identityMixer
		m[3][3] = f.Float("amount")
		return m.apply(in), nil
	},
}
