package engine

import (
	"context"
	"errors"
	"image"
	"time"
	"unsafe"

	"github.com/pixcl/pixcl/internal/driver/cl"
)

// A lane takes one tile at a time through the device. It has its own queue,
// kernel objects and buffers, and keeps them from job to job.
type lane struct {
	engine  *Engine
	queue   *cl.Queue
	kernels map[kernelKey]*cl.Kernel
	slots   []*cl.Buffer
	data    *cl.Buffer
	loaded  *script // whose data is in data
	counts  *cl.Buffer
	buffer  *cl.Buffer // a Custom's
	staging *cl.Buffer
	pinned  []byte     // staging, mapped
	wrapped *cl.Buffer // the host's memory, for as long as the lane is held
	// buffers has where each value of the tile is, and rects what of it is there.
	buffers []*cl.Buffer
	rects   []image.Rectangle
	events  []*cl.Event // of the launches, when they are timed
	queued  int64       // operations launched since the queue was last empty
}

type kernelKey struct {
	program *cl.Program
	name    string
}

// withLane calls f with an idle lane. A lane that failed starts afresh, and its
// queue is drained either way, so that nothing touches the job's memory later.
func (e *Engine) withLane(ctx context.Context, f func(*lane) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	select {
	case l := <-e.lanes:
		defer func() { e.lanes <- l }()
		err := f(l)
		// One lane's failure cancels the others, which may have failed too.
		if err != nil && (!errors.Is(err, ctx.Err()) || l.queue == nil || l.queue.Finish() != nil) {
			l.release()
			e.shelf.empty() // the device may be short of memory, or have lost what it had
		}
		l.wrapped.Release()
		l.wrapped = nil
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (l *lane) release() {
	if l.pinned != nil {
		_ = l.queue.Unmap(l.staging, l.pinned, nil) // releasing the buffer is all that is left to try
	}
	l.queue.Release()
	l.releaseEvents()
	for _, k := range l.kernels {
		k.Release()
	}
	for _, b := range append(l.slots, l.data, l.counts, l.buffer, l.staging, l.wrapped) {
		b.Release()
	}
	*l = lane{engine: l.engine}
}

func (l *lane) releaseEvents() {
	for _, event := range l.events {
		event.Release()
	}
	l.events = nil
}

// grow makes *buffer at least size bytes long.
func (l *lane) grow(buffer **cl.Buffer, size int) (err error) {
	if *buffer != nil && (*buffer).Size() >= size {
		return nil
	}
	(*buffer).Release()
	flags := cl.ReadWrite
	if l.engine.info.UnifiedMemory {
		flags |= cl.AllocHostPtr
	}
	*buffer, err = l.engine.context.NewBuffer(flags, size)
	return err
}

func (l *lane) open() (err error) {
	if l.queue == nil {
		l.kernels = map[kernelKey]*cl.Kernel{}
		l.queue, err = l.engine.context.NewQueue(true)
	}
	return err
}

func (l *lane) prepare(w *sweep) error {
	if err := l.open(); err != nil {
		return err
	}
	l.releaseEvents()
	if err := l.prepareSlots(w.slotBytes); err != nil {
		return err
	}
	if l.loaded == w.script {
		return nil
	}
	if err := l.grow(&l.data, len(w.data)); err != nil {
		return err
	}
	l.loaded, l.buffers, l.rects = w.script, make([]*cl.Buffer, len(w.values)), make([]image.Rectangle, len(w.values))
	return l.queue.Write(l.data, 0, w.data, true, nil)
}

func (l *lane) prepareSlots(sizes []int) error {
	l.slots = append(l.slots, make([]*cl.Buffer, max(len(sizes)-len(l.slots), 0))...)
	var total int64
	for i, buffer := range l.slots {
		size := 0
		if buffer != nil {
			size = buffer.Size()
		}
		if i < len(sizes) {
			size = max(size, sizes[i])
		}
		total += int64(size)
	}
	if total > l.engine.laneBytes() { // what earlier jobs left is in the way
		for i, buffer := range l.slots {
			buffer.Release()
			l.slots[i] = nil
		}
	}
	for i, size := range sizes {
		if err := l.grow(&l.slots[i], max(size, 1)); err != nil {
			return err
		}
	}
	return nil
}

// fill makes one tile of the sweep's result.
func (l *lane) fill(ctx context.Context, w *sweep, tile image.Rectangle) error {
	if err := l.prepare(w); err != nil {
		return err
	}
	w.flow.Demand(l.rects, tile)
	for i, v := range w.values {
		l.buffers[i] = l.slots[v.slot]
	}
	start := time.Now()
	l.wrapResult(w, tile)
	if err := l.uploadAll(ctx, w); err != nil {
		return err
	}
	// Where the device has a clock, timed kernels too are queued behind the upload: on
	// an idle queue, a kernel's time would include the host's delay in sending it.
	if w.job.Phases && !l.engine.hasClock.Load() {
		if err := l.queue.Finish(); err != nil {
			return err
		}
	}
	uploaded := time.Now()
	for i := range w.launches {
		if err := l.launch(ctx, w, i); err != nil {
			return err
		}
	}
	kernels, err := l.kernelTime(uploaded)
	if err != nil {
		return err
	}
	computed := time.Now()
	if err := l.collect(ctx, w, tile); err != nil {
		return err
	}
	l.queued = 0
	if err := l.queue.Finish(); err != nil || w.job.Report == nil || !w.job.Phases {
		return err
	}
	return w.touch(func() error { // there is one worker
		w.job.Report.Upload += max(computed.Sub(start)-kernels, 0)
		w.job.Report.Kernel += kernels
		w.job.Report.Download += time.Since(computed)
		return nil
	})
}

func (l *lane) uploadAll(ctx context.Context, w *sweep) error {
	for i, v := range w.uploads {
		if l.rects[v].Empty() {
			continue
		}
		src := &w.sources[i]
		if src.buffer != nil {
			l.buffers[v], l.rects[v] = src.buffer, src.held
			continue
		}
		t := transfer{
			sweep: w, buffer: l.buffers[v], frame: &src.frame, rect: l.rects[v],
			toDevice: true, last: i == len(w.uploads)-1, alone: w.alone(),
		}
		if err := l.transfer(ctx, t); err != nil {
			return err
		}
	}
	if w.users != "" {
		if err := l.loadBuffer(w); err != nil {
			return err
		}
	}
	if w.dst != nil {
		return nil
	}
	zeros := make([]byte, 4*len(w.counts.Bins))
	if err := l.grow(&l.counts, len(zeros)); err != nil {
		return err
	}
	return l.queue.Write(l.counts, 0, zeros, true, nil)
}

// alone reports whether there are cores to spare for a lane's copying.
func (w *sweep) alone() bool {
	return min(w.lanes, w.Count()) < cap(w.engine.lanes)
}

func (l *lane) collect(ctx context.Context, w *sweep, tile image.Rectangle) error {
	if w.buffer != nil {
		if err := l.queue.Read(l.buffer, 0, w.buffer, true, nil); err != nil {
			return err
		}
	}
	for i, v := range w.further {
		if l.rects[v].Empty() {
			continue
		}
		if err := l.transfer(ctx, transfer{sweep: w, buffer: l.buffers[v], frame: w.chroma[i], rect: l.rects[v], alone: w.alone()}); err != nil {
			return err
		}
	}
	if l.wrapped != nil {
		return l.showResult()
	}
	if w.dst != nil {
		return l.transfer(ctx, transfer{sweep: w, buffer: l.buffers[len(w.values)-1], frame: w.dst, rect: tile, alone: w.alone()})
	}
	bins := make([]uint32, len(w.counts.Bins))
	if err := l.queue.Read(l.counts, 0, unsafe.Slice((*byte)(unsafe.Pointer(&bins[0])), 4*len(bins)), true, nil); err != nil {
		return err
	}
	return w.touch(func() error {
		w.mu.Lock()
		defer w.mu.Unlock()
		for i, n := range bins {
			w.counts.Bins[i] += n
		}
		return nil
	})
}

// kernelTime waits for the timed launches. It goes by the host's clock if the
// device has none: rusticl answers with constants.
func (l *lane) kernelTime(queued time.Time) (total time.Duration, err error) {
	for _, event := range l.events {
		if err := event.Wait(); err != nil {
			return 0, err
		}
		start, end, err := event.Times()
		if err != nil && !errors.Is(err, cl.NotExported) {
			return 0, err
		}
		total += end - start
	}
	if total <= time.Duration(len(l.events))*time.Nanosecond {
		return time.Since(queued), nil
	}
	l.engine.hasClock.Store(true)
	return total, nil
}
