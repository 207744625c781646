package filters

import (
	"context"
	"image"
	"image/color"

	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/survey"
)

// Trim cuts off plain or transparent borders. The result's size then depends on the pixels.
func Trim() Filter { return trim.New() }

var trim = Definition{
	Name: "trim", Group: groupGeometry, deep: true, Example: "threshold=110",
	Reframes: true, Neutral: "threshold=255", Keywords: []string{"autocrop", "border", "whitespace"},
	Doc: "Cut off plain or transparent borders. A picture that is all border stays as it is.",
	Params: []Param{
		integer("threshold", 10, 0, 255, "Levels by which the border may differ from its colour.").level().or("fuzz").slider(0, 128),
		{Name: "background", Kind: Color, Default: color.NRGBA{}, Doc: "The border's colour. Transparent takes it from the corners."},
		integer("margin", 0, 0, op.MaxSide, "How much of the border to leave, where there is that much.").slider(0, 200).in(UnitPixels),
		integer("neighbors", 1, 0, 4, "A pixel is a speck, and is ignored, unless this many of the eight around it differ from the border too."),
	},
	lower: func(f Filter, in *op.Node) (*op.Node, error) {
		return in.Then(op.Trim{Name: f.Name(), Find: func(ctx context.Context, frames op.Frames) (content image.Rectangle, err error) {
			err = frames(func(img *image.NRGBA) error {
				border := survey.Border{Colour: f.held("background").(color.NRGBA), Threshold: f.Int("threshold"), Neighbours: f.Int("neighbors")}
				if border.Colour.A == 0 {
					border.Colour = survey.CornerColour(img, border.Threshold)
				}
				found, err := border.Within(ctx, img)
				content = content.Union(found)
				return err
			})
			if content.Empty() {
				return in.Bounds(), err
			}
			return content.Inset(-f.Int("margin")).Intersect(in.Bounds()), err
		}}), nil
	},
}
