package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// Text is a label in any colour of the theme and with no padding, so that it
// lines up with its neighbours. It wraps unless told otherwise.
type Text struct {
	widget.BaseWidget
	rich    *widget.RichText
	segment *widget.TextSegment
}

// NewText returns a paragraph.
func NewText(words string) *Text {
	t := &Text{segment: &widget.TextSegment{Text: words, Style: widget.RichTextStyleInline}}
	t.rich = widget.NewRichText(t.segment)
	t.rich.Wrapping = fyne.TextWrapWord
	t.ExtendBaseWidget(t)
	return t
}

// NewCaption returns small, muted text.
func NewCaption(words string) *Text {
	return NewText(words).sized(theme.SizeNameCaptionText).Coloured(ColourMuted)
}

// NewHeading returns the title of a screen or a sheet.
func NewHeading(words string) *Text { return NewText(words).sized(theme.SizeNameSubHeadingText).Bold() }

func (t *Text) sized(size fyne.ThemeSizeName) *Text {
	t.segment.Style.SizeName = size
	return t
}

// Coloured sets the colour. Like the other styles, it shows at the next Refresh.
func (t *Text) Coloured(colour fyne.ThemeColorName) *Text {
	t.segment.Style.ColorName = colour
	return t
}

// Bold makes it bold.
func (t *Text) Bold() *Text {
	t.segment.Style.TextStyle.Bold = true
	return t
}

// Monospace keeps columns in line.
func (t *Text) Monospace() *Text {
	t.segment.Style.TextStyle.Monospace = true
	return t
}

// Centred centres each line.
func (t *Text) Centred() *Text {
	t.segment.Style.Alignment = fyne.TextAlignCenter
	return t
}

// Unbroken asks for the width of the whole line.
func (t *Text) Unbroken() *Text {
	t.rich.Wrapping = fyne.TextWrapOff
	return t
}

// Clipped keeps to one line, which ends in an ellipsis if it is too long.
func (t *Text) Clipped() *Text {
	t.rich.Truncation = fyne.TextTruncateEllipsis
	return t.Unbroken()
}

func (t *Text) String() string { return t.segment.Text }

// Set shows other words.
func (t *Text) Set(words string) {
	t.segment.Text = words
	t.Refresh()
}

func (t *Text) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.New(arrangement{
		arrange: func(size fyne.Size) {
			pad := theme.InnerPadding()
			Place(t.rich, -pad, -pad, size.Width+2*pad, size.Height+2*pad)
		},
		least: func() fyne.Size {
			return t.rich.MinSize().Subtract(fyne.NewSquareSize(2 * theme.InnerPadding()))
		},
	}, t.rich))
}
