package kit

import (
	"fmt"
	"image/color"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/pixcl/pixcl/filters"
)

// Swatch is a button that shows a colour. Its Pressable is what goes into a container.
type Swatch struct {
	*Pressable
	colour color.NRGBA
}

// NewSwatch opens a picker under a title, and calls picked with the user's choice.
func NewSwatch(title string, picked func(color.NRGBA)) *Swatch {
	var s *Swatch
	s = NewColourButton(color.NRGBA{}, func() { pickColour(title, s.colour, picked) })
	return s
}

// NewColourButton is a swatch with no picker.
func NewColourButton(colour color.NRGBA, tapped func()) *Swatch {
	s := &Swatch{colour: colour}
	s.Pressable = NewPressable(NewDrawing(fyne.Size{}, func(p *Pen, size fyne.Size) {
		side := min(size.Width, size.Height) - 12
		paintColour(p, (size.Width-side)/2, (size.Height-side)/2, side, side, s.colour)
	}), tapped)
	return s
}

// Colour returns what it shows.
func (s *Swatch) Colour() color.NRGBA { return s.colour }

// Set shows a colour, without calling back.
func (s *Swatch) Set(colour color.NRGBA) {
	if colour != s.colour {
		s.colour = colour
		s.Refresh()
	}
}

// paintColour lays it on chequers, which show how clear it is.
func paintColour(p *Pen, x, y, width, height float32, colour color.NRGBA) {
	const radius = 5
	if colour.A < 0xff {
		p.Box(x, y, width, height, radius, color.White)
		p.Box(x, y, width/2, height/2, 0, color.Gray{0xb8}).TopLeftCornerRadius = radius
		p.Box(x+width/2, y+height/2, width/2, height/2, 0, color.Gray{0xb8}).BottomRightCornerRadius = radius
	}
	box := p.Box(x, y, width, height, radius, colour)
	box.StrokeColor, box.StrokeWidth = theme.Color(ColourMuted), 1
}

var commonColours = []uint32{
	0xffffff, 0xf3ead8, 0xbdbdbd, 0x616161, 0x000000, 0x6d4c41, 0xe53935,
	0xfb8c00, 0xfdd835, 0x43a047, 0x00acc1, 0x1e63d6, 0x8e3fb8, 0xf06292,
}

func pickColour(title string, colour color.NRGBA, picked func(color.NRGBA)) {
	var sliders [4]*Slider
	var code *Field
	sample := NewDrawing(fyne.NewSize(96, 36), func(p *Pen, size fyne.Size) { paintColour(p, 0, 0, size.Width, size.Height, colour) })
	show := func(c color.NRGBA) {
		colour = c
		code.Set(colourCode(c))
		sample.Refresh()
	}
	take := func(c color.NRGBA) {
		hue, saturation, brightness := hsvOf(c)
		for i, value := range []float64{hue, 100 * saturation, 100 * brightness, float64(c.A) / 2.55} {
			sliders[i].Set(value)
		}
		show(c)
	}
	slid := func(float64) {
		c := HSV(sliders[0].value, sliders[1].value/100, sliders[2].value/100)
		c.A = uint8(math.Round(sliders[3].value * 2.55))
		show(c)
	}
	code = NewField(func(text string) {
		if typed, valid := filters.Pad(0, colour).With("color", text).Value("color").(color.NRGBA); valid {
			colour = typed
		}
		take(colour)
	})
	sliders = [...]*Slider{
		NewSlider(lang.L("Hue"), 0, 360, 1, slid, nil), NewSlider(lang.L("Saturation"), 0, 100, 1, slid, nil),
		NewSlider(lang.L("Brightness"), 0, 100, 1, slid, nil), NewSlider(lang.L("Opacity"), 0, 100, 1, slid, nil),
	}
	sliders[3].Neutral = 100
	for hue := 0.0; hue <= 360; hue += 60 {
		sliders[0].Tints = append(sliders[0].Tints, HSV(hue, 1, 1))
	}
	common := Grid(36)
	for _, rgb := range commonColours {
		c := color.NRGBA{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), 0xff}
		common.Add(NewColourButton(c, func() { take(c) }).Pressable)
	}
	take(colour)
	current.Load().NewSheet(title, Between(sample, code, nil), common, Column(0, sliders[0], sliders[1], sliders[2], sliders[3])).
		OfferWayOut(lang.L("Cancel"), nil).
		Offer(lang.L("OK"), widget.HighImportance, func() {
			code.handOver(code.Text)
			picked(colour)
		}).Open()
}

func colourCode(c color.NRGBA) string {
	if c.A == 0xff {
		return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
	}
	return fmt.Sprintf("#%02x%02x%02x%02x", c.R, c.G, c.B, c.A)
}

// HSV returns the colour of a hue in degrees, and a saturation and a brightness from 0 to 1.
func HSV(hue, saturation, brightness float64) color.NRGBA {
	level := func(sixths float64) uint8 {
		k := math.Mod(sixths+hue/60+6, 6)
		return uint8(math.Round(255 * brightness * (1 - saturation*max(min(k, 4-k, 1), 0))))
	}
	return color.NRGBA{level(5), level(3), level(1), 0xff}
}

func hsvOf(c color.NRGBA) (hue, saturation, brightness float64) {
	r, g, b := float64(c.R), float64(c.G), float64(c.B)
	high := max(r, g, b)
	chroma := high - min(r, g, b)
	switch {
	case chroma == 0:
	case high == r:
		hue = math.Mod((g-b)/chroma+6, 6)
	case high == g:
		hue = (b-r)/chroma + 2
	default:
		hue = (r-g)/chroma + 4
	}
	return 60 * hue, chroma / max(high, 1), high / 255
}
