// Package viewer shows the picture: zoomed, compared with the original, or under a tool.
package viewer

import (
	"image"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/widget"

	"github.com/pixcl/pixcl/app/internal/host"
	"github.com/pixcl/pixcl/app/internal/preview"
	"github.com/pixcl/pixcl/app/kit"
)

const zoomStep = 1.5

// Viewer shows frames. Zooming and panning only move tiles that it already has, so
// they are instant; sharper ones follow from the renderer.
type Viewer struct {
	widget.BaseWidget
	// After is the edit's frame, and Before the original's. Call Refresh after setting one.
	After, Before preview.Frame
	// Comparing splits the picture between the two.
	Comparing bool
	Overlay   *host.Overlay

	window *kit.Window
	// changed is called when other frames are needed, and released after a drag on the overlay.
	changed, released func()
	view              preview.View
	// split is where "before" ends, as a share of the viewer's width.
	split   float32
	grip    *canvas.Image
	focus   kit.Focus
	pointer kit.Pointer
	gesture
	// presses counts them, so that a timer knows whether its own still lasts.
	presses int
}

// New calls changed when the view is another or the original is wanted, and released
// after each drag that the overlay took.
func New(window *kit.Window, changed, released func()) *Viewer {
	v := &Viewer{window: window, changed: changed, released: released, split: 0.5, grip: canvas.NewImageFromResource(iconGrip)}
	v.view.Density = 1
	v.ExtendBaseWidget(v)
	return v
}

// Reset forgets the last picture.
func (v *Viewer) Reset() {
	v.view, v.After, v.Before = v.view.Fitted(), preview.Frame{}, preview.Frame{}
}

// View returns the part of the picture that frames are needed of.
func (v *Viewer) View() preview.View { return v.view }

// WantsOriginal reports whether Before is on show.
func (v *Viewer) WantsOriginal() bool { return v.Comparing || v.holding }

// HasPicture reports whether there are pixels to show.
func (v *Viewer) HasPicture() bool { return v.After.Whole != nil }

// Zoom is the screen's pixels to one of the picture's.
func (v *Viewer) Zoom() float64 { return v.view.Place(v.After.Size).Scale }

// Placed returns where the picture is.
func (v *Viewer) Placed() host.View {
	return host.View{Size: v.After.Size, Origin: v.onScreen(v.After.Size, preview.Vec{}), Scale: v.Zoom() / v.view.Density}
}

func (v *Viewer) setView(view preview.View) {
	if view != v.view {
		v.view = view
		v.changed()
	}
}

// Fit shows all of the picture.
func (v *Viewer) Fit() { v.setView(v.view.Fitted()) }

// ActualSize zooms to 100%.
func (v *Viewer) ActualSize() { v.zoomTo(1, v.middle()) }

// ToggleZoom goes between those two.
func (v *Viewer) ToggleZoom() { v.toggleZoomAt(v.middle()) }

// ZoomIn goes a step nearer.
func (v *Viewer) ZoomIn() { v.zoomAround(zoomStep, v.middle()) }

// ZoomOut goes a step back.
func (v *Viewer) ZoomOut() { v.zoomAround(1/zoomStep, v.middle()) }

func (v *Viewer) toggleZoomAt(at fyne.Position) {
	if v.view.Zoom == 0 {
		v.zoomTo(1, at)
	} else {
		v.Fit()
	}
}

func (v *Viewer) zoomAround(factor float64, at fyne.Position) {
	if v.HasPicture() {
		v.zoomTo(v.Zoom()*factor, at)
	}
}

func (v *Viewer) zoomTo(scale float64, at fyne.Position) {
	if v.HasPicture() {
		v.setView(v.view.ZoomedTo(scale, v.toPort(at), v.After.Size))
	}
}

func (v *Viewer) pan(dx, dy float32) { v.setView(v.view.Panned(v.inPixels(dx, dy), v.After.Size)) }

func (v *Viewer) middle() fyne.Position { return fyne.NewPos(v.Size().Width/2, v.Size().Height/2) }

// margin lies around the port, so that a handle on the picture's edge can be seen and held.
func (v *Viewer) margin() float32 {
	if !v.window.Phone || v.Overlay != nil && v.Overlay.Grab != nil {
		return 16
	}
	return 0
}

func (v *Viewer) inPixels(x, y float32) preview.Vec {
	return preview.Vec{X: float64(x) * v.view.Density, Y: float64(y) * v.view.Density}
}

func (v *Viewer) toPort(at fyne.Position) preview.Vec {
	return v.inPixels(at.X-v.margin(), at.Y-v.margin())
}

// onScreen returns where a point of a picture of the given size is in the viewer.
func (v *Viewer) onScreen(size image.Point, at preview.Vec) fyne.Position {
	port := v.view.Place(size).ToPort(at)
	return fyne.NewPos(float32(math.Round(port.X)/v.view.Density)+v.margin(), float32(math.Round(port.Y)/v.view.Density)+v.margin())
}

// measure follows the viewer's size and the screen's density.
func (v *Viewer) measure(size fyne.Size) {
	view := v.view
	// Scale leaves out the factor that macOS and Wayland apply, and this does not.
	const units = 1 << 20
	pixels, _ := v.window.Canvas().PixelCoordinateForPosition(fyne.NewPos(units, 0))
	view.Density = max(float64(pixels), 1) / units
	far := func(length float32) int { return int(math.Round(float64(length-2*v.margin()) * view.Density)) }
	view.Port = image.Pt(far(size.Width), far(size.Height))
	v.setView(view)
}
