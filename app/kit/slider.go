package kit

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/pixcl/pixcl/app/internal/edit"
)

const (
	sliderHeight = 44
	// sliderMargin leaves room for the thumb at either end.
	sliderMargin = 10
	// numberWidth is the part of the top line where a tap asks for a value.
	numberWidth = 64
)

// Slider has its name and its value above a track of the full width. A double tap or
// Delete resets it, the arrow keys and Page Up and Down move it, and a digit or a tap
// on the value lets one be typed. A finger that swipes up or down scrolls instead.
type Slider struct {
	Drawing
	Pointer
	Label string
	// Neutral is where the track is marked, and what a reset gives.
	Min, Max, Step, Neutral float64
	// Format, if set, writes the value.
	Format func(float64) string
	// Typed, if set, takes a typed value in place of the slider.
	Typed func(text string)
	// Tints, if set, colour the track from left to right.
	Tints []color.Color

	value   float64
	changed func(float64)
	ended   func()
	focus   Focus
	// ruled says that it is a dial.
	ruled bool
	// grabbed is the value as the drag began, and scrolls what the drag moves instead.
	grabbed float64
	scrolls *container.Scroll
}

// NewSlider calls changed with each new value, and ended when the gesture is over.
func NewSlider(label string, lowest, highest, step float64, changed func(float64), ended func()) *Slider {
	s := &Slider{Label: label, Min: lowest, Max: highest, Step: step, changed: changed, ended: ended}
	s.Extend(s, fyne.NewSize(0, sliderHeight), s.paintTrack)
	return s
}

// Value returns what it shows.
func (s *Slider) Value() float64 { return s.value }

// Set shows a value, which may lie past the ends, without calling back.
func (s *Slider) Set(value float64) {
	if value != s.value {
		s.value = value
		s.Refresh()
	}
}

func (s *Slider) number() string {
	if s.Format != nil {
		return s.Format(s.value)
	}
	shown := edit.Snap(s.value, s.Step)
	digits := strconv.FormatFloat(shown, 'f', max(int(math.Ceil(-math.Log10(s.Step)-1e-9)), 0), 64)
	if s.Min < 0 && shown > 0 {
		return "+" + digits
	}
	return digits
}

// perUnit is how much a drag of one unit adds.
func (s *Slider) perUnit() float64 {
	if s.ruled {
		return -1.0 / unitsPerDegree
	}
	return (s.Max - s.Min) / float64(max(s.Size().Width-2*sliderMargin, 1))
}

func (s *Slider) xOf(value float64) float32 {
	if s.Max <= s.Min {
		return sliderMargin
	}
	return sliderMargin + float32((min(max(value, s.Min), s.Max)-s.Min)/s.perUnit())
}

func (s *Slider) valueAt(x float32) float64 { return s.Min + float64(x-sliderMargin)*s.perUnit() }

func (s *Slider) paintWords(p *Pen, size fyne.Size) {
	ink := ColourMuted
	if s.value != s.Neutral {
		ink = ColourAccent
	}
	p.Label(s.Label, fyne.NewPos(sliderMargin/2, 3), fyne.Position{}, theme.Color(ColourText))
	p.Label(s.number(), fyne.NewPos(size.Width-sliderMargin/2, 3), fyne.NewPos(1, 0), theme.Color(ink))
}

func (s *Slider) paintTrack(p *Pen, size fyne.Size) {
	s.paintWords(p, size)
	y, length := size.Height-13, size.Width-2*sliderMargin
	at, neutral := s.xOf(s.value), s.xOf(s.Neutral)
	if s.Neutral == s.Max { // a strength fills from the left
		neutral = sliderMargin
	}
	if len(s.Tints) < 2 {
		p.Box(sliderMargin, y-1.5, length, 3, 1.5, theme.Color(theme.ColorNameInputBorder))
		p.Box(min(at, neutral), y-1.5, max(at-neutral, neutral-at), 3, 1.5, theme.Color(ColourAccent))
	}
	for i := range len(s.Tints) - 1 {
		part := length / float32(len(s.Tints)-1)
		p.Add(canvas.NewHorizontalGradient(s.Tints[i], s.Tints[i+1]), sliderMargin+float32(i)*part, y-2, part, 4)
	}
	if s.Neutral > s.Min && s.Neutral < s.Max {
		p.Box(neutral-1, y-6, 2, 12, 1, theme.Color(ColourMuted))
	}
	p.Dot(fyne.NewPos(at, y), 8, theme.Color(ColourText))
}

func (s *Slider) move(to float64) {
	if to = min(max(edit.Snap(to, s.Step), s.Min), s.Max); to != s.value {
		s.Set(to)
		Guard(func() { s.changed(to) })
	}
}

func (s *Slider) jump(to float64) {
	s.move(to)
	Guard(s.ended)
}

func (s *Slider) takeFocus() {
	if c := canvasOf(s); c != nil && !touch() {
		c.Focus(s)
	}
}

func (s *Slider) Dragged(e *fyne.DragEvent) {
	if s.Stale(e) {
		return
	}
	at, began := s.Follow(e)
	if began {
		s.grabbed, s.scrolls = min(max(s.value, s.Min), s.Max), nil
		if by := at.Subtract(s.Start); touch() && by.Y*by.Y > by.X*by.X {
			s.scrolls = scrollAround(s)
		}
		// A finger hides the thumb, and so moves it from wherever it is.
		if !touch() && !s.ruled {
			s.grabbed = s.valueAt(s.Start.X)
		}
	}
	if s.scrolls != nil {
		s.scrolls.ScrollToOffset(s.scrolls.Offset.SubtractXY(0, e.Dragged.DY))
		return
	}
	to := s.grabbed + float64(at.X-s.Start.X)*s.perUnit()
	if !s.ruled && math.Abs(to-s.Neutral) < 2*s.perUnit() {
		to = s.Neutral
	}
	s.move(to)
}

// scrollAround returns the nearest scroller that o is in, or one of no effect.
func scrollAround(o fyne.CanvasObject) *container.Scroll {
	if c := canvasOf(o); c != nil {
		root := c.Overlays().Top()
		if root == nil {
			root = c.Content()
		}
		for _, outer := range slices.Backward(pathTo(root, func(found fyne.CanvasObject) bool { return found == o })) {
			if scroll, scrolls := outer.(*container.Scroll); scrolls {
				return scroll
			}
		}
	}
	return container.NewVScroll(&fyne.Container{})
}

func (s *Slider) DragEnd() {
	s.Release()
	if s.scrolls == nil {
		s.takeFocus()
		Guard(s.ended)
	}
}

func (s *Slider) Tapped(e *fyne.PointEvent) {
	s.takeFocus()
	switch onWords := e.Position.Y < sliderHeight/2; {
	case onWords && e.Position.X > s.Size().Width-numberWidth:
		s.ask(s.number()).TypedShortcut(&fyne.ShortcutSelectAll{})
	case !onWords && !s.ruled && !touch(): // a finger may only be stopping a scroll, or slow to tap again
		s.jump(s.valueAt(e.Position.X))
	}
}

func (s *Slider) DoubleTapped(*fyne.PointEvent) { s.jump(s.Neutral) }

func (s *Slider) CreateRenderer() fyne.WidgetRenderer {
	return s.focus.Around(s.Drawing.CreateRenderer())
}
func (s *Slider) FocusGained() { s.focus.Set(s, true) }
func (s *Slider) FocusLost()   { s.focus.Set(s, false) }

func (s *Slider) TypedKey(key *fyne.KeyEvent) {
	switch dx, dy, isArrow := Arrow(key); {
	case isArrow:
		s.jump(s.value + (dx-dy)*s.Step)
	case key.Name == fyne.KeyPageUp:
		s.jump(s.value + 10*s.Step)
	case key.Name == fyne.KeyPageDown:
		s.jump(s.value - 10*s.Step)
	case key.Name == fyne.KeyDelete || key.Name == fyne.KeyBackspace:
		s.jump(s.Neutral)
	default:
		PassKey(s, key)
	}
}

func (s *Slider) TypedRune(r rune) {
	if strings.ContainsRune("0123456789+-.", r) {
		s.ask("").TypedRune(r)
	}
}

// ask opens a dialog for a value, and returns its field.
func (s *Slider) ask(start string) *Field {
	w, field := current.Load(), NewField(nil)
	field.Set(start)
	sheet := w.NewSheet(s.Label, field).OfferWayOut(lang.L("Cancel"), nil)
	sheet.Offer(lang.L("OK"), widget.HighImportance, func() { s.takeTyped(field.Text) })
	sheet.Closed = s.takeFocus
	sheet.Open()
	w.Canvas().Focus(field)
	return field
}

func (s *Slider) takeTyped(text string) {
	if s.Typed != nil {
		s.Typed(text)
		return
	}
	value, err := strconv.ParseFloat(strings.NewReplacer(",", ".", "°", "", "%", "", " ", "").Replace(text), 64)
	if err == nil && value >= s.Min && value <= s.Max {
		s.jump(value)
		return
	}
	current.Load().Tell(s.Label, fmt.Sprintf(lang.L("Type a number from %v to %v."), s.Min, s.Max))
}

// Arrow returns the way that an arrow key points, with y downwards.
func Arrow(key *fyne.KeyEvent) (dx, dy float64, isArrow bool) {
	way, isArrow := map[fyne.KeyName][2]float64{fyne.KeyLeft: {-1, 0}, fyne.KeyRight: {1, 0}, fyne.KeyUp: {0, -1}, fyne.KeyDown: {0, 1}}[key.Name]
	return way[0], way[1], isArrow
}
