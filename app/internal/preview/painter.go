package preview

import (
	"context"
	"errors"
	"image"
	"slices"
	"time"

	"github.com/pixcl/pixcl/app/internal/edit"
	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/pipeline"
)

// overviewSide bounds a draft of the whole result when only a part is in view.
// It then serves just the histogram, and the edges while the picture is panned.
const overviewSide = 400

// painter makes the tiles of one source, and keeps the heads of chains. It
// belongs to one goroutine.
type painter struct {
	source *Source
	// keeping is how much of the last draft's time went on what the next ones use again.
	keeping time.Duration
	// chain is what is being painted. Its first steady steps were also in the
	// chain before, so they are likely to be in the next.
	chain  edit.Chain
	framed framed
	steady int
	// trims has what is known of the start of the chain, in its order.
	trims []trim
	heads map[int]head
	// residents has the pictures that devices are asked to keep.
	residents map[image.Image]resident
}

// head is the result of the start of a chain, at one level.
type head struct {
	chain  edit.Chain
	pixels image.Image
}

func newPainter(source *Source) *painter {
	return &painter{source: source, heads: map[int]head{}, residents: map[image.Image]resident{}}
}

func (p *painter) setChain(chain edit.Chain) {
	if chain.Equal(p.chain) {
		return
	}
	p.chain, p.steady = chain, edit.Shared(chain, p.chain)
	p.trims = slices.DeleteFunc(p.trims, func(t trim) bool { return t.at >= p.steady })
	for level, h := range p.heads {
		if edit.Shared(chain, h.chain) < len(h.chain) {
			delete(p.heads, level)
		}
	}
}

// remainder returns a picture at a level and the filters that are left to run on
// it. With extend it first brings the level's head up to the steady steps.
func (p *painter) remainder(ctx context.Context, level int, extend bool, options ...pipeline.Option) (image.Image, []filters.Filter, error) {
	h, found := p.heads[level]
	if !found {
		var err error
		if h.pixels, err = p.source.level(level); err != nil {
			return nil, nil, err
		}
	}
	if extend && p.steady > len(h.chain) && p.steady < len(p.chain) {
		more := p.source.Pipeline(scaled(p.chain[len(h.chain):p.steady].Filters(), levelScale(level))...)
		if size, err := more.Size(h.pixels.Bounds().Size(), p.source.Profile); (err == nil || errors.Is(err, pipeline.ErrSizeUnknown)) && area(size) <= p.source.maxCopy {
			longer, err := p.source.Run(ctx, more, p.resident(h.pixels), options...)
			if err != nil {
				return nil, nil, err
			}
			h = head{p.chain[:p.steady], longer}
			p.heads[level] = h
		}
	}
	return h.pixels, scaled(p.chain[len(h.chain):].Filters(), levelScale(level)), nil
}

// draft paints from reduced copies, on the CPU so that no driver can hold it up.
func (p *painter) draft(ctx context.Context, size image.Point, view View, coarsen int) (Frame, error) {
	frame := Frame{Size: size}
	p.keeping = 0
	scale := view.FitScale(size)
	if zoomedIn(view, size) {
		img, rendered, err := p.approximate(ctx, p.source.levelFor(view.Zoom, coarsen), view.Visible(size), size)
		if err != nil {
			return frame, err
		}
		frame.Detail = newTile(img, rendered, size, view, p.source.Metadata)
		longest := max(size.X, size.Y, p.source.Size().X, p.source.Size().Y)
		scale = min(scale, overviewSide/float64(longest))
	}
	img, _, err := p.approximate(ctx, p.source.levelFor(scale, coarsen), image.Rectangle{Max: size}, size)
	if err != nil {
		return frame, err
	}
	return frame, p.setWhole(ctx, &frame, img, view)
}

// approximate paints a part of a result of the given size from one level. It also
// returns the size that the whole result has at that level.
func (p *painter) approximate(ctx context.Context, level int, part image.Rectangle, size image.Point) (image.Image, image.Point, error) {
	start := time.Now()
	// A head has to be whole, which pays only if the whole is wanted.
	from, rest, err := p.remainder(ctx, level, part.Size() == size)
	if err != nil {
		return nil, image.Point{}, err
	}
	p.keeping += time.Since(start)
	run := p.source.Pipeline(rest...)
	rendered, err := run.SizeOf(ctx, from, p.source.Profile)
	if err != nil {
		return nil, rendered, err
	}
	img, err := p.source.Run(ctx, run, from, pipeline.Region(rescaled(part, size, rendered)))
	return img, rendered, err
}

// settleDetail paints the visible part of the true result.
func (p *painter) settleDetail(ctx context.Context, frame *Frame, view View, device pipeline.Device) error {
	rendered := reducedSize(frame.Size, view.Zoom)
	img, err := p.exact(ctx, frame, rendered, rescaled(view.Visible(frame.Size), frame.Size, rendered), device)
	if err == nil {
		frame.Detail = newTile(img, rendered, frame.Size, view, p.source.Metadata)
	}
	return err
}

// settleWhole paints all of the true result, reduced to fit.
func (p *painter) settleWhole(ctx context.Context, frame *Frame, view View, device pipeline.Device) error {
	rendered := reducedSize(frame.Size, view.FitScale(frame.Size))
	img, err := p.exact(ctx, frame, rendered, image.Rectangle{Max: rendered}, device)
	if err != nil {
		return err
	}
	return p.setWhole(ctx, frame, img, view)
}

// exact filters the full picture and only then reduces it to rendered, of which
// it returns a part. Both are one run, so the full result is never in memory.
func (p *painter) exact(ctx context.Context, frame *Frame, rendered image.Point, part image.Rectangle, device pipeline.Device) (image.Image, error) {
	start := time.Now()
	from, rest, err := p.remainder(ctx, 0, part.Size() == rendered, pipeline.On(device))
	if err != nil {
		return nil, err
	}
	if rendered != frame.Size {
		rest = append(rest, resizeTo(rendered))
	}
	if len(rest) > pipeline.MaxFilters {
		if from, err = p.source.Run(ctx, p.source.Pipeline(rest[0]), p.resident(from), pipeline.On(device)); err != nil {
			return nil, err
		}
		rest = rest[1:]
	}
	img, err := p.source.Run(ctx, p.source.Pipeline(rest...), p.resident(from), pipeline.On(device), pipeline.Region(part), pipeline.Record(&frame.Report))
	frame.Elapsed = time.Since(start)
	return img, err
}

func (p *painter) setWhole(ctx context.Context, frame *Frame, img image.Image, view View) (err error) {
	if frame.Histogram, err = pipeline.HistogramOf(ctx, img); err != nil {
		return err
	}
	frame.Whole = newTile(img, img.Bounds().Size(), frame.Size, view.Fitted(), p.source.Metadata)
	return nil
}

// zoomedIn reports whether the view shows more detail than a fitted one.
func zoomedIn(view View, size image.Point) bool {
	fit := view.FitScale(size)
	return fit < 1 && view.Zoom > fit
}

func scaled(chain []filters.Filter, factor float64) []filters.Filter {
	chain = slices.Clone(chain)
	for i, f := range chain {
		chain[i] = f.Scaled(factor)
	}
	return chain
}
