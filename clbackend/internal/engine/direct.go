package engine

import (
	"context"
	"image"
	"slices"
	"time"

	"github.com/pixcl/pixcl/internal/driver/cl"
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/pixels"
)

// A copy on the host is spared by giving the driver the picture itself. A driver may hang,
// and wake at any time, so it gets only memory that it can be left with. A source has to
// stay allocated, as Go's and pinned blocks do. A result has to be replaceable too.

const (
	// wrapAlignment is the least that OpenCL promises a kernel of a buffer's address.
	wrapAlignment = 128
	// stopPatience is how long a cancelled job waits for the driver to let go of its result.
	stopPatience = 50 * time.Millisecond
)

// A route is how the driver reaches a frame.
type route int

const (
	copied route = iota // it does not
	pinned              // transfers start and end there
	shared              // kernels work there
)

// A source is what a script uploads.
type source struct {
	frame
	resident *op.Resident
	// buffer, if set, has the rectangle held, which covers what every tile needs.
	buffer *cl.Buffer
	held   image.Rectangle
}

// piece returns the frame's memory for a rectangle, if that is laid out as a buffer for it is.
func (f *frame) piece(r image.Rectangle) []byte {
	stride, size := layout(r, f.format)
	start := (r.Min.Y - f.rect.Min.Y) * f.stride
	if stride != f.stride || f.step > 1 || r.Min.X&^3 != f.rect.Min.X || int64(start)+size > int64(len(f.pix)) {
		return nil
	}
	return f.pix[start:][:size]
}

// lend finds the shortest route to each of the sweep's pictures. endLoans must follow.
func (w *sweep) lend(ctx context.Context) error {
	for i := range w.sources {
		src := &w.sources[i]
		if err := w.findRoute(ctx, &src.frame); err != nil {
			return err
		}
		if w.users != "" { // nothing keeps such a kernel from writing to its input
			continue
		}
		if src.route == shared {
			w.wrapSource(src, w.uploads[i])
		}
		if src.buffer == nil && src.resident != nil {
			if err := w.useResident(ctx, src); err != nil {
				return err
			}
		}
	}
	if w.dst == nil || w.dst.owner == nil {
		return nil
	}
	results := append([]*frame{w.dst}, w.chroma...)
	for _, f := range results {
		if err := w.findRoute(ctx, f); err != nil {
			return err
		}
	}
	return w.touch(func() error {
		w.writesResult = slices.ContainsFunc(results, func(f *frame) bool { return f.route != copied })
		return nil
	})
}

func (w *sweep) findRoute(ctx context.Context, f *frame) error {
	e := w.engine
	if f.rect.Empty() || f.piece(image.Rect(f.rect.Min.X, f.rect.Min.Y, f.rect.Max.X, f.rect.Min.Y+1)) == nil || e.context.Astray() {
		return nil
	}
	err := w.touch(func() error {
		if e.info.UnifiedMemory && pixels.Collected(f.pix) {
			f.route = shared
		} else if b := e.pinned.join(f.pix); b != nil {
			f.route, w.loans = pinned, append(w.loans, func() {
				if !e.context.Astray() {
					e.pinned.leave(b)
				}
			})
		}
		return nil
	})
	if err != nil || f.route != shared {
		return err
	}
	if e.worksInPlace.Load() == nil {
		_ = w.withLane(ctx, (*lane).tryInPlace) // a driver that cannot do that may still take copies
	}
	if works := e.worksInPlace.Load(); works == nil || !*works {
		f.route = copied
	}
	return nil
}

// tryInPlace finds out whether the device works on wrapped memory, or like Mali on a
// copy, which costs more than one of ours.
func (l *lane) tryInPlace() error {
	if err := l.open(); err != nil {
		return err
	}
	const half = 2 << 10
	memory := make([]byte, 64<<10)[wrapAlignment:][:2*half] // Go starts so large an allocation on a page
	memory[0] = 1
	if l.wrapped = l.engine.wrap(cl.ReadWrite, memory); l.wrapped == nil {
		return nil // the next job asks again
	}
	err := l.queue.Copy(l.wrapped, half, l.wrapped, 0, half, nil)
	if err == nil {
		err = l.queue.Finish()
	}
	l.engine.worksInPlace.Store(new(err == nil && memory[half] == 1))
	return err
}

// wrap returns nil if the memory has to be copied after all.
func (e *Engine) wrap(flags cl.MemFlags, memory []byte) *cl.Buffer {
	if memory == nil || address(memory)%wrapAlignment != 0 || int64(len(memory)) > e.info.MaxAllocation {
		return nil
	}
	buffer, _ := e.context.Wrap(flags, memory)
	return buffer
}

// wrapSource makes one buffer for all tiles, since those of wrapped memory may not overlap.
func (w *sweep) wrapSource(src *source, value int) {
	rects := make([]image.Rectangle, len(w.values))
	var needed image.Rectangle
	for i := range w.Count() {
		w.flow.Demand(rects, w.At(i))
		needed = needed.Union(rects[value])
	}
	if needed.Empty() {
		return
	}
	src.held = image.Rect(src.rect.Min.X, needed.Min.Y, src.rect.Max.X, needed.Max.Y)
	for src.held.Min.Y > src.rect.Min.Y && address(src.piece(src.held))%wrapAlignment != 0 {
		src.held.Min.Y--
	}
	defer w.calling()()
	src.buffer = w.engine.wrap(cl.ReadOnly, src.piece(src.held))
	w.loans = append(w.loans, src.buffer.Release)
}

// wrapResult has the last kernel write a tile where it belongs, if that can be.
func (l *lane) wrapResult(w *sweep, tile image.Rectangle) {
	if w.dst == nil || w.dst.route != shared {
		return
	}
	if l.wrapped = l.engine.wrap(cl.ReadWrite, w.dst.whole(tile)); l.wrapped != nil {
		l.buffers[len(w.values)-1] = l.wrapped
	}
}

// whole is piece for a rectangle of whole rows, whose padding is no other tile's pixels.
func (f *frame) whole(r image.Rectangle) []byte {
	if r.Dx() != f.rect.Dx() {
		return nil
	}
	return f.piece(r)
}

// showResult maps a wrapped tile, since only then is the host sure to see it.
func (l *lane) showResult() error {
	mapped, err := l.queue.Map(l.wrapped, cl.MapRead, 0, l.wrapped.Size(), nil)
	if err != nil {
		return err
	}
	return l.queue.Unmap(l.wrapped, mapped, nil)
}

// endLoans is called when no lane is at work for the sweep.
func (w *sweep) endLoans() {
	defer w.calling()()
	for _, end := range w.loans {
		end()
	}
	close(w.stopped)
}

// reclaim gives the result other memory if the driver may yet write to it. The sweep has
// failed, and has been left.
func (w *sweep) reclaim(dst *frame) {
	if !w.writesResult {
		return
	}
	select {
	case <-w.stopped:
		if !w.engine.context.Astray() {
			return
		}
	case <-time.After(stopPatience):
	}
	dst.pix = make([]uint8, len(dst.pix), cap(dst.pix))
	*dst.owner = dst.pix
	for _, f := range w.chroma {
		*f.owner = make([]uint8, len(f.pix))
	}
}
