package files

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"fyne.io/fyne/v2/lang"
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
	case f.session.Photo.Picture.Hash == "":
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
	f.window.Message(fmt.Sprintf(lang.L("%s was not reopened"), f.session.PictureName()),
		lang.L("The app stopped while it was opening this picture, perhaps for want of memory."),
		lang.L("Your edit is kept, under Recent photos.")).
		Offer(lang.L("Not now"), widget.HighImportance, nil).
		Offer(lang.L("Try again"), widget.MediumImportance, f.openCopy).Open()
}

func (f *Files) openCopy() {
	last := f.session.Photo
	f.session.Store.Reopening()
	f.session.OnTrial.Store(true)
	f.load(func(ctx context.Context) opened { return f.readKept(ctx, last) }, func(err error) {
		f.window.Tell(fmt.Sprintf(lang.L("%s could not be brought back"), last.Picture.Name), whyNotKept(err))
		f.OpenSample()
	})
}

// readKept reads a photo's copy, or else its own file if that has not changed.
func (f *Files) readKept(ctx context.Context, photo store.Edit) opened {
	if photo.Picture.Hash == "" {
		return f.sample(ctx)
	}
	picture, err := f.session.Store.Reopen(ctx, photo.Picture)
	if err != nil && !errors.Is(err, imageio.ErrTooLarge) && photo.Picture.IsOf(photo.Path) {
		return f.read(ctx, photo.Picture.Name, photo.Path, func() (io.ReadCloser, error) { return os.Open(photo.Path) })
	}
	return opened{picture: picture, copy: photo.Picture, err: err}
}

func whyNotKept(err error) string {
	if errors.Is(err, imageio.ErrTooLarge) {
		return errors.Unwrap(err).Error() // less the copy's path
	}
	return lang.L("The app has no copy of it, and cannot find its file. Open the photo again, and its edit comes back.")
}
