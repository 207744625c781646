package apptest

import (
	"image"
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/theme"

	"github.com/pixcl/pixcl/app/internal/host"
	"github.com/pixcl/pixcl/app/kit"
	"github.com/pixcl/pixcl/filters"
)

// Placed is a visible object, where it is in the window, and what scrolls it.
type Placed struct {
	fyne.CanvasObject
	At     fyne.Position
	scroll *Placed
}

func (p Placed) Point(x, y float32) fyne.Position {
	return p.At.AddXY(p.Size().Width*x, p.Size().Height*y)
}

// Visible lists what the user can reach: the top dialog, or else the window.
func (r *Rig) Visible() (all []Placed) {
	var walk func(o fyne.CanvasObject, origin fyne.Position, scroll *Placed)
	walk = func(o fyne.CanvasObject, origin fyne.Position, scroll *Placed) {
		if !o.Visible() {
			return
		}
		here := Placed{o, origin.Add(o.Position()), scroll}
		all = append(all, here)
		if _, scrolls := o.(*container.Scroll); scrolls {
			scroll = &here
		}
		var children []fyne.CanvasObject
		switch parent := o.(type) {
		case *fyne.Container:
			children = parent.Objects
		case fyne.Widget:
			children = test.WidgetRenderer(parent).Objects()
		}
		for _, child := range children {
			walk(child, here.At, scroll)
		}
	}
	root := r.Window.Canvas().Overlays().Top()
	if root == nil {
		root = r.Window.Content()
	}
	walk(root, fyne.Position{}, nil)
	return all
}

// Words returns all the text that the user can reach.
func (r *Rig) Words() (all []string) {
	for _, p := range r.Visible() {
		if words := WordsOf(p.CanvasObject); words != "" {
			all = append(all, words)
		}
	}
	return all
}

// Find scrolls the last thing with the given text, the button with the given icon, or
// the given object, into view.
func (r *Rig) Find(what any) Placed {
	r.t.Helper()
	search := func() Placed {
		for _, p := range slices.Backward(r.Visible()) {
			if p.CanvasObject == what || WordsOf(p.CanvasObject) == what || hasIcon(p.CanvasObject, what) {
				return p
			}
		}
		r.t.Fatalf("%v is not among %q", what, r.Words())
		return Placed{}
	}
	p := search()
	for s := p.scroll; s != nil; s = s.scroll {
		scroll, by := s.CanvasObject.(*container.Scroll), p.At.Subtract(s.At)
		if by.X >= 0 && p.Point(1, 1).X <= s.Point(1, 1).X {
			by.X = 0
		}
		if by.Y >= 0 && p.Point(1, 1).Y <= s.Point(1, 1).Y {
			by.Y = 0
		}
		if !by.IsZero() {
			scroll.ScrollToOffset(scroll.Offset.Add(by))
			p = search()
		}
	}
	return p
}

// First returns the first visible object of a type.
func First[T fyne.CanvasObject](r *Rig) T {
	r.t.Helper()
	for _, p := range r.Visible() {
		if o, ok := p.CanvasObject.(T); ok {
			return o
		}
	}
	r.t.Fatalf("there is no %T among %q", *new(T), r.Words())
	return *new(T)
}

func (r *Rig) Tap(targets ...any) {
	r.t.Helper()
	for _, what := range targets {
		test.TapCanvas(r.Window.Canvas(), r.Find(what).Point(0.5, 0.5))
		r.Settle()
	}
}

// Drag moves between two points of o, given as shares of its size.
func (r *Rig) Drag(o fyne.Draggable, fromX, fromY, toX, toY float32) {
	r.t.Helper()
	const steps = 4
	size := o.(fyne.CanvasObject).Size()
	at, step := fyne.NewPos(fromX*size.Width, fromY*size.Height), fyne.NewDelta((toX-fromX)*size.Width/steps, (toY-fromY)*size.Height/steps)
	for range steps {
		at = at.Add(step)
		o.Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{Position: at}, Dragged: step})
	}
	o.DragEnd()
	r.Settle()
}

func (r *Rig) Enter(f *kit.Field, text string) {
	f.SetText(text)
	f.TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
	r.Settle()
}

func (r *Rig) AddFilter(name string) {
	r.t.Helper()
	if d, err := filters.Lookup(name); err == nil && testing.Short() {
		r.onlyFilter = d.Name // a tile for every filter takes the race detector most of a second
		defer func() { r.onlyFilter = "" }()
	}
	// It does not wait for the thumbnails.
	test.TapCanvas(r.Window.Canvas(), r.Find("All filters").Point(0.5, 0.5))
	r.Enter(First[*kit.Field](r), name)
}

// SaveAs answers the sheet that asks for a name.
func (r *Rig) SaveAs(name string) {
	r.t.Helper()
	First[*kit.Field](r).SetText(name)
	r.Tap("Save")
}

func WordsOf(o fyne.CanvasObject) string {
	switch o := o.(type) {
	case *kit.Text:
		return o.String()
	case *canvas.Text:
		return o.Text
	}
	return ""
}

func hasIcon(o fyne.CanvasObject, what any) bool {
	icon, isIcon := what.(fyne.Resource)
	button, isButton := o.(*kit.Button)
	return isIcon && isButton && button.Icon != nil && button.Icon.Name() == icon.Name()
}

// More picks from the ⋮ menu.
func (r *Rig) More(item string) {
	r.t.Helper()
	r.Tap(theme.MoreVerticalIcon(), item)
}

// Press presses keys as a real driver does: on what has the focus, if anything has.
// It does not wait for what they start.
func (r *Rig) Press(keys ...fyne.KeyName) {
	c := r.Window.Canvas()
	for _, name := range keys {
		switch key := (&fyne.KeyEvent{Name: name}); {
		case name == fyne.KeyTab:
			c.FocusNext()
		case c.Focused() != nil:
			c.Focused().TypedKey(key)
		default:
			c.OnTypedKey()(key)
		}
	}
}

// DragOnPicture drags between two points of the picture on show, given in its pixels.
func (r *Rig) DragOnPicture(fromX, fromY, toX, toY float64) {
	r.t.Helper()
	v := r.Editor.Viewer
	from, to, size := v.Placed().ToCanvas(host.Point{X: fromX, Y: fromY}), v.Placed().ToCanvas(host.Point{X: toX, Y: toY}), v.Size()
	r.Drag(v, from.X/size.Width, from.Y/size.Height, to.X/size.Width, to.Y/size.Height)
}

// Screenshot saves the window as a PNG file.
func (r *Rig) Screenshot(path string) {
	WritePicture(r.t, path, r.Window.Canvas().Capture().(*image.NRGBA))
}

// TypeInto types a value for a slider, and presses Enter.
func (r *Rig) TypeInto(slider *kit.Slider, value string) {
	r.t.Helper()
	slider.TypedRune('0')
	r.Enter(First[*kit.Field](r), value)
}
