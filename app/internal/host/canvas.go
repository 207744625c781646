package host

import (
	"image"

	"fyne.io/fyne/v2"

	"github.com/pixcl/pixcl/app/internal/edit"
	"github.com/pixcl/pixcl/app/kit"
	"github.com/pixcl/pixcl/pipeline"
)

// Canvas is where the editor shows the picture.
type Canvas interface {
	// SetOverlay puts a tool on the picture, or with nil takes it off, as leaving the
	// panel does. Setting the same one again paints it afresh.
	SetOverlay(*Overlay)
	// Fit shows the whole picture.
	Fit()
	// Histogram counts what is on show. It is nil while nothing is.
	Histogram() *pipeline.Histogram
}

// Overlay is drawn on the picture, and takes the pointer. Any field may be nil. It
// is painted again whenever the edit or the view changes.
type Overlay struct {
	// Under returns the chain whose result it is drawn on, where that is not the whole
	// edit. For the preview's cache, it should return the same Filter pointers each time.
	Under func(Chain) Chain
	Paint func(*kit.Pen, View)
	// Grab returns what a drag that begins at a point does, or nil for it to pan.
	Grab func(at Point, v View) (drag func(to Point))
	// Release is called at the end of such a drag, before the edit is committed.
	Release func()
	Tap     func(at Point, v View)
	// Key gets the keys while the picture has the focus, and reports whether it used one.
	Key func(key *fyne.KeyEvent, v View) bool
}

// Point is a place in the picture on show, in pixels at its full size.
type Point = edit.Point

// View says where the picture is on the canvas.
type View struct {
	// Size is the picture's full size.
	Size image.Point
	// Origin is where its corner is.
	Origin fyne.Position
	// Scale is the canvas's units to a pixel of the picture.
	Scale float64
}

// ToCanvas returns where a point is shown.
func (v View) ToCanvas(p Point) fyne.Position {
	return v.Origin.AddXY(float32(p.X*v.Scale), float32(p.Y*v.Scale))
}

// ToPicture returns what a place on the canvas shows.
func (v View) ToPicture(at fyne.Position) Point {
	return Point{X: float64(at.X-v.Origin.X) / v.Scale, Y: float64(at.Y-v.Origin.Y) / v.Scale}
}

// Reach is how many pixels from a handle count as on it.
func (v View) Reach() float64 { return float64(kit.Reach()) / v.Scale }

// Nudge is how many pixels an arrow key moves a handle.
func (v View) Nudge() float64 { return max(4/v.Scale, 1) }

// Within returns the point of the picture that is nearest to p.
func (v View) Within(p Point) Point {
	return Point{X: min(max(p.X, 0), float64(v.Size.X)), Y: min(max(p.Y, 0), float64(v.Size.Y))}
}

// Holds reports whether a point is in the picture.
func (v View) Holds(p Point) bool { return v.Within(p) == p }

// Hint writes at the top of the picture what the user is to do.
func (v View) Hint(p *kit.Pen, words string) {
	top := v.ToCanvas(Point{X: float64(v.Size.X) / 2})
	p.Tag(words, fyne.NewPos(top.X, max(top.Y, 0)+kit.Gap), 0.5)
}

// Cursor stands in for the pointer, for those who use the keyboard. It starts in the
// middle of the picture, and shows once it has moved.
type Cursor struct {
	offset Point
	moved  bool
}

// At returns where it is.
func (c *Cursor) At(v View) Point {
	return v.Within(Point{X: float64(v.Size.X), Y: float64(v.Size.Y)}.Times(0.5).Add(c.offset))
}

// Move reports whether the key was an arrow.
func (c *Cursor) Move(key *fyne.KeyEvent, v View) bool {
	dx, dy, isArrow := kit.Arrow(key)
	if isArrow {
		from := c.At(v)
		c.offset, c.moved = c.offset.Add(v.Within(from.Add(Point{X: dx, Y: dy}.Times(2*v.Nudge()))).Sub(from)), true
	}
	return isArrow
}

// Paint draws it as a cross.
func (c *Cursor) Paint(p *kit.Pen, v View) {
	if at := v.ToCanvas(c.At(v)); c.moved {
		p.Outline([2]fyne.Position{at.AddXY(-10, 0), at.AddXY(10, 0)}, [2]fyne.Position{at.AddXY(0, -10), at.AddXY(0, 10)})
	}
}
