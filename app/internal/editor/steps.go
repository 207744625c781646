package editor

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"

	"github.com/pixcl/pixcl/app/internal/host"
	"github.com/pixcl/pixcl/app/kit"
)

// stepList is the chain, as a card for each step.
type stepList struct {
	editor *Editor
	view   kit.Scroller
	column *fyne.Container
	empty  fyne.CanvasObject
	cards  []*stepCard
	// opened is the ID of the step whose controls show, or 0.
	opened int
}

func newStepList(e *Editor) *stepList {
	l := &stepList{editor: e}
	l.empty = kit.Inset(20, 20, kit.Column(4,
		kit.NewText(lang.L("No steps yet")).Bold().Centred(),
		kit.NewCaption(lang.L("Whatever you do with the tools is listed here, to change or take away. Your original is never changed.")).Centred()))
	l.column = kit.Column(6, l.empty)
	l.view = kit.NewScroller(kit.Inset(kit.Gap/2, kit.Gap, l.column))
	return l
}

func (l *stepList) part(host.Host) host.Part {
	return host.Part{Content: l.view.Container, Update: l.update, Leave: func() { l.opened = 0 }}
}

// update keeps the cards that it can, so that a slider survives its own drag.
func (l *stepList) update() {
	chain := l.editor.session.Doc.Chain()
	if chain.Index(l.opened) < 0 {
		l.opened = 0
	}
	var overlay *host.Overlay
	cards := make([]*stepCard, len(chain))
	for i, step := range chain {
		open := step.ID == l.opened
		if j := slices.IndexFunc(l.cards, func(c *stepCard) bool { return c.fits(step, open) }); j >= 0 {
			cards[i] = l.cards[j]
		} else {
			cards[i] = newStepCard(l, step, open)
		}
		cards[i].show(step, i == 0, i == len(chain)-1)
		if open && step.Runs() {
			overlay = cards[i].overlay
		}
	}
	if overlay != l.editor.Viewer.Overlay {
		l.editor.SetOverlay(overlay)
		l.editor.Viewer.Fit()
	}
	if slices.Equal(cards, l.cards) {
		return
	}
	l.cards, l.column.Objects = cards, nil
	for _, card := range cards {
		l.column.Objects = append(l.column.Objects, card.content)
	}
	if len(cards) == 0 {
		l.column.Objects = []fyne.CanvasObject{l.empty}
	}
	l.view.Relayout()
}

// open shows a step's controls, or with 0 closes them. The focus goes with it, but
// not on a phone, where that could bring up the keyboard.
func (l *stepList) open(id int) {
	window, last := l.editor.window, l.opened
	hadFocus := window.Canvas().Focused() != nil
	window.Canvas().Unfocus() // which applies a value that is being typed
	l.opened = id
	l.update()
	for _, card := range l.cards {
		switch {
		case card.step.ID == id:
			kit.Reveal(card.content)
			if !window.Phone {
				window.Canvas().Focus(card.name) // for a filter with no controls
				kit.FocusFirst(card.body)
			}
		case card.step.ID == last && id == 0 && hadFocus:
			window.Canvas().Focus(card.name)
		}
	}
}
