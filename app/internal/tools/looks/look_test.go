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
		chain := w.weighed(released, w.strength)
		if len(chain) != 1 || !bytes.Equal(pixels(chain.Filters()), pixels(l.Filters)) {
			t.Errorf("%s becomes %v, or has other pixels", l.Name, chain.Filters())
		}
		recipe, _ := pipeline.MarshalRecipe(wornIn(chain, nil).weighed(chain, 0.4).Filters(), "")
		loaded, err := pipeline.ParseRecipe(recipe, "")
		if err != nil {
			t.Fatal(err)
		}
		if w := wornIn(edit.Chain{}.With(loaded[0]), known); w.name != l.Name || w.strength != 0.4 {
			t.Errorf("%s is read from a recipe as %q at %v", l.Name, w.name, w.strength)
		}
	}
	framed := []filters.Filter{filters.Invert(), filters.Rotate(90)}
	if chain := (worn{}).replaced(nil, "framed", framed); !bytes.Equal(pixels(chain.Filters()), pixels(framed)) {
		t.Errorf("a look that changes the size becomes %v", chain.Filters())
	}
}

func TestStrengthKeepsTheRestOfAnEditFromTheFirstRelease(t *testing.T) {
	sepia, grain, contrast, blur := filters.Sepia(1), filters.Invert(), filters.Contrast(0.2), filters.Blur(2)
	released := edit.Chain{{Filter: &sepia, Look: "old"}, {Filter: &grain, Look: "old", Off: true}, {Filter: &contrast, Look: "old"}, {Filter: &blur}}
	chain := released
	for _, strength := range []float64{0.9, 0.5} {
		chain = wornIn(chain, nil).weighed(chain, strength)
	}
	want := step([]filters.Filter{sepia, contrast}, 0.5)
	if len(chain) != 3 || chain[0].Filter.String() != want.String() || chain[1] != released[1] || chain[2] != released[3] {
		t.Errorf("%d steps are left, of which %v run", len(chain), chain.Filters())
	}
}
