// Package signals is all that the OpenCL back end does with the process's signals:
// it undoes what drivers do to their handlers, and notes the signals that end it.
//
// It does not use os/signal. Listening there takes a signal's usual effect away,
// and sending it again gives it twice to a program that listens too.
package signals

import "sync/atomic"

// The bytes with which NoteEndsIn marks a file.
const (
	Stopped = 'S' // the process was asked to stop
	Crashed = 'C'
)

var alone, noDivisionByZero atomic.Bool

// LeaveAlone keeps the package from installing anything, and from undoing what
// changed outside a driver's call.
func LeaveAlone() { alone.Store(true) }

// LeftAlone reports whether LeaveAlone has been called.
func LeftAlone() bool { return alone.Load() }

// ExpectNoDivisionByZero has a driver's handler for SIGFPE undone like any other, in a
// program that runs only the built-in kernels.
func ExpectNoDivisionByZero() { noDivisionByZero.Store(true) }
