package editor

import (
	"errors"
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/pixcl/pixcl/app/kit"
	"github.com/pixcl/pixcl/clbackend"
	"github.com/pixcl/pixcl/devices"
)

var iconCompare = kit.Glyph("compare", "M11 2h2v20h-2zM3 5h6v2H5v10h4v2H3zM15 5h6v14h-6z")

// statusBar lies below the picture on a desktop, with the buttons for looking at it.
type statusBar struct {
	editor           *Editor
	content          *fyne.Container
	line, zoom       *kit.Text
	compare, warning *kit.Pressable
	// extras are left out where there is little room.
	extras []fyne.CanvasObject
}

func newStatusBar(e *Editor) *statusBar {
	v := e.Viewer
	b := &statusBar{editor: e, line: kit.NewCaption("").Clipped(), zoom: kit.NewCaption("").Coloured(kit.ColourText).Centred().Unbroken()}
	compareText := kit.NewText(lang.L("Before and after")).Unbroken()
	b.compare = kit.NewPressable(kit.Inset(0, kit.Gap, container.NewCenter(container.NewHBox(widget.NewIcon(iconCompare), compareText))), e.ToggleCompare)
	toggle := kit.NewPressable(kit.WithWidth(48, kit.Between(nil, b.zoom, nil)), v.ToggleZoom)
	out, in := kit.QuietButton("", theme.ZoomOutIcon(), v.ZoomOut), kit.QuietButton("", theme.ZoomInIcon(), v.ZoomIn)
	fit := kit.QuietButton(lang.L("Fit"), nil, v.Fit)
	b.extras = []fyne.CanvasObject{compareText, out, in, fit}
	warning := kit.NewCaption(lang.L("The CPU stood in")).Coloured(theme.ColorNameWarning).Unbroken()
	b.warning = kit.NewPressable(kit.Inset(0, kit.Gap, container.NewCenter(warning)), b.explain)
	b.warning.Hide()
	b.content = kit.Between(b.warning, kit.Inset(0, kit.Gap, b.line), container.NewHBox(b.compare, out, toggle, in, fit))
	return b
}

func (b *statusBar) setRoomy(roomy bool) {
	if b.extras[0].Visible() != roomy {
		for _, o := range b.extras {
			kit.SetVisible(o, roomy)
		}
		b.content.Refresh()
	}
}

func (b *statusBar) update() {
	v, words := b.editor.Viewer, ""
	switch {
	case b.editor.session.Opening():
		words = lang.L("Opening…")
	case v.HasPicture() && !v.After.Settled:
		words = lang.L("Quick preview…")
	case b.fellBack() != b.warning.Visible():
		kit.SetVisible(b.warning, b.fellBack())
		b.content.Refresh()
	}
	setWords(b.line, words)
	if v.HasPicture() {
		setWords(b.zoom, fmt.Sprintf("%.0f%%", 100*v.Zoom()))
	}
	b.compare.SetSelected(v.Comparing)
}

// fellBack does not count a machine that simply has no OpenCL, unless the user
// asked for it.
func (b *statusBar) fellBack() bool {
	cause := b.editor.Viewer.After.Report.Fallback
	return cause != nil && (b.editor.session.Settings.Device != devices.Auto || !errors.Is(cause, clbackend.ErrNoDevice))
}

func (b *statusBar) explain() {
	e := b.editor
	if !b.fellBack() {
		return
	}
	e.window.Message(lang.L("The CPU stood in"), kit.Plain(e.Viewer.After.Report.Fallback), lang.L("The picture is the same, pixel for pixel.")).
		Offer(lang.L("Devices"), widget.MediumImportance, func() { e.config.Host.Show("devices") }).
		Offer(lang.L("OK"), widget.HighImportance, nil).Open()
}
