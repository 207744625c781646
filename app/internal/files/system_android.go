package files

import (
	"errors"
	"path"
	"sync"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver"
	"fyne.io/fyne/v2/storage/repository"

	"github.com/pixcl/pixcl/app/internal/android"
	"github.com/pixcl/pixcl/batch"
)

// Connect replaces Fyne's repository for content:// URIs, which knows the
// names of few files and can make none in a folder.
func Connect() (p System) {
	p.Shares = android.Shares()
	content, err := android.Connect(func(work func(env, activity uintptr) error) error {
		return driver.RunNative(func(native any) error {
			jvm := native.(*driver.AndroidContext)
			return work(jvm.Env, jvm.Ctx)
		})
	})
	if err != nil {
		fyne.LogError("Batches will not work", err)
		return p
	}
	repository.Register("content", documents{content})
	p.Sender = content
	if !content.CanPickFolders() {
		p.NoFolders = errors.New("that needs Android 7 or later")
	}
	return p
}

type documents struct{ content *android.Content }

var (
	_ repository.CustomURIRepository = documents{}
	_ repository.ListableRepository  = documents{}
	_ remover                        = documents{}
	// The Batch screen looks for this.
	_ interface {
		Destination(fyne.URI) (batch.Destination, error)
	} = documents{}
)

func (d documents) ParseURI(address string) (fyne.URI, error) {
	return &document{address, sync.OnceValue(func() string { return d.content.Name(address) })}, nil
}

func (d documents) Reader(uri fyne.URI) (fyne.URIReadCloser, error) {
	file, err := d.content.Open(uri.String())
	if err != nil {
		return nil, err
	}
	return openDocument{file, uri}, nil
}

func (documents) CanList(uri fyne.URI) (bool, error) { return android.IsFolder(uri.String()), nil }

// List leaves out folders, which the app never searches.
func (d documents) List(folder fyne.URI) (files []fyne.URI, err error) {
	entries, err := d.content.List(folder.String())
	for _, entry := range entries {
		if !entry.IsFolder {
			files = append(files, &document{entry.Address, func() string { return entry.Name }})
		}
	}
	return files, err
}

func (d documents) Destination(folder fyne.URI) (batch.Destination, error) {
	return d.content.Folder(folder.String())
}

func (d documents) Remove(uri fyne.URI) error { return d.content.Remove(uri.String()) }

func (documents) CanRead(fyne.URI) (bool, error) { return true, nil }
func (documents) Exists(fyne.URI) (bool, error)  { return false, errors.ErrUnsupported }
func (documents) CreateListable(fyne.URI) error  { return errors.ErrUnsupported }
func (documents) Destroy(string)                 {}

// document is a content:// URI, whose parts mean something only to its provider.
type document struct {
	address string
	name    func() string
}

func (d *document) String() string    { return d.address }
func (d *document) Name() string      { return d.name() }
func (d *document) Extension() string { return path.Ext(d.name()) }
func (*document) Scheme() string      { return "content" }
func (*document) MimeType() string    { return "application/octet-stream" }
func (*document) Authority() string   { return "" }
func (*document) Path() string        { return "" }
func (*document) Query() string       { return "" }
func (*document) Fragment() string    { return "" }

type openDocument struct {
	android.File
	uri fyne.URI
}

func (o openDocument) URI() fyne.URI { return o.uri }
