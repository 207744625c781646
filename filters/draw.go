package filters

import (
	"image/color"
	"math"

	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/raster"
)

var black, white = color.NRGBA{A: 255}, color.NRGBA{255, 255, 255, 255}

func colourParam(name string, value color.NRGBA, doc string) Param {
	return Param{Name: name, Doc: doc, Kind: Color, Default: value}
}

// faded returns a colour with its alpha multiplied by the filter's "opacity".
func (f Filter) faded(param string) color.NRGBA {
	c := f.Value(param).(color.NRGBA)
	c.A = uint8(math.Round(float64(c.A) * f.Float("opacity")))
	return c
}

// point returns a Positions parameter that has one.
func (f Filter) point(param string) raster.Point {
	at := f.positions(param)[0]
	return raster.Point{X: at[0], Y: at[1]}
}

func drawn(in *op.Node, fineness raster.Fineness, layers ...raster.Layer) (*op.Node, error) {
	paint, err := fineness.Draw(in.Size, layers...)
	return painted(in, paint), err
}

var drawing = Definition{
	Name: "draw", Group: groupDrawing, deep: true, Example: "shape=arrow,from=15%/80%,to=55%/45%,width=2.5%",
	Neutral: "opacity=0", Keywords: []string{"shape", "rectangle", "box", "circle", "ellipse", "line", "arrow", "annotate"},
	Doc: "Draw a rectangle, an ellipse, a line or an arrow.",
	Params: []Param{
		choice("shape", "What is drawn.", "rectangle", "ellipse", "line", "arrow"),
		positions("from", "25%/25%", "A corner of the shape's box, or where a line starts.").count(1, 1),
		positions("to", "75%/75%", "The opposite corner, the line's end or the arrow's tip.").count(1, 1),
		colourParam("fill", color.NRGBA{}, "The colour inside a rectangle or an ellipse."),
		colourParam("stroke", color.NRGBA{R: 255, A: 255}, "The colour of the line."),
		number("width", 0, 0, 10000, "The width of the line, which is centred on the shape's edge; 0 leaves it out.").slider(0, 100).in(UnitPixels).percent(1),
		number("radius", 0, 0, op.MaxSide, "Rounds a rectangle's corners.").slider(0, 500).in(UnitPixels),
		number("opacity", 1, 0, 1, "Multiplies the alpha of both colours."),
	},
	lower: func(f Filter, in *op.Node) (*op.Node, error) {
		inside, strokes := shapePaths(f)
		layers := []raster.Layer{{Path: inside, Colour: f.faded("fill")}}
		for _, path := range strokes {
			if colour := f.faded("stroke"); colour.A > 0 && f.Float("width") > 0 {
				layers = append(layers, raster.Layer{Path: path, Colour: colour})
			}
		}
		return drawn(in, raster.Shapes, layers...)
	},
}

// An arrow's head is so many line widths long and wide, unless the arrow is shorter.
const headLength, headWidth = 5, 4

func shapePaths(f Filter) (inside raster.Path, strokes []raster.Path) {
	from, to, reach := f.point("from"), f.point("to"), float64(f.Float("width")/2)
	low, high := raster.Point{X: min(from.X, to.X), Y: min(from.Y, to.Y)}, raster.Point{X: max(from.X, to.X), Y: max(from.Y, to.Y)}
	half := high.Sub(low).Times(0.5)
	switch length := to.Sub(from).Length(); f.Text("shape") {
	case "rectangle":
		radius := min(f.Float("radius"), half.X, half.Y)
		grown := func(by float64) raster.Path {
			step, corner := raster.Point{X: by, Y: by}, max(radius+by, 0)
			if radius == 0 {
				corner = 0
			}
			return raster.Box(low.Sub(step), high.Add(step), raster.Point{X: corner, Y: corner})
		}
		if reach >= min(half.X, half.Y) {
			return grown(0), []raster.Path{grown(reach)}
		}
		return grown(0), []raster.Path{grown(reach).Without(grown(-reach))}
	case "ellipse":
		inside = raster.Box(low, high, half)
		return inside, []raster.Path{inside.Band(reach)}
	case "arrow":
		if head := min(2*reach*headLength, length); head > 0 {
			base := to.Add(from.Sub(to).Times(head / length))
			shaft := raster.Path{{from, base}}.Band(min(reach, head/headLength))
			return nil, []raster.Path{shaft, raster.Arrowhead(to, base, head*headWidth/headLength)}
		}
		return nil, nil
	}
	return nil, []raster.Path{raster.Path{{from, to}}.Band(reach)}
}
