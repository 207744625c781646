package app

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/driver/mobile"
)

// pointer follows a mouse or a finger through a drag. Fyne's events do not say
// where a drag began, and on a phone their positions are all off by the first
// move.
type pointer struct {
	pressed, dragging bool
	start             fyne.Position
	// bias takes an event's position to the true one.
	bias fyne.Position
}

func (p *pointer) press(at fyne.Position) { *p = pointer{pressed: true, start: at} }

// follow returns where the pointer is, and whether the drag has just begun.
func (p *pointer) follow(e *fyne.DragEvent) (at fyne.Position, began bool) {
	if began = !p.dragging; began {
		if !p.pressed {
			p.start = e.Position.Subtract(e.Dragged)
		}
		p.dragging = true
		if fyne.CurrentDevice().IsMobile() {
			p.bias = p.start.Add(e.Dragged).Subtract(e.Position)
		}
	}
	return e.Position.Add(p.bias), began
}

func (p *pointer) release() { *p = pointer{} }

func (p *pointer) MouseDown(e *desktop.MouseEvent) { p.press(e.Position) }
func (p *pointer) MouseUp(*desktop.MouseEvent)     {}
func (p *pointer) TouchDown(e *mobile.TouchEvent)  { p.press(e.Position) }
func (p *pointer) TouchUp(*mobile.TouchEvent)      {}
func (p *pointer) TouchCancel(*mobile.TouchEvent)  {}
