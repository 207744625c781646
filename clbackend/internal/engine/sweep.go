package engine

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/pixcl/pixcl/internal/base/parallel"
	"github.com/pixcl/pixcl/internal/driver/cl"
	"github.com/pixcl/pixcl/internal/engine/op"
)

// A sweep is a script at work on its tiles.
type sweep struct {
	*script
	tiling
	engine   *Engine
	programs []*cl.Program // for each launch
	sources  []source      // for each upload
	dst      *frame
	chroma   []*frame // for each of further
	job      op.Job   // the run goes on to others
	counts   *op.Counts
	mu       sync.Mutex // guards counts
	users    string     // the source of a filter's own program, if it launches one
	buffer   []byte     // a Custom's, between tiles

	loans        []func() // each ends the driver's use of some memory
	writesResult bool     // the driver has been given dst
	stopped      chan struct{}

	// The lanes reach the job's memory only through touch, and the driver has none that
	// it may not keep. So a sweep that is stuck in a call can be left behind.
	fence    sync.RWMutex
	left     bool
	touching atomic.Int32

	callers atomic.Int32
	beats   atomic.Uint64 // grows as the lanes get on
}

// touch calls f, which uses what belongs to the job, unless the job has returned.
func (w *sweep) touch(f func() error) error {
	w.fence.RLock()
	defer w.fence.RUnlock()
	if w.left {
		return context.Canceled
	}
	w.touching.Add(1)
	defer w.touching.Add(-1)
	defer w.beats.Add(1)
	return f()
}

func (w *sweep) leave() {
	w.fence.Lock()
	defer w.fence.Unlock()
	w.left = true
}

// progress stands still only while the driver holds the sweep up. Other jobs count
// while it waits for their lanes, but cannot hide that one of its own is stuck.
func (w *sweep) progress() uint64 {
	switch {
	case w.touching.Load() > 0:
		return w.beats.Add(1)
	case w.callers.Load() == 0:
		return cl.Progress()
	}
	return w.beats.Load()
}

// calling says that the sweep may be in the driver, until done is called.
func (w *sweep) calling() (done func()) {
	w.callers.Add(1)
	return func() { w.callers.Add(-1) }
}

func (w *sweep) withLane(ctx context.Context, f func(*lane) error) error {
	return w.engine.withLane(ctx, func(l *lane) error {
		defer w.calling()()
		return f(l)
	})
}

func (r *run) sweep(ctx context.Context, s *script, t tiling, dst *frame, onHost map[*op.Node]*frame, progress op.Span) error {
	w := &sweep{script: s, tiling: t, engine: r.engine, job: r.job, counts: r.counts, stopped: make(chan struct{})}
	if dst != nil {
		w.dst = new(*dst) // dst may be given other memory while lanes are still at work
	}
	for _, l := range s.launches {
		built, err := r.load(ctx, l.program) // before taking a lane: a self-test needs one
		if err != nil {
			return err
		}
		w.programs = append(w.programs, built)
		if l.program.custom != nil {
			w.users = l.program.source
		}
	}
	for _, v := range s.uploads {
		node := s.values[v].node
		plane, isChroma := node.Op.(chromaPlane)
		switch in, ok := node.Op.(op.Input); {
		case isChroma:
			w.sources = append(w.sources, source{frame: *plane.frame(&r.job, node.Size)})
		case !ok:
			w.sources = append(w.sources, source{frame: *onHost[node]})
		case in.Picture != nil:
			w.sources = append(w.sources, source{frame: *frameOf(in.Picture, node)})
		default:
			w.sources = append(w.sources, source{frame: *frameOf(r.job.Src, node), resident: r.job.Resident})
		}
	}
	for _, v := range s.further {
		node := s.values[v].node
		w.chroma = append(w.chroma, node.Op.(chromaPlane).frame(&r.job, node.Size))
	}
	if r.tested != nil { // its build is being watched
		return w.fillAll(ctx, progress)
	}
	watch := func() error {
		err := r.engine.host.Watch(ctx, w.users, w.progress, func() error { return w.fillAll(ctx, progress) })
		if w.leave(); err != nil {
			w.reclaim(dst)
		}
		return err
	}
	if s.bufferLength > 0 {
		return r.sweepWithBuffer(w, watch)
	}
	return watch()
}

func (w *sweep) fillAll(ctx context.Context, progress op.Span) error {
	defer w.endLoans()
	if err := w.lend(ctx); err != nil {
		return err
	}
	var done atomic.Int64
	return parallel.Each(ctx, w.Count(), w.lanes, "filtering on "+w.engine.Name(), func(ctx context.Context) func(int) error {
		return func(i int) error {
			err := w.withLane(ctx, func(l *lane) error { return l.fill(ctx, w, w.At(i)) })
			if err != nil || w.job.Progress == nil {
				return err
			}
			return w.touch(func() error {
				w.job.Progress(progress.At(float64(done.Add(1)) / float64(w.Count())))
				return nil
			})
		}
	})
}
