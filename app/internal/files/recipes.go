package files

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"

	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/pipeline"
)

// recipeReadLimit is past the limit on recipes, so that the parser is the one to
// refuse a larger file.
const recipeReadLimit = 2 << 20

func (f *Files) LoadRecipe() {
	f.PickFile(lang.L("Load a recipe"), nil, func(r fyne.URIReadCloser) {
		f.readRecipe(r.URI(), func() (io.ReadCloser, error) { return r, nil })
	})
}

// OpenRecipe loads one that was dropped.
func (f *Files) OpenRecipe(uri fyne.URI) { f.readRecipe(uri, reopener(uri)) }

func (f *Files) readRecipe(uri fyne.URI, open func() (io.ReadCloser, error)) {
	f.window.Background(func() func() {
		chain, err := parseRecipe(open, localDir(uri))
		return func() {
			// A filter whose file is missing stays, so that the user can pick the file.
			if err == nil || errors.Is(err, filters.ErrFile) {
				err = errors.Join(err, f.session.Doc.Replace(chain))
				f.Show("steps")
			}
			if err != nil {
				f.window.Fail(fmt.Sprintf(lang.L("%s cannot be used as it is"), uri.Name()), err)
			}
		}
	})
}

func parseRecipe(open func() (io.ReadCloser, error), dir string) ([]filters.Filter, error) {
	r, err := open()
	if err != nil {
		return nil, err
	}
	defer r.Close() //nolint:errcheck // only read
	data, err := io.ReadAll(io.LimitReader(r, recipeReadLimit))
	if err != nil {
		return nil, err
	}
	return pipeline.ParseRecipe(data, dir)
}

func (f *Files) SaveRecipe() {
	chain := f.session.Doc.Chain().Filters()
	// A fault shows before the user is asked for a name.
	if _, err := pipeline.MarshalRecipe(chain, ""); err != nil {
		f.window.Fail(lang.L("The recipe cannot be saved"), err)
		return
	}
	f.saveBytes(lang.L("Save the recipe"), "recipe.json", func(path string) ([]byte, error) {
		dir, _ := filepath.Split(path)
		recipe, err := pipeline.MarshalRecipe(chain, dir)
		if err != nil {
			return nil, err
		}
		return recipe, f.session.Store.KeepAttachments(recipe)
	})
}
