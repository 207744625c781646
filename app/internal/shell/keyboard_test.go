package shell_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"github.com/pixcl/pixcl/app/internal/apptest"
	"github.com/pixcl/pixcl/app/kit"
)

func TestEscAndEnterWorkInADialogWhateverHasTheFocus(t *testing.T) {
	r := apptest.New(t, apptest.Desktop)
	for tabs := range 6 {
		for key, want := range map[fyne.KeyName]string{fyne.KeyEscape: "cancelled", fyne.KeyReturn: "done"} {
			got := ""
			r.Window.NewSheet("Question", kit.NewField(nil), kit.NewCheck("Tick", nil), kit.NewSelect([]string{"One"}, nil), kit.NewSlider("Amount", 0, 1, 1, nil, nil)).
				Offer("Done", widget.HighImportance, func() { got += "done" }).
				OfferWayOut("Cancel", func() { got += "cancelled" }).Open()
			r.Press(slices.Repeat([]fyne.KeyName{fyne.KeyTab}, tabs)...)
			if r.Press(key); got != want || r.Window.Canvas().Overlays().Top() != nil {
				t.Fatalf("%s after %d tabs gave %q", key, tabs, got)
			}
		}
	}
}

func TestEnterAcceptsTheFilePickerOnceAFileIsChosen(t *testing.T) {
	r := apptest.Launch(t, apptest.Desktop, "", "", "")
	r.Tap("Open")
	r.Press(fyne.KeyReturn)
	r.Tap("photo.png")
	r.Press(fyne.KeyReturn)
	if r.Settle(); r.PictureName() != "photo.png" {
		t.Errorf("%q is open", r.PictureName())
	}
}

func TestEnterNeverPressesWhatDestroys(t *testing.T) {
	r, got := apptest.New(t, apptest.Desktop), ""
	r.Window.Message("Replace it?").Offer("Replace", widget.DangerImportance, func() { got = "replaced" }).OfferWayOut("Keep it", func() { got = "kept" }).Open()
	if r.Press(fyne.KeyReturn); got != "kept" {
		t.Errorf("the file was %q", got)
	}
}

func TestANewFilterIsChangedWithNoPointer(t *testing.T) {
	r := apptest.New(t, apptest.Desktop)
	r.AddFilter("contrast")
	r.Press(fyne.KeyRight)
	r.ExpectChain("contrast:amount=0.36")
	r.Press(fyne.KeyEscape, fyne.KeyReturn, fyne.KeyLeft, fyne.KeyLeft) // close it, and open it again
	r.ExpectChain("contrast:amount=0.34")
	r.Show("looks")
	r.Press(fyne.KeyLeft)
	r.ExpectChain("contrast:amount=0.34")
}

func TestTabReachesAndShowsAllThatCanBeTapped(t *testing.T) {
	apptest.SkipIfShort(t)
	r := apptest.New(t, fyne.NewSize(900, 480))
	r.AddFilter("vignette")
	ids := []string{"batch", "benchmark", "devices"}
	for _, card := range r.Editor.Panels.Cards {
		ids = append(ids, card.ID)
	}
	for _, id := range ids {
		r.Show(id)
		r.Settle()
		c, reached := r.Window.Canvas(), map[fyne.CanvasObject]bool{}
		for c.FocusNext(); !reached[c.Focused().(fyne.CanvasObject)]; c.FocusNext() {
			focused := c.Focused().(fyne.CanvasObject)
			reached[focused] = true
			if top := r.App.Driver().AbsolutePositionForObject(focused).Y; top < 0 || top > c.Size().Height-20 {
				t.Errorf("in %s, a %T has the focus out of sight", id, focused)
			}
		}
		for _, p := range r.Visible() {
			_, tappable := p.CanvasObject.(fyne.Tappable)
			disableable, can := p.CanvasObject.(fyne.Disableable)
			scrollBar := strings.Contains(fmt.Sprintf("%T", p.CanvasObject), "scrollBar")
			if tappable && !reached[p.CanvasObject] && !scrollBar && (!can || !disableable.Disabled()) {
				t.Errorf("in %s, Tab never reaches the %T at %v", id, p.CanvasObject, p.At)
			}
		}
	}
}

func TestFocusIsARingAndSelectionAFill(t *testing.T) {
	r := apptest.New(t, apptest.Desktop)
	tab := r.Editor.Panels.Top.Tab.Pressable
	rings := func() (n int) {
		for _, o := range test.WidgetRenderer(tab).Objects() {
			if box, isBox := o.(*canvas.Rectangle); isBox && box.StrokeWidth > 0 && box.FillColor == nil {
				n++
			}
		}
		return n
	}
	selected := rings()
	if r.Window.Canvas().Focus(tab); selected != 0 || rings() != 1 {
		t.Errorf("it has %d rings when selected, and %d in focus", selected, rings())
	}
}
