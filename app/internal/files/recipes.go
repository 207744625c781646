package files

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/widget"

	"github.com/pixcl/pixcl/app/internal/edit"
	"github.com/pixcl/pixcl/app/kit"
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
	if f.waitsForPicture(func() { f.readRecipe(uri, open) }) {
		return
	}
	picture := f.session.Picture()
	f.window.Background(func() func() {
		chain, deep, err := parseRecipe(open, localDir(uri))
		return func() {
			title := fmt.Sprintf(lang.L("%s cannot be used as it is"), uri.Name())
			load := func(problems error) {
				if chain != nil && f.session.Picture() == picture {
					problems = errors.Join(problems, f.session.Doc.Load(chain, deep))
					f.Show("steps")
					f.TellIfShallow()
				}
				if problems != nil {
					f.window.Fail(title, problems)
				}
			}
			if len(chain.Active()) == len(chain) {
				load(err)
				return
			}
			// It may be only a slip in a name, so the present edit is not replaced unasked.
			f.window.Message(title, kit.Plain(err), lang.L("Steps that this program lacks can be kept, but do nothing here.")).
				OfferWayOut(lang.L("Cancel"), nil).Offer(lang.L("Load it anyway"), widget.HighImportance, func() { load(nil) }).Open()
		}
	})
}

func parseRecipe(open func() (io.ReadCloser, error), dir string) (_ edit.Chain, deep bool, err error) {
	r, err := open()
	if err != nil {
		return nil, false, err
	}
	defer r.Close() //nolint:errcheck // only read
	data, err := io.ReadAll(io.LimitReader(r, recipeReadLimit))
	if err != nil {
		return nil, false, err
	}
	return edit.ParseRecipe(data, dir)
}

func (f *Files) SaveRecipe() {
	chain, depth := f.session.Doc.Chain(), f.session.WantedDepth()
	// A fault shows before the user is asked for a name.
	if _, err := edit.Recipe(chain, depth, ""); err != nil {
		f.window.Fail(lang.L("The recipe cannot be saved"), err)
		return
	}
	f.saveOther(lang.L("Save the recipe"), "recipe.json", func(_ context.Context, w io.Writer, path string) error {
		dir, _ := filepath.Split(path)
		recipe, err := edit.Recipe(chain, depth, dir)
		if err != nil {
			return err
		}
		_, err = w.Write(recipe)
		return errors.Join(err, f.session.Store.KeepAttachments(recipe))
	})
}
