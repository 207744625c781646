package kit

import (
	"context"
	"sync/atomic"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"
)

// Progress shows how far some work is, and what it is doing.
type Progress struct {
	*fyne.Container
	bar   *Drawing
	doing *Text
	done  float64
}

// NewProgress starts at none done.
func NewProgress() *Progress {
	p := &Progress{doing: NewCaption("").Clipped()}
	p.bar = NewDrawing(fyne.NewSize(0, 6), func(pen *Pen, size fyne.Size) {
		pen.Box(0, 0, size.Width, size.Height, 3, theme.Color(theme.ColorNameInputBackground))
		pen.Box(0, 0, max(size.Width*float32(p.done), 6), size.Height, 3, theme.Color(ColourAccent))
	})
	p.Container = Column(Gap, p.bar, p.doing)
	return p
}

// Set shows the share that is done.
func (p *Progress) Set(done float64, doing string) {
	p.done = done
	p.bar.Refresh()
	p.doing.Set(doing)
}

// Wait blocks the window with a progress bar. With cancel it has a button for that.
func (w *Window) Wait(title string, cancel func()) (*Sheet, *Progress) {
	bar := NewProgress()
	sh := w.NewSheet(title, bar.Container)
	sh.Dismiss = func() {}
	if cancel != nil {
		// The sheet stays until the work has really stopped.
		sh.Dismiss = cancel
		sh.Buttons.Add(NewButton(lang.L("Cancel"), nil, cancel))
	}
	sh.Open()
	return sh, bar
}

// Await blocks the window while work runs in the background, and lets the user
// cancel it.
func (w *Window) Await(title string, work func(context.Context, ProgressFunc) (then func())) {
	ctx, cancel := context.WithCancel(w.ctx)
	waiting, bar := w.Wait(title, cancel)
	w.Background(func() func() {
		defer cancel()
		var then func()
		w.guard(func() { then = work(ctx, w.Throttled(bar.Set)) })
		return func() {
			waiting.Close()
			Guard(then)
		}
	})
}

// ProgressFunc is told what share of some work is done, and what it is doing.
type ProgressFunc func(done float64, doing string)

const progressInterval = 50 * time.Millisecond

// Throttled returns a function for any goroutine, whose latest values reach show
// on the UI thread. At most one call waits there, so the rest never queue up
// ahead of the work's end.
func (w *Window) Throttled(show ProgressFunc) ProgressFunc {
	var latest atomic.Pointer[func()]
	return func(done float64, doing string) {
		update := func() { show(done, doing) }
		if latest.Swap(&update) == nil {
			time.AfterFunc(progressInterval, func() { w.Post(func() { (*latest.Swap(nil))() }) })
		}
	}
}
