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
}

// Press notes where a drag may begin.
func (p *Pointer) Press(at fyne.Position) { *p = Pointer{pressed: true, Start: at} }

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

// Release ends the drag.
func (p *Pointer) Release() { *p = Pointer{} }

func (p *Pointer) MouseDown(e *desktop.MouseEvent) { p.Press(e.Position) }
func (p *Pointer) MouseUp(*desktop.MouseEvent)     {}
func (p *Pointer) TouchDown(e *mobile.TouchEvent)  { p.Press(e.Position) }
func (p *Pointer) TouchUp(*mobile.TouchEvent)      {}
func (p *Pointer) TouchCancel(*mobile.TouchEvent)  {}
