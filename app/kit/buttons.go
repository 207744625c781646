package kit

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// Button is Fyne's, which Enter presses too.
type Button struct {
	widget.Button
	focus Focus
}

// NewButton returns a button with a label, an icon or both.
func NewButton(label string, icon fyne.Resource, tapped func()) *Button {
	return newButton(label, icon, widget.MediumImportance, tapped)
}

// QuietButton has no background.
func QuietButton(label string, icon fyne.Resource, tapped func()) *Button {
	return newButton(label, icon, widget.LowImportance, tapped)
}

// PrimaryButton is for what the user most likely wants.
func PrimaryButton(label string, icon fyne.Resource, tapped func()) *Button {
	return newButton(label, icon, widget.HighImportance, tapped)
}

func newButton(label string, icon fyne.Resource, importance widget.Importance, tapped func()) *Button {
	b := &Button{}
	b.Text, b.Icon, b.Importance, b.OnTapped = label, icon, importance, tapped
	b.ExtendBaseWidget(b)
	return b
}

// ShowRunning turns the button that starts some work into the one that stops it.
func (b *Button) ShowRunning(start string, running bool) {
	b.Text, b.Icon, b.Importance = start, theme.MediaPlayIcon(), widget.HighImportance
	if running {
		b.Text, b.Icon, b.Importance = lang.L("Stop"), theme.MediaStopIcon(), widget.MediumImportance
	}
	b.Refresh()
}

func (b *Button) CreateRenderer() fyne.WidgetRenderer {
	return b.focus.Around(slimRenderer{b.Button.CreateRenderer(), b})
}
func (b *Button) FocusGained()              { b.focus.Set(b, true) }
func (b *Button) FocusLost()                { b.focus.Set(b, false) }
func (b *Button) Tapped(e *fyne.PointEvent) { Guard(func() { b.Button.Tapped(e) }) }

func (b *Button) TappedSecondary(e *fyne.PointEvent) { slowTap(b, e) }

// slowTap lets a finger rest on a control, which after 0.3 s Fyne no longer counts as a
// tap. It waits its turn, since Fyne hands one that closed a dialog on to what lay below.
func slowTap(control fyne.Tappable, e *fyne.PointEvent) {
	if w := current.Load(); w != nil && w.Phone {
		w.Post(func() { control.Tapped(e) })
	}
}

// slack is how much of a finger's target, at its top and at its foot, is left unpainted.
// Rows of them then need no gaps, for which a phone has no room.
func slack(size fyne.Size) float32 {
	if touch() && size.Height < TargetSize()+4 {
		return 4
	}
	return 0
}

// slimRenderer leaves the slack out of the background of a button or a list.
type slimRenderer struct {
	fyne.WidgetRenderer
	control fyne.Widget
}

func (r slimRenderer) Layout(size fyne.Size) {
	r.WidgetRenderer.Layout(size)
	r.trim(size)
}

func (r slimRenderer) Refresh() {
	r.WidgetRenderer.Refresh()
	r.trim(r.control.Size())
}

func (r slimRenderer) trim(size fyne.Size) {
	Place(r.Objects()[0], 0, slack(size), size.Width, size.Height-2*slack(size))
}

// TypedKey keeps the focus, which a tap drops.
func (b *Button) TypedKey(key *fyne.KeyEvent) {
	if key.Name != fyne.KeySpace && !isEnter(key) {
		PassKey(b, key)
	} else if !b.Disabled() {
		Guard(b.OnTapped)
	}
}

// Pressable makes any content a button, which can also show that it is selected.
type Pressable struct {
	widget.BaseWidget
	content fyne.CanvasObject
	tapped  func()
	focus   Focus

	selected, hovered bool
}

// NewPressable calls tapped at a tap, Space or Enter.
func NewPressable(content fyne.CanvasObject, tapped func()) *Pressable {
	p := &Pressable{content: content, tapped: tapped}
	p.ExtendBaseWidget(p)
	return p
}

func (p *Pressable) CreateRenderer() fyne.WidgetRenderer {
	highlight := NewDrawing(fyne.NewSquareSize(TargetSize()), func(pen *Pen, size fyne.Size) {
		var fill color.Color = color.Transparent
		switch {
		case p.selected:
			fill = theme.Color(theme.ColorNameSelection)
		case p.hovered:
			fill = theme.Color(theme.ColorNameHover)
		}
		margin := min(slack(size), max(size.Height-p.content.MinSize().Height-4, 0)/2)
		pen.Box(0, margin, size.Width, size.Height-2*margin, CornerRadius, fill)
	})
	return p.focus.Around(widget.NewSimpleRenderer(container.NewStack(highlight, p.content)))
}

func (p *Pressable) mark(state *bool, value bool) {
	if *state != value {
		*state = value
		p.Refresh()
	}
}

// SetSelected shows or hides the fill.
func (p *Pressable) SetSelected(selected bool) { p.mark(&p.selected, selected) }

func (p *Pressable) Tapped(*fyne.PointEvent)            { Guard(p.tapped) }
func (p *Pressable) TappedSecondary(e *fyne.PointEvent) { slowTap(p, e) }
func (p *Pressable) MouseIn(*desktop.MouseEvent)        { p.mark(&p.hovered, true) }
func (p *Pressable) MouseMoved(*desktop.MouseEvent)     {}
func (p *Pressable) MouseOut()                          { p.mark(&p.hovered, false) }
func (p *Pressable) FocusGained()                       { p.focus.Set(p, true) }
func (p *Pressable) FocusLost()                         { p.focus.Set(p, false) }
func (p *Pressable) TypedRune(rune)                     {}

func (p *Pressable) TypedKey(key *fyne.KeyEvent) {
	if key.Name == fyne.KeySpace || isEnter(key) {
		Guard(p.tapped)
	} else {
		PassKey(p, key)
	}
}

// Segments is a row of buttons, of which one is chosen.
type Segments struct {
	widget.BaseWidget
	row     *fyne.Container
	buttons []*Pressable
	labels  []*Text
}

// NewSegments starts with the first chosen.
func NewSegments(labels []string, chosen func(index int)) *Segments {
	s := &Segments{row: container.NewGridWithRows(1)}
	for i, words := range labels {
		label := NewText(words).Unbroken().Bold()
		button := NewPressable(container.NewCenter(label), func() {
			s.Select(i)
			chosen(i)
		})
		s.labels, s.buttons = append(s.labels, label), append(s.buttons, button)
		s.row.Add(button)
	}
	s.ExtendBaseWidget(s)
	s.Select(0)
	return s
}

// Select shows a choice, without calling back.
func (s *Segments) Select(index int) {
	for i, button := range s.buttons {
		s.labels[i].Coloured(ColourMuted)
		if i == index {
			s.labels[i].Coloured(ColourAccent)
		}
		button.SetSelected(i == index)
	}
	s.Refresh()
}

func (s *Segments) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(s.row) }
