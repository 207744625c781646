package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
)

// Check is Fyne's tick box.
type Check struct {
	widget.Check
	focus Focus
}

// NewCheck calls changed, unless that is nil.
func NewCheck(label string, changed func(on bool)) *Check {
	c := &Check{}
	c.Text = label
	if changed != nil {
		c.OnChanged = func(on bool) { Guard(func() { changed(on) }) }
	}
	c.ExtendBaseWidget(c)
	return c
}

func (c *Check) CreateRenderer() fyne.WidgetRenderer { return c.focus.Around(c.Check.CreateRenderer()) }
func (c *Check) FocusGained()                        { c.focus.Set(c, true) }
func (c *Check) FocusLost()                          { c.focus.Set(c, false) }
func (c *Check) TappedSecondary(e *fyne.PointEvent)  { slowTap(c, e) }
func (c *Check) TypedKey(key *fyne.KeyEvent)         { PassKey(c, key) }

// Select is Fyne's drop-down list.
type Select struct {
	widget.Select
	focus Focus
}

// NewSelect calls chosen, unless that is nil.
func NewSelect(options []string, chosen func(index int)) *Select {
	s := &Select{}
	s.Options = options
	if chosen != nil {
		s.OnChanged = func(string) { Guard(func() { chosen(s.SelectedIndex()) }) }
	}
	s.ExtendBaseWidget(s)
	return s
}

func (s *Select) CreateRenderer() fyne.WidgetRenderer {
	return s.focus.Around(slimRenderer{s.Select.CreateRenderer(), s})
}
func (s *Select) TappedSecondary(e *fyne.PointEvent) { slowTap(s, e) }
func (s *Select) FocusGained()                       { s.focus.Set(s, true) }
func (s *Select) FocusLost()                         { s.focus.Set(s, false) }

func (s *Select) TypedKey(key *fyne.KeyEvent) {
	if IsBack(key) || isEnter(key) {
		PassKey(s, key)
	} else {
		s.Select.TypedKey(key)
	}
}

// Field is an entry that hands over its text on Enter or on losing the focus. Esc
// takes back what was typed since.
type Field struct {
	widget.Entry
	shown string
	typed func(text string)
}

// NewField calls typed, unless that is nil.
func NewField(typed func(text string)) *Field {
	f := &Field{typed: typed}
	f.ExtendBaseWidget(f)
	f.OnSubmitted = f.handOver
	return f
}

func (f *Field) handOver(text string) {
	if text != f.shown && f.typed != nil {
		f.shown = text
		Guard(func() { f.typed(text) })
	}
}

// Set shows text, without handing it over.
func (f *Field) Set(text string) {
	if f.shown = text; text != f.Text {
		f.SetText(text)
	}
}

func (f *Field) FocusGained() {
	f.Entry.FocusGained()
	Reveal(f)
}

func (f *Field) FocusLost() {
	f.Entry.FocusLost()
	f.handOver(f.Text)
}

func (f *Field) TypedKey(key *fyne.KeyEvent) {
	c := canvasOf(f)
	if c == nil {
		return
	}
	dialog := c.Overlays().Top()
	if IsBack(key) {
		f.Set(f.shown)
		c.Unfocus()
	} else {
		f.Entry.TypedKey(key)
	}
	// What Enter did may have closed the dialog, or opened another.
	if dialog != nil && dialog == c.Overlays().Top() && (IsBack(key) || isEnter(key) && !f.MultiLine) {
		PassKey(f, key)
	}
}
