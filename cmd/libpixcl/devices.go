package main

// #include "bridge.h"
import "C"

import (
	"context"
	"path/filepath"
	"unsafe"

	"github.com/pixcl/pixcl/clbackend"
	"github.com/pixcl/pixcl/devices"
)

//export pixcl_set_cache_dir
func pixcl_set_cache_dir(path *C.const_char) C.pixcl_status {
	return answer(func() error {
		if goString(path) == "" {
			return badArgument("the cache's path is NULL or empty")
		}
		dir, err := filepath.Abs(goString(path)) // the program may move to another folder
		if err == nil {
			clbackend.SetCacheDir(dir)
		}
		return err
	})
}

//export pixcl_set_in_background
func pixcl_set_in_background(inBackground C.int) { clbackend.SetInBackground(inBackground != 0) }

//export pixcl_devices
func pixcl_devices(list *C.pixcl_device_info, capacity C.size_t, count *C.size_t) C.pixcl_status {
	return answer(func() error {
		if count == nil {
			return isNull("count")
		}
		if list == nil && capacity > 0 {
			return isNull("the list")
		}
		found, _ := devices.List(context.Background()) // opening "opencl" says why there is none
		*count = C.size_t(len(found))
		entries := unsafe.Slice(list, min(capacity, *count))
		for i := range entries {
			setText(entries[i].id[:], found[i].ID)
			setText(entries[i].name[:], found[i].Name())
		}
		return nil
	})
}

//export pixcl_device_open
func pixcl_device_open(name *C.const_char, device *C.pixcl_handle) C.pixcl_status {
	return create(device, func() (any, error) {
		if name == nil {
			return nil, isNull("the name")
		}
		if err := devices.Validate(goString(name)); err != nil {
			return nil, badArgument("%w", err)
		}
		opened, err := devices.Open(context.Background(), goString(name), nil)
		if err != nil {
			return nil, failure{err, C.PIXCL_NO_DEVICE}
		}
		return opened, nil
	})
}
