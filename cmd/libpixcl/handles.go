package main

// #include "bridge.h"
import "C"

import (
	"fmt"
	"io"
	"sync"
	"sync/atomic"
)

// An object is what a handle stands for. If it is an io.Closer, its last user closes it.
type object struct {
	value any
	users atomic.Int64 // the table is one, until the handle is freed
}

var handles = struct {
	sync.Mutex
	last    C.pixcl_handle
	objects map[C.pixcl_handle]*object
}{objects: map[C.pixcl_handle]*object{}}

// create sets *handle to that of what build returns, or after an error to 0.
func create(handle *C.pixcl_handle, build func() (any, error)) C.pixcl_status {
	return answer(func() error {
		if handle == nil {
			return isNull("the place for the handle")
		}
		value, err := build()
		if *handle = 0; err != nil {
			return err
		}
		made := &object{value: value}
		made.users.Store(1)
		handles.Lock()
		defer handles.Unlock()
		handles.last++
		handles.objects[handles.last], *handle = made, handles.last
		return nil
	})
}

// use returns a handle's value, which stays open until the object is left.
func use[T any](handle C.pixcl_handle, kind string) (value T, _ *object, _ error) {
	handles.Lock()
	defer handles.Unlock()
	o := handles.objects[handle]
	if o == nil {
		return value, nil, missing(handle)
	}
	value, ok := o.value.(T)
	if !ok {
		return value, nil, failure{fmt.Errorf("handle %d is not a %s", handle, kind), C.PIXCL_BAD_HANDLE}
	}
	o.users.Add(1)
	return value, o, nil
}

// lookUp is use for a value that needs no closing.
func lookUp[T any](handle C.pixcl_handle, kind string) (T, error) {
	value, o, err := use[T](handle, kind)
	o.leave()
	return value, err
}

// missing needs the table's lock.
func missing(handle C.pixcl_handle) error {
	what := "has been freed"
	if handle == 0 || handle > handles.last {
		what = "was never given out"
	}
	return failure{fmt.Errorf("handle %d %s", handle, what), C.PIXCL_BAD_HANDLE}
}

// leave accepts nil.
func (o *object) leave() {
	if o == nil || o.users.Add(-1) > 0 {
		return
	}
	if closer, ok := o.value.(io.Closer); ok {
		_ = closer.Close() // a device's never fails
	}
}

//export pixcl_free
func pixcl_free(handle C.pixcl_handle) C.pixcl_status {
	return answer(func() error {
		o, err := remove(handle)
		o.leave()
		return err
	})
}

func remove(handle C.pixcl_handle) (*object, error) {
	handles.Lock()
	defer handles.Unlock()
	o := handles.objects[handle]
	if o == nil && handle != 0 {
		return nil, missing(handle)
	}
	delete(handles.objects, handle)
	return o, nil
}
