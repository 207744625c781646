package batch

import (
	"context"
	"errors"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/storage"
	"fyne.io/fyne/v2/storage/repository"

	"github.com/pixcl/pixcl/batch"
	"github.com/pixcl/pixcl/imageio"
)

// displayPath names a file or a folder to the user.
func displayPath(uri fyne.URI) string {
	if uri.Scheme() == "file" {
		return filepath.FromSlash(uri.Path())
	}
	return uri.Name()
}

// pickedInput has an address, since two files with no path may share a name.
type pickedInput struct {
	batch.Input
	address string
}

func inputFor(uri fyne.URI) pickedInput {
	open := func() (io.ReadCloser, error) { return storage.Reader(uri) }
	return pickedInput{batch.Input{Path: displayPath(uri), Name: uri.Name(), Open: open}, uri.String()}
}

// findInputs returns the files, and the pictures that are directly in the folders.
func findInputs(uris []fyne.URI) (inputs []pickedInput, err error) {
	for _, uri := range uris {
		if isFolder, _ := storage.CanList(uri); !isFolder {
			inputs = append(inputs, inputFor(uri))
			continue
		}
		children, listErr := storage.List(uri)
		err = errors.Join(err, listErr)
		slices.SortFunc(children, func(a, b fyne.URI) int { return strings.Compare(a.Name(), b.Name()) })
		for _, child := range children {
			isFolder, _ := storage.CanList(child)
			if in := inputFor(child); !isFolder && !strings.HasPrefix(in.Name, ".") && batch.IsPicture(in.Input) {
				inputs = append(inputs, in)
			}
		}
	}
	return inputs, err
}

func run(ctx context.Context, inputs []batch.Input, output fyne.URI, format imageio.Format, options batch.Options) error {
	to, err := destinationFor(output)
	if err != nil {
		return err
	}
	jobs, err := batch.Plan(inputs, to, format)
	if folder, onDisk := to.(batch.Folder); onDisk && err == nil {
		if err = folder.CheckOverwrites(jobs, false); errors.Is(err, batch.ErrInPlace) {
			err = errors.New(lang.L("The results would replace your originals. Choose another folder or other names."))
		}
	}
	if err != nil {
		return err
	}
	_, err = batch.Run(ctx, jobs, to, options)
	return err
}

// destinations is a repository that can fill its folders, as Android's does.
type destinations interface {
	Destination(folder fyne.URI) (batch.Destination, error)
}

func destinationFor(folder fyne.URI) (batch.Destination, error) {
	if folder.Scheme() == "file" {
		return batch.Folder(displayPath(folder)), nil
	}
	holder, _ := repository.ForURI(folder)
	if holder, fills := holder.(destinations); fills {
		return holder.Destination(folder)
	}
	return nil, errors.New(lang.L("Files cannot be made in that folder. Choose another."))
}
