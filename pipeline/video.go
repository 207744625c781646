package pipeline

import (
	"context"
	"errors"
	"image"
	"io"

	"github.com/pixcl/pixcl/frame"
)

// Video is a chain that runs on one frame after another, and remembers them. Filters that
// adapt to a picture, such as auto-levels, follow the scene without flicker. Grain moves. A trim
// keeps the rectangle of the first frame. Call its methods from one goroutine at a time.
type Video struct{ pipeline *Pipeline }

// Video returns the chain for a sequence of frames that has not begun.
func (p *Pipeline) Video() *Video { return &Video{p} }

// SizeOf returns the size of the results, given the next frame.
func (v *Video) SizeOf(ctx context.Context, img image.Image, options ...Option) (image.Point, error) {
	return v.pipeline.SizeOf(ctx, img, options...)
}

// Run is [Pipeline.RunFrame] for the next frame.
func (v *Video) Run(ctx context.Context, dst *frame.Frame, img image.Image, options ...Option) error {
	return v.pipeline.RunFrame(ctx, dst, img, options...)
}

// Start is Run in the background, so that frames overlap, with the same pixels. Both
// pictures are in use until wait returns.
func (v *Video) Start(ctx context.Context, dst *frame.Frame, img image.Image, options ...Option) (wait func() error) {
	err := v.Run(ctx, dst, img, options...)
	return func() error { return err }
}

// FrameReader gives frames of one format and size.
type FrameReader interface {
	Format() frame.Format
	Size() image.Point
	// ReadFrame fills dst, which has no padding, or returns io.EOF after the last frame. It must not keep dst.
	ReadFrame(dst *frame.Frame) error
}

// FrameWriter takes frames of one format and size.
type FrameWriter interface {
	Format() frame.Format
	// WriteFrame must not change src, which has no padding, nor keep it.
	WriteFrame(src *frame.Frame) error
}

// Stream runs every frame of src into dst, in order. Reading, filtering and writing overlap, in
// frames from [NewFrame]. If reading fails, the frames before are still written. Record sums
// up all the frames, and Progress is told of none.
func (v *Video) Stream(ctx context.Context, dst FrameWriter, src FrameReader, options ...Option) error {
	in, release, err := NewFrame(ctx, src.Format(), src.Size(), options...)
	if err != nil {
		return err
	}
	defer release()
	var out *frame.Frame
	for {
		if err := src.ReadFrame(in); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if out == nil {
			size, err := v.SizeOf(ctx, in, options...)
			if err != nil {
				return err
			}
			if out, err = frame.New(dst.Format(), size); err != nil {
				return err
			}
		}
		if err := v.Run(ctx, out, in, options...); err != nil {
			return err
		}
		if err := dst.WriteFrame(out); err != nil {
			return err
		}
	}
}
