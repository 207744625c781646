package cl

import (
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/pixcl/pixcl/internal/driver/signals"
)

// Context holds the queues, buffers and programs of one device.
type Context struct {
	device *Device
	handle uintptr
	astray atomic.Bool

	mu        sync.Mutex
	wrappings []*wrapping
}

// NewContext starts the device.
func (d *Device) NewContext() (*Context, error) {
	defer signals.Keep()()
	const contextPlatform = 0x1084
	properties, id := [...]uintptr{contextPlatform, d.platform, 0}, d.id
	handle, err := d.api.create(createContext, uintptr(unsafe.Pointer(&properties)), 1, uintptr(unsafe.Pointer(&id)), 0, 0)
	if err != nil {
		return nil, err
	}
	return &Context{device: d, handle: handle}, nil
}

// Astray reports whether a queue has lost track of a command. The driver may then use
// the host's memory that it was given at any time.
func (c *Context) Astray() bool { return c.astray.Load() }

// Release frees the context once its objects have been released too.
func (c *Context) Release() {
	if c != nil {
		c.device.api.release(releaseContext, &c.handle)
	}
}

// MemFlags say how kernels use a buffer and where it lives.
type MemFlags uintptr

const (
	ReadWrite    MemFlags = 1 << 0
	WriteOnly    MemFlags = 1 << 1
	ReadOnly     MemFlags = 1 << 2
	useHostPtr   MemFlags = 1 << 3
	AllocHostPtr MemFlags = 1 << 4 // pinned or shared memory, made to be mapped
)

// Buffer is device memory.
type Buffer struct {
	context *Context
	handle  uintptr
	size    int
	wrapped *wrapping
}

// NewBuffer allocates size bytes. A driver may put that off, and report
// AllocationFailure from the first command that uses the buffer.
func (c *Context) NewBuffer(flags MemFlags, size int) (*Buffer, error) {
	handle, err := c.device.api.create(createBuffer, c.handle, uintptr(flags), uintptr(size), 0)
	if err != nil {
		return nil, err
	}
	return &Buffer{context: c, handle: handle, size: size}, nil
}

// Size is the buffer's length in bytes.
func (b *Buffer) Size() int { return b.size }

// Release frees the buffer once the commands that use it are done.
func (b *Buffer) Release() {
	if b == nil {
		return
	}
	b.context.device.api.release(releaseMemObject, &b.handle)
	if b.wrapped != nil {
		b.context.unwrap(b.wrapped)
		b.wrapped = nil
	}
}
