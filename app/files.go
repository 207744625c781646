package app

import (
	"bytes"
	"io"
	"path/filepath"
	"runtime"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/storage"
	"fyne.io/fyne/v2/widget"

	"github.com/pixcl/pixcl/app/internal/export"
)

// Files are read and written only through their URIs' readers and writers, since
// on Android they have no paths. The pickers there call back on a Java thread.

// systemPickers says that the pickers are the system's and not Fyne's.
const systemPickers = runtime.GOOS == "android" || runtime.GOOS == "ios"

// localPath returns the path of a file that has one. It is for naming a file in
// a recipe and for guarding a batch's inputs.
func localPath(uri fyne.URI) (path string, found bool) {
	if uri.Scheme() != "file" {
		return "", false
	}
	return filepath.FromSlash(uri.Path()), true
}

// localDir returns the folder that the names in a recipe are relative to, or "".
func localDir(uri fyne.URI) string {
	if path, found := localPath(uri); found {
		return filepath.Dir(path)
	}
	return ""
}

func reopener(uri fyne.URI) func() (io.ReadCloser, error) {
	return func() (io.ReadCloser, error) { return storage.Reader(uri) }
}

func (s *shell) showPicker(picker *dialog.FileDialog, title string) {
	picker.SetTitleText(title)
	picker.SetView(dialog.ListView) // the grid decodes every photo for its icon
	picker.Show()
	if !systemPickers {
		window := s.window.Canvas().Size()
		picker.Resize(fyne.NewSize(min(window.Width, 860), min(window.Height, 600)))
	}
}

// pickFile calls picked, which must close the reader, unless the user cancels.
func (s *shell) pickFile(title string, filter storage.FileFilter, picked func(fyne.URIReadCloser)) {
	picker := dialog.NewFileOpen(func(r fyne.URIReadCloser, err error) {
		s.post(func() {
			if err != nil {
				s.fail("The file cannot be opened", err)
			} else if r != nil {
				picked(r)
			}
		})
	}, s.window)
	picker.SetFilter(filter)
	s.showPicker(picker, title)
}

func (s *shell) pickFolder(title string, picked func(fyne.ListableURI)) {
	s.showPicker(dialog.NewFolderOpen(func(folder fyne.ListableURI, err error) {
		s.post(func() {
			if err != nil {
				s.fail("The folder cannot be opened", err)
			} else if folder != nil {
				picked(folder)
			}
		})
	}, s.window), title)
}

// saving is a file that is ready to be written wherever the user says.
type saving struct {
	title, name string
	// content returns the bytes for the chosen place. It runs in the background.
	content func(target fyne.URI) (io.Reader, error)
	// ended is told where the file went, or nil if the user gave up.
	ended func(target fyne.URI)
}

func (s *shell) saveAs(file saving) {
	picker := dialog.NewFileSave(func(w fyne.URIWriteCloser, err error) {
		s.post(func() {
			switch {
			case err != nil:
				s.offerElsewhere(file, err)
			case w == nil:
				file.ended(nil)
			default:
				s.deliver(file, w)
			}
		})
	}, s.window)
	picker.SetFileName(file.name)
	if systemPickers {
		// Without a type, Android would name a second file "photo.jpg (1)".
		picker.SetFilter(storage.NewExtensionFileFilter([]string{filepath.Ext(file.name)}))
	}
	s.showPicker(picker, file.title)
}

func (s *shell) deliver(file saving, w fyne.URIWriteCloser) {
	waiting, bar := s.wait("Saving", nil)
	bar.set(0.9, "Writing the file and checking it")
	s.background(func() func() {
		content, err := file.content(w.URI())
		if err == nil {
			err = export.Deliver(content, w, reopener(w.URI()))
		} else {
			_ = w.Close() // nothing was written
		}
		return func() {
			waiting.close()
			if err != nil {
				s.offerElsewhere(file, err)
			} else {
				file.ended(w.URI())
			}
		}
	})
}

func (s *shell) offerElsewhere(file saving, cause error) {
	giveUp := func() { file.ended(nil) }
	sh := s.message("The file was not saved", plain(cause), "Your work is still here.").
		offer("Cancel", widget.MediumImportance, giveUp).
		offer("Save elsewhere", widget.HighImportance, func() { s.saveAs(file) })
	sh.dismiss = func() {
		sh.close()
		giveUp()
	}
	sh.open()
}

// saveBytes saves a small file.
func (s *shell) saveBytes(title, name string, content func(target fyne.URI) ([]byte, error)) {
	s.saveAs(saving{
		title: title, name: name,
		content: func(target fyne.URI) (io.Reader, error) {
			data, err := content(target)
			return bytes.NewReader(data), err
		},
		ended: func(target fyne.URI) {
			if target != nil {
				s.toast.show("Saved " + target.Name())
			}
		},
	})
}
