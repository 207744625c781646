package cpubackend

import (
	"context"
	"image"
	"slices"
	"sync"
)

// A worker fills tiles by pulling rows through its own stage for each step.
type worker struct {
	ctx    context.Context
	run    *run
	sweep  *sweep
	stages []*stage
	rects  []image.Rectangle
	memory *arena
}

// progressRows is how often a worker reports.
const progressRows = 32

func newWorker(ctx context.Context, r *run, s *sweep) *worker {
	w := &worker{ctx: ctx, run: r, sweep: s, rects: make([]image.Rectangle, len(s.steps)), memory: arenas.Get().(*arena)}
	for _, st := range s.steps {
		stage := &stage{step: st, worker: w, kernels: r.device.kernels(), pixelBytes: st.node.Format.Bytes(), ring: make([]row, 4)}
		for _, place := range st.inputs {
			e := &edge{from: w.stages[place]}
			stage.in, e.from.readers = append(stage.in, e), append(e.from.readers, e)
		}
		if st.kernel == nil {
			stage.picture = r.picture(st.node)
		} else {
			stage.compute = st.kernel(stage)
		}
		w.stages = append(w.stages, stage)
	}
	return w
}

func (w *worker) release() { arenas.Put(w.memory) }

func (w *worker) fill(dst *image.NRGBA, tile image.Rectangle) {
	w.memory.reset()
	w.sweep.demand(w.rects, tile)
	for i, s := range w.stages {
		s.reset(w.rects[i])
	}
	for _, s := range slices.Backward(w.stages) {
		for i, e := range s.in {
			e.expect(s.needs(s.rect, i))
		}
	}
	last := w.stages[len(w.stages)-1]
	for top := tile.Min.Y; top < tile.Max.Y; top += progressRows {
		bottom := min(top+progressRows, tile.Max.Y)
		for y := top; y < bottom; y++ {
			last.computeRow(dst.Pix[dst.PixOffset(tile.Min.X, y):][:4*tile.Dx()], y)
		}
		w.run.advance((bottom - top) * tile.Dx())
	}
}

// arena hands out a tile's row buffers. It outlives the run, so that a warm one
// allocates none.
type arena struct {
	blocks      [][]uint8
	block, used int
}

var arenas = sync.Pool{New: func() any { return new(arena) }}

const (
	arenaBlock = 1 << 18
	cacheLine  = 64
)

func (a *arena) reset() { a.block, a.used = 0, 0 }

// take returns n bytes with undefined contents, on a cache line's start.
func (a *arena) take(n int) []uint8 {
	// An odd number of lines spreads a ring's rows over the cache's sets.
	size := (ceilDiv(n, cacheLine) | 1) * cacheLine
	for ; ; a.block, a.used = a.block+1, 0 {
		if a.block == len(a.blocks) {
			a.blocks = append(a.blocks, make([]uint8, max(size, arenaBlock)))
		}
		if free := a.blocks[a.block][a.used:]; len(free) >= size {
			a.used += size
			return free[:n:n]
		}
	}
}
