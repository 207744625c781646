package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/driver/mobile"
)

// Pointer, embedded in a widget, follows a mouse or a finger through a drag. Fyne's events do not say
// where a drag began, and on a phone their positions are all off by the first
// move.
type Pointer struct {
	pressed, dragging bool
	// Start is where the drag began.
	Start fyne.Position
	// bias takes an event's position to the true one.
	bias fyne.Position

	latest *fyne.DragEvent
	// flicks are the last events of drags that a press overtook, and whether each has
	// come again. One that has will be followed by its DragEnd, which lateEnds counts.
	flicks   map[*fyne.DragEvent]bool
	lateEnds int
}

// Press notes where a drag may begin.
func (p *Pointer) Press(at fyne.Position) {
	if p.flicks == nil {
		p.flicks = map[*fyne.DragEvent]bool{}
	}
	if p.latest != nil {
		p.flicks[p.latest] = false
	}
	*p = Pointer{pressed: true, Start: at, flicks: p.flicks, lateEnds: p.lateEnds}
}

// Stale reports whether an event is of an earlier drag, and so must be ignored. A phone
// repeats the last event of a flick for up to a second, even after the next press.
func (p *Pointer) Stale(e *fyne.DragEvent) bool {
	repeated, stale := p.flicks[e]
	if !stale {
		p.latest = e
	} else if !repeated {
		p.flicks[e] = true
		p.lateEnds++
	}
	return stale
}

// Follow returns where the pointer is, and whether the drag has just begun.
func (p *Pointer) Follow(e *fyne.DragEvent) (at fyne.Position, began bool) {
	if began = !p.dragging; began {
		if !p.pressed {
			p.Start = e.Position.Subtract(e.Dragged)
		}
		p.dragging = true
		if fyne.CurrentDevice().IsMobile() {
			p.bias = p.Start.Add(e.Dragged).Subtract(e.Position)
		}
	}
	return e.Position.Add(p.bias), began
}

// Release ends the drag, unless it is only an earlier flick that has come to rest.
func (p *Pointer) Release() (ended bool) {
	if p.lateEnds > 0 {
		p.lateEnds--
		return false
	}
	*p = Pointer{}
	return true
}

func (p *Pointer) MouseDown(e *desktop.MouseEvent) { p.Press(e.Position) }
func (p *Pointer) MouseUp(*desktop.MouseEvent)     {}
func (p *Pointer) TouchDown(e *mobile.TouchEvent)  { p.Press(e.Position) }
func (p *Pointer) TouchUp(*mobile.TouchEvent)      { p.pressed = false }
func (p *Pointer) TouchCancel(*mobile.TouchEvent)  {}
