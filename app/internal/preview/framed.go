package preview

import (
	"context"
	"image"

	"github.com/pixcl/pixcl/app/internal/edit"
	"github.com/pixcl/pixcl/pipeline"
)

// framed is the size that some steps give, which only move pixels.
type framed struct {
	steps edit.Chain
	size  image.Point
}

// draftSize is size from those steps alone. Planning the whole chain at the full size takes
// longer than a draft does, since it paints every brush stroke and lays every mesh.
func (p *painter) draftSize(ctx context.Context, level int) (image.Point, error) {
	steps := p.chain.Framing()
	if p.framed.size == (image.Point{}) || !steps.Equal(p.framed.steps) {
		size, err := pipeline.New(steps.Filters()...).Size(p.source.Size(), p.source.Limit)
		if err != nil { // it trims, or the error should count all the steps
			return p.size(ctx, level)
		}
		p.framed = framed{steps, size}
	}
	return p.framed.size, nil
}
