package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
)

// Pinned is a panel whose head stays put while its body scrolls.
type Pinned struct {
	*fyne.Container
	Body Scroller
}

// NewPinned gives both a margin.
func NewPinned(head, body fyne.CanvasObject) Pinned {
	p := Pinned{Body: NewScroller(Inset(0, Gap, body))}
	p.Container = Arranged(func(size fyne.Size) {
		height := HeightAt(head, size.Width-2*Gap)
		Place(head, Gap, 0, size.Width-2*Gap, height)
		if !touch() {
			height += Gap
		}
		Place(p.Body.Container, 0, height, size.Width, size.Height-height)
	}, nil, head, p.Body.Container)
	return p
}

// Fit lays it out again after something in it may have been shown or hidden. It repaints
// only what has moved, so it may follow every step of a drag.
func (p Pinned) Fit() { fit(p.Container) }

func fit(o fyne.CanvasObject) {
	switch parent := o.(type) {
	case *container.Scroll:
		fit(parent.Content)
		room := parent.Content.MinSize().Subtract(parent.Size()).Max(fyne.Size{})
		parent.ScrollToOffset(fyne.NewPos(min(parent.Offset.X, room.Width), min(parent.Offset.Y, room.Height)))
	case *fyne.Container:
		for _, child := range parent.Objects {
			if child.Visible() {
				fit(child)
			}
		}
		parent.Layout.Layout(parent.Objects, parent.Size())
	}
}

// Section is a part of a panel.
type Section struct {
	Title   string
	Content fyne.CanvasObject
}

// Sections lists them under their titles, below a row of actions. A phone has no room for
// that, and shows one at a time, with the titles as tabs beside the actions.
func Sections(buttons []*Button, sections ...Section) Pinned {
	body, actions := Column(Gap), container.NewHBox()
	for _, b := range buttons {
		if touch() && b.Icon != nil {
			b.Text = ""
		}
		actions.Add(b)
	}
	if !touch() {
		for _, s := range sections {
			body.Add(Column(4, Inset(4, sliderMargin/2, NewText(s.Title).Bold()), s.Content))
		}
		return NewPinned(actions, body)
	}
	var titles []string
	for _, s := range sections {
		titles = append(titles, s.Title)
		body.Add(s.Content)
	}
	var panel Pinned
	var tabs *Chips
	show := func(index int) {
		for i, s := range sections {
			SetVisible(s.Content, i == index)
		}
		tabs.Set(titles, index)
		panel.Body.Relayout()
		panel.Body.Scroll.ScrollToTop()
	}
	tabs = NewChips(show)
	panel = NewPinned(Between(nil, tabs.Container, actions), body)
	show(0)
	return panel
}
