package cpubackend

import (
	"context"
	"fmt"
	"image"
	"sync"
	"sync/atomic"

	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/pixels"
)

// A run makes or counts the output of a job without barriers: its tasks in turn,
// each shared out among workers by tiles.
type run struct {
	ctx    context.Context
	device *Device
	job    op.Job
	// counts, if set, takes the output in place of the job's destination.
	counts     *op.Counts
	countsLock sync.Mutex
	// between has the pictures that one task leaves for later ones.
	between map[*op.Node]*image.NRGBA
	// The task in hand has this span of the progress, and has done so many of its pixels.
	span  op.Span
	total int64
	done  atomic.Int64
}

func (r *run) do() error {
	area := r.job.Plan.Output().Bounds()
	if r.counts == nil {
		area = r.job.Dst.Rect
	}
	parts := r.device.scheduleAgain(r.job.Plan, area)
	for i, tasks := range parts {
		if err := r.part(tasks, op.WholeSpan.Part(i, len(parts))); err != nil {
			return err
		}
	}
	return nil
}

func (r *run) part(tasks []task, span op.Span) error {
	r.between = map[*op.Node]*image.NRGBA{}
	spentAfter := make([][]*image.NRGBA, len(tasks))
	for i, t := range tasks {
		dst := r.job.Dst
		switch {
		case i == len(tasks)-1:
		case dst != nil && borrowsResult(tasks, i):
			r.between[t.output()] = t.output().Format.Part(dst, t.Area)
		default:
			dst = pixels.BorrowFor(t.output().Format, t.Area)
			r.between[t.output()], spentAfter[t.lastReader] = dst, append(spentAfter[t.lastReader], dst)
		}
		r.span, r.total = span.Part(i, len(tasks)), op.Area(t.Area)
		r.done.Store(0)
		if err := r.sweep(t, dst); err != nil {
			return err
		}
		for _, picture := range spentAfter[i] {
			pixels.Return(picture)
		}
	}
	return nil
}

func (r *run) picture(n *op.Node) *image.NRGBA {
	if in, ok := n.Op.(op.Input); ok {
		return r.job.Picture(in)
	}
	return r.between[n]
}

func (r *run) sweep(t task, dst *image.NRGBA) error {
	ctx, stop := context.WithCancelCause(r.ctx)
	defer stop(nil)
	var next atomic.Int64
	var failed atomic.Bool
	work := func() {
		defer func() {
			if cause := recover(); cause != nil {
				failed.Store(true)
				stop(fmt.Errorf("filtering on the CPU: %v", cause))
			}
		}()
		i := int(next.Add(1) - 1)
		if i >= t.Count() { // it woke after the others had taken every tile
			return
		}
		w := newWorker(ctx, r, t.sweep)
		defer w.release()
		for ; i < t.Count(); i = int(next.Add(1) - 1) {
			w.fill(dst, t.At(i))
		}
	}
	var others sync.WaitGroup
	for range t.workers - 1 {
		others.Go(work)
	}
	work()
	others.Wait()
	if err := r.ctx.Err(); err != nil || !failed.Load() {
		return err
	}
	return context.Cause(ctx)
}

func (r *run) advance(pixels int) {
	if r.job.Progress != nil {
		r.job.Progress(r.span.At(float64(r.done.Add(int64(pixels))) / float64(r.total)))
	}
}
