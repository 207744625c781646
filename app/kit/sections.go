package kit

import "fyne.io/fyne/v2"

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

// Relayout lays it out again after something in it has been shown or hidden.
func (p Pinned) Relayout() {
	p.Layout.Layout(p.Objects, p.Size())
	p.Body.Relayout()
}

// Section is a part of a panel.
type Section struct {
	Title   string
	Content fyne.CanvasObject
}

// Sections lists them under their titles, below a row of actions. A phone has no room for
// that, and shows one at a time, with the titles as tabs beside the actions.
func Sections(actions fyne.CanvasObject, sections ...Section) Pinned {
	body := Column(Gap)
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
