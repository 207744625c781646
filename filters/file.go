package filters

import (
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"
	"os"
	"path"
	"sync"

	"github.com/pixcl/pixcl/internal/engine/colourspace"
)

// ErrFile is in the error of a filter whose values are right but whose file
// cannot be used.
var ErrFile = errors.New("cannot use the file")

// WithFS returns the filter with its default files, and any that it is given from
// now on, opened in fsys and not on the machine. With nil, no file can be opened.
func (f Filter) WithFS(fsys fs.FS) Filter {
	if fsys == nil {
		fsys = noFiles{}
	}
	return f.within(fsys)
}

// within is WithFS, except that nil stands for the machine.
func (f Filter) within(files fs.FS) Filter {
	f = f.withNested(func(inner Filter) Filter { return inner.within(files) })
	f.files = files
	for _, p := range f.Definition().Params {
		if name, _ := p.Default.(string); p.Kind == File && name != "" && f.Text(p.Name) == name {
			f = f.With(p.Name, name)
		}
	}
	return f
}

// FS returns where the filter opens files, or nil for anywhere on the machine.
func (f Filter) FS() fs.FS { return f.files }

// Open opens the file that a parameter names, for a filter of your own.
func (f Filter) Open(param string) (io.ReadCloser, error) {
	held, err := f.heldFile(param)
	if err != nil {
		return nil, err
	}
	r, err := held.open()
	return r, unusable(err)
}

// Picture returns the picture that a File parameter names or was given, for a
// filter of your own. It is read once and shared, so do not change it. Its
// values are the file's own, unless the parameter is marked as Colors. Compose and
// Kernel may panic with its error, or Open's, and the run then returns that.
func (f Filter) Picture(param string) (*image.NRGBA, error) {
	held, err := f.heldFile(param)
	if err != nil {
		return nil, err
	}
	p, err := held.picture()
	if err != nil {
		return nil, unusable(err)
	}
	return p.in(held.space), nil
}

func (f Filter) heldFile(param string) (*file, error) {
	held, isFile := f.held(param).(*file)
	if !isFile {
		return nil, fmt.Errorf("%s has no file parameter %q", f.Name(), param)
	}
	given := *held
	given.optional = false
	return held, given.problem(param)
}

func unusable(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w: %w", ErrFile, err)
}

type noFiles struct{}

func (noFiles) Open(string) (fs.File, error) { return nil, fs.ErrPermission }

// file is the value of a File parameter.
type file struct {
	// path is empty for a picture given in memory.
	path string
	// within is nil for a file that may be anywhere on the machine.
	within fs.FS
	// hidden keeps the path from a user's code, which might open it on the machine.
	hidden   bool
	optional bool
	// picture is nil until something is given.
	picture func() (*picture, error)
	// space, if set, is what the picture is converted into.
	space *colourspace.Space
	// content is what the parameter's read function made of it.
	content any
	err     error
}

func (p Param) asFile(value any, within fs.FS) (*file, bool) {
	path, isPath := value.(string)
	img, isImage := value.(image.Image)
	held := &file{path: path, within: within, optional: p.isOptional}
	switch {
	case isImage:
		own, err := copyPicture(img)
		held.picture, held.err = func() (*picture, error) { return own, err }, err
	case path == "":
		return held, isPath || value == nil
	case p.read != nil:
		held.picture = held.readPicture
	default: // a registered filter's file need not be a picture, or be there yet
		held.picture, held.err = sync.OnceValues(held.readPicture), held.outOfReach()
	}
	if p.read != nil && held.err == nil {
		held.content, held.err = p.read(held)
	}
	return held, true
}

func (f *file) problem(param string) error {
	switch {
	case f.err != nil:
		return unusable(f.err)
	case f.picture == nil && !f.optional:
		return fmt.Errorf("needs a file, as in %s=NAME", param)
	}
	return nil
}

// outOfReach refuses a name that cannot be among the files on offer.
func (f *file) outOfReach() error {
	var why string
	_, anyName := f.within.(interface{ TakesAnyName() }) // the C library's files are in no folder
	switch {
	case f.within == (noFiles{}):
		why = "no files are offered"
	case f.within != nil && !anyName && !fs.ValidPath(path.Clean(f.path)):
		why = "it is outside the files on offer"
	default:
		return nil
	}
	return &fs.PathError{Op: "open", Path: f.path, Err: fmt.Errorf("%w: %s", fs.ErrPermission, why)}
}

func (f *file) open() (io.ReadCloser, error) {
	switch err := f.outOfReach(); {
	case f.path == "":
		return nil, errors.New("the picture is in memory, and has no file")
	case err != nil:
		return nil, err
	case f.within == nil:
		return os.Open(f.path)
	}
	return f.within.Open(path.Clean(f.path))
}

// forUsersCode returns the filter as Compose and Kernel see it.
func (f Filter) forUsersCode(input image.Point) Filter {
	values := make([]any, len(f.values))
	for i, value := range f.values {
		if held, ok := value.(*file); ok && held.within != nil {
			hidden := *held
			hidden.hidden, value = true, &hidden
		}
		values[i] = value
	}
	f.values, f.input = values, input
	return f
}
