package files_test

import (
	"testing"

	"fyne.io/fyne/v2"

	"github.com/pixcl/pixcl/app/internal/apptest"
	"github.com/pixcl/pixcl/app/internal/shell"
)

// dieWhileReopening runs the app until it has begun to reopen its picture, lets
// last have it, and drops it as a kill would.
func dieWhileReopening(t *testing.T, r *apptest.Rig, last func(*shell.Shell)) {
	r = apptest.Start(t, apptest.Setup{Size: r.Window.Canvas().Size(), Home: r.Home, Dir: r.Dir})
	r.Await(func() bool { return r.Restored })
	last(r.Shell)
	r.OnTrial.Store(false)
	r.Close()
}

func editedAndClosed(t *testing.T, size fyne.Size) *apptest.Rig {
	r := apptest.New(t, size)
	r.AddFilter("sobel")
	r.Close()
	return r
}

func TestAPictureThatKillsTheAppIsNotReopened(t *testing.T) {
	for size, deaths := range map[fyne.Size]int{apptest.Desktop: 1, apptest.Phone: 2} {
		r := editedAndClosed(t, size)
		for range deaths {
			dieWhileReopening(t, r, func(*shell.Shell) {})
		}
		for _, answer := range []string{"Not now", "Try again"} {
			r = apptest.Launch(t, size, r.Home, r.Dir, "")
			r.ExpectText("photo.png was not reopened")
			r.ExpectNothingClipped("the warning")
			r.Tap(answer)
			if opened := r.Source != nil; opened != (answer == "Try again") {
				t.Errorf("after %s, the picture is open: %v", answer, opened)
			}
			r.ExpectChain("sobel")
			r.OnTrial.Store(false) // a kill, once the picture shows, is no death
			r.Close()
		}
		if r = apptest.Launch(t, size, r.Home, r.Dir, ""); r.Source == nil || r.PictureName() != "photo.png" {
			t.Errorf("it shows %q", r.Words())
		}
	}
}

func TestSwipingTheAppAwayIsNoDeath(t *testing.T) {
	r := editedAndClosed(t, apptest.Phone)
	for range 3 {
		dieWhileReopening(t, r, (*shell.Shell).Leave)
	}
	dieWhileReopening(t, r, func(*shell.Shell) {}) // with no warning from the system
	if r = apptest.Launch(t, apptest.Phone, r.Home, r.Dir, ""); r.Source == nil {
		t.Errorf("it shows %q", r.Words())
	}
}
