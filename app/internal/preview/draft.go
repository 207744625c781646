package preview

import (
	"context"
	"image"

	"github.com/pixcl/pixcl/filters"
)

// Draft runs a chain on the reduced copy whose longer side is nearest to the given one.
func (s *Source) Draft(ctx context.Context, chain []filters.Filter, side int) (*image.NRGBA, error) {
	level := s.levelFor(float64(max(side, 1))/float64(max(s.Size().X, s.Size().Y)), 0)
	img, err := s.level(level)
	if err != nil {
		return nil, err
	}
	return s.Pipeline(scaled(chain, levelScale(level))...).Run(ctx, img, s.Profile, s.Limit)
}
