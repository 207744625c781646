package engine

import (
	"context"
	"errors"
	"slices"
	"sync"
	"unsafe"

	"github.com/pixcl/pixcl/internal/driver/cl"
)

const (
	// mostPinned bounds memory that the system cannot swap out. A driver may set as much
	// aside on the device, so it is also at most an eighth of that.
	mostPinned = 1 << 30
	// pinnedStep rounds sizes up, so that strips of about one size share blocks.
	pinnedStep = 64 << 10
)

// A pinnedPool has the memory that a bus moves with no copy on the host. Pinning takes
// longer than a transfer, so up to a quarter of the limit waits for reuse.
//
// A block that is lent outlives the engine. Its buffer keeps the context alive.
type pinnedPool struct {
	context *cl.Context
	limit   int64

	mu     sync.Mutex // never held during a call to the driver
	blocks []*block   // the least recently used first
	total  int64      // with the blocks that are being made or freed
	closed bool

	calling sync.Mutex // guards queue
	queue   *cl.Queue
}

// A block is a buffer that is mapped for as long as it lives, and that no kernel uses.
type block struct {
	buffer *cl.Buffer
	memory []byte
	users  int // the borrower, and each sweep that has given it to the driver
}

var errNoPinnedRoom = errors.New("the limit on pinned memory is reached")

// Lend is op.Lender's.
func (e *Engine) Lend(ctx context.Context, size int) (memory []byte, giveBack func()) {
	if e.info.UnifiedMemory || int64(size) > min(e.info.MaxAllocation, e.pinned.limit) {
		return nil, nil
	}
	rounded := int(min(int64(ceilDiv(size, pinnedStep))*pinnedStep, e.info.MaxAllocation))
	for !e.context.Astray() {
		if b := e.pinned.take(rounded); b != nil {
			return b.memory[:size:size], sync.OnceFunc(func() { e.pinned.leave(b) })
		}
		// The new block goes to the pool, so it is not lost if nobody waits for it.
		if e.host.Watch(ctx, "", func() uint64 { return 0 }, func() error { return e.pinned.grow(rounded) }) != nil {
			break
		}
	}
	return nil, nil
}

// Lent is op.Lender's.
func (e *Engine) Lent(memory []byte) bool {
	e.pinned.mu.Lock()
	defer e.pinned.mu.Unlock()
	return e.pinned.holding(memory) != nil
}

// holding needs p.mu.
func (p *pinnedPool) holding(memory []byte) *block {
	for _, b := range p.blocks {
		if b.users > 0 && address(memory)-address(b.memory) < uintptr(len(b.memory)) {
			return b
		}
	}
	return nil
}

func address(memory []byte) uintptr { return uintptr(unsafe.Pointer(unsafe.SliceData(memory))) }

// join returns the block that has the memory, for leave, or nil.
func (p *pinnedPool) join(memory []byte) *block {
	p.mu.Lock()
	defer p.mu.Unlock()
	b := p.holding(memory)
	if b != nil {
		b.users++
	}
	return b
}

// take returns an idle block that is at most a quarter too large, or nil.
func (p *pinnedPool) take(size int) *block {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, b := range slices.Backward(p.blocks) {
		if spare := len(b.memory) - size; b.users == 0 && spare >= 0 && spare <= size/4 {
			b.users++
			return b
		}
	}
	return nil
}

// leave does not wait for the driver.
func (p *pinnedPool) leave(b *block) {
	p.mu.Lock()
	defer p.mu.Unlock()
	b.users--
	p.blocks = append(slices.DeleteFunc(p.blocks, func(other *block) bool { return other == b }), b)
	keep := p.limit / 4
	if p.closed {
		keep = 0
	}
	if surplus := p.evict(keep); surplus != nil {
		go p.free(surplus)
	}
}

// idle needs p.mu.
func (p *pinnedPool) idle() (bytes int64) {
	for _, b := range p.blocks {
		if b.users == 0 {
			bytes += int64(len(b.memory))
		}
	}
	return bytes
}

// evict needs p.mu. It takes out the oldest idle blocks, for free, until at most keep bytes are idle.
func (p *pinnedPool) evict(keep int64) (surplus []*block) {
	idle := p.idle()
	p.blocks = slices.DeleteFunc(p.blocks, func(b *block) bool {
		if b.users > 0 || idle <= keep {
			return false
		}
		idle, surplus = idle-int64(len(b.memory)), append(surplus, b)
		return true
	})
	return surplus
}

// grow adds an idle block.
func (p *pinnedPool) grow(size int) error {
	p.mu.Lock()
	room := p.limit - (p.total - p.idle()) - int64(size)
	if room < 0 {
		p.mu.Unlock()
		return errNoPinnedRoom
	}
	surplus := p.evict(room)
	p.total += int64(size)
	p.mu.Unlock()

	p.free(surplus)
	b, err := p.pin(size)
	p.mu.Lock()
	defer p.mu.Unlock()
	if err != nil {
		p.total -= int64(size)
		return err
	}
	p.blocks = append(p.blocks, b)
	return nil
}

func (p *pinnedPool) pin(size int) (b *block, err error) {
	p.calling.Lock()
	defer p.calling.Unlock()
	if p.queue == nil {
		if p.queue, err = p.context.NewQueue(false); err != nil {
			return nil, err
		}
	}
	b = new(block)
	if b.buffer, err = p.context.NewBuffer(cl.ReadWrite|cl.AllocHostPtr, size); err != nil {
		return nil, err
	}
	if b.memory, err = p.queue.Map(b.buffer, cl.MapRead|cl.MapWrite, 0, size, nil); err != nil {
		b.buffer.Release()
		return nil, err
	}
	return b, nil
}

// free releases blocks, and with the last of a closed pool, the queue.
func (p *pinnedPool) free(blocks []*block) {
	p.calling.Lock()
	defer p.calling.Unlock()
	var freed int64
	for _, b := range blocks {
		_ = p.queue.Unmap(b.buffer, b.memory, nil) // releasing the buffer is all that is left to try
		_ = p.queue.Finish()
		b.buffer.Release()
		freed += int64(len(b.memory))
	}
	p.mu.Lock()
	p.total -= freed
	empty := p.closed && p.total == 0
	p.mu.Unlock()
	if empty {
		p.queue.Release()
		p.queue = nil
	}
}

func (p *pinnedPool) close() {
	p.mu.Lock()
	p.closed = true
	surplus := p.evict(0)
	p.mu.Unlock()
	p.free(surplus)
}
