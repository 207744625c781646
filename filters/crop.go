package filters

import (
	"fmt"
	"image"

	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/reframe"
)

// Crop keeps the part of the picture that lies in a rectangle. With sets an
// "anchor" to measure from, or an "aspect".
func Crop(x, y, width, height int) Filter { return crop.New(x, y, width, height) }

var crop = Definition{
	Name: "crop", Group: groupGeometry, deep: true, Example: "x=40,y=20,width=120,height=90",
	Reframes: true, Canvas: CanvasRectangle, Neutral: "x=0,y=0,width=0,height=0", Keywords: []string{"trim", "cut", "extract", "extract area", "aspect ratio", "reframe"},
	shorthands: []shorthand{rectangleShorthand, aspectShorthand},
	Doc:        "Keep the part of the picture that lies in a rectangle.",
	Params: []Param{
		lengthParam("x", "Left edge, or the offset inwards from the anchor.").of(width).or("left"),
		lengthParam("y", "Top edge, or the offset inwards from the anchor.").of(height).or("top"),
		widthParam("0 reaches the far edge."),
		heightParam("0 reaches the far edge."),
		choice("anchor", "Where the rectangle sits. Auto is the top left, or the centre for an aspect with no x or y.",
			append([]string{"auto"}, anchorParam("", "").Choices...)...).or(anchorAliases...).meaning(anchorSynonyms).added(),
		aspectParam("Narrows or lowers the rectangle until it has this shape.").added(),
	},
	lower: func(f Filter, in *op.Node) (*op.Node, error) {
		offset := image.Pt(f.Int("x"), f.Int("y"))
		if f.zoom != 1 { // rounding may have pushed a thin crop off the picture
			offset = image.Pt(min(offset.X, in.Size.X-1), min(offset.Y, in.Size.Y-1))
		}
		if !offset.In(in.Bounds()) {
			return nil, fmt.Errorf("x=%d,y=%d is outside the picture, which is %dx%d", offset.X, offset.Y, in.Size.X, in.Size.Y)
		}
		size, anchor := sizeOr(f, in.Size), f.Text("anchor")
		size = image.Pt(min(size.X, in.Size.X-offset.X), min(size.Y, in.Size.Y-offset.Y))
		aspect := f.Float("aspect")
		if aspect > 0 {
			size = reframe.Fit([2]float64{aspect, 1}, size)
		}
		if anchor == "auto" {
			if anchor = "top-left"; aspect > 0 && offset == (image.Point{}) {
				anchor = "center"
			}
		}
		room := in.Size.Sub(size)
		corner := anchored(anchor, room, offset)
		corner = image.Pt(min(corner.X, room.X), min(corner.Y, room.Y))
		return reframe.Crop(in, image.Rectangle{Min: corner, Max: corner.Add(size)}), nil
	},
}
