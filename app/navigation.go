package app

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// The screens, in the order in which they are listed.
const (
	screenEdit = iota
	screenBenchmark
	screenBatch
	screenDevices
)

type screen struct {
	title   string
	icon    fyne.Resource
	content fyne.CanvasObject
	// enter is called each time that the screen is shown.
	enter func()
}

// navigation shows one screen, with a tab for each down the side or, in a narrow
// window, along the bottom.
type navigation struct {
	content *fyne.Container
	screens []screen
	tabs    []tab
	current int
	rule    *drawing
}

type tab struct {
	*pressable
	icon  *widget.Icon
	label *text
}

// isNarrow reports whether controls go below what they act on, not beside it.
func isNarrow(size fyne.Size) bool { return size.Width < 520 || size.Height > size.Width*1.15 }

func newNavigation(screens []screen) *navigation {
	n := &navigation{screens: screens, rule: newFill(theme.ColorNameSeparator, 0)}
	objects := []fyne.CanvasObject{n.rule}
	for i, s := range screens {
		t := tab{icon: widget.NewIcon(s.icon), label: newCaption(s.title).unbroken()}
		t.pressable = newPressable(container.NewCenter(container.NewVBox(t.icon, t.label)), func() { n.show(i) })
		n.tabs = append(n.tabs, t)
		objects = append(objects, s.content, t.pressable)
	}
	n.content = container.New(arrangement{n.arrange, func() fyne.Size { return fyne.NewSquareSize(320) }}, objects...)
	n.show(screenEdit)
	return n
}

func (n *navigation) show(index int) {
	n.current = index
	for i, s := range n.screens {
		setVisible(s.content, i == index)
		t := n.tabs[i]
		t.icon.SetResource(theme.NewColoredResource(s.icon, accentIf(i == index)))
		t.label.coloured(accentIf(i == index)).Refresh()
		t.setSelected(i == index)
	}
	n.screens[index].enter()
}

func (n *navigation) arrange(size fyne.Size) {
	const railWidth, barHeight, margin = 84, 54, 4
	for i, s := range n.screens {
		if isNarrow(size) {
			width := (size.Width - margin) / float32(len(n.tabs))
			place(s.content, 0, 0, size.Width, size.Height-barHeight)
			place(n.rule, 0, size.Height-barHeight, size.Width, 1)
			place(n.tabs[i].pressable, margin+float32(i)*width, size.Height-barHeight+margin, width-margin, barHeight-2*margin+1)
		} else {
			place(s.content, railWidth, 0, size.Width-railWidth, size.Height)
			place(n.rule, railWidth-1, 0, 1, size.Height)
			place(n.tabs[i].pressable, margin, gap+float32(i)*64, railWidth-2*margin-1, 60)
		}
	}
}
