package viewer

import (
	"math"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/driver/mobile"

	"github.com/pixcl/pixcl/app/internal/host"
	"github.com/pixcl/pixcl/app/kit"
)

var (
	_ fyne.Draggable      = (*Viewer)(nil)
	_ fyne.Scrollable     = (*Viewer)(nil)
	_ fyne.DoubleTappable = (*Viewer)(nil)
	_ fyne.Focusable      = (*Viewer)(nil)
	_ desktop.Mouseable   = (*Viewer)(nil)
	_ mobile.Touchable    = (*Viewer)(nil)
	_ mobile.Movable      = (*Viewer)(nil)
)

// holdTime is how long a press must rest before the original shows.
const holdTime = 300 * time.Millisecond

// gesture is the state of what the user is doing to the viewer.
type gesture struct {
	// dragTo acts on the drag in progress. It is nil for a pan.
	dragTo func(at fyne.Position)
	// grabbed is the overlay that took the drag, if one did.
	grabbed *host.Overlay
	holding bool
	fingers map[int]fyne.Position
}

// tool returns the overlay, or an empty one while none is on show.
func (v *Viewer) tool() *host.Overlay {
	if v.Overlay == nil || v.Comparing || !v.HasPicture() {
		return &host.Overlay{}
	}
	return v.Overlay
}

func (v *Viewer) Scrolled(e *fyne.ScrollEvent) {
	// A notch of the wheel is 10 to 25 units, and a fast spin many times that.
	v.zoomAround(math.Pow(zoomStep, min(max(float64(e.Scrolled.DY)/50, -1), 1)), e.Position)
}

func (v *Viewer) Tapped(e *fyne.PointEvent) {
	if tap := v.tool().Tap; tap != nil {
		kit.Guard(func() { tap(v.Placed().ToPicture(e.Position), v.Placed()) })
		v.released()
	}
}

func (v *Viewer) DoubleTapped(e *fyne.PointEvent) { v.toggleZoomAt(e.Position) }

// press begins a hold, unless a tool is waiting for the pointer.
func (v *Viewer) press(at fyne.Position) {
	v.letGo()
	v.pointer.Press(at)
	if v.tool().Grab != nil || v.tool().Tap != nil {
		return
	}
	press := v.presses
	time.AfterFunc(holdTime, func() {
		v.window.Post(func() {
			if press == v.presses {
				v.holding = true
				v.changed()
			}
		})
	})
}

// letGo ends a hold, or keeps one from beginning.
func (v *Viewer) letGo() {
	v.presses++
	if v.holding {
		v.holding = false
		v.changed()
	}
}

func (v *Viewer) MouseDown(e *desktop.MouseEvent) { v.press(e.Position) }
func (v *Viewer) MouseUp(*desktop.MouseEvent)     { v.letGo() }

func (v *Viewer) Dragged(e *fyne.DragEvent) {
	if v.pointer.Stale(e) || !v.HasPicture() || len(v.fingers) > 1 || v.holding { // no finger rests quite still
		return
	}
	at, began := v.pointer.Follow(e)
	if began {
		v.letGo()
		v.dragTo = v.handleAt(v.pointer.Start)
	}
	if v.dragTo != nil {
		kit.Guard(func() { v.dragTo(at) })
	} else {
		v.pan(e.Dragged.DX, e.Dragged.DY)
	}
}

func (v *Viewer) handleAt(start fyne.Position) func(fyne.Position) {
	if v.Comparing && (v.view.Zoom == 0 || math.Abs(float64(start.X-v.splitX())) <= float64(kit.Reach())) {
		return func(at fyne.Position) { v.moveSplit(at.X) }
	}
	var drag func(host.Point)
	tool, placed := v.tool(), v.Placed()
	if tool.Grab != nil {
		kit.Guard(func() { drag = tool.Grab(placed.ToPicture(start), placed) })
	}
	if drag == nil {
		return nil
	}
	v.grabbed = tool
	return func(at fyne.Position) { drag(placed.ToPicture(at)) }
}

func (v *Viewer) moveSplit(x float32) {
	v.split = min(max(x/v.Size().Width, 0), 1)
	v.Refresh()
}

func (v *Viewer) DragEnd() {
	if v.pointer.Release() {
		v.endGesture()
	}
}

// endGesture also forgets the fingers, since one that ends a drag gets no TouchUp.
func (v *Viewer) endGesture() {
	v.letGo()
	grabbed := v.grabbed
	v.gesture = gesture{}
	if grabbed != nil {
		kit.Guard(grabbed.Release)
		v.released()
		v.Refresh()
	}
}

func (v *Viewer) TouchDown(e *mobile.TouchEvent) {
	if e.ID == 0 || v.fingers == nil {
		v.endGesture()
		v.fingers = map[int]fyne.Position{}
		v.press(e.Position)
	} else {
		v.letGo()
	}
	v.fingers[e.ID] = e.Position
}

func (v *Viewer) TouchUp(e *mobile.TouchEvent) {
	v.letGo()
	v.pointer.TouchUp(e)
	delete(v.fingers, e.ID)
}

func (v *Viewer) TouchCancel(e *mobile.TouchEvent) { v.TouchUp(e) }

// TouchMoved pinches: it zooms about the point between two fingers, and pans
// with that point.
func (v *Viewer) TouchMoved(e *mobile.TouchEvent) {
	was, down := v.fingers[e.ID]
	if !down {
		return
	}
	v.fingers[e.ID] = e.Position
	if len(v.fingers) != 2 || !v.HasPicture() {
		return
	}
	for id, other := range v.fingers {
		if id == e.ID || distance(was, other) < 1 {
			continue
		}
		middle := fyne.NewPos((was.X+other.X)/2, (was.Y+other.Y)/2)
		scale := v.Zoom() * distance(e.Position, other) / distance(was, other)
		shift := v.inPixels((e.Position.X-was.X)/2, (e.Position.Y-was.Y)/2)
		v.setView(v.view.ZoomedTo(scale, v.toPort(middle), v.After.Size).Panned(shift, v.After.Size))
	}
}

func distance(a, b fyne.Position) float64 { return math.Hypot(float64(a.X-b.X), float64(a.Y-b.Y)) }

func (v *Viewer) FocusGained()   { v.focus.Set(v, true) }
func (v *Viewer) FocusLost()     { v.focus.Set(v, false) }
func (v *Viewer) TypedRune(rune) {}

func (v *Viewer) TypedKey(key *fyne.KeyEvent) {
	if !v.UseKey(key) {
		kit.PassKey(v, key)
	}
}

var arrows = map[fyne.KeyName]fyne.Delta{fyne.KeyLeft: {DX: -40}, fyne.KeyRight: {DX: 40}, fyne.KeyUp: {DY: -40}, fyne.KeyDown: {DY: 40}}

// UseKey offers a key to the overlay. Failing that, the arrows move the divider or
// pan. It reports whether the key was used.
func (v *Viewer) UseKey(key *fyne.KeyEvent) (used bool) {
	if take := v.tool().Key; take != nil {
		if kit.Guard(func() { used = take(key, v.Placed()) }); used {
			v.released()
			v.Refresh()
			return true
		}
	}
	by, isArrow := arrows[key.Name]
	switch {
	case !isArrow || !v.HasPicture():
		return false
	case v.Comparing && by.DX != 0:
		v.moveSplit(v.splitX() + by.DX)
	default:
		v.pan(-by.DX, -by.DY)
	}
	return true
}
