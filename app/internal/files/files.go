// Package files is how pictures and recipes come into the app, and how files leave it.
package files

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"sync"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"

	"github.com/pixcl/pixcl/app/internal/android"
	"github.com/pixcl/pixcl/app/internal/host"
	"github.com/pixcl/pixcl/app/internal/session"
	"github.com/pixcl/pixcl/app/internal/store"
	"github.com/pixcl/pixcl/app/internal/sysdialog"
	"github.com/pixcl/pixcl/app/kit"
	"github.com/pixcl/pixcl/imageio"
)

// System is what the operating system offers. Any of it may be nil.
type System struct {
	// Shares delivers the pictures that other apps send.
	Shares <-chan android.Share
	// Sender is the Share sheet.
	Sender Sender
	// NoFolders says why no folder can be picked, if none can.
	NoFolders error
	// Dialog asks for paths in the desktop's own dialog.
	Dialog func(context.Context, sysdialog.Request) ([]string, error)
	// PickDocument is set where saved files have no paths.
	PickDocument func(name string, picked func(fyne.URIWriteCloser, error))
}

// Config is what Files needs of the shell and the program.
type Config struct {
	System
	// Name is the program's.
	Name string
	// Show goes to a screen or a panel.
	Show func(id string)
	// Sample is nil for pixcl's own.
	Sample    func() image.Image
	Exporters []host.Exporter
}

// Files belongs to the UI thread. It is the host.Files.
type Files struct {
	Config
	// Folder is where a file was last opened or chosen to go, or "".
	Folder string
	// PictureSheet was the last to offer something for the open picture, and so
	// closes when another arrives.
	PictureSheet *kit.Sheet

	session     *session.Session
	window      *kit.Window
	stopOpening context.CancelFunc
	// large says that the last picture to open is worth freeing at once.
	large     bool
	exporting bool
	// postponed opens the pictures that arrived while exporting, or before the last edit was back.
	postponed []func()
	// forNextPicture waits for the picture that is opening.
	forNextPicture []func()
	// encoding is held by any goroutine that encodes the picture, so that two never hold memory at once.
	encoding sync.Mutex
}

// New opens nothing until Restore.
func New(s *session.Session, w *kit.Window, config Config) *Files {
	f := &Files{Config: config, session: s, window: w, stopOpening: func() {}}
	if systemPickers {
		f.PickDocument = f.showDocumentPicker
	}
	s.Store.Forked = func(photo store.Copy) {
		w.Post(func() {
			w.Tell(lang.L("This photo has two edits"), fmt.Sprintf(lang.L("Another window has changed %s too. Both edits are under Recent photos."), cmp.Or(photo.Name, lang.L("Sample"))))
		})
	}
	return f
}

// Save is as in host.Files.
func (f *Files) Save(title, name string, write func(context.Context, io.Writer) error) {
	f.saveOther(title, name, func(ctx context.Context, w io.Writer, _ string) error {
		err := errors.New(lang.L("A part of the app failed."))
		kit.Guard(func() { err = write(ctx, w) })
		return err
	})
}

// Decoding is as in host.Files.
func (f *Files) Decoding() imageio.DecodeOptions { return f.session.Decoding() }

// Encoding is as in host.Files.
func (f *Files) Encoding() imageio.EncodeOptions { return f.session.Settings.Encoding() }

// SetEncoding is as in host.Files.
func (f *Files) SetEncoding(e imageio.EncodeOptions) {
	f.session.Settings.SetEncoding(e)
	f.session.ExportChanged()
}

// LongSide is as in host.Files.
func (f *Files) LongSide() int { return f.session.Settings.LongSide }

// SetLongSide is as in host.Files.
func (f *Files) SetLongSide(side int) {
	f.session.Settings.LongSide = side
	f.session.Save()
}
