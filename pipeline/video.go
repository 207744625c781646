package pipeline

import (
	"context"
	"errors"
	"image"
	"sync/atomic"

	"github.com/pixcl/pixcl/frame"
	"github.com/pixcl/pixcl/internal/base/parallel"
	"github.com/pixcl/pixcl/internal/engine/barrier"
)

// Video is a chain that runs on one frame after another, all of one size, and sees each only
// once. Filters that adapt to a picture's levels, such as auto-levels, follow the scene without
// flicker. Trim, deskew and smart-crop keep what they find in the first frame. Grain moves.
//
// Call its methods from one goroutine at a time, with the same Profile and MaxPixels.
type Video struct {
	pipeline *Pipeline
	// These are set from the first frame.
	animation *Animation
	follower  *barrier.Follower

	frames  int           // that have been started
	last    chan struct{} // closed when the last of them has ended
	running atomic.Int32
}

// Video returns the chain for a sequence of frames that has not begun.
func (p *Pipeline) Video() *Video { return &Video{pipeline: p} }

// SizeOf returns the size of the results, given the next frame.
func (v *Video) SizeOf(ctx context.Context, img image.Image, options ...Option) (image.Point, error) {
	if err := v.begin(ctx, img, settle(options)); err != nil {
		return image.Point{}, err
	}
	return v.animation.Size(), nil
}

// begin settles the plan, unless an earlier frame has.
func (v *Video) begin(ctx context.Context, img image.Image, s settings) (err error) {
	defer recoverInto(&err)
	if img == nil {
		return errors.New("the source is nil")
	}
	size := img.Bounds().Size()
	if v.animation != nil {
		return checkFrame(size, v.animation.source)
	}
	s.source = v.pipeline.sourceFormat(img)
	plan, err := v.pipeline.plan(ctx, size, s)
	if err != nil {
		return err
	}
	first := func(yield func(image.Image, error) bool) { yield(img, nil) }
	plan, v.follower, err = barrier.Follow(ctx, plan, s.through(ctx, size, first))
	if err == nil {
		v.animation = &Animation{pipeline: v.pipeline, source: size, plan: plan}
	}
	return err
}

// Run is [Pipeline.RunFrame] for the next frame.
func (v *Video) Run(ctx context.Context, dst *frame.Frame, img image.Image, options ...Option) error {
	return v.Start(ctx, dst, img, options...)()
}

// Start is Run in the background, with the same pixels, and both pictures are in use until wait
// returns. Three or four frames at once keep a GPU busy. Where a filter follows the scene, a frame
// waits for the one before.
func (v *Video) Start(ctx context.Context, dst *frame.Frame, img image.Image, options ...Option) (wait func() error) {
	return v.start(ctx, dst, img, settle(options))
}

func (v *Video) start(ctx context.Context, dst *frame.Frame, img image.Image, s settings) (wait func() error) {
	err := v.begin(ctx, img, s)
	if err != nil {
		return func() error { return err }
	}
	p, before, done := v.animation.Frame(v.frames), v.last, make(chan struct{})
	v.frames, v.last = v.frames+1, done
	go func() {
		defer close(done)
		if before != nil && v.follower.Remembers() {
			<-before
		}
		v.running.Add(1)
		defer v.running.Add(-1)
		if err = p.runFrame(parallel.Sharing(ctx, func() int { return int(v.running.Load()) }), dst, img, &s); err == nil {
			v.follower.Advance()
		}
	}()
	return func() error {
		<-done
		return err
	}
}
