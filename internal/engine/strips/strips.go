// Package strips streams a plan through any device, so that reading, filtering and
// writing overlap and no whole picture need exist. A device already computes any
// region exactly, so each strip is an ordinary job whose source has only some rows.
package strips

import (
	"context"
	"image"

	"github.com/pixcl/pixcl/internal/base/parallel"
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/pixels"
)

// A Stream is what a route joins. Each function is called from one goroutine at a time.
type Stream struct {
	// Whole is the source if it is given. Otherwise Read fills dst with its next rows.
	Whole *image.NRGBA
	Read  func(dst *image.NRGBA) error
	// Filter does a job, as a device does.
	Filter func(context.Context, op.Job) error
	// Write takes the result's next rows, and keeps no reference to them.
	Write func(strip *image.NRGBA) error
	// Lender, if set, has the strips laid out for its device, and is asked for their memory.
	// Where that takes padding, Read or Write has to allow it.
	Lender                    op.Lender
	ReadsPadded, WritesPadded bool
	// Progress is told the fraction done, from any goroutine.
	Progress func(done float64)
}

// Run returns only when none of the stream's functions is at work.
func (r *Route) Run(ctx context.Context, s Stream) error {
	if r.tail == nil {
		return s.pass(ctx, *r.head, nil)
	}
	if !r.given {
		held := pixels.BorrowFor(r.tail.Source().Format, r.tail.Source().Bounds())
		defer pixels.Return(held)
		if r.head == nil {
			if err := s.Read(held); err != nil {
				return err
			}
		} else {
			if err := s.within(op.WholeSpan.Part(0, 2)).pass(ctx, *r.head, held); err != nil {
				return err
			}
			s = s.within(op.WholeSpan.Part(1, 2))
		}
		s.Whole = held
	}

	// Left to the device, barriers would be passed again for every strip.
	result := &image.NRGBA{Rect: r.tail.Output().Bounds()}
	return keepPrice(r.tail).Run(ctx, op.Job{Plan: r.tail, Src: s.Whole, Dst: result, Progress: s.Progress}, func(job op.Job, counts *op.Counts) error {
		part := s
		part.Whole, part.Progress = job.Src, job.Progress
		switch {
		case counts != nil && len(job.Plan.Nodes) == 1:
			return pixels.Count(ctx, counts, job.Picture(job.Plan.Output().Op.(op.Input)))
		case counts != nil:
			part.Write = func(strip *image.NRGBA) error { return pixels.Count(ctx, counts, strip) }
		case job.Dst != result:
			return s.Filter(ctx, job)
		}
		return part.pass(ctx, newCut(job.Plan, r.stripBytes, true), nil)
	})
}

func (s Stream) within(span op.Span) Stream {
	if whole := s.Progress; whole != nil {
		s.Progress = func(done float64) { whole(span.At(done)) }
	}
	return s
}

// pass makes each of a cut's strips: in into, or if that is nil, for Write.
func (s Stream) pass(ctx context.Context, c cut, into *image.NRGBA) error {
	var windows, results *belt
	if s.Whole == nil {
		windows = s.newBelt(ctx, c.plan.Source().Format, c.window(), c.Count(), s.ReadsPadded)
		defer windows.release()
	}
	if into == nil {
		results = s.newBelt(ctx, c.plan.Output().Format, c.Tile, c.Count(), s.WritesPadded)
		defer results.release()
	}

	filter := func(ctx context.Context, i int, src *image.NRGBA) (err error) {
		job := op.Job{Plan: c.plan, Src: src, Strip: i, Strips: c.Count(), Progress: s.within(op.WholeSpan.Part(i, c.Count())).Progress}
		if into != nil {
			job.Dst = into.SubImage(c.At(i)).(*image.NRGBA)
			return s.Filter(ctx, job)
		}
		if job.Dst, err = results.room(ctx, c.At(i)); err != nil {
			return err
		}
		job.Replaceable = true
		if err = s.Filter(ctx, job); err == nil {
			results.full <- job.Dst
		}
		return err
	}
	each := func(step func(ctx context.Context, i int) error) func(context.Context) error {
		return func(ctx context.Context) (err error) {
			for i := 0; i < c.Count() && err == nil; i++ {
				err = step(ctx, i)
			}
			return err
		}
	}

	var stages []func(context.Context) error
	if s.Whole != nil {
		stages = append(stages, each(func(ctx context.Context, i int) error { return filter(ctx, i, s.Whole) }))
	} else {
		stages = append(stages,
			func(ctx context.Context) error { return (&slider{read: s.Read, belt: windows}).run(ctx, c) },
			each(func(ctx context.Context, i int) error {
				return windows.use(ctx, func(window *image.NRGBA) error { return filter(ctx, i, window) })
			}))
	}
	if into == nil {
		stages = append(stages, each(func(ctx context.Context, _ int) error { return results.use(ctx, s.Write) }))
	}
	return parallel.Each(ctx, len(stages), len(stages), "streaming", func(ctx context.Context) func(int) error {
		return func(i int) error { return stages[i](ctx) }
	})
}
