package filters

import (
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/raster"
)

// RoundCorners makes the corners transparent, outside quarter circles of a radius
// in pixels. With "radius" set to "50%", a square becomes a circle.
func RoundCorners(radius float64) Filter { return roundCorners.New(radius) }

var roundCorners = Definition{
	Name: "round-corners", Group: groupDrawing, deep: true, Example: "radius=25%",
	Neutral: "radius=0", Keywords: []string{"avatar", "circle", "rounded"},
	Doc:    "Make the corners round and transparent.",
	Params: []Param{number("radius", 0, 0, op.MaxSide, "It stops at 50%, which makes a circle of a square.").slider(0, 1000).in(UnitPixels).percent(10)},
	lower: func(f Filter, in *op.Node) (*op.Node, error) {
		size := raster.Point{X: float64(in.Size.X), Y: float64(in.Size.Y)}
		radius := min(f.Float("radius"), size.X/2, size.Y/2)
		kept := raster.Box(raster.Point{}, size, raster.Point{X: radius, Y: radius})
		corners, err := raster.Shapes.Draw(in.Size, raster.Layer{Path: raster.Rectangle(in.Bounds()).Without(kept), Colour: black})
		corners.Erase = true
		return painted(in, corners), err
	},
}
