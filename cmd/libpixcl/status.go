package main

// #include "bridge.h"
import "C"

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"unsafe"

	"github.com/pixcl/pixcl/pipeline"
)

// A failure is an error whose status is not PIXCL_FAILED.
type failure struct {
	error
	status C.pixcl_status
}

func badArgument(format string, args ...any) error {
	return failure{fmt.Errorf(format, args...), C.PIXCL_BAD_ARGUMENT}
}

func isNull(argument string) error { return badArgument("%s is NULL", argument) }

var (
	loadedIn     = os.Getpid()
	errForked    = errors.New("the library's threads did not survive fork: load it after forking, or start a new process")
	errCancelled = failure{errors.New("the call was cancelled"), C.PIXCL_CANCELLED}
)

// answer is the body of every export. It is on the caller's thread, where the message belongs.
func answer(work func() error) C.pixcl_status {
	err := errForked
	if os.Getpid() == loadedIn {
		err = withoutPanic(work)
	}
	if err == nil {
		return C.PIXCL_OK
	}
	if errors.Is(err, context.Canceled) {
		err = errCancelled
	}
	setText(unsafe.Slice(C.bridge_error(), C.ERROR_BYTES), err.Error())
	if known, ok := errors.AsType[failure](err); ok {
		return known.status
	}
	if errors.Is(err, pipeline.ErrTooLarge) {
		return C.PIXCL_TOO_LARGE
	}
	return C.PIXCL_FAILED
}

func withoutPanic(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("a fault in pixcl: %v", cause)
		}
	}()
	return work()
}

// setText fills a C array with as many of text's whole characters as fit.
func setText(array []C.char, text string) {
	bytes := unsafe.Slice((*byte)(unsafe.Pointer(&array[0])), len(array))
	bytes[copy(bytes, strings.ToValidUTF8(text[:min(len(text), len(bytes)-1)], ""))] = 0
}

func goString(text *C.const_char) string { return C.GoString(text) }
