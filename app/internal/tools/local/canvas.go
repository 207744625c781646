package local

import (
	"image/color"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"

	"github.com/pixcl/pixcl/app/internal/edit"
	"github.com/pixcl/pixcl/app/internal/host"
	"github.com/pixcl/pixcl/app/kit"
	"github.com/pixcl/pixcl/filters"
)

// mask is a step of the chain, between the picture that it is given and the one on show.
type mask struct {
	id           int
	filter       filters.Filter
	input, shown edit.Space
}

func (m mask) first() filters.Filter            { return edit.Nested(m.filter, "mask")[0] }
func (m mask) isBrush() bool                    { return m.first().Name() == "brush-mask" }
func (m mask) shape() (shape, bool)             { return shapeOf(m.first(), m.input) }
func (m mask) toShown(at edit.Point) edit.Point { return m.input.To(m.shown, at) }
func (m mask) toInput(at edit.Point) edit.Point { return m.shown.To(m.input, at) }
func (m mask) middle() edit.Point               { return m.shown.Pixel(edit.Point{X: 0.5, Y: 0.5}) }

func (m mask) isBlank() bool {
	return len(edit.Nested(m.filter, "mask")) == 1 && m.first().Text("strokes") == ""
}

// pixels returns a share of the shown picture's shorter side as a length of the input.
func (m mask) pixels(share float64) float64 {
	return share * m.shown.Shorter() * m.shown.ScaleTo(m.input, m.middle())
}

func (m mask) withShape(s shape) filters.Filter {
	masks := edit.Nested(m.filter, "mask")
	masks[0] = s.into(masks[0], m.input)
	return m.filter.With("mask", masks)
}

// moving returns what shifts a handle by a distance on the shown picture.
func (m mask) moving(s shape, handle int) func(by edit.Point) filters.Filter {
	from := m.toShown(s.handles()[handle])
	return func(by edit.Point) filters.Filter { return m.withShape(s.dragged(handle, m.toInput(from.Add(by)))) }
}

// under adds the red that shows the chosen mask, while that is asked for or it has no effect yet.
// A slider that passes through neutral does not bring it back.
func (p *panel) under(chain host.Chain) host.Chain {
	i := chain.Index(p.chosen)
	if i < 0 || !chain[i].Runs() || !p.showing && (p.sliding || len(edit.Nested(*chain[i].Filter, "filters")) > 0) {
		return chain
	}
	if shown := p.tint.over(chain, i, host.SourceSize(p.host)); edit.CheckLength(shown) == nil {
		return shown
	}
	return chain
}

func (p *panel) paint(pen *kit.Pen, v host.View) {
	for _, other := range p.masks {
		if s, found := other.shape(); found && other.id != p.chosen && v.Holds(other.toShown(s.centre)) {
			pen.Handle(v.ToCanvas(other.toShown(s.centre)), color.Gray{0x90})
		}
	}
	m, found := p.current()
	if !found {
		return
	}
	if m.isBrush() {
		if m.isBlank() {
			v.Hint(pen, lang.L("Paint over what you want to change"))
		}
		p.cursor.Paint(pen, v)
		if p.tip != nil {
			at, radius := v.ToCanvas(*p.tip), float32(p.size*m.shown.Shorter()*v.Scale)
			for grow, ink := range []color.Color{kit.MarkLight, kit.MarkDark} {
				r := radius + float32(grow)
				ring := pen.Box(at.X-r, at.Y-r, 2*r, 2*r, r, color.Transparent)
				ring.StrokeColor, ring.StrokeWidth = ink, 1
			}
		}
	}
	s, found := m.shape()
	if !found {
		return
	}
	for _, line := range s.outlines(m.input) {
		var visible [][2]fyne.Position
		for i := 1; i < len(line); i++ {
			if from, to := m.toShown(line[i-1]), m.toShown(line[i]); v.Holds(from) && v.Holds(to) {
				visible = append(visible, [2]fyne.Position{v.ToCanvas(from), v.ToCanvas(to)})
			}
		}
		if s.linear && visible != nil {
			visible = [][2]fyne.Position{{visible[0][0], visible[len(visible)-1][1]}}
		}
		pen.Outline(visible...)
	}
	for i, at := range s.handles() {
		fill := color.Color(kit.MarkLight)
		if i == p.keyed {
			fill = theme.Color(kit.ColourAccent)
		}
		pen.Handle(v.ToCanvas(v.Within(m.toShown(at))), fill)
	}
}

func (p *panel) grab(at host.Point, v host.View) func(host.Point) {
	m, found := p.current()
	if !found {
		return nil
	}
	if m.isBrush() {
		return p.stroke(m, at)
	}
	s, found := m.shape()
	if !found {
		return nil
	}
	fresh, handle, nearest := p.fresh, -1, v.Reach()
	p.fresh = false
	for i, place := range s.handles() {
		if away := v.Within(m.toShown(place)).Sub(at).Length(); away <= nearest {
			handle, nearest = i, away
		}
	}
	switch inside := s.holds(m.toInput(at)); {
	case handle < 0 && fresh && (s.linear || !inside):
		return func(to host.Point) { p.change(m.withShape(s.spanning(m.toInput(at), m.toInput(to)))) }
	case handle < 0 && !inside:
		return nil
	}
	move := m.moving(s, max(handle, 0))
	return func(to host.Point) { p.change(move(to.Sub(at))) }
}

// stroke returns what carries on a stroke that begins at a point.
func (p *panel) stroke(m mask, from host.Point) func(host.Point) {
	radius := m.pixels(p.size) / m.input.Shorter()
	b := brush{radius, 2 * radius * p.softness, p.erasing}
	points := []edit.Point{m.input.Share(m.toInput(from))}
	return func(to host.Point) {
		// Only the last point follows the pointer closely, so that a stroke stays short.
		line := points
		if to != from {
			line = append(slices.Clip(points), m.input.Share(m.toInput(to)))
		}
		if to.Sub(from).Length() > p.size*m.shown.Shorter()/3 {
			points, from = line, to
		}
		p.tip = &to
		p.change(b.painted(m.filter, line))
	}
}

func (p *panel) release() {
	p.tip, p.sliding = nil, false
	p.repaint()
}

func (p *panel) tap(at host.Point, v host.View) {
	if m, found := p.current(); found && m.isBrush() {
		p.stroke(m, at)(at)
		p.tip = nil
		return
	}
	for _, m := range p.masks {
		if s, found := m.shape(); found && m.toShown(s.centre).Sub(at).Length() <= v.Reach() {
			p.choose(m.id)
		}
	}
}

// key moves a handle, which Space chooses, or a brush, with which Space dabs.
func (p *panel) key(key *fyne.KeyEvent, v host.View) bool {
	m, found := p.current()
	if !found {
		return false
	}
	s, hasShape := m.shape()
	switch dx, dy, isArrow := kit.Arrow(key); {
	case m.isBrush() && p.cursor.Move(key, v):
	case m.isBrush() && key.Name == fyne.KeySpace:
		p.tap(p.cursor.At(v), v)
	case hasShape && isArrow:
		p.change(m.moving(s, p.keyed)(edit.Point{X: dx, Y: dy}.Times(v.Nudge())))
	case hasShape && key.Name == fyne.KeySpace:
		p.keyed = (p.keyed + 1) % len(s.handles())
	case key.Name == fyne.KeyDelete:
		p.remove()
	default:
		return false
	}
	return true
}
