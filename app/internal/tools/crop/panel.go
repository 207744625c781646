// Package crop is the Crop tool: ratios, quarter turns, flips, perspective and
// straightening.
package crop

import (
	"image"
	"math"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"

	"github.com/pixcl/pixcl/app/internal/host"
	"github.com/pixcl/pixcl/app/kit"
)

var (
	icon         = kit.Glyph("crop", "M6 1h2v15h15v2h-5v5h-2v-5H6V8H1V6h5zM10 6h8v8h-2V8h-6z")
	iconLeft     = kit.Glyph("turn-left", "M3 11h11v11H3zm2 2v7h7v-7zM8 5l5-4v3a9 9 0 0 1 9 9h-2a7 7 0 0 0-7-7v3z")
	iconRight    = kit.Glyph("turn-right", "M21 11H10v11h11zm-2 2v7h-7v-7zM16 5l-5-4v3a9 9 0 0 0-9 9h2a7 7 0 0 1 7-7v3z")
	iconSideways = kit.Glyph("flip-sideways", "M11 2h2v20h-2zM9 6v12H1zM15 6l8 12h-8z")
	iconOver     = kit.Glyph("flip-over", "M2 11h20v2H2zM6 9h12V1zM6 15l12 8v-8z")
)

// ratios are as they lie. The chips before them are Free and Original.
var ratios = []string{"1:1", "5:4", "4:3", "3:2", "7:5", "16:9"}

const free, original, firstRatio = 0, 1, 2

// Panel returns the tool.
func Panel() host.Panel {
	return host.Panel{ID: "crop", Title: lang.L("Crop"), Icon: icon, New: newPart}
}

type panel struct {
	host    host.Host
	box     box
	overlay *host.Overlay
	// now is the last reading, which is asked for at each repaint.
	now reading
	// keepsShape says that Original is chosen, which in the chain is just equal shares.
	keepsShape bool

	shapes                     *kit.Chips
	upend, reset               *kit.Button
	dial, vertical, horizontal *kit.Slider
}

func newPart(h host.Host) host.Part {
	p := &panel{host: h}
	p.box = box{parts: 3, begin: p.beginDrag}
	p.box.rect = func(size image.Point) image.Rectangle { return p.read().rect(size) }
	p.overlay = p.box.overlay()
	p.overlay.Under = func(chain host.Chain) host.Chain { return p.readChain(chain).under() }

	slide := func(set func(*framing, float64)) func(float64) {
		return func(v float64) {
			f := p.read().framing
			set(&f, v)
			p.box.parts = 9
			p.change(p.read(), f)
		}
	}
	rest := func() {
		h.Edit().Commit()
		p.box.parts = 3
		h.Canvas().SetOverlay(p.overlay)
	}
	p.dial = kit.NewDial(lang.L("Angle"), slide(func(f *framing, v float64) { f.angle, f.tilt = v, f.tilt.With("canvas", "crop") }), rest)
	p.vertical = kit.NewSlider(lang.L("Vertical"), -100, 100, 1, slide(func(f *framing, v float64) { f.vertical = v / 100 }), rest)
	p.horizontal = kit.NewSlider(lang.L("Horizontal"), -100, 100, 1, slide(func(f *framing, v float64) { f.horizontal = v / 100 }), rest)
	p.shapes = kit.NewChips(p.chooseShape)
	p.upend = kit.NewButton(lang.L("Swap width and height"), nil, p.swapSides)

	turn := func(label string, icon fyne.Resource, do func(framing) framing) fyne.CanvasObject {
		return kit.NewTile(label, icon, func() { p.apply(do(p.read().framing)) })
	}
	turns := container.NewGridWithRows(1,
		turn(lang.L("Turn left"), iconLeft, func(f framing) framing { return f.turned(-1) }),
		turn(lang.L("Turn right"), iconRight, func(f framing) framing { return f.turned(1) }),
		turn(lang.L("Mirror"), iconSideways, framing.flipped),
		turn(lang.L("Flip"), iconOver, func(f framing) framing { return f.flipped().turned(2) }))
	p.reset = kit.QuietButton(lang.L("Reset"), theme.ViewRefreshIcon(), func() {
		p.keepsShape = false
		p.apply(unframed())
	})
	sections := kit.Sections([]*kit.Button{p.reset},
		kit.Section{Title: lang.L("Straighten"), Content: kit.Column(0, p.dial, turns)},
		kit.Section{Title: lang.L("Ratio"), Content: kit.Column(kit.Gap, p.shapes.Container, p.upend)},
		kit.Section{Title: lang.L("Perspective"), Content: kit.Column(0, p.vertical, p.horizontal)})
	return host.Part{Content: sections.Container, Enter: func() {
		h.Canvas().Fit()
		h.Canvas().SetOverlay(p.overlay)
	}, Update: func() {
		p.update()
		sections.Fit()
	}}
}

func (p *panel) read() reading { return p.readChain(p.host.Edit().Chain()) }

func (p *panel) readChain(chain host.Chain) reading {
	if source := host.SourceSize(p.host); source != p.now.source || !slices.Equal(chain, p.now.chain) {
		p.now = read(chain, source)
	}
	return p.now
}

func (p *panel) change(from reading, to framing) { host.Change(p.host, from.with(to)) }

func (p *panel) apply(f framing) {
	p.change(p.read(), f)
	p.host.Edit().Commit()
	p.update()
}

func (p *panel) beginDrag(size image.Point) (func(image.Rectangle), float64) {
	r := p.read()
	aspect := aspectOf(r.ratio)
	if p.keepsShape {
		aspect = float64(size.X) / float64(size.Y)
	}
	return func(rect image.Rectangle) { p.change(r, r.keeping(rect, size)) }, aspect
}

// standing reports whether the crop is taller than it is wide. A square goes by the picture.
func (r reading) standing() bool {
	size := r.size()
	if kept := r.rect(size); r.ratio != "1:1" {
		size = kept.Size()
	}
	return size.Y > size.X
}

func (p *panel) chooseShape(index int) {
	r := p.read()
	f, size := r.framing, r.size()
	f.ratio, f.crop, p.keepsShape = "", nil, index == original
	switch {
	case index == original:
		f = f.keeping(withAspect(r.rect(size), size, float64(size.X)/float64(size.Y)), size)
	case index >= firstRatio:
		f = r.shaped(ratioAt(index, r.standing()))
	}
	p.apply(f)
}

func ratioAt(index int, standing bool) string {
	if standing {
		return upended(ratios[index-firstRatio])
	}
	return ratios[index-firstRatio]
}

// shaped returns the framing with the largest crop of a ratio, around the same middle.
func (r reading) shaped(ratio string) framing {
	size := r.size()
	f := r.keeping(withAspect(r.rect(size), size, aspectOf(ratio)), size)
	f.ratio = ratio
	return f
}

func (p *panel) swapSides() { p.apply(p.read().shaped(upended(p.read().ratio))) }

func (p *panel) update() {
	r := p.read()
	p.dial.Set(r.angle)
	p.vertical.Set(math.Round(r.vertical * 100))
	p.horizontal.Set(math.Round(r.horizontal * 100))
	kept := r.to.Sub(r.from)
	p.keepsShape = p.keepsShape && r.ratio == "" && math.Abs(kept.X-kept.Y) < 0.02

	names, standing := []string{lang.L("Free"), lang.L("Original")}, r.standing()
	for i := range ratios {
		names = append(names, ratioAt(firstRatio+i, standing))
	}
	chosen := slices.Index(names, r.ratio)
	if p.keepsShape {
		chosen = original
	} else if r.ratio == "" {
		chosen = free
	}
	p.shapes.Set(names, chosen)
	kit.SetEnabled(p.upend, r.ratio != "" && r.ratio != "1:1")
	kit.SetEnabled(p.reset, r.own != nil)
}
