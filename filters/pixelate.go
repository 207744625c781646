package filters

import (
	"image"
	"slices"

	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/reframe"
)

// Pixelate fills squares of size pixels with their average.
func Pixelate(size int) Filter { return pixelate.New(size) }

var pixelate = Definition{
	Name: "pixelate", Group: groupEffects, deep: true,
	Neutral: "size=1", Keywords: []string{"censor", "mosaic", "hide face", "anonymise", "redact"},
	Doc:    "A mosaic of squares, each the average of its pixels.",
	Params: []Param{integer("size", 8, 1, op.MaxTaps, "Side of a square, counted from the top left.").slider(1, 100).in(UnitPixels), lightParam()},
	lower: func(f Filter, in *op.Node) (*op.Node, error) {
		size := f.Int("size")
		if size == 1 {
			return in, nil
		}
		small := reframe.Through(in, f.curve(), blockMeans(op.Vertical, in.Size, size), blockMeans(op.Horizontal, in.Size, size))
		block := func(i int) int { return i / size }
		return small.Then(op.Remap{X: indices(in.Size.X, block), Y: reframe.Indices(in.Size.Y, block)}), nil
	},
}

func blockMeans(axis op.Axis, picture image.Point, size int) op.Pass {
	length := axis.Of(picture)
	p := op.Pass{Axis: axis, Taps: size, Starts: indices((length+size-1)/size, func(i int) int { return i * size })}
	p.Weights = make([]int16, len(p.Starts)*size)
	equal := slices.Repeat([]float64{1}, size)
	for i := range p.Starts {
		op.Quantize(p.WeightsAt(i), equal[:min(size, length-i*size)])
	}
	return p
}
