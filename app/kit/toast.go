package kit

import (
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

type toast struct {
	content *fyne.Container
	words   *Text
	shown   int
}

// SetContent fills the window.
func (w *Window) SetContent(content fyne.CanvasObject) {
	t := &toast{words: NewText("").Coloured(theme.ColorNameBackground)}
	tick := widget.NewIcon(theme.NewColoredResource(theme.ConfirmIcon(), theme.ColorNameBackground))
	card := container.NewStack(Fill(ColourText, CornerRadius), Inset(10, 12, Between(tick, t.words, nil)))
	// It lies on the top bar, where it hides no handle.
	t.content = arranged(func(size fyne.Size) {
		width := min(fyne.MeasureText(t.words.String(), theme.TextSize(), fyne.TextStyle{}).Width+60, size.Width-2*Gap)
		Place(card, (size.Width-width)/2, Gap/2, width, HeightAt(card, width))
	}, card)
	t.content.Hide()
	w.toast = t
	w.Window.SetContent(container.NewStack(content, t.content))
}

// Toast shows a line of good news that goes away by itself.
func (w *Window) Toast(words string) {
	t := w.toast
	t.words.Set(words)
	t.content.Show()
	t.content.Refresh()
	t.shown++
	shown := t.shown
	time.AfterFunc(4*time.Second, func() {
		w.Post(func() { SetVisible(t.content, t.shown != shown) })
	})
}
