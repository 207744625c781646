package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
)

// Gap is the space between neighbours.
const Gap = 8

// arrangement is a layout made of a function, which places the objects itself.
type arrangement struct {
	arrange func(size fyne.Size)
	least   func() fyne.Size
}

func (a arrangement) Layout(_ []fyne.CanvasObject, size fyne.Size) { a.arrange(size) }

func (a arrangement) MinSize([]fyne.CanvasObject) fyne.Size {
	if a.least == nil {
		return fyne.Size{}
	}
	return a.least()
}

// Arranged holds objects that arrange places. least, which may be nil, returns the
// room that they need.
func Arranged(arrange func(fyne.Size), least func() fyne.Size, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(arrangement{arrange, least}, objects...)
}

func arranged(arrange func(fyne.Size), objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(arrangement{arrange: arrange}, objects...)
}

// Place moves and sizes o.
func Place(o fyne.CanvasObject, x, y, width, height float32) {
	o.Move(fyne.NewPos(x, y))
	o.Resize(fyne.NewSize(max(width, 0), max(height, 0)))
}

// HeightAt returns how tall o must be at a width, which for wrapped text is known
// only once it has that width.
func HeightAt(o fyne.CanvasObject, width float32) float32 {
	o.Resize(fyne.NewSize(width, o.Size().Height))
	return o.MinSize().Height
}

type column struct{ gap float32 }

// Column stacks objects at their full width, and never asks for width itself.
func Column(gap float32, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(column{gap}, objects...)
}

func (c column) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	var y float32
	for _, o := range objects {
		if o.Visible() {
			height := HeightAt(o, size.Width)
			Place(o, 0, y, size.Width, height)
			y += height + c.gap
		}
	}
}

func (c column) MinSize(objects []fyne.CanvasObject) fyne.Size {
	height := -c.gap
	for _, o := range objects {
		if o.Visible() {
			height += o.MinSize().Height + c.gap
		}
	}
	return fyne.NewSize(0, max(height, 0))
}

// flow fills rows with equal cells, as many as fit at a least width.
type flow struct {
	leastWidth float32
	// stretch lets fewer objects than would fit share the whole width.
	stretch bool
	height  float32
}

func (f *flow) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	var shown []fyne.CanvasObject
	for _, o := range objects {
		if o.Visible() {
			shown = append(shown, o)
		}
	}
	across := int((size.Width + Gap) / (f.leastWidth + Gap))
	if f.stretch {
		across = min(across, len(shown))
	}
	across = max(across, 1)
	width := (size.Width+Gap)/float32(across) - Gap
	f.height = -Gap
	for ; len(shown) > 0; shown = shown[min(across, len(shown)):] {
		row := shown[:min(across, len(shown))]
		var height float32
		for _, o := range row {
			height = max(height, HeightAt(o, width))
		}
		for i, o := range row {
			Place(o, float32(i)*(width+Gap), f.height+Gap, width, height)
		}
		f.height += height + Gap
	}
}

func (f *flow) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.NewSize(0, max(f.height, 0)) }

// Grid fills rows with equal cells, as many as fit at leastWidth.
func Grid(leastWidth float32, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(&flow{leastWidth: leastWidth}, objects...)
}

// SideBySide shares the width among the objects, or stacks those that would get
// less than leastWidth.
func SideBySide(leastWidth float32, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(&flow{leastWidth: leastWidth, stretch: true}, objects...)
}

// Between gives middle the width that left and right, either of which may be
// nil, do not need. All three are centred vertically.
func Between(left, middle, right fyne.CanvasObject) *fyne.Container {
	var objects []fyne.CanvasObject
	for _, o := range []fyne.CanvasObject{left, middle, right} {
		if o != nil {
			objects = append(objects, o)
		}
	}
	needs := func(o fyne.CanvasObject) fyne.Size {
		if o == nil || !o.Visible() {
			return fyne.NewSize(-Gap, 0)
		}
		return o.MinSize()
	}
	return container.New(arrangement{
		arrange: func(size fyne.Size) {
			put := func(o fyne.CanvasObject, x, width float32) {
				if o != nil {
					height := HeightAt(o, max(width, 0))
					Place(o, x, (size.Height-height)/2, width, height)
				}
			}
			l, r := needs(left).Width, needs(right).Width
			put(left, 0, l)
			put(middle, l+Gap, size.Width-l-r-2*Gap)
			put(right, size.Width-r, r)
		},
		least: func() fyne.Size {
			l, r := needs(left), needs(right)
			return fyne.NewSize(l.Width+r.Width+2*Gap, max(l.Height, needs(middle).Height, r.Height))
		},
	}, objects...)
}

// Labelled puts a name before o.
func Labelled(label string, o fyne.CanvasObject) *fyne.Container {
	return Between(WithWidth(76, NewText(label).Clipped()), o, nil)
}

// Inset leaves margins around o.
func Inset(vertical, horizontal float32, o fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedLayout(vertical, vertical, horizontal, horizontal), o)
}

// WithWidth asks for a width, whatever o needs.
func WithWidth(width float32, o fyne.CanvasObject) *fyne.Container {
	return container.New(arrangement{
		arrange: func(size fyne.Size) { Place(o, 0, 0, size.Width, size.Height) },
		least:   func() fyne.Size { return fyne.NewSize(width, o.MinSize().Height) },
	}, o)
}

// Scroller scrolls content whose height depends on its width.
type Scroller struct {
	*fyne.Container
	Scroll *container.Scroll
}

// NewScroller scrolls content up and down.
func NewScroller(content fyne.CanvasObject) Scroller {
	scroll := container.NewVScroll(content)
	return Scroller{arranged(func(size fyne.Size) {
		content.Resize(fyne.NewSize(size.Width, max(HeightAt(content, size.Width), size.Height)))
		scroll.Resize(size)
	}, scroll), scroll}
}

// Relayout lays the content out again after it has changed.
func (s Scroller) Relayout() {
	s.Scroll.Content.Refresh()
	s.Refresh()
}

// Page centres a screen's content at no more than a width.
func Page(maxWidth float32, sections ...fyne.CanvasObject) Scroller {
	const margin = 12
	content := Column(margin, sections...)
	return NewScroller(container.New(arrangement{
		arrange: func(size fyne.Size) {
			width := min(size.Width-2*margin, maxWidth)
			Place(content, (size.Width-width)/2, margin, width, HeightAt(content, width))
		},
		least: func() fyne.Size { return fyne.NewSize(0, content.MinSize().Height+2*margin) },
	}, content))
}

// SetVisible shows or hides o, and costs nothing if that is no change.
func SetVisible(o fyne.CanvasObject, visible bool) {
	if visible && !o.Visible() {
		o.Show()
	} else if !visible && o.Visible() {
		o.Hide()
	}
}

// SetEnabled is as SetVisible.
func SetEnabled(w fyne.Disableable, enabled bool) {
	if enabled && w.Disabled() {
		w.Enable()
	} else if !enabled && !w.Disabled() {
		w.Disable()
	}
}
