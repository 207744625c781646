package pipeline

import (
	"context"
	"errors"
	"fmt"
	"image"
	"iter"

	"github.com/pixcl/pixcl/internal/engine/barrier"
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/pixels"
)

// Animation is a chain that has looked at all the frames of one animation. Filters that
// adapt to a picture, such as auto-levels, quantize and trim, do the same to each frame,
// so nothing flickers and all have one size. Grain moves.
type Animation struct {
	pipeline *Pipeline
	source   image.Point
	plan     *op.Plan
}

// Animate returns the chain for frames of the given size. It goes through them once for
// each thing that a filter must find out, which for most chains is never, and keeps none.
// Give it the options On, Verify, Profile and MaxPixels as the frames will have them.
func (p *Pipeline) Animate(ctx context.Context, size image.Point, frames iter.Seq2[image.Image, error], options ...Option) (_ *Animation, err error) {
	defer recoverInto(&err)
	s := settle(options)
	s.formats = formats{p.format(), p.format()}
	plan, err := p.plan(ctx, size, s)
	if err != nil {
		return nil, err
	}
	plan, err = barrier.Steady(ctx, plan, s.through(ctx, size, frames))
	if err != nil {
		return nil, err
	}
	return &Animation{p, size, plan}, nil
}

// through returns the function that gives what a node is in each frame.
func (s *settings) through(ctx context.Context, size image.Point, frames iter.Seq2[image.Image, error]) func(*op.Node) op.Frames {
	return func(n *op.Node) op.Frames {
		if n.Format == op.Deep { // as a trim's input may be
			n = n.As(op.RGBA8)
		}
		return func(visit func(*image.NRGBA) error) error { return s.survey(ctx, op.NewPlan(n), size, frames, visit) }
	}
}

// survey shows visit what a plan makes of each frame.
func (s *settings) survey(ctx context.Context, plan *op.Plan, size image.Point, frames iter.Seq2[image.Image, error], visit func(*image.NRGBA) error) error {
	made, count := pixels.Borrow(plan.Output().Bounds()), 0
	defer pixels.Return(made)
	see := func(frame image.Image) error {
		if err := checkFrame(frame.Bounds().Size(), size); err != nil {
			return err
		}
		src, release, err := pixels.ViewAs(ctx, s.source, frame)
		if err != nil {
			return err
		}
		defer release()
		if len(plan.Nodes) == 1 && plan.ReadsSource() {
			return visit(src)
		}
		s.buffers = nil
		if err := s.runJob(ctx, op.Job{Plan: barrier.InFrame(plan, count), Src: src, Dst: made}); err != nil {
			return err
		}
		return visit(made)
	}
	for frame, err := range frames {
		if err != nil {
			return err
		}
		if err := see(frame); err != nil {
			return err
		}
		count++
	}
	if count == 0 {
		return errors.New("the animation has no frames")
	}
	return ctx.Err()
}

func checkFrame(size, want image.Point) error {
	if size != want {
		return fmt.Errorf("the frame is %dx%d, and the others are %dx%d", size.X, size.Y, want.X, want.Y)
	}
	return nil
}

// Size is that of every frame's result.
func (a *Animation) Size() image.Point { return a.plan.Output().Size }

// Frame returns the pipeline for a frame, counted from 0. Run the frames in turn: where
// one has not changed, error diffusion keeps the dots of the one that ran before.
func (a *Animation) Frame(number int) *Pipeline {
	return &Pipeline{chain: a.pipeline.chain, depth: a.pipeline.depth, frame: &framePlan{a, number}}
}

type framePlan struct {
	animation *Animation
	number    int
}

func (f *framePlan) plan(size image.Point, ends formats) (*op.Plan, error) {
	return ends.between(barrier.InFrame(f.animation.plan, f.number)), checkFrame(size, f.animation.source)
}
