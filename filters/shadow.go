package filters

import (
	"image"
	"image/color"
	"math"

	"github.com/pixcl/pixcl/filters/graph"
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/reframe"
)

func growthParam(what string) Param {
	return choice("canvas", "Whether the canvas grows to hold the "+what+", or keeps its size.", "grow", "keep")
}

// onClear returns a rectangle of in, which is transparent beyond its edges.
func onClear(in *op.Node, r image.Rectangle) (graph.Picture, error) {
	padded, err := reframe.Pad(in, r, color.NRGBA{})
	return graph.Of(padded), err
}

var dropShadow = Definition{
	Name: "drop-shadow", Group: groupDrawing, deep: true, Example: "sigma=3%,x=3%,y=3%",
	Reframes: true, Neutral: "color=transparent", Keywords: []string{"shadow", "glow", "product"},
	Doc: "Put a soft shadow of the picture's shape behind it.",
	Params: []Param{
		number("sigma", 0, 0, 250, "How soft it is: a blur's standard deviation.").slider(0, 50).in(UnitPixels).percent(1.5),
		integer("x", 0, -op.MaxSide, op.MaxSide, "How far to the right it falls.").slider(-200, 200).in(UnitPixels).percent(1),
		integer("y", 0, -op.MaxSide, op.MaxSide, "How far down it falls.").slider(-200, 200).in(UnitPixels).percent(1),
		colourParam("color", black, "Its colour."),
		number("opacity", 0.5, 0, 1, "Multiplies that colour's alpha."),
		growthParam("shadow"),
	},
	lower: lowerShadow,
}

func lowerShadow(f Filter, in *op.Node) (*op.Node, error) {
	colour, sigma, offset := f.faded("color"), f.Float("sigma"), image.Pt(f.Int("x"), f.Int("y"))
	if colour.A == 0 {
		return in, nil
	}
	// Less than half a level of the blur lies further out.
	reach := func(sigmas float64) image.Rectangle { return in.Bounds().Inset(-int(math.Ceil(sigmas * sigma))) }
	canvas := reach(3)
	if f.Text("canvas") == "grow" {
		canvas = in.Bounds().Union(canvas.Add(offset))
	} else if in.Format == op.Deep {
		canvas = reach(4.5)
	}
	picture, err := onClear(in, canvas)
	if err != nil {
		return nil, err
	}
	moved, err := onClear(in, canvas.Sub(offset))
	if err != nil {
		return nil, err
	}
	_, _, _, shape := moved.RGBA()
	var out *op.Node
	if in.Format == op.Deep {
		given := f.held("color").(color.NRGBA)
		out = behind(picture, given, shape.Blur(sigma).Scale(f.Float("opacity")), op.DeepOne).Node()
	} else {
		const bits = 7
		out = behind(picture, colour, shape.Shl(bits).Blur(sigma), 255<<bits).Node()
	}
	if f.Text("canvas") == "keep" {
		return reframe.Pad(out, in.Bounds().Sub(canvas.Min), color.NRGBA{})
	}
	return out, nil
}
