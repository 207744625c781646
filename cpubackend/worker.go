package cpubackend

import (
	"context"
	"image"
	"slices"

	"github.com/pixcl/pixcl/internal/engine/pixels"
)

// A worker fills tiles by pulling rows through its own stage for each step.
type worker struct {
	ctx    context.Context
	run    *run
	sweep  *sweep
	stages []*stage
	rects  []image.Rectangle
	memory *arena
	// nextResult is the row that will be written after the one in hand, if any.
	nextResult   []uint8
	resultStride int
}

const (
	// A worker reports when it has made both so many rows and so many pixels.
	progressRows, progressPixels = 32, 1024
	// streamFrom is the size of a result that would not stay in cache anyway.
	streamFrom = 12 << 20
	// streamWidth is the shortest row that repays the fence after streaming it.
	streamWidth = 512
)

func newWorker(ctx context.Context, r *run, s *sweep) *worker {
	w := &worker{ctx: ctx, run: r, sweep: s, rects: make([]image.Rectangle, len(s.steps)), memory: arenas.Get().(*arena)}
	for i, st := range s.steps {
		stage := &stage{step: st, worker: w, kernels: r.device.kernels(), pixelBytes: st.node.Format.Bytes(), ring: make([]row, 4)}
		for _, read := range s.flow[i] {
			e := &edge{from: w.stages[read.From]}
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

// release pools no more than the worker's share of the least budget.
func (w *worker) release() {
	d := w.run.device
	w.memory.trim(d.leastBudget / int64(d.workers()))
	arenas.Put(w.memory)
}

// fill makes a tile in dst, or if that is nil, counts it.
func (w *worker) fill(dst *image.NRGBA, tile image.Rectangle) {
	w.memory.reset()
	w.sweep.demand(w.rects, tile)
	for i, s := range w.stages {
		s.reset(w.rects[i])
	}
	for _, s := range slices.Backward(w.stages) {
		for i, e := range s.in {
			// What is read out of order comes from its picture, so no row is kept for it.
			if e.lowest = noMoreRows; s.rect.Empty() || i == 0 && readsOutOfOrder(s.node.Op) {
				continue
			}
			if reads := s.needs(s.rect, i); !reads.Empty() {
				reads.Max.X += s.slack
				e.expect(reads)
			}
		}
	}
	last := w.stages[len(w.stages)-1]
	if dst == nil {
		counter := pixels.NewCounter(w.run.counts, &w.run.countsLock, tile, last.kernels)
		row := w.memory.take(4 * tile.Dx())
		w.eachRow(tile, func(y int) {
			if last.picture != nil {
				w.checkCancelled()
				row = last.pictureRow(y)
			} else {
				last.computeRow(row, y)
			}
			counter.Add(row, y)
		})
		return
	}
	w.resultStride = dst.Stride
	last.streams = len(dst.Pix) >= streamFrom && tile.Dx() >= streamWidth
	w.eachRow(tile, func(y int) {
		w.nextResult = rowOf(dst, last.pixelBytes, tile, min(y+1, tile.Max.Y-1))
		last.computeRow(rowOf(dst, last.pixelBytes, tile, y), y)
	})
}

func (w *worker) eachRow(tile image.Rectangle, f func(y int)) {
	band := max(progressRows, progressPixels/tile.Dx())
	for top := tile.Min.Y; top < tile.Max.Y; top += band {
		bottom := min(top+band, tile.Max.Y)
		for y := top; y < bottom; y++ {
			f(y)
		}
		w.run.advance((bottom - top) * tile.Dx())
	}
}

// checkCancelled unwinds the pull, and the run recovers. One output row can take
// many rows of many stages, so each of those looks.
func (w *worker) checkCancelled() {
	if err := w.ctx.Err(); err != nil {
		panic(err)
	}
}

// shareAhead returns part i of n of the source and the result that come next. Memory
// costs least when several light kernels each fetch a part while they work.
func (w *worker) shareAhead(i, n int, cached []uint8) (source, result []uint8) {
	source, result = cached, w.nextResult
	if s := w.stages[0]; s.next < s.rect.Max.Y {
		source = s.pictureRow(s.next)
	}
	if result == nil {
		result = source
	}
	length := min(len(source), len(result)) / n
	return source[i*length:][:length], result[i*length:][:length]
}

// rowsAhead sets half of ahead to the source's next rows and half to the result's, for
// a kernel to fetch while it works. Where there are no more it gives cached.
func (w *worker) rowsAhead(ahead [][]uint8, cached []uint8) {
	s, results := w.stages[0], w.nextResult[:cap(w.nextResult)]
	for i := range len(ahead) / 2 {
		ahead[2*i], ahead[2*i+1] = cached, cached
		if s.next+i < s.rect.Max.Y {
			ahead[2*i] = s.pictureRow(s.next + i)
		}
		if i*w.resultStride < len(results) {
			ahead[2*i+1] = results[i*w.resultStride:]
		}
	}
}

// ahead returns the source pixels that will be read next, for a kernel to fetch
// while it works, or else cached, which is as long as the kernel needs.
func (w *worker) ahead(cached []uint8) []uint8 {
	s := w.stages[0]
	if s.next < s.rect.Max.Y {
		if next := s.pictureRow(s.next); cap(next) >= len(cached) {
			return next[:cap(next)]
		}
	}
	return cached
}
