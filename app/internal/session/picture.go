package session

import (
	"context"
	"image"
	"sync"
	"sync/atomic"

	"github.com/pixcl/pixcl/app/internal/preview"
	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/imageio"
)

// Picture is the open picture as extensions see it; host.Picture describes its methods.
type Picture struct {
	name   string
	source atomic.Pointer[preview.Source]
	// rounded makes a deep picture's copy of 8 bits, once an extension asks for it.
	rounded func() *image.NRGBA
}

func newPicture(name string, pixels image.Image) *Picture {
	return &Picture{name: name, rounded: sync.OnceValue(func() *image.NRGBA { return preview.Rounded(pixels) })}
}

// Source is for package host.
func (p *Picture) Source() *preview.Source { return p.source.Load() }

func (p *Picture) Name() string               { return p.name }
func (p *Picture) Pixels() *image.NRGBA       { return p.rounded() }
func (p *Picture) Metadata() imageio.Metadata { return p.Source().Metadata }

func (p *Picture) SizeAfter(ctx context.Context, chain []filters.Filter) (image.Point, error) {
	return p.Source().ResultSize(ctx, chain)
}

func (p *Picture) Draft(ctx context.Context, chain []filters.Filter, side int) (*image.NRGBA, error) {
	draft, err := p.Source().Draft(ctx, chain, side)
	if err != nil {
		return nil, err
	}
	return preview.Rounded(draft), nil
}
