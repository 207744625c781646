package signals

import (
	"cmp"
	"sync"
	"syscall"
	"unsafe"
)

// LLVM, inside PoCL and other drivers, installs handlers for SIGSEGV, SIGINT and
// a dozen more. Under them a nil dereference in Go kills the process instead of
// panicking, so the handlers from before a driver call are put back after it.

// sigaction is the kernel's structure; rest is its restorer and mask.
type sigaction struct {
	handler, flags uintptr
	rest           [4]uint32
}

const (
	standardSignals = 32
	ignoreHandler   = 1 // SIG_IGN; SIG_DFL is 0
	onSignalStack   = 0x08000000
)

var handlers struct {
	sync.Mutex
	saved  [standardSignals]sigaction
	known  bool
	inside int // driver calls in progress, during which a handler may be foreign
}

// previous has the handlers that NoteEndsIn has stepped in front of.
var previous [standardSignals]uintptr

// Keep notes the current handlers and returns the function that
// puts them back.
func Keep() (restore func()) {
	handlers.Lock()
	defer handlers.Unlock()
	if handlers.inside == 0 {
		putBackIfReplaced()
		for signal := 1; signal < standardSignals; signal++ {
			handlers.saved[signal] = swapAction(signal, nil)
		}
		if !handlers.known && LeftAlone() {
			hostCode = loadedCode()
		}
		handlers.known = true
	}
	handlers.inside++
	return func() {
		handlers.Lock()
		defer handlers.Unlock()
		handlers.inside--
		putBack()
	}
}

// Restore undoes what a driver's own threads have installed.
func Restore() {
	handlers.Lock()
	defer handlers.Unlock()
	putBackIfReplaced()
}

// putBackIfReplaced lets SIGSEGV speak for all, which takes one system call.
func putBackIfReplaced() {
	if handlers.known && !LeftAlone() && swapAction(int(syscall.SIGSEGV), nil).handler != handlers.saved[syscall.SIGSEGV].handler {
		putBack()
	}
}

func putBack() {
	goHandler := cmp.Or(previous[syscall.SIGSEGV], handlers.saved[syscall.SIGSEGV].handler)
	for signal := 1; signal < standardSignals; signal++ {
		switch now := swapAction(signal, nil); {
		case now.handler == handlers.saved[signal].handler:
		case signal != int(syscall.SIGSEGV) && (now.handler <= ignoreHandler || now.handler == goHandler):
			handlers.saved[signal] = now // the work of os/signal
		case LeftAlone() && isHosts(now.handler):
			handlers.saved[signal] = now // the work of another thread
		case signal == int(syscall.SIGFPE) && !noDivisionByZero.Load():
			// PoCL needs this one to survive a kernel that divides by zero. Go does
			// not: it tests divisors.
			now.flags |= onSignalStack
			swapAction(signal, &now)
			handlers.saved[signal] = now
		default:
			swapAction(signal, &handlers.saved[signal])
		}
	}
}

// swapAction returns a signal's action, and replaces it if action is not nil.
func swapAction(signal int, action *sigaction) (old sigaction) {
	const maskBytes = 8
	_, _, _ = syscall.RawSyscall6(syscall.SYS_RT_SIGACTION, uintptr(signal), uintptr(unsafe.Pointer(action)),
		uintptr(unsafe.Pointer(&old)), maskBytes, 0, 0) // cannot fail for a standard signal
	return old
}
