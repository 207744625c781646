package filters

import (
	"context"
	"image"
	"image/color"

	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/reframe"
	"github.com/pixcl/pixcl/internal/engine/survey"
)

// Deskew turns a page so that its lines are level, and keeps its size.
func Deskew() Filter { return deskew.New() }

var deskew = Definition{
	Name: "deskew", Group: groupDocuments, deep: true,
	Reframes: true, Neutral: "max-angle=0", Keywords: []string{"scan", "straighten", "level", "tilt"},
	Doc: "Turn a page so that its lines are level, and keep its size. A picture without clear lines stays as it is.",
	Params: []Param{
		number("max-angle", 15, 0, 45, "The most that it turns, either way.").in(degrees),
		choice("fill", "For the empty corners. Paper continues the page's own shade, or is transparent if a part of the picture is.", "paper", "white", "transparent"),
	},
	lower: func(f Filter, in *op.Node) (*op.Node, error) {
		limit, fill := f.Float("max-angle"), f.Text("fill")
		if limit == 0 {
			return in, nil
		}
		small, err := smallCopy(in, survey.SkewSide)
		if err != nil {
			return nil, err
		}
		return in.Look(small, op.Look{
			Sequel: op.Sequel{Name: f.Name(), KeepsOpaque: fill != "transparent"},
			Typical: func() *op.Node {
				out, _ := turnedOver(in, 1, fill, op.Constant(image.NewNRGBA(image.Rect(0, 0, 1, 1)))) // the size is in's, so it cannot fail
				return out
			},
			Then: func(ctx context.Context, img *image.NRGBA) (*op.Node, error) {
				skew, err := survey.Skew(ctx, img, limit)
				switch {
				case err != nil || skew == 0:
					return in, err
				case fill == "paper" && img.Opaque():
					return turnedOver(in, -skew, fill, op.Constant(survey.Paper(img, skew)))
				}
				return turnedOver(in, -skew, fill, nil)
			},
		}), nil
	},
}

// turnedOver fills the corners from a coarse picture of the paper. White beside a shaded
// page would make a local threshold take the page's edge for ink.
func turnedOver(in *op.Node, angle float64, fill string, paper *op.Node) (*op.Node, error) {
	var background color.NRGBA
	if fill == "white" {
		background = color.NRGBA{255, 255, 255, 255}
	}
	turned, err := Rotate(angle).With("canvas", "keep").With("background", background).Lower(in)
	if err != nil || fill != "paper" || paper == nil {
		return turned, err
	}
	if paper, err = reframe.Resize(paper.As(in.Format), in.Size, "linear"); err != nil {
		return nil, err
	}
	return laidOver(paper, turned, image.Point{}), nil
}
