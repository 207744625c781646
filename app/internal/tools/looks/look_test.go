package looks

import (
	"bytes"
	"testing"

	"github.com/pixcl/pixcl/app/internal/edit"
	"github.com/pixcl/pixcl/assets"
	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/pipeline"
)

func TestALookIsOneStepWithItsOwnPixels(t *testing.T) {
	picture := assets.Sample(60, 40)
	pixels := func(chain []filters.Filter) []byte {
		img, err := pipeline.New(chain...).Run(t.Context(), picture)
		if err != nil {
			t.Fatal(err)
		}
		return img.Pix
	}
	var known []look
	for _, l := range pipeline.Looks() {
		known = append(known, look{Look: l})
	}
	for _, l := range known {
		var released edit.Chain // has a step for each filter
		for _, f := range l.Filters {
			released = append(released, edit.Step{Filter: &f, Look: l.Name})
		}
		w := wornIn(released, nil)
		chain := w.replaced(released, w.name, w.filters, w.strength)
		if len(chain) != 1 || !bytes.Equal(pixels(chain.Filters()), pixels(l.Filters)) {
			t.Errorf("%s becomes %v, or has other pixels", l.Name, chain.Filters())
		}
		recipe, _ := pipeline.MarshalRecipe(worn{}.replaced(nil, l.Name, l.Filters, 0.4).Filters(), "")
		loaded, err := pipeline.ParseRecipe(recipe, "")
		if err != nil {
			t.Fatal(err)
		}
		if w := wornIn(edit.Chain{}.With(loaded[0]), known); w.name != l.Name || w.strength != 0.4 {
			t.Errorf("%s is read from a recipe as %q at %v", l.Name, w.name, w.strength)
		}
	}
	framed := []filters.Filter{filters.Invert(), filters.Rotate(90)}
	if chain := (worn{}).replaced(nil, "framed", framed, 1); !bytes.Equal(pixels(chain.Filters()), pixels(framed)) {
		t.Errorf("a look that changes the size becomes %v", chain.Filters())
	}
}
