// Package preview turns a picture and a chain into pixels for the screen: a
// draft at once, and the true result as soon as the user pauses.
package preview

import (
	"context"
	"errors"
	"image"
	"sync"
	"time"

	"github.com/pixcl/pixcl/app/internal/edit"
	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/pipeline"
)

const (
	// staleDraft is how long a draft may go on once a newer one is wanted. If it
	// stopped at once, a slider that keeps moving would never show anything.
	staleDraft = 120 * time.Millisecond
	// pause is how long the user rests before the true result is started.
	pause = 90 * time.Millisecond
)

// Request says what should be on the screen.
type Request struct {
	Source *Source
	Chain  edit.Chain
	View   View
	// Device makes the true result; nil is the CPU.
	Device pipeline.Device
}

// Frame is what to show. Its tiles are never changed.
type Frame struct {
	// Source and Chain are those of the request.
	Source *Source
	Chain  edit.Chain
	// Size is that of the full result.
	Size image.Point
	// Measured has, once it has settled, the size after each step that goes by the pixels.
	Measured map[*filters.Filter]image.Point
	// Whole covers the result. Detail, if there is one, goes on top of it.
	Whole, Detail *Tile
	Histogram     *pipeline.Histogram
	// Settled says that all that is in view is the true result. Report and
	// Elapsed then tell how it was made.
	Settled bool
	Report  pipeline.Report
	Elapsed time.Duration
	// Err is why the chain cannot run. Such a frame has no tiles.
	Err error
}

// Renderer paints the newest request in the background.
type Renderer struct {
	deliver func(Frame)
	wake    chan struct{}
	close   context.CancelFunc
	closed  chan struct{}

	mu   sync.Mutex
	next *Request
	// supersede tells the work in hand that a newer request is waiting.
	supersede context.CancelFunc

	// The rest belongs to the renderer's goroutine.
	painter *painter
	shown   Frame
	// wholeFor is what the shown frame's Whole was settled for, if it was.
	wholeFor settlement
	pace     pace
}

type settlement struct {
	view   View
	device pipeline.Device
}

// NewRenderer calls deliver, from one goroutine, with each frame.
func NewRenderer(deliver func(Frame)) *Renderer {
	ctx, cancel := context.WithCancel(context.Background())
	r := &Renderer{deliver: deliver, wake: make(chan struct{}, 1), close: cancel, closed: make(chan struct{}), supersede: func() {}}
	go r.serve(ctx)
	return r
}

// Show asks for a frame and returns at once. Earlier requests are dropped. One
// with no Source stops the work and frees the caches.
func (r *Renderer) Show(request Request) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.next = &request
	r.supersede()
	select {
	case r.wake <- struct{}{}:
	default:
	}
}

// Close stops the renderer and waits for it.
func (r *Renderer) Close() {
	r.close()
	<-r.closed
}

func (r *Renderer) serve(ctx context.Context) {
	defer close(r.closed)
	defer func() { r.painter.close() }()
	for {
		select {
		case <-ctx.Done():
			return
		case <-r.wake:
		}
		current, supersede := context.WithCancel(ctx)
		r.mu.Lock()
		request := r.next
		r.next, r.supersede = nil, supersede
		r.mu.Unlock()
		if request != nil {
			r.render(current, *request)
		}
		supersede()
	}
}

func (r *Renderer) render(ctx context.Context, request Request) {
	if request.Source == nil {
		r.painter.close()
		r.painter, r.shown = nil, Frame{}
		return
	}
	if r.painter == nil || r.painter.source != request.Source {
		r.painter.close()
		r.painter, r.shown, r.pace = newPainter(request.Source), Frame{}, pace{}
	}
	request.Chain = request.Chain.Active()
	r.painter.setChain(request.Chain)

	frame := r.shown
	if frame.Whole == nil || !frame.Chain.Equal(request.Chain) {
		size, err := r.painter.draftSize(ctx, request.Source.levelFor(request.View.FitScale(request.Source.Size()), 0))
		if ctx.Err() != nil && errors.Is(err, ctx.Err()) {
			return
		}
		if err != nil {
			r.publish(request, Frame{Err: err})
			return
		}
		r.wholeFor = settlement{}
		// A draft that fails is passed over: only the true result's error counts.
		if frame, err = r.draft(ctx, size, request.View); err == nil {
			r.publish(request, frame)
		} else {
			r.shown = Frame{}
		}
	}
	select {
	case <-ctx.Done():
	case <-time.After(pause):
		r.pace.rest()
		if err := r.settle(ctx, request, frame); err != nil && ctx.Err() == nil {
			r.publish(request, Frame{Err: err})
		}
	}
}

func (r *Renderer) draft(superseded context.Context, size image.Point, view View) (Frame, error) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	defer context.AfterFunc(superseded, func() { time.AfterFunc(staleDraft, cancel) })()

	start := time.Now()
	frame, err := r.painter.draft(ctx, size, view, r.pace.coarsen)
	r.pace.note(time.Since(start) - r.painter.keeping)
	return frame, err
}

func (r *Renderer) settle(ctx context.Context, request Request, frame Frame) (err error) {
	if !frame.Settled { // a draft has only a rough size for a chain that trims
		if frame.Size, frame.Measured, err = r.painter.trueSize(ctx); err != nil {
			return err
		}
	}
	frame.Settled, frame.Detail = true, nil
	wanted := settlement{request.View.Fitted(), request.Device}
	if zoomedIn(request.View, frame.Size) {
		if err := r.painter.settleDetail(ctx, &frame, request.View, request.Device); err != nil {
			return err
		}
		if r.wholeFor != wanted && frame.Whole != nil {
			r.publish(request, frame)
		}
	}
	if r.wholeFor != wanted {
		if err := r.painter.settleWhole(ctx, &frame, request.View, request.Device); err != nil {
			return err
		}
		r.wholeFor = wanted
	}
	r.publish(request, frame)
	return nil
}

func (r *Renderer) publish(request Request, frame Frame) {
	frame.Source, frame.Chain = request.Source, request.Chain
	r.shown = frame
	r.deliver(frame)
}
