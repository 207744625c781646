// Package local is the Local tool: brush, linear and radial masks, each with its own
// adjustments or a blur.
package local

import (
	"fmt"
	"math"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"

	"github.com/pixcl/pixcl/app/internal/edit"
	"github.com/pixcl/pixcl/app/internal/host"
	"github.com/pixcl/pixcl/app/kit"
	"github.com/pixcl/pixcl/filters"
)

var (
	iconRadial = kit.Glyph("radial", "M12 2a10 10 0 1 0 .01 0zm0 2a8 8 0 1 1-.01 0zm0 4a4 4 0 1 0 .01 0z")
	iconBrush  = kit.Glyph("brush", "M19 2l3 3-9 10-4-4zM8 12.5l3.5 3.5c0 4-4 6-9.5 5 3-2 1-8 6-8.5z")
	iconLinear = kit.Glyph("linear", "M3 3h18v6H3zM3 11h18v3H3zM3 16h18v2H3zM3 20h18v1H3z")
	iconFace   = kit.Glyph("face", "M8 2h8v3H8zM5 6h4v4H5zM10 6h4v4h-4zM15 6h4v4h-4zM8 11h8v3H8zM3 22c0-8 18-8 18 0z")
)

// Panel returns the tool.
func Panel() host.Panel {
	return host.Panel{ID: "local", Title: lang.L("Local"), Icon: iconRadial, New: newPart}
}

type panel struct {
	host    host.Host
	overlay *host.Overlay
	masks   []mask
	// chosen is the ID of a mask's step, or 0 while a new one is offered.
	chosen int
	// fresh says that the mask is as it was added, so that a drag draws it anew.
	fresh, showing bool
	// sliding says that an effect's slider is being dragged.
	sliding bool
	// keyed is the handle that the keys move.
	keyed  int
	cursor host.Cursor
	tint   tint

	// size is the brush's radius, as a share of the shown picture's shorter side.
	size, softness float64
	erasing        bool
	// tip is where the brush is shown, if it is.
	tip *host.Point

	layout              kit.Pinned
	list                *kit.Chips
	offer, controls     *fyne.Container
	erase, invert, show *kit.Check
	bin                 *kit.Button
	updates             []func(mask)
	// effects are the sliders, by parameter.
	effects map[string]*kit.Slider
}

func newPart(h host.Host) host.Part {
	p := &panel{host: h, size: 0.06, softness: 0.5, chosen: -1, effects: map[string]*kit.Slider{}}
	p.overlay = &host.Overlay{Under: p.under, Paint: p.paint, Grab: p.grab, Release: p.release, Tap: p.tap, Key: p.key}
	p.list = kit.NewChips(func(i int) {
		if i == 0 {
			p.choose(0)
		} else {
			p.choose(p.masks[i-1].id)
		}
	})
	p.bin = kit.QuietButton("", theme.DeleteIcon(), p.remove)
	p.offer = kit.Column(kit.Gap,
		container.NewGridWithRows(1,
			kit.NewTile(lang.L("Brush"), iconBrush, func() { p.add(filters.BrushMask(p.size), nil) }),
			kit.NewTile(lang.L("Linear"), iconLinear, func() { p.add(filters.LinearMask(0), &shape{linear: true, height: 0.2}) }),
			kit.NewTile(lang.L("Radial"), iconRadial, func() { p.add(filters.RadialMask(0, 0, 0), &shape{height: 0.25, width: 0.25, softness: 1}) }),
			kit.NewTile(lang.L("Hide a face"), iconFace, func() { p.add(filters.RadialMask(0, 0, 0), &shape{height: 0.15, width: 0.12, softness: 0.2}, blur) })),
		kit.NewCaption(lang.L("Change only a part of the picture. Draw a mask on it, then move the sliders.")).Centred())
	p.controls = p.newControls()
	p.layout = kit.NewPinned(kit.Between(nil, p.list.Container, p.bin), kit.Column(0, p.offer, p.controls))
	return host.Part{Content: p.layout.Container, Enter: p.repaint, Update: p.update}
}

func (p *panel) newControls() *fyne.Container {
	p.erase = kit.NewCheck(lang.L("Erase"), func(on bool) { p.erasing = on })
	p.invert = kit.NewCheck(lang.L("Invert"), func(on bool) {
		if m, found := p.current(); found && on != isInverted(m.first()) {
			p.change(inverted(m.filter))
			p.host.Edit().Commit()
		}
	})
	p.show = kit.NewCheck(lang.L("Show mask"), func(on bool) {
		p.showing = on
		p.repaint()
	})
	brushSize := p.slider(lang.L("Brush size"), 1, p.sizeOf, p.resize)
	size, softness := p.slider(lang.L("Size"), 1, p.sizeOf, p.resize), p.slider(lang.L("Softness"), 0, p.softnessOf, p.soften)
	brushSize.Neutral, size.Neutral, softness.Neutral = 200*p.size, 50, 100*p.softness
	p.updates = append(p.updates, func(m mask) {
		s, hasShape := m.shape()
		kit.SetVisible(brushSize, m.isBrush())
		kit.SetVisible(size, hasShape)
		kit.SetVisible(softness, m.isBrush() || hasShape && !s.linear)
		kit.SetVisible(p.erase, m.isBrush())
		p.invert.SetChecked(isInverted(m.first()))
	})
	column := kit.Column(0, container.NewHBox(p.erase, p.invert, p.show), brushSize)
	for _, e := range []struct {
		label string
		effect
	}{
		{lang.L("Exposure"), effect{filters.Adjust(), "exposure", 0}}, {lang.L("Contrast"), effect{filters.Adjust(), "contrast", 0}},
		{lang.L("Highlights"), effect{filters.Adjust(), "highlights", 0}}, {lang.L("Shadows"), effect{filters.Adjust(), "shadows", 0}},
		{lang.L("Warmth"), effect{filters.Adjust(), "temperature", 0}}, {lang.L("Saturation"), effect{filters.Adjust(), "saturation", 0}},
		{lang.L("Blur"), blur}, {lang.L("Mosaic"), mosaic},
	} {
		scale := 1.0
		if e.param == "exposure" {
			scale = 100 // in stops, as under Adjust
		}
		slider := p.slider(e.label, -100, func(m mask) float64 { return e.of(m.filter, m.input) / scale }, func(m mask, v float64) {
			p.sliding = true
			p.change(e.set(m.filter, m.input, edit.Snap(v*scale, 0.01)))
		})
		if e.most > 0 {
			slider.Min = 0
		} else if scale > 1 {
			slider.Min, slider.Max, slider.Step = -3, 3, 0.01
		}
		p.effects[e.param] = slider
		column.Add(slider)
	}
	column.Objects = append(column.Objects, size, softness) // last, since the handles set them too
	return column
}

// slider shows a number of the chosen mask in hundredths.
func (p *panel) slider(label string, lowest float64, of func(mask) float64, set func(mask, float64)) *kit.Slider {
	slider := kit.NewSlider(label, lowest, 100, 1, func(v float64) {
		if m, found := p.current(); found {
			set(m, v/100)
		}
	}, func() {
		p.host.Edit().Commit()
		p.release()
	})
	p.updates = append(p.updates, func(m mask) { slider.Set(math.Round(of(m)*1e4) / 100) })
	return slider
}

// sizeOf is the brush's or the shape's whole height, as a share of the shown picture's shorter side.
func (p *panel) sizeOf(m mask) float64 {
	if s, found := m.shape(); found {
		return 2 * s.height / m.pixels(1)
	}
	return 2 * p.size
}

func (p *panel) resize(m mask, size float64) {
	if s, found := m.shape(); found {
		height := max(m.pixels(size/2), smallest)
		s.height, s.width = height, s.width*height/s.height
		p.change(m.withShape(s))
		return
	}
	middle := m.middle()
	p.size, p.tip = size/2, &middle
	p.repaint()
}

func (p *panel) softnessOf(m mask) float64 {
	if s, found := m.shape(); found {
		return s.softness / 2
	}
	return p.softness
}

func (p *panel) soften(m mask, softness float64) {
	if s, found := m.shape(); found {
		s.softness = 2 * softness
		p.change(m.withShape(s))
		return
	}
	p.softness = softness
}

func (p *panel) repaint() { p.host.Canvas().SetOverlay(p.overlay) }

func (p *panel) current() (mask, bool) {
	if i := slices.IndexFunc(p.masks, func(m mask) bool { return m.id == p.chosen }); i >= 0 {
		return p.masks[i], true
	}
	return mask{}, false
}

func (p *panel) change(f filters.Filter) {
	chain := p.host.Edit().Chain()
	if i := chain.Index(p.chosen); i >= 0 {
		host.Change(p.host, chain.Changed(i, f))
	}
}

func (p *panel) choose(id int) {
	p.chosen, p.keyed, p.fresh = id, 0, false
	p.erase.SetChecked(false)
	p.layout.Body.Scroll.ScrollToTop()
	p.update()
	p.repaint()
}

// add puts a mask upright in the middle of what is shown. The shape's lengths are in shares of that.
func (p *panel) add(first filters.Filter, s *shape, effects ...effect) {
	chain, source := p.host.Edit().Chain(), host.SourceSize(p.host)
	at, spaces := placeForNew(chain, source), chain.Spaces(source)
	m := mask{filter: filters.Local(first), input: spaces[at], shown: spaces[len(chain)]}
	if s != nil {
		s.centre, s.height, s.width = m.toInput(m.middle()), m.pixels(s.height), m.pixels(s.width)
		s.angle = edit.Bearing(m.toInput(m.middle().Sub(edit.Point{Y: 1})).Sub(s.centre))
		m.filter = m.withShape(*s)
	}
	next := p.effects["exposure"]
	for _, e := range effects {
		m.filter, next = e.set(m.filter, m.input, 0.8), p.effects[e.param]
	}
	if host.Change(p.host, chain.Inserted(at, m.filter)) {
		p.host.Edit().Commit()
		p.choose(p.host.Edit().Chain()[at].ID)
		p.fresh = true
		if !p.host.Window().Phone {
			kit.FocusFirst(next)
		} else if effects != nil {
			kit.Reveal(next)
		}
	}
}

func (p *panel) remove() {
	chain := p.host.Edit().Chain()
	if i := chain.Index(p.chosen); i >= 0 {
		host.Change(p.host, chain.Without(i))
		p.host.Edit().Commit()
	}
}

func (p *panel) update() {
	chain := p.host.Edit().Chain()
	spaces, names := chain.Spaces(host.SourceSize(p.host)), []string{lang.L("+ New")}
	p.masks = nil
	for _, i := range places(chain) {
		m := mask{chain[i].ID, *chain[i].Filter, spaces[i], spaces[len(chain)]}
		p.masks, names = append(p.masks, m), append(names, fmt.Sprintf("%d %s", len(names), m.title()))
	}
	if _, found := p.current(); !found && p.chosen != 0 && p.masks != nil {
		p.chosen, p.keyed, p.fresh = p.masks[len(p.masks)-1].id, 0, false
		p.repaint()
	}
	m, found := p.current()
	p.list.Set(names, 1+slices.IndexFunc(p.masks, func(m mask) bool { return m.id == p.chosen }))
	kit.SetVisible(p.offer, !found)
	kit.SetVisible(p.controls, found)
	kit.SetEnabled(p.bin, found)
	for _, update := range p.updates {
		if found {
			update(m)
		}
	}
	p.layout.Fit()
}

func (m mask) title() string {
	switch m.first().Name() {
	case "brush-mask":
		return lang.L("Brush")
	case "linear-mask":
		return lang.L("Linear")
	case "radial-mask":
		return lang.L("Radial")
	}
	return kit.FilterTitle(m.first().Definition())
}
