package editor

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"

	"github.com/pixcl/pixcl/app/internal/deck"
	"github.com/pixcl/pixcl/app/kit"
)

const (
	tabsHeight = 50
	// pictureShare is the least of the height that the picture gets over a panel.
	pictureShare = 0.6
)

var iconSteps = kit.Glyph("steps", "M3 5h3v3H3zM8 5.5h13v2H8zM3 10.5h3v3H3zM8 11h13v2H8zM3 16h3v3H3zM8 16.5h13v2H8z")

// IsNarrow reports whether controls go below what they act on, not beside it.
func IsNarrow(size fyne.Size) bool { return size.Width < 520 || size.Height > size.Width*1.15 }

type area struct{ x, y, width, height float32 }

func (a area) place(o fyne.CanvasObject) { kit.Place(o, a.x, a.y, a.width, a.height) }

// cutTop takes a strip off the area, and returns it.
func (a *area) cutTop(height float32) area {
	a.y, a.height = a.y+height, a.height-height
	return area{a.x, a.y - height, a.width, height}
}

func (a *area) cutBottom(height float32) area {
	a.height -= height
	return area{a.x, a.y + a.height, a.width, height}
}

func (a *area) cutRight(width float32) area {
	a.width -= width
	return area{a.x + a.width, a.y, width, a.height}
}

func (a area) inset(x, y float32) area { return area{a.x + x, a.y + y, a.width - 2*x, a.height - 2*y} }

func (e *Editor) arrange(size fyne.Size) {
	phone, narrow := e.window.Phone, IsNarrow(size)
	stage, barMargin := area{0, 0, size.Width, size.Height}, float32(kit.Gap/2)
	if phone {
		barMargin = 2
	}
	e.toolbar.fit(size.Width)
	stage.cutTop(kit.TargetSize()+2*barMargin).inset(4, barMargin).place(e.toolbar.content)

	var panel area
	if narrow {
		spare := stage.height - pictureShare*size.Height - 1
		if !phone {
			spare -= kit.TargetSize() // for the status bar
		}
		// The least leaves a tool's head and one field above a phone's keyboard.
		panel = stage.cutBottom(min(max(spare, tabsHeight+2*kit.TargetSize()), 340))
	} else {
		panel = stage.cutRight(min(max(size.Width*0.3, 350), 400, size.Width*0.55))
	}
	kit.SetVisible(e.status.content, !phone)
	if !phone {
		e.status.setRoomy(stage.width >= 560)
		stage.cutBottom(kit.TargetSize()).inset(4, 0).place(e.status.content)
	}

	e.histogram.Floating = narrow || panel.height < 560 || e.config.NoHistogram
	// It would lie on a tool's handles.
	kit.SetVisible(e.histogram, !e.histogram.Floating || e.Viewer.Overlay == nil && !e.config.NoHistogram)
	if e.histogram.Floating {
		kit.Place(e.histogram, kit.Gap, stage.y+stage.height-36-kit.Gap, 88, 36)
	} else {
		panel.cutTop(84).inset(kit.Gap, 0).place(e.histogram)
		panel.cutTop(kit.Gap)
	}
	if phone || narrow { // under the thumb
		panel.cutBottom(tabsHeight).inset(4, 0).place(e.tabs)
	} else {
		panel.cutTop(tabsHeight).inset(4, 0).place(e.tabs)
		panel.cutTop(kit.Gap / 2)
	}
	shrunk := panel.height < e.Panels.Content.Size().Height
	panel.place(e.Panels.Content)
	if focused, ok := e.window.Canvas().Focused().(fyne.CanvasObject); ok && shrunk {
		kit.Reveal(focused)
	}

	stage.place(e.backdrop)
	stage.place(e.Viewer)
	stage.inset(0, stage.height/2-10).place(e.busyNotice)
	width := min(stage.width-2*kit.Gap, 420)
	stage.inset((stage.width-width)/2, (stage.height-kit.HeightAt(e.problem, width))/2).place(e.problem)
}

// newTabs shares the width among the tools, and scrolls if there are too many.
func (e *Editor) newTabs() *container.Scroll {
	var tabs []fyne.CanvasObject
	for _, card := range e.Panels.Cards {
		tabs = append(tabs, card.Tab.Pressable)
	}
	if open := e.config.AllFilters; open != nil {
		tabs = slices.Insert(tabs, len(tabs)-1, fyne.CanvasObject(deck.NewTab(lang.L("All filters"), theme.GridIcon(), open).Pressable))
	}
	least := func() (size fyne.Size) {
		for _, tab := range tabs {
			size.Width += tab.MinSize().Width
		}
		return size
	}
	return container.NewHScroll(kit.Arranged(func(size fyne.Size) {
		x, extra := float32(0), (size.Width-least().Width)/float32(len(tabs))
		for _, tab := range tabs {
			kit.Place(tab, x, 2, tab.MinSize().Width+extra, size.Height-4)
			x += tab.Size().Width
		}
	}, least, tabs...))
}
