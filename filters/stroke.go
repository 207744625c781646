package filters

import (
	"image"
	"image/color"
	"math"

	"github.com/pixcl/pixcl/filters/graph"
	"github.com/pixcl/pixcl/internal/engine/op"
)

var stroke = Definition{
	Name: "stroke", Group: groupDrawing, deep: true, Example: "width=4%,color=orange",
	Reframes: true, Neutral: "width=0", Keywords: []string{"outline", "sticker", "border"},
	Doc: "Put an outline around what is not transparent.",
	Params: []Param{
		number("width", 4, 0, 250, "How far it reaches from the shape.").slider(0, 50).in(UnitPixels),
		colourParam("color", white, "Its colour, which also lies behind the shape."),
		integer("threshold", 128, 1, 255, "The least alpha that counts as the shape."),
		growthParam("outline"),
	},
	lower: func(f Filter, in *op.Node) (*op.Node, error) {
		colour, reach, canvas := f.Value("color").(color.NRGBA), f.Float("width"), in.Bounds()
		if reach == 0 {
			return in, nil
		}
		if f.Text("canvas") == "grow" {
			canvas = canvas.Inset(-int(math.Ceil(reach)))
		}
		picture, err := onClear(in, canvas)
		if err != nil {
			return nil, err
		}
		return behind(picture, colour, withinReach(picture, reach, f.Int("threshold")), 1<<reachBits).Node(), nil
	},
}

// reachBits is the number of fraction bits in a distance, whose square then fits.
const reachBits = 7

// withinReach returns how much of each pixel is within reach of the shape. Squared
// distances add, so the nearest pixel is found along one axis and then the other. A
// pixel of the shape's edge counts as further off by what its alpha lacks: one pixel
// more, at the distance that matters, adds 2·reach+1 to the square.
func withinReach(p graph.Picture, reach float64, threshold int) graph.Value {
	const squarePixel = 1 << (2 * reachBits)
	limit := int(math.Round((reach + 1) * (1 << reachBits)))
	_, _, _, a := p.RGBA()
	fullest := a.Max(a.Shifted(-1, 0)).Max(a.Shifted(1, 0)).Max(a.Shifted(0, -1)).Max(a.Shifted(0, 1))
	outside := fullest.Less(graph.Const(threshold * (p.White() / 255))).Or(a.Less(graph.Const(1)))
	lack, perUnit := graph.Const(p.White()).Sub(a), (reach+reach+1)*squarePixel/float64(p.White())
	if p.White() == op.DeepOne {
		lack = lack.Scale(perUnit)
	} else {
		lack = lack.Times(int(math.Round(perUnit)))
	}
	square := graph.Select(outside, graph.Const(limit*limit), lack)
	// Each pass goes a few pixels further, at the price that they have that far out. A
	// square only steepens, so the passes add up to it, and a GPU needs one program.
	const stride = 4
	for _, step := range []image.Point{{Y: 1}, {X: 1}} {
		for far := 0; float64(far) < reach; far += stride {
			square = square.Stored()
			from := square
			for k := 1; k <= stride; k++ {
				nearer := from.Shifted(-k*step.X, -k*step.Y).Min(from.Shifted(k*step.X, k*step.Y))
				square = square.Min(nearer.Plus(k * (2*far + k) * squarePixel))
			}
		}
	}
	return graph.Const(limit).Sub(square.Sqrt()).Clamp(0, 1<<reachBits)
}
