package op

import (
	"context"
	"sync"
)

// A Lender speaks for a device that can be given the host's memory, if that has its stride.
type Lender interface {
	// Lend returns so many bytes that the device reaches sooner than Go's, with undefined
	// values, or nil. They stay valid until giveBack is called, whatever becomes of the device.
	Lend(ctx context.Context, size int) (memory []byte, giveBack func())
	// Lent reports whether the memory came from Lend.
	Lent(memory []byte) bool
}

// LenderOf returns the device's, or nil.
func LenderOf(device Device) Lender {
	if d, ok := device.(interface{ Lender() Lender }); ok {
		return d.Lender()
	}
	return nil
}

// Lend is Lender's, for one that may be nil.
func Lend(ctx context.Context, lender Lender, size int) (memory []byte, giveBack func()) {
	if lender == nil {
		return nil, nil
	}
	return lender.Lend(ctx, size)
}

// DeviceStride returns the bytes in a device's row of so many pixels. A picture with
// that stride can be moved in one piece, or used where it is.
func DeviceStride(width int) int { return 4 * ((width + 3) &^ 3) }

// A Resident stands for a source that will not change, so that devices may keep copies of it.
type Resident struct {
	mu       sync.Mutex
	drops    map[any]func()
	copies   int
	released bool
}

// Keep records that keeper has made a copy, which drop lets go of. It reports false
// if r has been released.
func (r *Resident) Keep(keeper any, drop func()) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.released {
		return false
	}
	if r.drops == nil {
		r.drops = map[any]func(){}
	}
	r.drops[keeper] = drop
	r.copies++
	return true
}

// Copies returns how many have been made so far. r may be nil.
func (r *Resident) Copies() int {
	if r == nil {
		return 0
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.copies
}

// Released reports whether Release has been called.
func (r *Resident) Released() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.released
}

// Release lets go of every copy.
func (r *Resident) Release() {
	r.mu.Lock()
	drops := r.drops
	r.drops, r.released = nil, true
	r.mu.Unlock()
	for _, drop := range drops {
		drop()
	}
}
