package filters

import (
	"cmp"
	"context"
	"image"

	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/reframe"
	"github.com/pixcl/pixcl/internal/engine/survey"
)

// SmartCrop keeps the part of the given size that draws the eye; either side may be 0,
// for the picture's. With sets an "aspect" or another "strategy".
func SmartCrop(width, height int) Filter { return smartCrop.New(width, height) }

var smartCrop = Definition{
	Name: "smart-crop", Group: groupGeometry, deep: true, Example: "aspect=1:1",
	Reframes: true, Neutral: "width=0,height=0,aspect=none", Keywords: []string{"thumbnail", "avatar", "subject", "square"},
	shorthands: []shorthand{sizeShorthand, aspectShorthand},
	aliases:    []string{"smartcrop"},
	Doc:        "Crop to a size or a shape, around what is most interesting. Nothing is scaled.",
	Params: []Param{
		lengthParam("width", "0 follows the aspect, or keeps the picture's.").automaticAtZero().of(width),
		lengthParam("height", "0 follows the aspect, or keeps the picture's.").automaticAtZero().of(height),
		aspectParam("Keep the largest part with this shape, within any width and height."),
		choice("strategy", "Attention seeks detail, strong colour and skin; entropy seeks variety.", "attention", "entropy", "center"),
	},
	lower: func(f Filter, in *op.Node) (*op.Node, error) {
		size := image.Pt(min(cmp.Or(f.Int("width"), op.MaxSide), in.Size.X), min(cmp.Or(f.Int("height"), op.MaxSide), in.Size.Y))
		if aspect := f.Float("aspect"); aspect > 0 {
			size = image.Pt(min(size.X, reframe.RoundSide(float64(size.Y)*aspect)), min(size.Y, reframe.RoundSide(float64(size.X)/aspect)))
		}
		if size == in.Size {
			return in, nil
		}
		room := in.Size.Sub(size)
		cropAt := func(corner image.Point) *op.Node {
			return in.Then(op.Remap{X: reframe.Run(corner.X, size.X, false), Y: reframe.Run(corner.Y, size.Y, false)})
		}
		interest := map[string]func(*image.NRGBA) survey.Interest{"attention": survey.Attention, "entropy": survey.Entropy}[f.Text("strategy")]
		if interest == nil {
			return cropAt(room.Div(2)), nil
		}
		small, err := smallCopy(in, survey.InterestSide)
		if err != nil {
			return nil, err
		}
		cropTo := func(worth survey.Interest) *op.Node {
			window := image.Pt(rescaleSide(size.X, in.Size.X, small.Size.X), rescaleSide(size.Y, in.Size.Y, small.Size.Y))
			at, play := worth.Best(window), small.Size.Sub(window)
			return cropAt(image.Pt(placeIn(room.X, at.X, play.X), placeIn(room.Y, at.Y, play.Y)))
		}
		return in.Look(small, op.Look{
			Sequel:  op.Sequel{Name: f.Name(), Size: size, KeepsOpaque: true},
			Typical: func() *op.Node { return cropAt(room.Div(2)) },
			Then:    func(_ context.Context, img *image.NRGBA) (*op.Node, error) { return cropTo(interest(img)), nil },
			// In the mean frame, whatever moves would be a faint smear.
			Steady: func(_ context.Context, frames op.Frames) (*op.Node, error) {
				worth, err := survey.MeanInterest(frames, interest)
				if err != nil {
					return nil, err
				}
				return cropTo(worth), nil
			},
		}), nil
	},
}

func rescaleSide(side, from, to int) int {
	return reframe.RoundSide(float64(side) * float64(to) / float64(from))
}

// placeIn returns the place from 0 to room that at has from 0 to play. What is as near
// the middle as it can be is in the middle.
func placeIn(room, at, play int) int {
	if at == play/2 && play != 1 {
		return room / 2
	}
	return at * room / play
}

// smallCopy returns in at 8 bits, averaged down until no side is longer than the given one.
func smallCopy(in *op.Node, side int) (*op.Node, error) {
	if in = in.As(op.RGBA8); max(in.Size.X, in.Size.Y) <= side {
		return in, nil
	}
	return reframe.Resize(in, reframe.Fit(reframe.Whole(in, in.Size).Span, image.Pt(side, side)), "box")
}
