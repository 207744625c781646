package kit

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// Sheet is a modal dialog. Unlike Fyne's, it follows the window's size and
// scrolls, so that a phone clips none of it. Enter presses its primary button.
type Sheet struct {
	widget.BaseWidget
	window *Window
	// Head stays put while Body scrolls.
	Head    *fyne.Container
	Body    Scroller
	Buttons *fyne.Container
	// Large takes most of the window, whatever the body's height.
	Large bool
	// Dismiss is what Esc and Android's Back do.
	Dismiss func()
	// Closed, if set, is called once the sheet is gone.
	Closed func()
}

const sheetPadding = 16

// NewSheet returns a sheet that is not yet open.
func (w *Window) NewSheet(title string, body ...fyne.CanvasObject) *Sheet {
	sh := &Sheet{window: w, Head: Column(Gap, NewHeading(title)), Buttons: container.NewGridWithRows(1)}
	sh.Body = NewScroller(Inset(0, sheetPadding, Column(12, body...)))
	sh.Dismiss = sh.Close
	sh.ExtendBaseWidget(sh)
	return sh
}

// Offer adds a button that closes the sheet and then acts, if there is an action.
func (sh *Sheet) Offer(label string, importance widget.Importance, action func()) *Sheet {
	sh.Buttons.Add(newButton(label, nil, importance, func() {
		sh.Close()
		Guard(action)
	}))
	return sh
}

// OfferWayOut adds the button that Esc and Back also press.
func (sh *Sheet) OfferWayOut(label string, action func()) *Sheet {
	sh.Dismiss = func() {
		sh.Close()
		Guard(action)
	}
	return sh.Offer(label, widget.MediumImportance, action)
}

// Open shows the sheet.
func (sh *Sheet) Open() { sh.window.Canvas().Overlays().Add(sh) }

// typedKey takes Enter for the way out where the other choice destroys something.
func (sh *Sheet) typedKey(key *fyne.KeyEvent) {
	if IsBack(key) {
		Guard(sh.Dismiss)
	}
	if !isEnter(key) {
		return
	}
	var action func()
	for _, o := range sh.Buttons.Objects {
		switch b, _ := o.(*Button); {
		case b == nil || b.Disabled() || b.Hidden:
		case b.Importance == widget.HighImportance:
			action = b.OnTapped
		case b.Importance == widget.DangerImportance && action == nil:
			action = sh.Dismiss
		}
	}
	Guard(action)
}

// Close leaves any sheets that were opened on top of this one.
func (sh *Sheet) Close() {
	overlays := sh.window.Canvas().Overlays()
	list := append([]fyne.CanvasObject(nil), overlays.List()...)
	for i, o := range list {
		if o != sh {
			continue
		}
		overlays.Remove(sh)
		for _, above := range list[i+1:] {
			if _, isSheet := above.(*Sheet); isSheet {
				overlays.Add(above)
			}
		}
		if sh.Closed != nil {
			sh.Closed()
		}
	}
}

func (sh *Sheet) CreateRenderer() fyne.WidgetRenderer {
	shade, card := canvas.NewRectangle(color.NRGBA{A: 0x90}), Fill(theme.ColorNameOverlayBackground, 12)
	return widget.NewSimpleRenderer(arranged(func(size fyne.Size) {
		const pad = sheetPadding
		width, height := min(size.Width-2*Gap, 440), size.Height-2*Gap
		if sh.Large {
			width, height = min(size.Width-2*Gap, 920), min(height, 720)
		}
		if sh.Large && sh.window.Phone {
			width, height = size.Width, size.Height
		}
		head, foot := pad+HeightAt(sh.Head, width-2*pad)+12, float32(pad)
		if len(sh.Buttons.Objects) > 0 {
			foot += sh.Buttons.MinSize().Height + pad
		}
		if !sh.Large {
			height = min(height, head+HeightAt(sh.Body.Scroll.Content, width)+foot+1)
		}
		x, y := (size.Width-width)/2, (size.Height-height)/2
		shade.Resize(size)
		Place(card, x, y, width, height)
		Place(sh.Head, x+pad, y+pad, width-2*pad, head-pad-12)
		Place(sh.Body.Container, x, y+head, width, height-head-foot)
		Place(sh.Buttons, x+pad, y+height-foot+pad, width-2*pad, foot-2*pad)
	}, shade, card, sh.Head, sh.Body.Container, sh.Buttons))
}
