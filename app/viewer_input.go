package app

import (
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/driver/mobile"
)

var (
	_ fyne.Draggable      = (*viewer)(nil)
	_ fyne.Scrollable     = (*viewer)(nil)
	_ fyne.DoubleTappable = (*viewer)(nil)
	_ desktop.Mouseable   = (*viewer)(nil)
	_ mobile.Touchable    = (*viewer)(nil)
	_ mobile.Movable      = (*viewer)(nil)
)

// gesture is the state of what the user is doing to the viewer.
type gesture struct {
	pointer
	// dragTo acts on the drag in progress. It is nil for a pan.
	dragTo  func(at fyne.Position)
	fingers map[int]fyne.Position
}

// reach is how near to a handle counts as on it.
func reach() float32 { return targetSize() / 2 }

func (v *viewer) Scrolled(e *fyne.ScrollEvent) {
	// A notch of the wheel is 10 to 25 units, and a fast spin many times that.
	v.zoomAround(math.Pow(zoomStep, min(max(float64(e.Scrolled.DY)/50, -1), 1)), e.Position)
}

func (v *viewer) DoubleTapped(e *fyne.PointEvent) { v.toggleZoomAt(e.Position) }

func (v *viewer) Dragged(e *fyne.DragEvent) {
	if !v.hasPicture() || len(v.fingers) > 1 {
		return
	}
	at, began := v.follow(e)
	if began {
		v.dragTo = v.handleAt(v.start)
	}
	if v.dragTo != nil {
		v.dragTo(at)
		return
	}
	v.setView(v.view.Panned(v.toPort(fyne.NewPos(e.Dragged.DX, e.Dragged.DY)), v.pictureSize()))
}

func (v *viewer) handleAt(start fyne.Position) func(fyne.Position) {
	switch {
	case v.crop != nil:
		return v.crop.grab(v, start)
	case v.comparing && (v.view.Zoom == 0 || math.Abs(float64(start.X-v.splitX())) <= float64(reach())):
		return func(at fyne.Position) {
			v.split = min(max(at.X/v.Size().Width, 0), 1)
			v.Refresh()
		}
	}
	return nil
}

// DragEnd also forgets the fingers, since one that ends a drag gets no TouchUp.
func (v *viewer) DragEnd() {
	if v.crop != nil {
		v.crop.ended()
	}
	v.gesture = gesture{}
}

func (v *viewer) TouchDown(e *mobile.TouchEvent) {
	if e.ID == 0 || v.fingers == nil {
		v.gesture = gesture{fingers: map[int]fyne.Position{}}
		v.press(e.Position)
	}
	v.fingers[e.ID] = e.Position
}

func (v *viewer) TouchUp(e *mobile.TouchEvent)     { delete(v.fingers, e.ID) }
func (v *viewer) TouchCancel(e *mobile.TouchEvent) { delete(v.fingers, e.ID) }

// TouchMoved pinches: it zooms about the point between two fingers, and pans
// with that point.
func (v *viewer) TouchMoved(e *mobile.TouchEvent) {
	was, down := v.fingers[e.ID]
	if !down {
		return
	}
	v.fingers[e.ID] = e.Position
	if len(v.fingers) != 2 || !v.hasPicture() {
		return
	}
	for id, other := range v.fingers {
		if id == e.ID || distance(was, other) < 1 {
			continue
		}
		middle := fyne.NewPos((was.X+other.X)/2, (was.Y+other.Y)/2)
		scale := v.placement().Scale * distance(e.Position, other) / distance(was, other)
		shift := v.toPort(fyne.NewPos((e.Position.X-was.X)/2, (e.Position.Y-was.Y)/2))
		v.setView(v.view.ZoomedTo(scale, v.toPort(middle), v.pictureSize()).Panned(shift, v.pictureSize()))
	}
}

func distance(a, b fyne.Position) float64 { return math.Hypot(float64(a.X-b.X), float64(a.Y-b.Y)) }
