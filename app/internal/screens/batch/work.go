package batch

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/png"

	"fyne.io/fyne/v2/lang"

	"github.com/pixcl/pixcl/app/internal/host"
	"github.com/pixcl/pixcl/app/kit"
	"github.com/pixcl/pixcl/batch"
	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/imageio"
	"github.com/pixcl/pixcl/pipeline"
)

// work is what is done to each picture. Any goroutine may use it.
type work struct {
	chain host.Chain
	// madeOn is the size of the picture that the chain was made on, or zero.
	madeOn   image.Point
	longSide int
	// depth is the least that a picture is filtered with. A deep one has 16 anyway.
	depth    int
	decoding imageio.DecodeOptions
	// maxDeep is the most pixels that there is room for at 16 bits.
	maxDeep int64
}

func workOf(h host.Host, encoding imageio.EncodeOptions) work {
	w := work{chain: h.Edit().Chain(), longSide: h.Files().LongSide(), decoding: h.Files().Decoding(), maxDeep: host.MaxDeepPixels(h)}
	if w.decoding.Depth = 16; host.AsksForDepth(h) || encoding.Depth == 16 {
		w.depth = 16
	}
	if h.Picture() != nil {
		w.madeOn = host.SourceSize(h)
	}
	return w
}

func (w work) equal(other work) bool {
	return w.chain.Equal(other.chain) && w.madeOn == other.madeOn && w.longSide == other.longSide && w.depth == other.depth
}

func (w work) editFor(size image.Point) []filters.Filter {
	if w.madeOn == (image.Point{}) {
		return w.chain.Filters()
	}
	return w.chain.Fitted(w.madeOn, size).Filters()
}

func (w work) pipelineFor(size image.Point) *pipeline.Pipeline {
	return pipeline.New(kit.Sized(w.editFor(size), w.longSide)...).WithDepth(w.depth)
}

// shallow is the same work at 8 bits.
func (w work) shallow() work {
	w.depth, w.decoding.Depth = 8, 8
	return w
}

// fits reports whether there is room for an input at 16 bits. One that cannot be read fails later.
func (w work) fits(in batch.Input) bool {
	if w.maxDeep >= w.decoding.MaxPixels {
		return true
	}
	r, err := in.Open()
	if err != nil {
		return true
	}
	defer r.Close() //nolint:errcheck // only read
	header, _ := imageio.Probe(r)
	return int64(header.Size.X)*int64(header.Size.Y) <= w.maxDeep
}

// run takes last, and at 8 bits, the pictures that do not fit.
func (w work) run(ctx context.Context, p plan, o batch.Options) {
	var fitting, large []batch.Job
	for _, job := range p.jobs {
		if ctx.Err() != nil || w.fits(job.Input) {
			fitting = append(fitting, job)
		} else {
			large = append(large, job)
		}
	}
	o.PipelineFor, o.Decode = w.pipelineFor, w.decoding
	if _, stopped := batch.Run(ctx, fitting, p.to, o); stopped != nil || large == nil {
		return
	}
	if report := o.Report; w.depth == 16 { // a deep file has a notice of its own
		o.Report = func(r batch.Result) {
			if r.Status == batch.Done {
				r.Notices = append(r.Notices, fmt.Sprintf(lang.L("This device has room for %d MP at 16 bits, so the picture stays at 8."), w.maxDeep/1e6))
			}
			report(r)
		}
	}
	w = w.shallow()
	o.PipelineFor, o.Decode, o.Encode.Depth = w.pipelineFor, w.decoding, 8
	_, _ = batch.Run(ctx, large, p.to, o) // its one error is a stop
}

// thumbnail returns a draft of an input's result, and that result's size. It streams,
// so that a large picture costs little memory.
func (w work) thumbnail(ctx context.Context, in batch.Input) (thumbnail image.Image, about string) {
	const draftSide, thumbnailSide = 400, 160
	if !w.fits(in) {
		w = w.shallow()
	}
	draft := func(size image.Point) *pipeline.Pipeline {
		if result, err := w.pipelineFor(size).Size(size); err == nil {
			about = kit.DescribeSize(result)
		}
		chain, scale := kit.Sized(nil, draftSide), min(draftSide/float64(max(size.X, size.Y)), 1)
		for _, f := range w.editFor(size) {
			chain = append(chain, f.Scaled(scale))
		}
		return pipeline.New(kit.Sized(chain, thumbnailSide)...).WithDepth(w.depth)
	}
	var file bytes.Buffer
	r, err := in.Open()
	if err == nil {
		_, err = batch.Convert(ctx, &file, r, batch.Options{
			PipelineFor: draft, ShrinkOnLoad: true, Decode: w.decoding,
			Encode: imageio.EncodeOptions{Format: imageio.PNG, Depth: 8, Effort: 1, Strip: true, Profile: imageio.SRGB()},
		})
		err = errors.Join(err, r.Close())
	}
	if err == nil {
		thumbnail, err = png.Decode(&file)
	}
	if err != nil {
		return nil, lang.L("no preview")
	}
	return thumbnail, about
}
