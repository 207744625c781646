package cl

import (
	"errors"
	"runtime"
	"slices"
	"unsafe"
)

// A wrapping is the host's memory that a buffer is made of.
type wrapping struct {
	start, end uintptr
	pinner     runtime.Pinner
}

// OpenCL leaves commands on such buffers undefined, even if they only read.
var errOverlap = errors.New("another buffer wraps some of this memory")

// Wrap makes a buffer of the host's memory, which a driver may use in place or copy. It fails
// if another has any of that. Wait for the commands that use the buffer before releasing it.
func (c *Context) Wrap(flags MemFlags, memory []byte) (*Buffer, error) {
	data := unsafe.SliceData(memory)
	w := &wrapping{start: uintptr(unsafe.Pointer(data))}
	if w.end = w.start + uintptr(len(memory)); !c.reserve(w) {
		return nil, errOverlap
	}
	w.pinner.Pin(data)
	handle, err := c.device.api.create(createBuffer, c.handle, uintptr(flags|useHostPtr), uintptr(len(memory)), uintptr(unsafe.Pointer(data)))
	if err != nil {
		c.unwrap(w)
		return nil, err
	}
	return &Buffer{c, handle, len(memory), w}, nil
}

func (c *Context) reserve(w *wrapping) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if slices.ContainsFunc(c.wrappings, func(other *wrapping) bool { return w.start < other.end && other.start < w.end }) {
		return false
	}
	c.wrappings = append(c.wrappings, w)
	return true
}

func (c *Context) unwrap(w *wrapping) {
	if c.Astray() {
		abandon(command{memory: w.pinner})
		return
	}
	w.pinner.Unpin()
	c.mu.Lock()
	defer c.mu.Unlock()
	c.wrappings = slices.DeleteFunc(c.wrappings, func(other *wrapping) bool { return other == w })
}
