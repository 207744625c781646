package app

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// text is a label in any colour of the theme and with no padding, so that it
// lines up with its neighbours. It wraps unless told otherwise.
type text struct {
	widget.BaseWidget
	rich    *widget.RichText
	segment *widget.TextSegment
}

func newText(words string) *text {
	t := &text{segment: &widget.TextSegment{Text: words, Style: widget.RichTextStyleInline}}
	t.rich = widget.NewRichText(t.segment)
	t.rich.Wrapping = fyne.TextWrapWord
	t.ExtendBaseWidget(t)
	return t
}

func newCaption(words string) *text {
	return newText(words).sized(theme.SizeNameCaptionText).coloured(colourMuted)
}

func newHeading(words string) *text { return newText(words).sized(theme.SizeNameSubHeadingText).bold() }

func (t *text) sized(size fyne.ThemeSizeName) *text {
	t.segment.Style.SizeName = size
	return t
}

func (t *text) coloured(colour fyne.ThemeColorName) *text {
	t.segment.Style.ColorName = colour
	return t
}

func (t *text) bold() *text {
	t.segment.Style.TextStyle.Bold = true
	return t
}

func (t *text) monospace() *text {
	t.segment.Style.TextStyle.Monospace = true
	return t
}

func (t *text) centred() *text {
	t.segment.Style.Alignment = fyne.TextAlignCenter
	return t
}

// unbroken asks for the width of the whole line.
func (t *text) unbroken() *text {
	t.rich.Wrapping = fyne.TextWrapOff
	return t
}

// clipped keeps to one line, which ends in an ellipsis if it is too long.
func (t *text) clipped() *text {
	t.rich.Truncation = fyne.TextTruncateEllipsis
	return t.unbroken()
}

func (t *text) String() string { return t.segment.Text }

func (t *text) set(words string) {
	t.segment.Text = words
	t.Refresh()
}

func (t *text) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.New(arrangement{
		arrange: func(size fyne.Size) {
			pad := theme.InnerPadding()
			place(t.rich, -pad, -pad, size.Width+2*pad, size.Height+2*pad)
		},
		least: func() fyne.Size {
			return t.rich.MinSize().Subtract(fyne.NewSquareSize(2 * theme.InnerPadding()))
		},
	}, t.rich))
}
