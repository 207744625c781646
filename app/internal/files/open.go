package files

import (
	"context"
	"errors"
	"image"
	"io"
	"runtime/debug"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/storage"

	"github.com/pixcl/pixcl/app/internal/store"
	"github.com/pixcl/pixcl/app/kit"
	"github.com/pixcl/pixcl/assets"
	"github.com/pixcl/pixcl/imageio"
	"github.com/pixcl/pixcl/pipeline"
)

// Restore brings back the last edit, or says that err kept it from loading. It then
// opens file, if there is one.
func (f *Files) Restore(state store.State, err error, file fyne.URI) {
	f.session.SetOpening(true)
	f.window.Background(func() func() {
		chain, problems := state.Chain()
		return func() {
			f.session.Doc.Restore(chain)
			f.session.Restored = true
			if err != nil {
				f.window.Fail("Your last edit could not be brought back", err)
			}
			if len(problems) > 0 {
				f.window.Fail("Some filters of your last edit are not in use", errors.Join(problems...))
			}
			if file != nil {
				f.OpenURI(file)
			} else if len(f.Shares) == 0 {
				f.reopen()
			}
			go f.openShares()
		}
	})
}

// opened is what came of reading a picture. It may have both a picture and an
// error, if the private copy could not be made.
type opened struct {
	picture *imageio.Picture
	copy    store.Copy
	err     error
}

// worthFreeing is the bytes of a picture from which a collection repays its time.
const worthFreeing = 32 << 20

// load runs read in the background in place of any earlier read.
func (f *Files) load(read func(context.Context) opened, failed func(error)) {
	if f.PictureSheet != nil {
		f.PictureSheet.Close()
	}
	f.stopOpening()
	ctx, cancel := context.WithCancel(f.window.Context())
	f.stopOpening = cancel
	if f.session.Phone {
		// Decoding can take twice the picture, which leaves no room for the last
		// one. If this one fails, that comes back from its copy.
		f.session.SetPicture(nil)
	}
	f.session.SetOpening(true)
	wasLarge := f.large
	f.window.Background(func() func() {
		if wasLarge {
			debug.FreeOSMemory()
		}
		result := read(ctx)
		return func() {
			if ctx.Err() != nil {
				return
			}
			f.session.SetOpening(false)
			if result.picture == nil {
				failed(result.err)
				return
			}
			f.adopt(result)
		}
	})
}

// adopt starts another picture with an empty chain, from which Undo brings back
// the last one. The same picture keeps its edit.
func (f *Files) adopt(result opened) {
	another := result.copy.Hash != f.session.Copy.Hash
	f.session.Copy = result.copy
	if another {
		f.session.Doc.Clear()
	}
	f.session.SetPicture(result.picture)
	f.session.Save()
	wasLarge := f.large
	if f.large = len(result.picture.Pixels.Pix) >= worthFreeing; f.large || wasLarge {
		go debug.FreeOSMemory() // the last picture, and the decoder's scratch
	}

	if another && len(f.session.Notices) > 0 {
		f.window.Tell("About "+f.session.PictureName(), f.session.Notices...)
	}
	if result.err != nil {
		f.window.Tell("The picture will not be here next time", "The app could not keep a copy of it: "+kit.Plain(result.err))
	}
}

// sample falls back on pixcl's own, if the program's fails.
func (f *Files) sample(ctx context.Context) opened {
	var pixels *image.NRGBA
	if f.Sample != nil {
		kit.Guard(func() { pixels, _ = pipeline.New().Run(ctx, f.Sample()) })
	}
	if pixels == nil {
		pixels = assets.Sample(2400, 1600)
	}
	return opened{picture: &imageio.Picture{Pixels: pixels}}
}

// OpenSample opens the picture that comes with the program.
func (f *Files) OpenSample() { f.load(f.sample, nil) }

// OpenURI opens a picture from an argument, a drop or another app.
func (f *Files) OpenURI(uri fyne.URI) {
	f.Folder = localDir(uri)
	f.openStream(uri.Name(), reopener(uri))
}

func (f *Files) openStream(name string, open func() (io.ReadCloser, error)) {
	if f.session.Exporting() {
		f.afterExport = append(f.afterExport, func() { f.openStream(name, open) })
		f.window.Toast(name + " opens after the export")
		return
	}
	f.Show("edit")
	f.load(func(ctx context.Context) (result opened) {
		r, err := open()
		if err != nil {
			return opened{err: err}
		}
		defer r.Close() //nolint:errcheck // only read
		result.picture, result.copy, result.err = f.session.Store.Import(ctx, name, r)
		return result
	}, func(err error) {
		f.window.Fail(name+" cannot be opened", err)
		if f.session.Source == nil {
			f.reopen()
		}
	})
}

func (f *Files) PickPicture() {
	f.PickFile("Open a picture", pictureFilter(), func(r fyne.URIReadCloser) {
		f.Folder = localDir(r.URI())
		f.openStream(r.URI().Name(), func() (io.ReadCloser, error) { return r, nil })
	})
}

func pictureFilter() storage.FileFilter {
	if systemPickers {
		return storage.NewMimeTypeFileFilter([]string{"image/*"})
	}
	var extensions []string
	for _, format := range imageio.Formats() {
		extensions = append(extensions, format.Extensions()...)
	}
	return storage.NewExtensionFileFilter(extensions)
}
