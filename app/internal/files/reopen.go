package files

import (
	"context"
	"errors"

	"fyne.io/fyne/v2/widget"

	"github.com/pixcl/pixcl/app/internal/store"
	"github.com/pixcl/pixcl/imageio"
)

// reopen opens the private copy of the last picture, unless that seems to kill
// the app.
func (f *Files) reopen() {
	// A phone's user quits by killing the app, so there one death proves little.
	tolerated := 0
	if f.session.Phone {
		tolerated = 1
	}
	switch {
	case f.session.Copy.Hash == "":
		f.OpenSample()
	case f.session.Store.Deaths() > tolerated:
		f.holdBack()
	default:
		f.openCopy()
	}
}

// holdBack leaves the editor with its chain and no picture, and so the saved state
// as it is.
func (f *Files) holdBack() {
	f.session.SetOpening(false)
	f.session.SetPicture(nil)
	f.window.Message(f.session.Copy.Name+" was not reopened",
		"The app stopped while it was opening this picture, perhaps for want of memory.",
		"Your edit is kept. If you open another picture, Undo puts the edit on that one.").
		Offer("Not now", widget.HighImportance, nil).
		Offer("Try again", widget.MediumImportance, f.openCopy).Open()
}

func (f *Files) openCopy() {
	last := f.session.Copy
	f.session.Store.Reopening()
	f.session.OnTrial.Store(true)
	f.load(func(ctx context.Context) opened {
		picture, err := f.session.Store.Reopen(ctx, last)
		return opened{picture, last, err}
	}, func(err error) {
		cause := "The app's copy of it is missing or damaged. Open the picture again and choose Undo to get your edit back."
		if errors.Is(err, imageio.ErrTooLarge) {
			cause = errors.Unwrap(err).Error() // less the copy's path
		}
		f.window.Tell(last.Name+" could not be brought back", cause)
		f.session.Copy = store.Copy{} // so that the sample does not count as another picture
		f.OpenSample()
	})
}
