package shell_test

import (
	"testing"

	"fyne.io/fyne/v2/driver/mobile"

	"github.com/pixcl/pixcl/app/internal/apptest"
	"github.com/pixcl/pixcl/app/kit"
)

func TestBackUndoesOneThingAtATime(t *testing.T) {
	apptest.SkipIfShort(t)
	r := apptest.New(t, apptest.Phone)
	wantSheets := func(want int) {
		t.Helper()
		if n := len(r.Window.Canvas().Overlays().List()); n != want {
			t.Fatalf("%d sheets are open, want %d; it shows %q", n, want, r.Words())
		}
	}
	r.Tap("All filters")
	r.Window.Canvas().Focus(apptest.First[*kit.Field](r))
	r.Press(mobile.KeyBack)
	wantSheets(0)

	r.More("Batch")
	r.Window.Tell("Below")
	r.Window.Tell("Above")
	r.Press(mobile.KeyBack)
	wantSheets(1)
	r.ExpectText("Below")
	r.Press(mobile.KeyBack)
	wantSheets(0)
	r.ExpectText("Add a folder")
	r.Press(mobile.KeyBack)
	r.ExpectText("All filters")
}
