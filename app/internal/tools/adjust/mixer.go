package adjust

import (
	"image/color"
	"math"

	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/layout"

	"github.com/pixcl/pixcl/app/kit"
)

// bands are those of the hsl filter.
var bands = []struct {
	name string
	hue  float64
}{{"red", 0}, {"orange", 30}, {"yellow", 60}, {"green", 120}, {"aqua", 180}, {"blue", 240}, {"purple", 270}, {"magenta", 300}}

// newMixer has a row of colours, and sliders for the one that is chosen.
func newMixer(s step) kit.Control {
	chosen := 0
	parts := []struct {
		label, param string
		perUnit      float64
		tint         func(hue, way float64) color.Color
		slider       *kit.Slider
	}{
		{lang.L("Hue"), "-hue", 0.6, func(hue, way float64) color.Color { return kit.HSV(hue+40*way, 0.75, 0.9) }, nil},
		{lang.L("Saturation"), "-saturation", 0.01, func(hue, way float64) color.Color { return kit.HSV(hue, 0.5+way/2, 0.8) }, nil},
		{lang.L("Lightness"), "-lightness", 0.01, func(hue, way float64) color.Color { return kit.HSV(hue, 0.7-0.3*way, 0.7+0.3*way) }, nil},
	}
	swatches := make([]*kit.Swatch, len(bands))
	row := container.New(layout.NewCustomPaddedHBoxLayout(-1)) // so that all fit a phone
	content := kit.Column(0, row)
	for i, part := range parts {
		parts[i].slider = kit.NewSlider("", -100, 100, 1, func(v float64) {
			s.Change(s.Filter().With(bands[chosen].name+part.param, math.Round(v*part.perUnit*100)/100))
		}, s.Commit)
		content.Add(parts[i].slider)
	}
	update := func() {
		for _, part := range parts {
			part.slider.Set(math.Round(s.Filter().Float(bands[chosen].name+part.param) / part.perUnit))
		}
	}
	choose := func(index int) {
		chosen = index
		for i, swatch := range swatches {
			swatch.SetSelected(i == chosen)
		}
		for _, part := range parts {
			hue := bands[chosen].hue
			part.slider.Label = kit.Title(bands[chosen].name) + " · " + part.label
			part.slider.Tints = []color.Color{part.tint(hue, -1), part.tint(hue, 0), part.tint(hue, 1)}
			part.slider.Refresh()
		}
		update()
	}
	for i, band := range bands {
		swatches[i] = kit.NewColourButton(kit.HSV(band.hue, 0.75, 0.9), func() { choose(i) })
		row.Add(swatches[i].Pressable)
	}
	choose(0)
	return kit.Control{Content: content, Update: update}
}
