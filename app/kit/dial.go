package kit

import (
	"fmt"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
)

// unitsPerDegree makes a tenth about a unit.
const unitsPerDegree = 9

// NewDial returns a slider for an angle of up to 45° either way, in tenths. Its scale
// moves under a fixed needle.
func NewDial(label string, changed func(degrees float64), ended func()) *Slider {
	s := NewSlider(label, -45, 45, 0.1, changed, ended)
	s.ruled, s.least.Height, s.paint = true, sliderHeight+14, s.paintScale
	s.Format = func(degrees float64) string { return fmt.Sprintf("%.1f°", degrees) }
	return s
}

func (s *Slider) paintScale(p *Pen, size fyne.Size) {
	s.paintWords(p, size)
	middle, foot := size.Width/2, size.Height-18
	for degree := int(s.Min); degree <= int(s.Max); degree++ {
		offset := float32(float64(degree)-s.value) * unitsPerDegree
		away := math.Abs(float64(offset / (middle - sliderMargin)))
		if away >= 1 {
			continue
		}
		ink, height := Faded(theme.Color(ColourText), uint8(230*(1-0.8*away*away))), float32(6)
		if degree%5 == 0 {
			height = 12
			p.Label(fmt.Sprint(degree), fyne.NewPos(middle+offset, foot), fyne.NewPos(0.5, 0), ink)
		}
		p.Box(middle+offset-0.5, foot-height, 1, height, 0, ink)
	}
	p.Box(middle-1.5, foot-20, 3, 20, 1.5, theme.Color(ColourAccent))
}
