package host

import (
	"fyne.io/fyne/v2"

	"github.com/pixcl/pixcl/app/kit"
	"github.com/pixcl/pixcl/filters"
)

// Screen takes the whole window, as Batch does.
type Screen struct {
	// ID is its name for [Host.Show].
	ID, Title string
	Icon      fyne.Resource
	// New is called when the screen is first shown.
	New func(Host) Part
}

// Panel is a tool of the editor, as Adjust is. It lies beside the picture, about 340
// units wide, or on a phone below it and only about 160 high.
type Panel struct {
	// ID is its name for [Host.Show].
	ID, Title string
	Icon      fyne.Resource
	// New is called when the panel is first shown.
	New func(Host) Part
}

// Part is a screen or a panel that has been made. All but Content may be nil.
type Part struct {
	// Content is given all the room that there is. What may not fit needs a kit.Scroller.
	Content fyne.CanvasObject
	// Enter and Leave are called each time that it is shown and hidden.
	Enter, Leave func()
	// Update is called after Enter, and while it shows, whenever the edit or the picture changes.
	Update func()
	// Rendered is called while a panel shows, whenever the canvas has new pixels.
	Rendered func()
	// Drop takes the files that are dropped on a screen.
	Drop func([]fyne.URI)
}

// Control replaces the usual control for some parameters, under Steps.
type Control struct {
	For func(filters.Definition, filters.Param) bool
	New func(Host, kit.Binding, filters.Param) kit.Control
}

// CanvasTool lets some filters be edited on the picture, while one is open under Steps.
type CanvasTool struct {
	For func(filters.Definition) bool
	// New returns the overlay. Unless that says otherwise, it is drawn on the picture
	// with the step's own framing left out, if the filter Reframes.
	New func(Host, kit.Binding) *Overlay
}
