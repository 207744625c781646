package kit

import (
	"context"
	"errors"
	"fmt"
	"log"
	"runtime/debug"
	"sync/atomic"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/widget"
)

// Window is the app's window, with its dialogs and its work in the background.
type Window struct {
	fyne.Window
	// Phone says that it is worked with fingers, and is short of memory.
	Phone bool
	// Panicked is told of each panic that was survived. It starts as a dialog.
	Panicked func(error)

	ctx   context.Context
	post  func(func())
	busy  atomic.Int32
	toast *toast
	// lastPanic keeps one that comes at every repaint from burying the window in dialogs.
	lastPanic string
}

// current is the app's one window, for widgets that Fyne has not yet shown in it.
var current atomic.Pointer[Window]

// NewWindow is for the app itself; an extension gets the window from its Host. ctx
// ends when the app does. post runs a function on the UI thread, and does not wait.
func NewWindow(ctx context.Context, window fyne.Window, phone bool, post func(func())) *Window {
	w := &Window{Window: window, Phone: phone, ctx: ctx, post: post}
	w.Panicked = func(err error) {
		w.Tell(lang.L("Something went wrong"), lang.L("A part of the app failed. Your edit is safe."), err.Error())
	}
	current.Store(w)
	return w
}

// Context ends when the app does.
func (w *Window) Context() context.Context { return w.ctx }

// Post runs f on the UI thread, and does not wait. Any goroutine may call it.
func (w *Window) Post(f func()) { w.post(func() { w.guard(f) }) }

// Background runs work off the UI thread, and then on it the function that work
// returns, if any.
func (w *Window) Background(work func() (then func())) {
	w.busy.Add(1)
	go func() {
		defer w.busy.Add(-1)
		var then func()
		w.guard(func() { then = work() })
		if then != nil && w.ctx.Err() == nil {
			w.Post(then)
		}
	}()
}

// Busy reports whether any work is in the background.
func (w *Window) Busy() bool { return w.busy.Load() > 0 }

// Guard calls f, unless that is nil. A panic in it is reported to the user, and
// the app goes on. Use it for the callbacks of widgets that are not from kit.
func Guard(f func()) (survived bool) { return current.Load().guard(f) }

func (w *Window) guard(f func()) (survived bool) {
	if w != nil {
		defer func() {
			if cause := recover(); cause != nil {
				w.report(fmt.Errorf("%v", cause), debug.Stack())
			}
		}()
	}
	if f != nil {
		f()
	}
	return true
}

func (w *Window) report(err error, stack []byte) {
	w.Background(func() func() {
		return func() {
			if err.Error() != w.lastPanic {
				w.lastPanic = err.Error()
				log.Printf("survived a panic: %v\n%s", err, stack)
				w.Panicked(err)
			}
		}
	})
}

// Tell shows paragraphs under a title.
func (w *Window) Tell(title string, paragraphs ...string) {
	w.Message(title, paragraphs...).Offer(lang.L("OK"), widget.HighImportance, nil).Open()
}

// Message returns a sheet of paragraphs, to which buttons are yet to be added.
func (w *Window) Message(title string, paragraphs ...string) *Sheet {
	var body []fyne.CanvasObject
	for _, words := range paragraphs {
		body = append(body, NewText(Sentence(words)))
	}
	return w.NewSheet(title, body...)
}

// Fail says what could not be done and why, unless the user cancelled it.
func (w *Window) Fail(title string, err error) {
	if !errors.Is(err, context.Canceled) {
		w.Tell(title, Plain(err))
	}
}

// DialogKey gives a key to the top dialog, and reports whether there is one.
func (w *Window) DialogKey(key *fyne.KeyEvent) bool {
	overlays := w.Canvas().Overlays()
	switch top := overlays.Top().(type) {
	case nil:
		return false
	case *Sheet:
		top.typedKey(key)
	default:
		if IsBack(key) {
			overlays.Remove(top)
		} else if isEnter(key) {
			pressPrimary(top)
		}
	}
	return true
}

// pressPrimary accepts one of Fyne's own dialogs, which ignore Enter.
func pressPrimary(overlay fyne.CanvasObject) {
	frame, isWidget := overlay.(fyne.Widget)
	if !isWidget {
		return
	}
	for _, o := range frame.CreateRenderer().Objects() {
		path := pathTo(o, func(o fyne.CanvasObject) bool {
			b, isButton := o.(*widget.Button)
			return isButton && b.Importance == widget.HighImportance
		})
		if path != nil {
			path[len(path)-1].(*widget.Button).Tapped(nil)
		}
	}
}
