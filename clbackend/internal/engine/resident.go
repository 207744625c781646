package engine

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/pixcl/pixcl/internal/driver/cl"
	"github.com/pixcl/pixcl/internal/engine/op"
)

// A shelf has the copies of sources that stay on the device between jobs. The host has
// the pixels too, so a copy can be dropped at any time.
type shelf struct {
	limit int64

	mu     sync.Mutex // never held during a call to the driver
	copies []*kept    // the least recently used first
}

type kept struct {
	of     *op.Resident
	buffer *cl.Buffer // nil if the device had no room
	size   int64
	users  int // the shelf, and each sweep that reads it
}

// shelfBytes leaves the lanes their half of a card, and the user most of a memory that is shared.
func shelfBytes(info cl.Info) int64 {
	if info.UnifiedMemory {
		return info.GlobalMemory / 16
	}
	return info.GlobalMemory / 4
}

// find returns r's copy, for leave, or nil.
func (s *shelf) find(r *op.Resident) *kept {
	s.mu.Lock()
	defer s.mu.Unlock()
	i := slices.IndexFunc(s.copies, func(k *kept) bool { return k.of == r })
	if i < 0 {
		return nil
	}
	k := s.copies[i]
	k.users++
	s.copies = append(slices.Delete(s.copies, i, i+1), k)
	return k
}

// add takes the place of any copy that another job has made meanwhile.
func (s *shelf) add(k *kept) {
	r := k.of
	ofR := func(other *kept) bool { return other.of == r }
	s.drop(ofR)
	s.mu.Lock()
	k.users++
	s.copies = append(s.copies, k)
	s.mu.Unlock()
	// Whoever releases a picture does not wait for the driver.
	if !r.Keep(s, func() { go s.drop(ofR) }) {
		s.drop(ofR)
	}
}

func (s *shelf) leave(k *kept) {
	s.mu.Lock()
	k.users--
	last := k.users == 0
	s.mu.Unlock()
	if last {
		k.buffer.Release()
	}
}

// drop takes copies off the shelf. It asks about the most recently used first.
func (s *shelf) drop(which func(*kept) bool) {
	var dropped []*kept
	s.mu.Lock()
	for i := len(s.copies) - 1; i >= 0; i-- {
		if k := s.copies[i]; which(k) {
			dropped, s.copies = append(dropped, k), slices.Delete(s.copies, i, i+1)
		}
	}
	s.mu.Unlock()
	for _, k := range dropped {
		s.leave(k)
	}
}

func (s *shelf) makeRoom(size int64) {
	s.drop(func(k *kept) bool {
		size += k.size
		return size > s.limit
	})
}

// empty frees the device's memory, and remembers what it had no room for.
func (s *shelf) empty() { s.drop(func(k *kept) bool { return k.buffer != nil }) }

// useResident has the kernels read the device's copy of the source, which it first
// makes if need be and if there is room.
func (w *sweep) useResident(ctx context.Context, src *source) error {
	e := w.engine
	k := e.shelf.find(src.resident)
	if k == nil {
		_, size := layout(src.rect, src.format)
		if size > min(e.info.MaxAllocation, e.shelf.limit) || src.resident.Released() {
			return nil
		}
		e.shelf.makeRoom(size)
		k = &kept{of: src.resident, size: size, users: 1}
		if err := w.withLane(ctx, func(l *lane) error { return l.uploadWhole(ctx, w, src, &k.buffer) }); err != nil {
			k.buffer.Release()
			if k.buffer, k.size = nil, 0; !errors.Is(err, cl.AllocationFailure) {
				return err
			}
		}
		e.shelf.add(k)
	}
	w.loans = append(w.loans, func() { e.shelf.leave(k) })
	src.buffer, src.held = k.buffer, src.rect
	return nil
}

func (l *lane) uploadWhole(ctx context.Context, w *sweep, src *source, buffer **cl.Buffer) error {
	if err := l.open(); err != nil {
		return err
	}
	_, size := layout(src.rect, src.format)
	if err := l.grow(buffer, int(size)); err != nil {
		return err
	}
	if err := l.transfer(ctx, transfer{sweep: w, buffer: *buffer, frame: &src.frame, rect: src.rect, toDevice: true, alone: true}); err != nil {
		return err
	}
	return l.queue.Finish()
}
