package preview

import (
	"context"
	"errors"
	"image"

	"github.com/pixcl/pixcl/app/internal/edit"
	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/pipeline"
)

// framed is the size that some steps give, which only move pixels.
type framed struct {
	steps edit.Chain
	size  image.Point
}

// trim is the size after a step of the chain that goes by the pixels.
type trim struct {
	at   int
	size image.Point
}

// draftSize returns the result's size from the steps that move pixels alone. Planning the whole
// chain at the full size takes longer than a draft does, since it paints every brush stroke and
// lays every mesh. A new trim is run on the copy at a level, and is only as near as that is.
func (p *painter) draftSize(ctx context.Context, level int) (image.Point, error) {
	steps := edit.Framing(p.chain)
	if p.framed.size != (image.Point{}) && steps.Equal(p.framed.steps) {
		return p.framed.size, nil
	}
	if size, err := pipeline.New(steps.Filters()...).Size(p.source.Size(), p.source.Limit); err == nil {
		p.framed = framed{steps, size}
		return size, nil
	}
	if size, err := p.plannedSize(); !errors.Is(err, pipeline.ErrSizeUnknown) {
		return size, err
	}
	from, rest, err := p.remainder(ctx, level, false)
	if err != nil {
		return image.Point{}, err
	}
	size, err := p.source.Pipeline(rest...).SizeOf(ctx, from, p.source.Profile)
	return size.Mul(1 << level), err
}

// plannedSize plans the whole chain, so that an error counts all its steps.
func (p *painter) plannedSize() (image.Point, error) {
	size, err := pipeline.New(p.chain.Filters()...).Size(p.source.Size(), p.source.Limit)
	if errors.Is(err, pipeline.ErrSizeUnknown) && len(p.trims) > 0 {
		last := p.trims[len(p.trims)-1]
		return pipeline.New(p.chain[last.at+1:].Filters()...).Size(last.size)
	}
	return size, err
}

// trueSize returns the result's size, and that after each trim, which it runs if it is new.
func (p *painter) trueSize(ctx context.Context) (image.Point, map[*filters.Filter]image.Point, error) {
	size, err := p.plannedSize()
	if errors.Is(err, pipeline.ErrSizeUnknown) {
		size, err = p.measure(ctx)
	}
	measured := map[*filters.Filter]image.Point{}
	for _, t := range p.trims {
		measured[p.chain[t.at].Filter] = t.size
	}
	return size, measured, err
}

// measure carries on from the last trim that is known.
func (p *painter) measure(ctx context.Context) (size image.Point, err error) {
	last := trim{-1, p.source.Size()}
	if len(p.trims) > 0 {
		last = p.trims[len(p.trims)-1]
	}
	size = last.size
	for i := last.at + 1; i < len(p.chain) && err == nil; i++ {
		if f := *p.chain[i].Filter; f.Definition().Reframes {
			size, err = pipeline.New(f).Size(size)
		}
		if errors.Is(err, pipeline.ErrSizeUnknown) {
			if size, err = p.source.ResultSize(ctx, p.chain[:i+1].Filters()); err == nil {
				p.trims = append(p.trims, trim{i, size})
			}
		}
	}
	return size, err
}
