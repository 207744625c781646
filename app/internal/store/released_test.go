package store

import (
	"bytes"
	"context"
	"image"
	"os"
	"testing"

	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/imageio"
	"github.com/pixcl/pixcl/pipeline"
)

// The state has the same steps as the recipe beside it, whose pixels are pinned.
func TestTheFirstReleasesStateOpensWhole(t *testing.T) {
	s := newStore(t)
	check(t, os.CopyFS(s.dir, os.DirFS("../../../tests/compat/testdata/0.1.0")))
	t.Chdir(s.dir)
	filters.SetImageDecoder(imageio.ImageDecoder(context.Background(), imageio.DecodeOptions{}))

	released, first, err := s.Load()
	check(t, err)
	s.Save(released, newEdit(Copy{Hash: "another"}))
	s.Close()

	settings, _, err := New(s.dir, nil).Load()
	check(t, err)
	state, err := New(s.dir, nil).EditOf(first.Picture, "")
	check(t, err)
	if got := settings; got.Theme != "dark" || got.Device != "opencl:1" || got.Format != imageio.WebP || got.Quality != 55 || !got.Strip || state.Picture.Name != "holiday.png" {
		t.Errorf("got %+v and %+v", got, state.Picture)
	}
	picture, err := s.Reopen(t.Context(), state.Picture)
	check(t, err)
	if state.Size != picture.Size || len(s.Recent()) != 2 {
		t.Errorf("its size is %v, among %d edits", state.Size, len(s.Recent()))
	}
	recipe, err := pipeline.LoadRecipe("recipe.json")
	check(t, err)
	chain, problems := ChainOf(state.Steps)
	if problems != nil || len(chain) != 37 {
		t.Fatalf("%d steps, %v", len(chain), problems)
	}
	for i, step := range chain {
		got, err := pipeline.New(*step.Filter).Run(t.Context(), picture.Pixels)
		check(t, err)
		want, err := pipeline.New(recipe[i]).Run(t.Context(), picture.Pixels)
		check(t, err)
		if !bytes.Equal(got.Pix, want.Pix) || step.Off != (i%5 == 4) || (step.Look == "noir") != (i < 2) {
			t.Errorf("%v has other pixels, or is %+v", step.Filter, step)
		}
	}
}

func TestStateOfVersion2OpensWhole(t *testing.T) {
	s := newStore(t)
	check(t, os.CopyFS(s.dir, os.DirFS("testdata/version2")))
	settings, last, err := s.Load()
	check(t, err)
	if want := (Settings{
		Theme: "dark", Device: "auto", Format: imageio.JPEG, Exporter: "Postcard", Quality: 90,
		StripGPS: true, SRGB: true, LongSide: 1600, MaxBytes: 500000,
	}); settings != want {
		t.Errorf("got %+v", settings)
	}
	steps := []Step{{Name: "blur", Values: map[string]string{"sigma": "3"}, Off: true}, {Name: "sepia", Look: "vintage"}}
	if !sameSteps(last.Steps, steps) || last.Path != "/photos/lake.jpg" || last.Size != image.Pt(60, 40) {
		t.Errorf("the last edit is %+v", last)
	}
	if recent := s.Recent(); len(recent) != 2 || s.Value("note") != "kept" {
		t.Errorf("got %+v and the value %q", recent, s.Value("note"))
	}
}
