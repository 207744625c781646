package app

import (
	"bytes"
	"context"
	"errors"
	"io"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/storage"

	"github.com/pixcl/pixcl/app/internal/export"
	"github.com/pixcl/pixcl/imageio"
	"github.com/pixcl/pixcl/internal/batch"
)

// displayPath names a file or a folder to the user.
func displayPath(uri fyne.URI) string {
	if path, found := localPath(uri); found {
		return path
	}
	return uri.String()
}

func inputFor(uri fyne.URI) batch.Input {
	return batch.Input{Path: displayPath(uri), Name: uri.Name(), Open: reopener(uri)}
}

// findInputs returns the files, and the pictures that are directly in the folders.
func findInputs(uris []fyne.URI) (inputs []batch.Input, err error) {
	for _, uri := range uris {
		if isFolder, _ := storage.CanList(uri); !isFolder {
			inputs = append(inputs, inputFor(uri))
			continue
		}
		children, listErr := storage.List(uri)
		err = errors.Join(err, listErr)
		slices.SortFunc(children, func(a, b fyne.URI) int { return strings.Compare(a.String(), b.String()) })
		for _, child := range children {
			isFolder, _ := storage.CanList(child)
			if in := inputFor(child); !isFolder && !strings.HasPrefix(in.Name, ".") && batch.IsPicture(in) {
				inputs = append(inputs, in)
			}
		}
	}
	return inputs, err
}

func runBatch(ctx context.Context, inputs []batch.Input, output fyne.URI, format imageio.Format, options batch.Options) (batch.Summary, error) {
	to := destinationFor(output)
	jobs, err := batch.Plan(inputs, to, format)
	if folder, onDisk := to.(batch.Folder); onDisk && err == nil {
		if err = folder.CheckOverwrites(jobs, false); errors.Is(err, batch.ErrInPlace) {
			err = errors.New("the results would replace your originals. Choose another folder")
		}
	}
	if err != nil {
		return batch.Summary{}, err
	}
	return batch.Run(ctx, jobs, to, options)
}

func destinationFor(folder fyne.URI) batch.Destination {
	if path, found := localPath(folder); found {
		return batch.Folder(path)
	}
	return uriFolder{folder}
}

// uriFolder is a folder that has no path. A file there cannot be replaced whole
// or told from an input, so none is ever replaced.
type uriFolder struct{ uri fyne.URI }

func (f uriFolder) Path(name string) string { return name }

func (f uriFolder) TellsCaseApart() bool { return false }

func (f uriFolder) Exists(name string) bool {
	child, err := storage.Child(f.uri, name)
	if err != nil {
		return false
	}
	exists, _ := storage.Exists(child)
	return exists
}

func (f uriFolder) Write(_ context.Context, name string, fill func(io.Writer) error) error {
	if f.Exists(name) {
		return errors.New("a file of that name is already there")
	}
	var content bytes.Buffer
	if err := fill(&content); err != nil {
		return err
	}
	child, err := storage.Child(f.uri, name)
	if err != nil {
		return err
	}
	w, err := storage.Writer(child)
	if err != nil {
		return err
	}
	if err = export.Deliver(&content, w, reopener(child)); err != nil {
		err = errors.Join(err, storage.Delete(child))
	}
	return err
}
