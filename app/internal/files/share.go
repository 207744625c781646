package files

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"mime"
	"path"
	"strings"

	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/storage"

	"github.com/pixcl/pixcl/app/internal/android"
	"github.com/pixcl/pixcl/app/kit"
	"github.com/pixcl/pixcl/imageio"
)

// openShares opens each picture that another app sends, until the app ends.
func (f *Files) openShares() {
	for {
		select {
		case <-f.window.Context().Done():
			return
		case share := <-f.Shares:
			name, open := locate(share)
			f.window.Post(func() { f.openStream(name, "", open) })
		}
	}
}

// locate asks the provider for the name, which may take long.
func locate(share android.Share) (name string, open func() (io.ReadCloser, error)) {
	uri, err := storage.ParseURI(share.Address)
	if err = cmp.Or(share.Err, err); err != nil {
		return lang.L("The shared picture"), func() (io.ReadCloser, error) { return nil, err }
	}
	return uri.Name(), reopener(uri)
}

// Sender hands pictures to other apps, as [android.Content] does.
type Sender interface {
	AddToGallery(album, name, mediaType string, content io.Reader) (address string, err error)
	Send(address, mediaType string) error
}

// share saves a file where other apps can read it, and offers it to them.
func (f *Files) share(file saving) {
	mediaType := mediaTypeOf(file.name)
	f.makeFile(file, func(made madeFile) {
		made.delivered = func(address string) {
			if err := f.Sender.Send(address, mediaType); err != nil {
				f.window.Fail(lang.L("The picture was saved, but cannot be shared"), err)
			}
		}
		if strings.HasPrefix(mediaType, "image/") {
			f.addToGallery(made, mediaType)
		} else {
			f.askForDocument(made)
		}
	})
}

func mediaTypeOf(name string) string {
	if format, _ := imageio.ParseFormat(path.Ext(name)); format.Readable() {
		return "image/" + string(format)
	}
	known, _, _ := strings.Cut(mime.TypeByExtension(path.Ext(name)), ";")
	return cmp.Or(known, "application/octet-stream")
}

// addToGallery asks for a place where the app may not use the gallery.
func (f *Files) addToGallery(file madeFile, mediaType string) {
	album := android.Album(f.Name)
	waiting, bar := f.window.Wait(file.title, nil)
	bar.Set(0.9, lang.L("Adding it to the gallery"))
	f.window.Background(func() func() {
		address, err := f.Sender.AddToGallery(album, file.name, mediaType, io.NewSectionReader(file.content, 0, file.content.Size()))
		return func() {
			waiting.Close()
			switch {
			case errors.Is(err, errors.ErrUnsupported):
				f.askForDocument(file)
			case err != nil:
				f.notDelivered(file, kit.Plain(err))
			default:
				file.ended(fmt.Sprintf(lang.L("to %s"), album), file.notices)
				file.delivered(address)
			}
		}
	})
}
