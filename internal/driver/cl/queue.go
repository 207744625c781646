package cl

import (
	"cmp"
	"errors"
	"runtime"
	"slices"
	"sync"
	"unsafe"

	"github.com/pixcl/pixcl/internal/driver/signals"
)

// Queue runs commands in order.
//
// A command can fail long after it was accepted, and drivers may report that
// only through its event. So the queue keeps an event for every command, and
// whatever waits (Finish, Event.Wait, a blocking transfer) returns the failure of
// any command up to the one waited for. Go memory given to a command stays
// pinned until then.
//
// Each command takes an optional Event, which it fills and the caller releases.
type Queue struct {
	api     *api
	context *Context
	handle  uintptr
	pending []command
	issued  uint64 // commands accepted so far

	// The driver reads and writes these during a call.
	event         uintptr
	global, local [2]uintptr
}

type command struct {
	function function
	event    uintptr
	memory   runtime.Pinner
}

// NewQueue creates a queue. With profiling its events carry times.
func (c *Context) NewQueue(profiling bool) (*Queue, error) {
	const queueProperties, profilingEnable = 0x1093, 1 << 1
	api, flags := c.device.api, cBool(profiling)*profilingEnable
	handle, err := api.create(createCommandQueue, c.handle, c.device.id, flags)
	if errors.Is(err, NotExported) {
		list := [...]uint64{queueProperties, uint64(flags), 0}
		handle, err = api.create(createCommandQueueWithProperties, c.handle, c.device.id, uintptr(unsafe.Pointer(&list)))
	}
	if err != nil {
		return nil, err
	}
	return &Queue{api: api, context: c, handle: handle}, nil
}

// Write copies src to the buffer, from offset on. Unless blocking, src must not
// change until the command has been waited for.
func (q *Queue) Write(dst *Buffer, offset int, src []byte, blocking bool, event *Event) error {
	return q.transfer(enqueueWriteBuffer, dst, offset, src, blocking, event)
}

// Read fills dst from the buffer, from offset on.
func (q *Queue) Read(src *Buffer, offset int, dst []byte, blocking bool, event *Event) error {
	return q.transfer(enqueueReadBuffer, src, offset, dst, blocking, event)
}

func (q *Queue) transfer(f function, buffer *Buffer, offset int, host []byte, blocking bool, event *Event) error {
	cmd, data := command{function: f}, unsafe.SliceData(host)
	cmd.memory.Pin(data)
	err := q.api.call(f, q.handle, buffer.handle, cBool(blocking), uintptr(offset), uintptr(len(host)),
		uintptr(unsafe.Pointer(data)), 0, 0, uintptr(unsafe.Pointer(&q.event)))
	return q.track(cmd, err, blocking, event)
}

// Copy copies size bytes from one buffer to another.
func (q *Queue) Copy(dst *Buffer, dstOffset int, src *Buffer, srcOffset, size int, event *Event) error {
	err := q.api.call(enqueueCopyBuffer, q.handle, src.handle, dst.handle, uintptr(srcOffset), uintptr(dstOffset),
		uintptr(size), 0, 0, uintptr(unsafe.Pointer(&q.event)))
	return q.track(command{function: enqueueCopyBuffer}, err, false, event)
}

// MapFlags say what the host will do with a mapping.
type MapFlags uintptr

const (
	MapRead      MapFlags = 1 << 0
	MapWrite     MapFlags = 1 << 1
	MapOverwrite MapFlags = 1 << 2 // write without caring for the old contents; stands alone
)

// Map waits for earlier commands and exposes part of a buffer until Unmap.
func (q *Queue) Map(buffer *Buffer, flags MapFlags, offset, size int, event *Event) ([]byte, error) {
	address, err := q.api.create(enqueueMapBuffer, q.handle, buffer.handle, 1, uintptr(flags), uintptr(offset),
		uintptr(size), 0, 0, uintptr(unsafe.Pointer(&q.event)))
	if err != nil {
		return nil, err
	}
	mapped := unsafe.Slice((*byte)(foreign(address)), size)
	if err := q.track(command{function: enqueueMapBuffer}, nil, true, event); err != nil {
		_ = q.Unmap(buffer, mapped, nil) // the first failure is the one to report
		return nil, err
	}
	return mapped, nil
}

// Unmap ends a mapping. It takes the slice that Map returned.
func (q *Queue) Unmap(buffer *Buffer, mapped []byte, event *Event) error {
	err := q.api.call(enqueueUnmapMemObject, q.handle, buffer.handle, uintptr(unsafe.Pointer(unsafe.SliceData(mapped))),
		0, 0, uintptr(unsafe.Pointer(&q.event)))
	return q.track(command{function: enqueueUnmapMemObject}, err, false, event)
}

// Launch runs a kernel over a grid of global work items, which must be a
// multiple of local. A zero local leaves the group size to the driver.
func (q *Queue) Launch(kernel *Kernel, global, local [2]int, event *Event) error {
	q.global = [2]uintptr{uintptr(global[0]), uintptr(global[1])}
	q.local = [2]uintptr{uintptr(local[0]), uintptr(local[1])}
	group := &q.local
	if local == [2]int{} {
		group = nil
	}
	err := q.api.call(enqueueNDRangeKernel, q.handle, kernel.handle, 2, 0, uintptr(unsafe.Pointer(&q.global)),
		uintptr(unsafe.Pointer(group)), 0, 0, uintptr(unsafe.Pointer(&q.event)))
	return q.track(command{function: enqueueNDRangeKernel}, err, false, event)
}

// track records the command that was just offered to the driver, with result err.
func (q *Queue) track(cmd command, err error, done bool, event *Event) error {
	if err != nil {
		cmd.memory.Unpin()
		return err
	}
	cmd.event = q.event
	q.pending = append(q.pending, cmd)
	q.issued++
	if event != nil {
		event.Release()
		if err = q.api.call(retainEvent, cmd.event); err == nil {
			*event = Event{q, cmd.event, q.issued}
		}
	}
	if done {
		return cmp.Or(q.settle(q.issued), err)
	}
	return err
}

// settle forgets the commands up to number last, which have ended, and returns
// the first failure among them.
func (q *Queue) settle(last uint64) error {
	signals.Restore() // a driver may compile at a kernel's first launch
	ended := len(q.pending) - int(min(q.issued-last, uint64(len(q.pending))))
	var first error
	for i := range ended {
		cmd := &q.pending[i]
		if first == nil {
			_, first = q.api.eventDone(cmd.event, functions[cmd.function].name)
		}
		q.api.release(releaseEvent, &cmd.event)
		cmd.memory.Unpin()
	}
	q.pending = slices.Delete(q.pending, 0, ended)
	return first
}

// Flush sends the queued commands to the device without waiting.
func (q *Queue) Flush() error {
	if q.api[flush] == 0 {
		return nil // waiting flushes too
	}
	return q.api.call(flush, q.handle)
}

// Finish waits for every command. Call it after a failure too, before touching
// memory that earlier commands were given.
func (q *Queue) Finish() error {
	err := q.api.call(finish, q.handle)
	if err != nil && !q.drain() {
		q.context.astray.Store(true)
		abandon(q.pending...)
		q.pending = nil
		return err
	}
	return cmp.Or(q.settle(q.issued), err)
}

// drain waits for the commands one by one, and reports whether all have ended.
func (q *Queue) drain() bool {
	for _, cmd := range q.pending {
		if q.api.wait(cmd.event) != nil {
			if done, _ := q.api.eventDone(cmd.event, ""); !done {
				return false
			}
		}
	}
	return true
}

// abandoned keeps alive, for good, memory that a broken driver may still use.
var abandoned struct {
	sync.Mutex
	commands []command
}

func abandon(commands ...command) {
	abandoned.Lock()
	defer abandoned.Unlock()
	abandoned.commands = append(abandoned.commands, commands...)
}

// Release waits for any commands and frees the queue.
func (q *Queue) Release() {
	if q == nil {
		return
	}
	if len(q.pending) > 0 {
		_ = q.Finish() // nobody wants their results
	}
	q.api.release(releaseCommandQueue, &q.handle)
}
