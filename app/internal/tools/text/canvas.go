package text

import (
	"fyne.io/fyne/v2"

	"github.com/pixcl/pixcl/app/internal/edit"
	"github.com/pixcl/pixcl/app/internal/host"
	"github.com/pixcl/pixcl/app/kit"
)

// item is a text step as it lies on the shown picture.
type item struct {
	lettering
	step  host.Step
	shown edit.Space
	// from and to are its corners there, if it is visible.
	from, to edit.Point
	visible  bool
}

func (t item) holds(at edit.Point, slack float64) bool {
	return t.visible && at.X > t.from.X-slack && at.Y > t.from.Y-slack && at.X < t.to.X+slack && at.Y < t.to.Y+slack
}

// shifted moves it by a distance on the shown picture.
func (t item) shifted(from, to edit.Point) lettering {
	return lettering{t.moved(t.shown.To(t.space, to).Sub(t.shown.To(t.space, from))), t.space}
}

func (p *panel) paint(pen *kit.Pen, v host.View) {
	t, found := p.current()
	if !found || !t.visible {
		return
	}
	a, c := v.ToCanvas(t.from), v.ToCanvas(t.to)
	b, d := fyne.NewPos(c.X, a.Y), fyne.NewPos(a.X, c.Y)
	pen.Outline([][2]fyne.Position{{a, b}, {b, c}, {c, d}, {d, a}}...)
	pen.Handle(c, kit.MarkLight)
}

func (p *panel) grab(at host.Point, v host.View) func(host.Point) {
	t, found := p.current()
	if middle := t.from.Add(t.to).Times(0.5); found && t.visible && t.to.Sub(at).Length() <= min(v.Reach(), middle.Sub(at).Length()) {
		return func(to host.Point) {
			p.change(t.sized(min(max(t.share("size")*to.Sub(middle).Length()/at.Sub(middle).Length(), smallest), largest)))
		}
	}
	p.tap(at, v)
	if t, found = p.current(); !found || !t.holds(at, v.Reach()) {
		return nil
	}
	return func(to host.Point) { p.change(t.shifted(at, v.Within(to)).filter) }
}

func (p *panel) tap(at host.Point, v host.View) {
	if t, found := p.current(); found && t.holds(at, 0) {
		return
	}
	for _, t := range p.items {
		if t.holds(at, v.Reach()/2) {
			p.choose(t.step.ID)
		}
	}
}

func (p *panel) key(key *fyne.KeyEvent, v host.View) bool {
	t, found := p.current()
	switch dx, dy, isArrow := kit.Arrow(key); {
	case found && isArrow:
		p.apply(t.shifted(t.from, t.from.Add(edit.Point{X: dx, Y: dy}.Times(v.Nudge()))).filter)
	case found && key.Name == fyne.KeyDelete:
		p.remove()
	default:
		return false
	}
	return true
}
