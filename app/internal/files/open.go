package files

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"path/filepath"
	"runtime/debug"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"

	"github.com/pixcl/pixcl/app/internal/edit"
	"github.com/pixcl/pixcl/app/internal/preview"
	"github.com/pixcl/pixcl/app/internal/store"
	"github.com/pixcl/pixcl/app/kit"
	"github.com/pixcl/pixcl/assets"
	"github.com/pixcl/pixcl/imageio"
	"github.com/pixcl/pixcl/pipeline"
)

// Restore brings back the last edit, or says that err kept it from loading. It then
// opens file, if there is one.
func (f *Files) Restore(err error, file fyne.URI) {
	f.session.SetOpening(true)
	steps := f.session.Photo.Steps
	f.window.Background(func() func() {
		chain, problems := store.ChainOf(steps)
		return func() {
			f.session.Doc.Restore(chain, f.session.Photo.Deep)
			f.session.Restored = true
			if err != nil {
				f.window.Fail(lang.L("Your last edit could not be brought back"), err)
			}
			f.tellUnused(errors.Join(problems...))
			switch {
			case f.postponed != nil:
				runAll(&f.postponed)
			case file != nil:
				f.OpenURI(file)
			case len(f.Shares) == 0:
				f.reopen()
			}
			go f.openShares()
		}
	})
}

func (f *Files) tellUnused(problems error) {
	if problems != nil {
		f.window.Fail(lang.L("Some filters of the edit are not in use"), problems)
	}
}

// opened is what came of reading a picture. It may have both a picture and an
// error, if the private copy could not be made.
type opened struct {
	picture *imageio.Picture
	copy    store.Copy
	// path is empty for a picture that came from none.
	path string
	err  error

	// photo is its edit, which is the latest unless the user has chosen one.
	photo  store.Edit
	chosen bool
	chain  edit.Chain
	// unreadable and unused say what was kept from chain.
	unreadable, unused error
}

func (o *opened) findEdit(s *store.Store) {
	if !o.chosen {
		o.photo, o.unreadable = s.EditOf(o.copy, o.path)
	}
	chain, problems := store.ChainOf(o.photo.Steps)
	o.chain, o.unused = chain, errors.Join(problems...)
}

// worthFreeing is the bytes of a picture from which a collection repays its time.
const worthFreeing = 32 << 20

// load runs read in the background in place of any earlier read.
func (f *Files) load(read func(context.Context) opened, failed func(error)) {
	if f.exporting || !f.session.Restored {
		f.postponed = append(f.postponed, func() { f.load(read, failed) })
		return
	}
	if f.PictureSheet != nil {
		f.PictureSheet.Close()
	}
	f.stopOpening()
	ctx, cancel := context.WithCancel(f.window.Context())
	f.stopOpening, f.forNextPicture = cancel, nil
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
		if result.picture != nil {
			result.findEdit(f.session.Store)
		}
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
			runAll(&f.forNextPicture)
		}
	})
}

// waitsForPicture reports whether one is opening, and if so calls again once it has. A
// change that is meant for it would otherwise replace the last one's edit, past undoing.
func (f *Files) waitsForPicture(again func()) bool {
	if f.session.Opening() {
		f.forNextPicture = append(f.forNextPicture, again)
	}
	return f.session.Opening()
}

func runAll(queue *[]func()) {
	waiting := *queue
	*queue = nil
	for _, run := range waiting {
		run()
	}
}

// adopt gives another picture its own edit. The same picture keeps the present one, and its undo.
func (f *Files) adopt(result opened) {
	s := f.session
	duplicate := func() bool {
		return result.path != "" && result.path != s.Photo.Path && !s.Store.Same(result.photo, s.Photo)
	}
	another := result.chosen || result.copy.Hash != s.Photo.Picture.Hash || duplicate()
	if another {
		s.Photo = result.photo
	}
	pixels := store.PixelsOf(result.picture)
	size := pixels.Bounds().Size()
	s.Photo.Picture, s.Photo.Path, s.Photo.Size = result.copy, cmp.Or(result.path, s.Photo.Path), size
	if another {
		s.Doc.Restore(result.chain, result.photo.Deep)
	}
	s.SetPicture(result.picture)
	s.Save()
	f.window.Background(func() func() {
		s.Store.KeepThumbnail(f.window.Context(), result.copy, result.picture)
		return nil
	})
	wasLarge := f.large
	if f.large = size.X*size.Y*(preview.DepthOf(pixels)/2) >= worthFreeing; f.large || wasLarge {
		go debug.FreeOSMemory() // the last picture, and the decoder's scratch
	}

	if another {
		f.tellOf(result)
	}
	if result.err != nil {
		f.window.Tell(lang.L("The picture will not be here next time"), fmt.Sprintf(lang.L("The app could not keep a copy of it: %s"), kit.Plain(result.err)))
	}
}

// tellOf gives a picture's notices only when it is first opened.
func (f *Files) tellOf(result opened) {
	if notices := result.picture.Notices; len(notices) > 0 && result.photo.Used.IsZero() {
		f.window.Tell(fmt.Sprintf(lang.L("About %s"), f.session.PictureName()), notices...)
	}
	if result.unreadable != nil {
		f.window.Fail(lang.L("Its edit could not be brought back"), result.unreadable)
	}
	f.tellUnused(result.unused)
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
func (f *Files) OpenURI(uri fyne.URI) { f.openFile(uri, reopener(uri)) }

// PickPicture asks for one, and opens it.
func (f *Files) PickPicture() {
	f.PickFile(lang.L("Open a picture"), pictureFilter(), func(r fyne.URIReadCloser) {
		f.openFile(r.URI(), func() (io.ReadCloser, error) { return r, nil })
	})
}

func (f *Files) openFile(uri fyne.URI, open func() (io.ReadCloser, error)) {
	path, found := localPath(uri)
	if found {
		path, _ = filepath.Abs(path) // without it, the copy serves
		f.Folder = filepath.Dir(path)
	}
	f.openStream(uri.Name(), path, open)
}

func (f *Files) openStream(name, path string, open func() (io.ReadCloser, error)) {
	if f.exporting {
		f.window.Toast(fmt.Sprintf(lang.L("%s opens after the export"), name))
	}
	f.Show("edit")
	f.load(func(ctx context.Context) opened { return f.read(ctx, name, path, open) }, func(err error) {
		f.window.Fail(fmt.Sprintf(lang.L("%s cannot be opened"), name), err)
		if f.session.Source == nil {
			f.reopen()
		}
	})
}

func (f *Files) read(ctx context.Context, name, path string, open func() (io.ReadCloser, error)) opened {
	r, err := open()
	if err != nil {
		return opened{err: err}
	}
	defer r.Close() //nolint:errcheck // only read
	picture, kept, err := f.session.Store.Import(ctx, name, r)
	return opened{picture: picture, copy: kept, path: path, err: err}
}
