package files

import (
	"fmt"
	"io"
	"path/filepath"
	"runtime"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/storage"

	"github.com/pixcl/pixcl/app/internal/sysdialog"
	"github.com/pixcl/pixcl/app/kit"
	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/imageio"
)

// Files are read only through their URIs' readers, since on Android they have no
// paths. The pickers there call back on a Java thread.

// systemPickers says that the pickers are the system's and not Fyne's.
const systemPickers = runtime.GOOS == "android" || runtime.GOOS == "ios"

// localPath returns the path of a file that has one.
func localPath(uri fyne.URI) (path string, found bool) {
	if uri.Scheme() != "file" {
		return "", false
	}
	return filepath.FromSlash(uri.Path()), true
}

// localDir returns the folder that a file is in, or "" if it has no path.
func localDir(uri fyne.URI) string {
	if path, found := localPath(uri); found {
		return filepath.Dir(path)
	}
	return ""
}

func reopener(uri fyne.URI) func() (io.ReadCloser, error) {
	return func() (io.ReadCloser, error) { return storage.Reader(uri) }
}

func (f *Files) showPicker(picker *dialog.FileDialog, title string) {
	picker.SetTitleText(title)
	picker.SetView(dialog.ListView) // the grid decodes every photo for its icon
	picker.Show()
	if !systemPickers {
		window := f.window.Canvas().Size()
		picker.Resize(fyne.NewSize(min(window.Width, 860), min(window.Height, 600)))
	}
}

// PickFile calls picked, which must close the reader, unless the user cancels.
func (f *Files) PickFile(title string, filter storage.FileFilter, picked func(fyne.URIReadCloser)) {
	f.askSystem(sysdialog.Request{Kind: sysdialog.Open, Title: title, Filters: dialogFilters(filter)}, func(paths []string) {
		if paths != nil {
			f.window.Background(func() func() {
				f.afterPicking(picked)(storage.Reader(storage.NewFileURI(paths[0])))
				return nil
			})
		}
	}, func() { f.showFilePicker(title, filter, picked) })
}

func (f *Files) showFilePicker(title string, filter storage.FileFilter, picked func(fyne.URIReadCloser)) {
	picker := dialog.NewFileOpen(f.afterPicking(picked), f.window.Window)
	picker.SetFilter(filter)
	f.showPicker(picker, title)
}

// PickPictures is as in host.Files.
func (f *Files) PickPictures(title string, picked func([]fyne.URI)) {
	f.askSystem(sysdialog.Request{Kind: sysdialog.OpenSeveral, Title: title, Filters: dialogFilters(pictureFilter())}, func(paths []string) {
		var uris []fyne.URI
		for _, path := range paths {
			f.Folder, uris = filepath.Dir(path), append(uris, storage.NewFileURI(path))
		}
		if uris != nil {
			picked(uris)
		}
	}, func() {
		f.showFilePicker(title, pictureFilter(), func(r fyne.URIReadCloser) {
			_ = r.Close() // it is opened again by its URI
			picked([]fyne.URI{r.URI()})
		})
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

func (f *Files) afterPicking(picked func(fyne.URIReadCloser)) func(fyne.URIReadCloser, error) {
	return func(r fyne.URIReadCloser, err error) {
		if err != nil {
			f.window.Post(func() { f.window.Fail(lang.L("The file cannot be opened"), err) })
		} else if r != nil {
			r = withOwnURI(r)
			f.onceNamed(r.URI(), func() { picked(r) })
		}
	}
}

// onceNamed calls then on the UI thread, after uri has learnt its name. A provider
// may take long over that, and Android's main thread waits for the UI to draw.
func (f *Files) onceNamed(uri fyne.URI, then func()) {
	f.window.Background(func() func() {
		uri.Name()
		return then
	})
}

// withOwnURI replaces the URI that Fyne makes on Android, whose Name aborts the
// process if the provider does not answer.
func withOwnURI(r fyne.URIReadCloser) fyne.URIReadCloser {
	if uri, err := storage.ParseURI(r.URI().String()); err == nil && uri.Scheme() == "content" {
		return pickedDocument{r, uri}
	}
	return r
}

type pickedDocument struct {
	io.ReadCloser
	uri fyne.URI
}

func (p pickedDocument) URI() fyne.URI { return p.uri }

// PickFolder is as in host.Files.
func (f *Files) PickFolder(title string, picked func(fyne.ListableURI)) {
	if f.NoFolders != nil {
		f.window.Fail(lang.L("A folder cannot be picked"), f.NoFolders)
		return
	}
	answered := func(folder fyne.ListableURI, err error) {
		if err != nil {
			f.window.Post(func() { f.window.Fail(lang.L("The folder cannot be opened"), err) })
		} else if folder != nil {
			f.onceNamed(folder, func() { picked(folder) })
		}
	}
	f.askSystem(sysdialog.Request{Kind: sysdialog.Folder, Title: title}, func(paths []string) {
		if paths != nil {
			answered(storage.ListerForURI(storage.NewFileURI(paths[0])))
		}
	}, func() { f.showPicker(dialog.NewFolderOpen(answered, f.window.Window), title) })
}

// PickFileFor asks for the file of a parameter, and passes on the filter once it
// has read that file.
func (f *Files) PickFileFor(filter filters.Filter, param string, ready func(filters.Filter)) {
	f.PickFile(fmt.Sprintf(lang.L("Choose the file for %s"), kit.FilterTitle(filter.Definition())), nil, func(r fyne.URIReadCloser) {
		f.window.Background(func() func() {
			defer r.Close() //nolint:errcheck // only read
			var err error
			path, found := localPath(r.URI())
			if !found {
				path, err = f.session.Store.Attach(r.URI().Name(), r)
			}
			if err == nil {
				filter = filter.With(param, path)
				err = filter.Err()
			}
			if err != nil {
				return func() { f.window.Fail(fmt.Sprintf(lang.L("%s cannot be used"), r.URI().Name()), err) }
			}
			return func() { ready(filter) }
		})
	})
}
