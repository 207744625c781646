package crop

import (
	"fmt"
	"image"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/pixcl/pixcl/app/internal/host"
	"github.com/pixcl/pixcl/app/kit"
	"github.com/pixcl/pixcl/filters"
)

// box is a rectangle to drag on the picture. From the keyboard, Space chooses a
// corner or the middle, and the arrows move it.
type box struct {
	rect func(size image.Point) image.Rectangle
	// begin returns what takes the rectangles of one gesture, and the shape to keep, or 0.
	begin func(size image.Point) (set func(image.Rectangle), aspect float64)
	// parts is how many the grid has each way.
	parts int
	// keyed is the grip that the keys move, once they have been used.
	keyed *grip
}

// CanvasTool lets a step with a rectangle be dragged on the picture.
func CanvasTool() host.CanvasTool {
	return host.CanvasTool{
		For: func(d filters.Definition) bool { return d.Canvas == filters.CanvasRectangle },
		New: func(_ host.Host, step kit.Binding) *host.Overlay {
			b := &box{parts: 3}
			b.rect = func(size image.Point) image.Rectangle { return host.Space{Size: size}.Kept(step.Filter()) }
			b.begin = func(image.Point) (func(image.Rectangle), float64) {
				return func(r image.Rectangle) { step.Change(withRect(step.Filter(), r)) }, 0
			}
			return b.overlay()
		},
	}
}

// withRect returns f with the rectangle r.
func withRect(f filters.Filter, r image.Rectangle) filters.Filter {
	for _, p := range f.Definition().Params {
		if p.Name == "anchor" || p.Kind == filters.Aspect { // they would move r
			f = f.With(p.Name, p.Default)
		}
	}
	return f.With("x", r.Min.X).With("y", r.Min.Y).With("width", r.Dx()).With("height", r.Dy())
}

func (b *box) overlay() *host.Overlay { return &host.Overlay{Paint: b.paint, Grab: b.grab, Key: b.key} }

func pixelOf(p host.Point) image.Point { return image.Pt(int(math.Round(p.X)), int(math.Round(p.Y))) }

func (b *box) grab(at host.Point, v host.View) func(host.Point) {
	rect := b.rect(v.Size)
	held, found := gripAt(rect, pixelOf(at), int(v.Reach())+1)
	if b.keyed = nil; !found || held == (grip{}) && rect.Size() == v.Size {
		return nil
	}
	set, aspect := b.begin(v.Size)
	return func(to host.Point) { set(held.drag(rect, pixelOf(to.Sub(at)), v.Size, aspect)) }
}

func (b *box) key(key *fyne.KeyEvent, v host.View) bool {
	dx, dy, isArrow := kit.Arrow(key)
	if !isArrow && key.Name != fyne.KeySpace {
		return false
	}
	if b.keyed == nil {
		b.keyed = &grip{1, 1}
	} else if !isArrow {
		*b.keyed = map[grip]grip{{1, 1}: {-1, -1}, {-1, -1}: {}, {}: {1, 1}}[*b.keyed]
	}
	if isArrow {
		set, aspect := b.begin(v.Size)
		set(b.keyed.drag(b.rect(v.Size), pixelOf(host.Point{X: dx, Y: dy}.Times(v.Nudge())), v.Size, aspect))
	}
	return true
}

func (b *box) paint(p *kit.Pen, v host.View) {
	rect := b.rect(v.Size)
	first, last := v.Origin, v.ToCanvas(pointOf(v.Size))
	from, to := v.ToCanvas(pointOf(rect.Min)), v.ToCanvas(pointOf(rect.Max))
	width, height := to.X-from.X, to.Y-from.Y
	p.Box(first.X, first.Y, last.X-first.X, from.Y-first.Y, 0, kit.MarkDark)
	p.Box(first.X, to.Y, last.X-first.X, last.Y-to.Y, 0, kit.MarkDark)
	p.Box(first.X, from.Y, from.X-first.X, height, 0, kit.MarkDark)
	p.Box(to.X, from.Y, last.X-to.X, height, 0, kit.MarkDark)

	for i := range b.parts + 1 {
		line, share := kit.Faded(kit.MarkLight, 0x70), float32(i)/float32(b.parts)
		if i == 0 || i == b.parts {
			line = kit.MarkLight
		}
		p.Box(from.X+(width-1)*share, from.Y, 1, height, 0, line)
		p.Box(from.X, from.Y+(height-1)*share, width, 1, 0, line)
	}
	// Each handle has a dark edge, for a white sky.
	const thick = 4
	long := min(22, width/3, height/3)
	for _, edge := range []float32{1, 0} {
		fill := kit.MarkLight
		if edge > 0 {
			fill = kit.MarkDark
		}
		for _, along := range []float32{0, 0.5, 1} {
			for _, side := range []float32{0, 1} {
				p.Box(from.X+(width-long)*along-edge, from.Y+(height-thick)*side-edge, long+2*edge, thick+2*edge, 0, fill)
				p.Box(from.X+(width-thick)*side-edge, from.Y+(height-long)*along-edge, thick+2*edge, long+2*edge, 0, fill)
			}
		}
	}
	if g := b.keyed; g != nil {
		p.Handle(from.AddXY(width*float32(g.X+1)/2, height*float32(g.Y+1)/2), theme.Color(kit.ColourAccent))
	}
	if width > 140 && height > 90 {
		p.Tag(fmt.Sprintf("%d × %d", rect.Dx(), rect.Dy()), fyne.NewPos(from.X+width/2, from.Y+12), 0.5)
	}
}
