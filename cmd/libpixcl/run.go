package main

// #include "bridge.h"
import "C"

import (
	"context"
	"errors"
	"image"

	"github.com/pixcl/pixcl/frame"
	"github.com/pixcl/pixcl/pipeline"
)

// A chain is a pipeline or a video.
type chain interface {
	Size(image.Point, ...pipeline.Option) (image.Point, error)
	SizeOf(context.Context, image.Image, ...pipeline.Option) (image.Point, error)
	RunFrame(context.Context, *frame.Frame, image.Image, ...pipeline.Option) error
	Video() *pipeline.Video
}

// A video has its callers take turns.
type video struct {
	chain
	turn   chan struct{}
	frames *pipeline.Video
}

func (v *video) inTurn(ctx context.Context, work func() error) error {
	select {
	case v.turn <- struct{}{}:
		defer func() { <-v.turn }()
		return work()
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (v *video) SizeOf(ctx context.Context, img image.Image, options ...pipeline.Option) (size image.Point, err error) {
	err = v.inTurn(ctx, func() error {
		size, err = v.frames.SizeOf(ctx, img, options...)
		return err
	})
	return size, err
}

func (v *video) RunFrame(ctx context.Context, dst *frame.Frame, img image.Image, options ...pipeline.Option) error {
	return v.inTurn(ctx, func() error { return v.frames.Run(ctx, dst, img, options...) })
}

//export pixcl_video_new
func pixcl_video_new(from C.pixcl_handle, handle *C.pixcl_handle) C.pixcl_status {
	return create(handle, func() (any, error) {
		p, err := lookUp[chain](from, "pipeline")
		if err != nil {
			return nil, err
		}
		if earlier, ok := p.(*video); ok {
			p = earlier.chain
		}
		return &video{chain: p, turn: make(chan struct{}, 1), frames: p.Video()}, nil
	})
}

//export pixcl_result_size
func pixcl_result_size(handle C.pixcl_handle, source *C.const_image, width, height *C.int32_t, options *C.const_options) C.pixcl_status {
	return answer(func() error {
		if width == nil || height == nil {
			return isNull("the place for the width or the height")
		}
		p, err := lookUp[chain](handle, "pipeline")
		if err != nil {
			return err
		}
		size, err := sizeOf(source, "the source")
		if err != nil {
			return err
		}
		if size, err = p.Size(size); errors.Is(err, pipeline.ErrSizeUnknown) {
			err = withOptions(options, func(ctx context.Context, options ...pipeline.Option) error {
				src, err := sourceOf(source, "the source")
				if err == nil {
					size, err = p.SizeOf(ctx, src, options...)
				}
				return err
			})
		}
		if err == nil {
			*width, *height = C.int32_t(size.X), C.int32_t(size.Y)
		}
		return err
	})
}

//export pixcl_run
func pixcl_run(handle C.pixcl_handle, source, result *C.const_image, options *C.const_options) C.pixcl_status {
	return answer(func() error {
		p, err := lookUp[chain](handle, "pipeline")
		if err != nil {
			return err
		}
		src, err := pictureOf(source, "the source")
		if err != nil {
			return err
		}
		dst, err := pictureOf(result, "the result")
		if err != nil {
			return err
		}
		if want, err := p.Size(src.Bounds().Size()); err == nil && want != dst.Bounds().Size() {
			return badArgument("the result must be %dx%d, not %dx%d", want.X, want.Y, result.width, result.height)
		}
		return withOptions(options, func(ctx context.Context, options ...pipeline.Option) error {
			if deep, ok := dst.(*deepPicture); ok {
				return runDeep(ctx, p, deep, src, options)
			}
			return runFrame(ctx, p, dst.(*frame.Frame), src, options)
		})
	})
}

func runFrame(ctx context.Context, p chain, dst *frame.Frame, src image.Image, options []pipeline.Option) error {
	src, restore, err := apartFrom(dst, src)
	if err != nil {
		return err
	}
	if err = p.RunFrame(ctx, dst, src, options...); err != nil {
		restore()
	}
	return err
}

func runDeep(ctx context.Context, c chain, dst *deepPicture, src image.Image, options []pipeline.Option) error {
	p, ok := c.(*pipeline.Pipeline)
	if !ok || p.Depth() != 16 {
		return badArgument(`a PIXCL_RGBA16 result needs a pipeline, not a video, whose recipe has "depth": 16`)
	}
	own, err := p.Run64(ctx, readable(src), append(options, pipeline.Into64(image.NewNRGBA64(dst.Rect)))...)
	if err == nil {
		reorder(&dst.NRGBA64, own)
	}
	return err
}

//export pixcl_histogram
func pixcl_histogram(picture *C.const_image, counts *C.pixcl_counts, options *C.const_options) C.pixcl_status {
	return answer(func() error {
		if counts == nil {
			return isNull("the place for the counts")
		}
		ctx, err := contextOf(options)
		if err != nil {
			return err
		}
		img, err := sourceOf(picture, "the image")
		if err != nil {
			return err
		}
		h, err := pipeline.HistogramOf(ctx, img)
		if err != nil {
			return err
		}
		for level := range 256 {
			counts.red[level], counts.green[level] = C.uint32_t(h.Red[level]), C.uint32_t(h.Green[level])
			counts.blue[level], counts.luma[level] = C.uint32_t(h.Blue[level]), C.uint32_t(h.Luma[level])
		}
		return nil
	})
}
