package batch

import (
	"bytes"
	"context"
	"errors"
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
	decoding imageio.DecodeOptions
}

func workOf(h host.Host) work {
	w := work{chain: h.Edit().Chain(), longSide: h.Files().LongSide(), decoding: h.Files().Decoding()}
	if picture := h.Picture(); picture != nil {
		w.madeOn = picture.Pixels().Rect.Size()
	}
	return w
}

func (w work) equal(other work) bool {
	return w.chain.Equal(other.chain) && w.madeOn == other.madeOn && w.longSide == other.longSide
}

func (w work) editFor(size image.Point) []filters.Filter {
	if w.madeOn == (image.Point{}) {
		return w.chain.Filters()
	}
	return w.chain.Fitted(w.madeOn, size).Filters()
}

func (w work) pipelineFor(size image.Point) *pipeline.Pipeline {
	return pipeline.New(kit.Sized(w.editFor(size), w.longSide)...)
}

// thumbnail returns a draft of an input's result, and that result's size. It streams,
// so that a large picture costs little memory.
func (w work) thumbnail(ctx context.Context, in batch.Input) (thumbnail image.Image, about string) {
	const draftSide, thumbnailSide = 400, 160
	draft := func(size image.Point) *pipeline.Pipeline {
		if result, err := w.pipelineFor(size).Size(size); err == nil {
			about = kit.DescribeSize(result)
		}
		chain, scale := kit.Sized(nil, draftSide), min(draftSide/float64(max(size.X, size.Y)), 1)
		for _, f := range w.editFor(size) {
			chain = append(chain, f.Scaled(scale))
		}
		return pipeline.New(kit.Sized(chain, thumbnailSide)...)
	}
	var file bytes.Buffer
	r, err := in.Open()
	if err == nil {
		_, err = batch.Convert(ctx, &file, r, batch.Options{
			PipelineFor: draft, ShrinkOnLoad: true, Decode: w.decoding,
			Encode: imageio.EncodeOptions{Format: imageio.PNG, Effort: 1, Strip: true, Profile: imageio.SRGB()},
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
