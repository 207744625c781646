package batch

import (
	"errors"
	"fmt"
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

// plan is a batch that is ready to run.
type plan struct {
	jobs []batch.Job
	to   batch.Destination
	// replaceable names the files that are already there, where a batch can replace any.
	replaceable []string
}

func newPlan(inputs []batch.Input, output fyne.URI, format imageio.Format) (p plan, err error) {
	if p.to, err = destinationFor(output); err != nil {
		return p, err
	}
	p.jobs, err = batch.Plan(inputs, p.to, format)
	if errors.Is(err, batch.ErrClash) {
		return p, fmt.Errorf(lang.L("%w. Put {n} in Names to tell them apart."), err)
	}
	folder, onDisk := p.to.(batch.Folder)
	if err != nil || !onDisk {
		return p, err
	}
	for _, job := range p.jobs {
		if folder.Exists(job.Output) {
			p.replaceable = append(p.replaceable, job.Output)
		}
	}
	if err = folder.CheckOverwrites(p.jobs, false); errors.Is(err, batch.ErrInPlace) {
		err = errors.New(lang.L("The results would replace your originals. Choose another folder or other names."))
	}
	return p, err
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
