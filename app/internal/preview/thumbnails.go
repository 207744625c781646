package preview

import (
	"context"
	"image"

	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/imageio"
	"github.com/pixcl/pixcl/pipeline"
)

// Miniature is a small rendering of a chain, on which more filters are tried.
type Miniature struct {
	pixels *image.NRGBA
	meta   imageio.Metadata
	// scale is its size relative to the full result's.
	scale float64
}

// Miniature renders the chain small, cropped to fill the given size.
func (s *Source) Miniature(ctx context.Context, chain []filters.Filter, size image.Point) (*Miniature, error) {
	full, err := s.ResultSize(ctx, chain)
	if err != nil {
		return nil, err
	}
	scale := max(float64(size.X)/float64(full.X), float64(size.Y)/float64(full.Y))
	level := s.levelFor(scale*2, 0)
	img, err := s.level(level)
	if err != nil {
		return nil, err
	}
	if img, err = pipeline.New(scaled(chain, levelScale(level))...).Run(ctx, img, s.Profile); err != nil {
		return nil, err
	}
	img, err = pipeline.New(filters.Resize(size.X, size.Y).With("mode", "fill")).Run(ctx, img)
	return &Miniature{img, s.Metadata, scale}, err
}

// ToScale returns the miniature as the full result would look after more filters.
func (m *Miniature) ToScale(ctx context.Context, more ...filters.Filter) (*image.RGBA, error) {
	return m.Magnified(ctx, scaled(more, m.scale)...)
}

// Magnified returns the miniature after more filters whose lengths count its own
// pixels, so that a slight blur still shows.
func (m *Miniature) Magnified(ctx context.Context, more ...filters.Filter) (*image.RGBA, error) {
	img, err := pipeline.New(more...).Run(ctx, m.pixels, pipeline.Profile(m.meta.Profile()))
	if err != nil {
		return nil, err
	}
	return forScreen(img, m.meta, chequerSide), nil
}
