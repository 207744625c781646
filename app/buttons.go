package app

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

func quietButton(label string, icon fyne.Resource, tapped func()) *widget.Button {
	return &widget.Button{Text: label, Icon: icon, OnTapped: tapped, Importance: widget.LowImportance}
}

func primaryButton(label string, icon fyne.Resource, tapped func()) *widget.Button {
	return &widget.Button{Text: label, Icon: icon, OnTapped: tapped, Importance: widget.HighImportance}
}

// pressable makes any content a button, which can also show that it is selected.
type pressable struct {
	widget.BaseWidget
	content fyne.CanvasObject
	tapped  func()

	selected, hovered, focused bool
}

func newPressable(content fyne.CanvasObject, tapped func()) *pressable {
	p := &pressable{content: content, tapped: tapped}
	p.ExtendBaseWidget(p)
	return p
}

func (p *pressable) CreateRenderer() fyne.WidgetRenderer {
	highlight := newDrawing(fyne.NewSquareSize(targetSize()), func(pen *pen, size fyne.Size) {
		var fill color.Color = color.Transparent
		switch {
		case p.focused:
			fill = theme.Color(theme.ColorNameFocus)
		case p.selected:
			fill = theme.Color(theme.ColorNameSelection)
		case p.hovered:
			fill = theme.Color(theme.ColorNameHover)
		}
		pen.box(0, 0, size.Width, size.Height, cornerRadius, fill)
	})
	return widget.NewSimpleRenderer(container.NewStack(highlight, p.content))
}

func (p *pressable) mark(state *bool, value bool) {
	if *state != value {
		*state = value
		p.Refresh()
	}
}

func (p *pressable) setSelected(selected bool)      { p.mark(&p.selected, selected) }
func (p *pressable) Tapped(*fyne.PointEvent)        { p.tapped() }
func (p *pressable) MouseIn(*desktop.MouseEvent)    { p.mark(&p.hovered, true) }
func (p *pressable) MouseMoved(*desktop.MouseEvent) {}
func (p *pressable) MouseOut()                      { p.mark(&p.hovered, false) }
func (p *pressable) FocusGained()                   { p.mark(&p.focused, true) }
func (p *pressable) FocusLost()                     { p.mark(&p.focused, false) }
func (p *pressable) TypedRune(rune)                 {}

func (p *pressable) TypedKey(key *fyne.KeyEvent) {
	if key.Name == fyne.KeySpace || key.Name == fyne.KeyReturn {
		p.tapped()
	}
}

// segments is a row of buttons, of which one is chosen.
type segments struct {
	widget.BaseWidget
	buttons []*pressable
	labels  []*text
}

func newSegments(labels []string, chosen func(index int)) *segments {
	s := &segments{}
	for i, words := range labels {
		label := newText(words).unbroken().bold()
		s.labels = append(s.labels, label)
		s.buttons = append(s.buttons, newPressable(container.NewCenter(label), func() {
			s.show(i)
			chosen(i)
		}))
	}
	s.ExtendBaseWidget(s)
	s.show(0)
	return s
}

func (s *segments) show(index int) {
	for i, button := range s.buttons {
		s.labels[i].coloured(accentIf(i == index))
		button.setSelected(i == index)
	}
	s.Refresh()
}

func (s *segments) CreateRenderer() fyne.WidgetRenderer {
	row := container.NewGridWithRows(1)
	for _, button := range s.buttons {
		row.Add(button)
	}
	return widget.NewSimpleRenderer(row)
}

func accentIf(chosen bool) fyne.ThemeColorName {
	if chosen {
		return colourAccent
	}
	return colourMuted
}

// newPicture shows pixels that are already about the right size. Any other scale
// mode has Fyne resample them on the UI thread.
func newPicture(fill canvas.ImageFill) *canvas.Image {
	return &canvas.Image{FillMode: fill, ScaleMode: canvas.ImageScaleFastest}
}
