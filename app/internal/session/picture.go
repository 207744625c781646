package session

import (
	"context"
	"image"

	"github.com/pixcl/pixcl/app/internal/preview"
	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/imageio"
)

// Picture is the open picture as extensions see it; host.Picture describes its methods.
type Picture struct {
	name   string
	source *preview.Source
}

func (p *Picture) Name() string               { return p.name }
func (p *Picture) Pixels() *image.NRGBA       { return p.source.Pixels }
func (p *Picture) Metadata() imageio.Metadata { return p.source.Metadata }

func (p *Picture) SizeAfter(ctx context.Context, chain []filters.Filter) (image.Point, error) {
	return p.source.ResultSize(ctx, chain)
}

func (p *Picture) Draft(ctx context.Context, chain []filters.Filter, side int) (*image.NRGBA, error) {
	return p.source.Draft(ctx, chain, side)
}
