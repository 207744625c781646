package kit

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"
)

// Strip sets objects side by side at their own widths. For fingers it is one row that
// scrolls sideways, and otherwise it wraps. Objects are added to row.
func Strip() (strip, row *fyne.Container) {
	row = container.New(&wrap{unbroken: touch()})
	if touch() {
		return container.NewStack(container.NewHScroll(row)), row
	}
	return row, row
}

type wrap struct {
	unbroken bool
	width    float32
}

func (w *wrap) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	w.width = size.Width
	w.each(objects, Place)
}

func (w *wrap) MinSize(objects []fyne.CanvasObject) (least fyne.Size) {
	w.each(objects, func(_ fyne.CanvasObject, x, y, width, height float32) {
		least = least.Max(fyne.NewSize(x+width, y+height))
	})
	if !w.unbroken {
		least.Width = 0
	}
	return least
}

func (w *wrap) each(objects []fyne.CanvasObject, put func(o fyne.CanvasObject, x, y, width, height float32)) {
	const between = 4
	var x, y float32
	for _, o := range objects {
		if !o.Visible() {
			continue
		}
		size := o.MinSize()
		if !w.unbroken && x > 0 && x+size.Width > w.width {
			x, y = 0, y+size.Height+between
		}
		put(o, x, y, size.Width, size.Height)
		x += size.Width + between
	}
}

// NewTile is a button with its label under its icon.
func NewTile(label string, icon fyne.Resource, tapped func()) *Pressable {
	picture := container.NewCenter(container.NewGridWrap(fyne.NewSquareSize(24), widget.NewIcon(icon)))
	return NewPressable(Inset(5, 0, Column(2, picture, NewCaption(label).Coloured(ColourText).Centred().Clipped())), tapped)
}

// Chips is a Strip of choices, of which at most one is chosen.
type Chips struct {
	*fyne.Container
	row     *fyne.Container
	chosen  func(index int)
	names   []string
	buttons []*Pressable
}

// NewChips has no choices yet.
func NewChips(chosen func(index int)) *Chips {
	c := &Chips{chosen: chosen}
	c.Container, c.row = Strip()
	return c
}

// Set shows the choices and which is chosen, or with -1 none, without calling back.
func (c *Chips) Set(names []string, index int) {
	if !slices.Equal(names, c.names) {
		c.names, c.buttons, c.row.Objects = names, nil, nil
		for i, name := range names {
			button := NewPressable(Inset(0, 10, container.NewCenter(NewText(name).Unbroken())), func() { c.chosen(i) })
			c.buttons, c.row.Objects = append(c.buttons, button), append(c.row.Objects, button)
		}
		c.Refresh()
	}
	for i, button := range c.buttons {
		if i == index && !button.selected && touch() && c.Size().Width > 0 {
			// Its neighbours come into sight too, or nothing would say that there are more.
			Reveal(c.buttons[max(i-1, 0)])
			Reveal(c.buttons[min(i+1, len(names)-1)])
			Reveal(button)
		}
		button.SetSelected(i == index)
	}
}
