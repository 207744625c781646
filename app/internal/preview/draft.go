package preview

import (
	"context"
	"image"

	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/pipeline"
)

// Draft runs a chain on the reduced copy whose longer side is nearest to the given one.
func (s *Source) Draft(ctx context.Context, chain []filters.Filter, side int) (image.Image, error) {
	level := s.levelFor(float64(max(side, 1))/float64(max(s.Size().X, s.Size().Y)), 0)
	img, err := s.level(level)
	if err != nil {
		return nil, err
	}
	return s.Run(ctx, s.Pipeline(scaled(chain, levelScale(level))...), img, s.Limit)
}

// Rounded returns a Source's pixels or one of its results with 8 bits. A deep one is copied.
func Rounded(img image.Image) *image.NRGBA {
	rounded, shallow := img.(*image.NRGBA)
	if !shallow { // rounding cannot fail
		rounded, _ = pipeline.New().WithDepth(16).Run(context.Background(), img)
	}
	return rounded
}
