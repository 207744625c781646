package app

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
)

// gap is the space between neighbours.
const gap = 8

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

func arranged(arrange func(fyne.Size), objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(arrangement{arrange: arrange}, objects...)
}

func place(o fyne.CanvasObject, x, y, width, height float32) {
	o.Move(fyne.NewPos(x, y))
	o.Resize(fyne.NewSize(max(width, 0), max(height, 0)))
}

// heightAt returns how tall o must be at a width, which for wrapped text is known
// only once it has that width.
func heightAt(o fyne.CanvasObject, width float32) float32 {
	o.Resize(fyne.NewSize(width, o.Size().Height))
	return o.MinSize().Height
}

// column stacks objects at their full width, and never asks for width itself.
type column struct{ gap float32 }

func newColumn(gap float32, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(column{gap}, objects...)
}

func (c column) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	var y float32
	for _, o := range objects {
		if o.Visible() {
			height := heightAt(o, size.Width)
			place(o, 0, y, size.Width, height)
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
	across := int((size.Width + gap) / (f.leastWidth + gap))
	if f.stretch {
		across = min(across, len(shown))
	}
	across = max(across, 1)
	width := (size.Width+gap)/float32(across) - gap
	f.height = -gap
	for ; len(shown) > 0; shown = shown[min(across, len(shown)):] {
		row := shown[:min(across, len(shown))]
		var height float32
		for _, o := range row {
			height = max(height, heightAt(o, width))
		}
		for i, o := range row {
			place(o, float32(i)*(width+gap), f.height+gap, width, height)
		}
		f.height += height + gap
	}
}

func (f *flow) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.NewSize(0, max(f.height, 0)) }

// sideBySide shares the width among the objects, or stacks those that would get
// less than leastWidth.
func sideBySide(leastWidth float32, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(&flow{leastWidth: leastWidth, stretch: true}, objects...)
}

// between gives middle the width that left and right, either of which may be
// nil, do not need. All three are centred vertically.
func between(left, middle, right fyne.CanvasObject) *fyne.Container {
	var objects []fyne.CanvasObject
	for _, o := range []fyne.CanvasObject{left, middle, right} {
		if o != nil {
			objects = append(objects, o)
		}
	}
	needs := func(o fyne.CanvasObject) fyne.Size {
		if o == nil || !o.Visible() {
			return fyne.NewSize(-gap, 0)
		}
		return o.MinSize()
	}
	return container.New(arrangement{
		arrange: func(size fyne.Size) {
			put := func(o fyne.CanvasObject, x, width float32) {
				if o != nil {
					height := heightAt(o, max(width, 0))
					place(o, x, (size.Height-height)/2, width, height)
				}
			}
			l, r := needs(left).Width, needs(right).Width
			put(left, 0, l)
			put(middle, l+gap, size.Width-l-r-2*gap)
			put(right, size.Width-r, r)
		},
		least: func() fyne.Size {
			l, r := needs(left), needs(right)
			return fyne.NewSize(l.Width+r.Width+2*gap, max(l.Height, needs(middle).Height, r.Height))
		},
	}, objects...)
}

func inset(vertical, horizontal float32, o fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedLayout(vertical, vertical, horizontal, horizontal), o)
}

func withWidth(width float32, o fyne.CanvasObject) *fyne.Container {
	return container.New(arrangement{
		arrange: func(size fyne.Size) { place(o, 0, 0, size.Width, size.Height) },
		least:   func() fyne.Size { return fyne.NewSize(width, o.MinSize().Height) },
	}, o)
}

// scroller scrolls content whose height depends on its width.
type scroller struct {
	*fyne.Container
	scroll *container.Scroll
}

func newScroller(content fyne.CanvasObject) scroller {
	scroll := container.NewVScroll(content)
	return scroller{arranged(func(size fyne.Size) {
		content.Resize(fyne.NewSize(size.Width, max(heightAt(content, size.Width), size.Height)))
		scroll.Resize(size)
	}, scroll), scroll}
}

// relayout lays the content out again after it has changed.
func (s scroller) relayout() {
	s.scroll.Content.Refresh()
	s.Refresh()
}

// page centres a screen's content at no more than a width.
func page(maxWidth float32, sections ...fyne.CanvasObject) scroller {
	const margin = 12
	content := newColumn(margin, sections...)
	return newScroller(container.New(arrangement{
		arrange: func(size fyne.Size) {
			width := min(size.Width-2*margin, maxWidth)
			place(content, (size.Width-width)/2, margin, width, heightAt(content, width))
		},
		least: func() fyne.Size { return fyne.NewSize(0, content.MinSize().Height+2*margin) },
	}, content))
}

func setVisible(o fyne.CanvasObject, visible bool) {
	if visible && !o.Visible() {
		o.Show()
	} else if !visible && o.Visible() {
		o.Hide()
	}
}

func setEnabled(w fyne.Disableable, enabled bool) {
	if enabled && w.Disabled() {
		w.Enable()
	} else if !enabled && !w.Disabled() {
		w.Disable()
	}
}
