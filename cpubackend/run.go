package cpubackend

import (
	"context"
	"fmt"
	"image"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/pixcl/pixcl/internal/op"
	"github.com/pixcl/pixcl/internal/pixels"
)

// A run is one job: its sweeps in turn, each shared out among workers by tiles.
type run struct {
	ctx    context.Context
	device *Device
	job    op.Job
	// between has the pictures that one sweep leaves for later ones.
	between     map[*op.Node]*image.NRGBA
	total, done atomic.Int64 // pixels, for progress
}

func newRun(ctx context.Context, d *Device, job op.Job) *run {
	return &run{ctx: ctx, device: d, job: job, between: map[*op.Node]*image.NRGBA{}}
}

func (r *run) do() error {
	plan := r.job.Plan
	rects := make([]image.Rectangle, len(plan.Nodes))
	plan.Demand(rects, r.job.Dst.Rect)
	sweeps := splitIntoSweeps(plan, r.device.kernels())
	for _, s := range sweeps {
		size := rects[plan.Index(s.output())].Size()
		r.total.Add(int64(size.X) * int64(size.Y))
	}
	defer r.keepOnlyFor(nil)
	for i, s := range sweeps {
		if err := r.passBarriers(s); err != nil {
			return err
		}
		dst := r.job.Dst
		if out := s.output(); out != plan.Output() {
			dst = pixels.Borrow(rects[plan.Index(out)])
			r.between[out] = dst
		}
		if err := r.sweep(s, dst); err != nil {
			return err
		}
		r.keepOnlyFor(sweeps[i+1:])
	}
	return nil
}

func (r *run) keepOnlyFor(later []*sweep) {
	for n, picture := range r.between {
		if !slices.ContainsFunc(later, func(s *sweep) bool { return s.reads(n) }) {
			pixels.Return(picture)
			delete(r.between, n)
		}
	}
}

func (r *run) picture(n *op.Node) *image.NRGBA {
	if in, ok := n.Op.(op.Input); ok {
		return r.job.Picture(in)
	}
	return r.between[n]
}

func (r *run) passBarriers(s *sweep) error {
	for _, st := range s.steps {
		if st.barrier != nil {
			if err := st.barrier.pass(r.ctx, r.picture(st.node.Inputs[0])); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *run) sweep(s *sweep, dst *image.NRGBA) error {
	grid := r.device.tiles(s, dst.Rect)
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
		w := newWorker(ctx, r, s)
		defer w.release()
		for i := int(next.Add(1) - 1); i < grid.Count(); i = int(next.Add(1) - 1) {
			w.fill(dst, grid.At(i))
		}
	}
	var others sync.WaitGroup
	for range min(r.device.workers(), grid.Count()) - 1 {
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
		r.job.Progress(float64(r.done.Add(int64(pixels))) / float64(r.total.Load()))
	}
}
