package main

// #include "bridge.h"
import "C"

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"
	"path"
	"strings"
	"unsafe"

	"github.com/pixcl/pixcl/internal/base/suggest"
	"github.com/pixcl/pixcl/pipeline"
)

//export pixcl_pipeline_new
func pixcl_pipeline_new(recipe *C.const_char, files *C.const_file, fileCount C.size_t, handle *C.pixcl_handle) C.pixcl_status {
	return create(handle, func() (any, error) {
		if recipe == nil {
			return nil, isNull("the recipe")
		}
		given, err := filesOf(files, fileCount)
		if err != nil {
			return nil, err
		}
		defer clear(given) // the filters have made their copies, but still refer to the map
		made, err := parse(goString(recipe), given)
		if err != nil {
			return nil, failure{err, C.PIXCL_BAD_RECIPE}
		}
		return made, nil
	})
}

func parse(recipe string, files fs.FS) (*pipeline.Pipeline, error) {
	if strings.ContainsAny(recipe, "{[") {
		return pipeline.ParseFS([]byte(recipe), files)
	}
	var names []string
	for _, look := range pipeline.Looks() {
		if strings.EqualFold(look.Name, strings.TrimSpace(recipe)) {
			return pipeline.New(look.Filters...), nil
		}
		names = append(names, look.Name)
	}
	return nil, fmt.Errorf(`%.60q is not JSON such as {"version":1,"filters":[{"name":"invert"}]}, and no look has that name%s (the looks are %s)`,
		recipe, suggest.Hint(recipe, names), strings.Join(names, ", "))
}

// givenFiles is the file system that a recipe sees.
type givenFiles map[string]givenFile

type givenFile struct {
	bytes.Reader
	picture image.Image
}

// maxFiles is more than the filters of a recipe can name.
const maxFiles = 4 * pipeline.MaxFilters

func filesOf(list *C.const_file, count C.size_t) (givenFiles, error) {
	switch {
	case list == nil && count > 0:
		return nil, isNull("the list of files")
	case count > maxFiles:
		return nil, badArgument("there are %d files; the limit is %d", count, maxFiles)
	}
	given, files := givenFiles{}, unsafe.Slice(list, count)
	for i := range files {
		c := &files[i]
		name := path.Clean(strings.ReplaceAll(C.GoString(c.name), `\`, "/")) // as a recipe's names are read
		var file givenFile
		var err error
		switch _, twice := given[name]; {
		case name == ".":
			err = badArgument("file %d needs a name, such as grade.cube", i)
		case twice:
			err = badArgument("two files have the name %q", name)
		case (c.image == nil) == (c.data == nil):
			err = badArgument("the file %q needs an image or data, and not both", name)
		case c.image != nil:
			file.picture, err = sourceOf(c.image, fmt.Sprintf("the file %q", name))
		default:
			file.Reset(memory(c.data, c.size))
		}
		if err != nil {
			return nil, err
		}
		given[name] = file
	}
	return given, nil
}

func (g givenFiles) Open(name string) (fs.File, error) {
	file, ok := g[name]
	if !ok {
		return nil, fmt.Errorf("%q is not among the files that were given, and the library reads none from disk", name)
	}
	return &file, nil
}

// TakesAnyName lets a saved recipe keep a name such as ../grade.cube, which here is only a key.
func (givenFiles) TakesAnyName() {}

func (*givenFile) Stat() (fs.FileInfo, error) { return nil, errors.ErrUnsupported }
func (*givenFile) Close() error               { return nil }

// givenPicture stands in for the codecs.
func givenPicture(r io.Reader) (image.Image, error) {
	if file, ok := r.(*givenFile); ok && file.picture != nil {
		return file.picture, nil
	}
	return nil, errors.New("the library has no codecs, so give this file as an image and not as data")
}
