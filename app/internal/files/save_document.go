package files

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/storage"
	"fyne.io/fyne/v2/storage/repository"

	"github.com/pixcl/pixcl/app/internal/export"
	"github.com/pixcl/pixcl/app/kit"
)

// A phone's picker makes or empties its document before the app sees it. So the
// file is made first, and only then is the user asked where it goes.

// madeFile is a finished file in the app's own directory, until it has ended.
type madeFile struct {
	saving
	content *io.SectionReader
	notices []string
	// delivered is told the address that the file got, after ended.
	delivered func(address string)
}

func (f *Files) saveDocument(file saving) { f.makeFile(file, f.askForDocument) }

func (f *Files) makeFile(file saving, then func(madeFile)) {
	f.window.Await(file.title, func(ctx context.Context, report kit.ProgressFunc) func() {
		made, err := f.writeScratch(ctx, file, report)
		return func() {
			if err != nil {
				file.giveUp()
				f.window.Fail(lang.L("The file was not made"), err)
				return
			}
			then(made)
		}
	})
}

func (f *Files) writeScratch(ctx context.Context, file saving, report kit.ProgressFunc) (madeFile, error) {
	scratch, discard, err := f.session.Store.Scratch()
	if err != nil {
		return madeFile{}, err
	}
	notices, err := file.write(ctx, scratch, "", report)
	size, seekErr := scratch.Seek(0, io.SeekCurrent)
	if err = errors.Join(err, seekErr); err != nil {
		discard()
		return madeFile{}, err
	}
	made := madeFile{file, io.NewSectionReader(scratch, 0, size), notices, func(string) {}}
	made.ended = func(name string, notices []string) {
		discard()
		file.ended(name, notices)
	}
	return made, nil
}

func (f *Files) showDocumentPicker(name string, picked func(fyne.URIWriteCloser, error)) {
	picker := dialog.NewFileSave(picked, f.window.Window)
	picker.SetFileName(name)
	// Without a type, Android would name a second file "photo.jpg (1)".
	picker.SetFilter(storage.NewExtensionFileFilter([]string{filepath.Ext(name)}))
	picker.Show()
}

func (f *Files) askForDocument(file madeFile) {
	f.PickDocument(file.name, func(w fyne.URIWriteCloser, err error) {
		f.window.Post(func() {
			switch {
			case err != nil:
				f.notDelivered(file, kit.Plain(err))
			case w == nil:
				file.giveUp()
			default:
				f.deliver(file, w)
			}
		})
	})
}

func (f *Files) deliver(file madeFile, w fyne.URIWriteCloser) {
	waiting, bar := f.window.Wait(file.title, nil)
	bar.Set(0.9, lang.L("Writing the file and checking it"))
	f.window.Background(func() func() {
		name := w.URI().Name()
		notices, err := export.Deliver(file.content, w, reopener(w.URI()))
		junk := err != nil && removeDocument(w.URI()) != nil
		return func() {
			waiting.Close()
			switch {
			case junk:
				f.notDelivered(file, kit.Plain(err), fmt.Sprintf(lang.L("%s is incomplete, and the app could not delete it."), name))
			case err != nil:
				f.notDelivered(file, kit.Plain(err))
			default:
				file.ended(name, slices.Concat(file.notices, notices))
				file.delivered(w.URI().String())
			}
		}
	})
}

func (f *Files) notDelivered(file madeFile, paragraphs ...string) {
	f.offerElsewhere(file.saving, func() { f.askForDocument(file) }, paragraphs...)
}

// remover is a repository that can delete a picked document, as Android's does.
type remover interface{ Remove(fyne.URI) error }

func removeDocument(uri fyne.URI) error {
	holder, _ := repository.ForURI(uri)
	if holder, removes := holder.(remover); removes {
		return holder.Remove(uri)
	}
	return errors.ErrUnsupported
}
