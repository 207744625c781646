// Package adjust is the Adjust tool: sliders for light, colour and detail, Auto, a
// white-balance picker, a colour mixer and curves.
package adjust

import (
	"context"
	"image/color"
	"math"
	"slices"

	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"

	"github.com/pixcl/pixcl/app/internal/host"
	"github.com/pixcl/pixcl/app/kit"
	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/pipeline"
)

var icon = kit.Glyph("adjust", "M3 6h9V3h3v3h6v2h-6v3h-3V8H3zM3 16h3v-3h3v3h12v2H9v3H6v-3H3z")

// sampleSide is that of the copy on which levels are counted.
const sampleSide = 400

// Panel returns the tool.
func Panel() host.Panel {
	return host.Panel{ID: "adjust", Title: lang.L("Adjust"), Icon: icon, New: newPart}
}

type panel struct {
	host    host.Host
	updates []func()
	graph   *kit.CurveGraph
	// counted is what the graph's histogram is of, and stopCounting ends the work on it.
	counted      host.Chain
	countedOf    host.Picture
	stopCounting func()
}

func newPart(h host.Host) host.Part {
	p, picker := &panel{host: h, stopCounting: func() {}}, newPicker(h)
	exposure := p.slider(lang.L("Exposure"), tones, "exposure", 1)
	exposure.Min, exposure.Max, exposure.Step = -5, 5, 0.01
	warmth, tint := p.slider(lang.L("Warmth"), tones, "temperature", 100), p.slider(lang.L("Tint"), tones, "tint", 100)
	warmth.Tints = []color.Color{kit.HSV(215, 0.7, 0.9), kit.HSV(0, 0, 0.7), kit.HSV(40, 0.8, 0.95)}
	tint.Tints = []color.Color{kit.HSV(120, 0.6, 0.75), kit.HSV(0, 0, 0.7), kit.HSV(305, 0.6, 0.9)}
	sharpness := p.slider(lang.L("Sharpness"), sharpen, "amount", 50)
	sharpness.Min = 0
	colours := newMixer(step{h, mixer})
	var curve kit.Control
	curve, p.graph = kit.NewCurves(step{h, curves}, curves.Definition().Params...)

	reset := kit.QuietButton(lang.L("Reset"), theme.ViewRefreshIcon(), p.reset)
	sections := kit.Sections([]*kit.Button{kit.NewButton(lang.L("Auto"), nil, p.auto), reset},
		kit.Section{Title: lang.L("Light"), Content: kit.Column(0, exposure,
			p.slider(lang.L("Contrast"), tones, "contrast", 100),
			p.slider(lang.L("Highlights"), tones, "highlights", 100),
			p.slider(lang.L("Shadows"), tones, "shadows", 100),
			p.slider(lang.L("Whites"), tones, "whites", 100),
			p.slider(lang.L("Blacks"), tones, "blacks", 100))},
		kit.Section{Title: lang.L("Colour"), Content: kit.Column(0, warmth, tint,
			kit.Inset(4, 0, kit.Between(nil, picker.start, picker.forget)),
			p.slider(lang.L("Vibrance"), tones, "vibrance", 100),
			p.slider(lang.L("Saturation"), tones, "saturation", 100))},
		kit.Section{Title: lang.L("Mixer"), Content: colours.Content},
		kit.Section{Title: lang.L("Curves"), Content: curve.Content},
		kit.Section{Title: lang.L("Detail"), Content: kit.Column(0,
			p.slider(lang.L("Clarity"), clarity, "amount", 100), sharpness,
			p.slider(lang.L("Vignette"), vignette, "amount", 100))})

	p.updates = append(p.updates, colours.Update, curve.Update, p.countLevels)
	return host.Part{Content: sections.Container, Update: func() {
		for _, update := range p.updates {
			update()
		}
		chain := h.Edit().Chain()
		kit.SetEnabled(picker.forget, chain.Find(whiteBalance.Name()) >= 0)
		kit.SetEnabled(reset, slices.ContainsFunc(steps, func(f filters.Filter) bool { return chain.Find(f.Name()) >= 0 }))
	}, Leave: func() {
		picker.setPicking(false)
		p.stopCounting()
		p.countedOf = nil // or the picture would stay in memory
	}}
}

// slider shows a parameter times a scale.
func (p *panel) slider(label string, neutral filters.Filter, param string, scale float64) *kit.Slider {
	s := step{p.host, neutral}
	slider := kit.NewSlider(label, -100, 100, 1, func(v float64) { s.Change(s.Filter().With(param, v/scale)) }, s.Commit)
	p.updates = append(p.updates, func() { slider.Set(math.Round(s.Filter().Float(param)*scale*100) / 100) })
	return slider
}

func (p *panel) reset() {
	chain := p.host.Edit().Chain()
	for _, neutral := range steps {
		chain = without(chain, neutral)
	}
	host.Change(p.host, chain)
	p.host.Edit().Commit()
}

func (p *panel) auto() {
	h, picture, s := p.host, p.host.Picture(), step{p.host, tones}
	if picture == nil {
		return
	}
	input, f := before(h.Edit().Chain(), tones).Filters(), s.Filter()
	h.Window().Background(func() func() {
		img, err := picture.Draft(h.Window().Context(), input, sampleSide)
		if err == nil {
			f, err = auto(h.Window().Context(), f, img)
		}
		return func() {
			if err != nil {
				h.Window().Fail(lang.L("The picture cannot be measured"), err)
			} else if h.Picture() == picture {
				s.Change(f)
				s.Commit()
			}
		}
	})
}

// countLevels shows what the curves are given, which holds still while they are bent.
func (p *panel) countLevels() {
	picture, input := p.host.Picture(), before(p.host.Edit().Chain(), curves)
	if picture == nil || picture == p.countedOf && input.Equal(p.counted) {
		return
	}
	p.stopCounting()
	ctx, stop := context.WithCancel(p.host.Window().Context())
	p.countedOf, p.counted, p.stopCounting = picture, input, stop
	p.host.Window().Background(func() func() {
		var counts *pipeline.Histogram
		if img, err := picture.Draft(ctx, input.Filters(), sampleSide); err == nil { // the canvas shows any error
			counts, _ = pipeline.HistogramOf(ctx, img)
		}
		return func() {
			if ctx.Err() == nil {
				p.graph.SetHistogram(counts)
			}
		}
	})
}
