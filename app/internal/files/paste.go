package files

import (
	"errors"
	"image"

	"fyne.io/fyne/v2/lang"

	"github.com/pixcl/pixcl/app/internal/store"
)

// CopyEdit keeps the open photo's edit for PasteEdit, in any window.
func (f *Files) CopyEdit() { f.copyEdit(f.session.Saved()) }

func (f *Files) copyEdit(photo store.Edit) {
	if len(photo.Steps) == 0 {
		f.window.Tell(lang.L("There is no edit to copy"), lang.L("This photo is as it was."))
	} else if err := f.session.Store.CopyEdit(photo); err != nil {
		f.window.Fail(lang.L("The edit was not copied"), err)
	} else {
		f.window.Toast(lang.L("Copied the edit"))
	}
}

// PasteEdit puts the copied edit in place of the open photo's, fitted to its size.
func (f *Files) PasteEdit() {
	s, source, picture := f.session, f.session.Source, f.session.Picture()
	if f.waitsForPicture(f.PasteEdit) || source == nil {
		return
	}
	f.window.Background(func() func() {
		copied := s.Store.CopiedEdit()
		chain, problems := store.ChainOf(copied.Steps)
		if copied.Size != (image.Point{}) {
			chain = chain.Fitted(copied.Size, source.Size())
		}
		return func() {
			if len(chain) == 0 {
				f.window.Tell(lang.L("There is no edit to paste"), lang.L("Open a photo that you have edited, and choose Copy the edit."))
			} else if s.Picture() == picture {
				f.tellUnused(errors.Join(append(problems, s.Doc.Load(chain, copied.Deep))...))
				f.TellIfShallow()
			}
		}
	})
}
