package kit

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/mobile"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// IsBack reports whether a key is Esc, or Android's Back.
func IsBack(key *fyne.KeyEvent) bool { return key.Name == fyne.KeyEscape || key.Name == mobile.KeyBack }

func isEnter(key *fyne.KeyEvent) bool { return key.Name == fyne.KeyReturn || key.Name == fyne.KeyEnter }

func canvasOf(o fyne.CanvasObject) fyne.Canvas { return fyne.CurrentApp().Driver().CanvasForObject(o) }

// PassKey hands the window a key that the focused widget o has no use for. Fyne
// would drop it, and so Esc and Enter would not reach a dialog.
func PassKey(o fyne.CanvasObject, key *fyne.KeyEvent) {
	if c := canvasOf(o); c != nil && c.OnTypedKey() != nil {
		c.OnTypedKey()(key)
	}
}

// Focus is the focus of a widget of your own. Call Set from FocusGained and
// FocusLost, and Around from CreateRenderer.
type Focus struct{ held bool }

// Set shows or hides the ring around o, and scrolls o into sight.
func (f *Focus) Set(o fyne.CanvasObject, held bool) {
	f.held = held
	o.Refresh()
	if held {
		Reveal(o)
	}
}

// Around adds the ring to a renderer. A selection is a fill, and never a ring.
func (f *Focus) Around(r fyne.WidgetRenderer) fyne.WidgetRenderer {
	ringed := &ringRenderer{r, f, &canvas.Rectangle{StrokeWidth: 2, CornerRadius: CornerRadius - 2}}
	ringed.ring.StrokeColor = theme.Color(ColourText)
	return ringed
}

type ringRenderer struct {
	fyne.WidgetRenderer
	focus *Focus
	ring  *canvas.Rectangle
}

func (r *ringRenderer) Layout(size fyne.Size) {
	r.WidgetRenderer.Layout(size)
	Place(r.ring, 1, 1, size.Width-2, size.Height-2)
}

func (r *ringRenderer) Refresh() {
	r.ring.StrokeColor = theme.Color(ColourText)
	r.WidgetRenderer.Refresh()
	r.ring.Refresh()
}

func (r *ringRenderer) Objects() []fyne.CanvasObject {
	if !r.focus.held {
		return r.WidgetRenderer.Objects()
	}
	return append(slices.Clip(r.WidgetRenderer.Objects()), r.ring)
}

// pathTo returns the visible objects from root down to the first that is wanted.
// Fyne does not show what a widget holds, so it looks only into those it knows.
func pathTo(root fyne.CanvasObject, wanted func(fyne.CanvasObject) bool) []fyne.CanvasObject {
	if root == nil || !root.Visible() {
		return nil
	}
	if wanted(root) {
		return []fyne.CanvasObject{root}
	}
	var children []fyne.CanvasObject
	switch parent := root.(type) {
	case *fyne.Container:
		children = parent.Objects
	case *container.Scroll:
		children = []fyne.CanvasObject{parent.Content}
	case *widget.PopUp:
		children = []fyne.CanvasObject{parent.Content}
	case *Sheet:
		children = []fyne.CanvasObject{parent.Head, parent.Body.Container, parent.Buttons}
	case *Segments:
		children = []fyne.CanvasObject{parent.row}
	}
	for _, child := range children {
		if path := pathTo(child, wanted); path != nil {
			return slices.Insert(path, 0, root)
		}
	}
	return nil
}

// FocusFirst gives the focus to the first control within o that can take it.
func FocusFirst(o fyne.CanvasObject) {
	path := pathTo(o, func(o fyne.CanvasObject) bool {
		_, focusable := o.(fyne.Focusable)
		disableable, can := o.(fyne.Disableable)
		return focusable && (!can || !disableable.Disabled())
	})
	if w := current.Load(); path != nil && w != nil {
		w.Canvas().Focus(path[len(path)-1].(fyne.Focusable))
	}
}

// Reveal scrolls as much of o into sight as fits.
func Reveal(o fyne.CanvasObject) {
	w := current.Load()
	if w == nil {
		return
	}
	root := w.Canvas().Overlays().Top()
	if root == nil {
		root = w.Content()
	}
	var at fyne.Position // of o, within the step of the path
	for _, step := range slices.Backward(pathTo(root, func(found fyne.CanvasObject) bool { return found == o })) {
		if scroll, scrolls := step.(*container.Scroll); scrolls {
			spare := scroll.Size().Subtract(o.Size())
			by := fyne.NewPos(min(max(at.X-spare.Width, 0), at.X), min(max(at.Y-spare.Height, 0), at.Y))
			scroll.ScrollToOffset(scroll.Offset.Add(by))
			at = at.Subtract(by)
		}
		at = at.Add(step.Position())
	}
}
