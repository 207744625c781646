package gallery

import (
	"image"
	"slices"
	"testing"

	"github.com/pixcl/pixcl/app/internal/edit"
	"github.com/pixcl/pixcl/app/internal/preview"
	"github.com/pixcl/pixcl/assets"
	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/imageio"
	"github.com/pixcl/pixcl/pipeline"
)

func TestSearch(t *testing.T) {
	catalogue := filters.Catalogue()
	inGerman := func(text string) string { return map[string]string{"Sharpen": "Schärfen"}[text] }
	for search, want := range map[string]string{
		"blur": "blur", " Box  BLUR ": "box-blur", "sharp": "sharpen", "greyscale": "grayscale", "levels": "levels", "watermark": "text",
		"black and white": "grayscale", "denoise": "denoise", "straighten": "rotate", "face hide": "pixelate",
		"dark corners": "vignette", "mirror": "flip", "schärf": "sharpen", "no such thing": "", "red eye": "",
		"B/W": "grayscale", "black+white": "grayscale", "grey scale": "grayscale", "“sepia”": "sepia",
		"sharpening": "sharpen", "blurred": "blur", "rotating": "rotate", "contast": "contrast",
		"reduce noise": "denoise", "upside down": "flip", ".cube": "lut", "bw": "grayscale",
	} {
		got := ""
		if found := find(catalogue, search, inGerman); found != nil {
			got = catalogue[found[0]].Name
		}
		if got != want {
			t.Errorf("%q finds %q, want %q", search, got, want)
		}
	}
}

func TestAKnownWordFindsNoMereMention(t *testing.T) {
	catalogue := filters.Catalogue()
	for _, i := range find(catalogue, "black and white", func(text string) string { return text }) {
		if !slices.Contains(catalogue[i].Keywords, "black and white") {
			t.Errorf("it finds %s", catalogue[i].Name)
		}
	}
}

func newSource(width, height int) *preview.Source {
	return preview.NewSource(assets.Sample(width, height), imageio.Metadata{}, width*height)
}

// tap returns the chain after a tap on a filter.
func tap(t *testing.T, source *preview.Source, chain edit.Chain, d filters.Definition) edit.Chain {
	f, err := newTrial(t.Context(), source, chain).start(t.Context(), d)
	if err != nil {
		t.Fatal(err)
	}
	return chain.With(f)
}

func TestInvertBlurAndSobelShowClearEdges(t *testing.T) {
	if testing.Short() {
		t.Skip("it checks only pixels")
	}
	source := newSource(1800, 1200)
	var chain edit.Chain
	for _, f := range []filters.Filter{filters.Invert(), filters.Blur(1), filters.Sobel()} {
		chain = tap(t, source, chain, f.Definition())
	}
	edges, err := pipeline.New(chain.Filters()...).Run(t.Context(), source.Pixels)
	if err != nil {
		t.Fatal(err)
	}
	var light, dark float64
	for i := 0; i < len(edges.Pix); i += 4 {
		if edges.Pix[i] >= 128 {
			light += 100.0 / (1800 * 1200)
		} else if edges.Pix[i] < 64 {
			dark += 100.0 / (1800 * 1200)
		}
	}
	if light < 3 || dark < 60 {
		t.Errorf("%v is %.1f%% light and %.1f%% dark", chain.Filters(), light, dark)
	}
}

func TestAThumbnailIsWhatATapGives(t *testing.T) {
	var catalogue []filters.Definition
	for _, name := range []string{"sepia", "blur", "sobel", "emboss", "canny", "rotate", "crop", "pixelate", "vignette"} {
		d, _ := filters.Lookup(name)
		catalogue = append(catalogue, d)
	}
	source, chain := newSource(960, 720), edit.Chain{}.With(filters.Invert())
	shown := make([]image.Image, len(catalogue))
	newTrial(t.Context(), source, chain).thumbnails(t.Context(), catalogue, false, func(i int, picture image.Image) { shown[i] = picture })
	for i, d := range catalogue {
		want, err := pipeline.New(append(tap(t, source, chain, d).Filters(), within(thumbnailSide))...).Run(t.Context(), source.Pixels)
		if err != nil || shown[i] == nil || shown[i].Bounds() != want.Rect {
			t.Fatalf("%s has no thumbnail of the right shape, or %v", d.Name, err)
		}
		got, _ := pipeline.New().Run(t.Context(), shown[i])
		if off := meanDifference(got, want); off > 5 {
			t.Errorf("%s is off by %.1f levels", d.Name, off)
		}
	}
}

func TestAThumbnailOfADarkDeepPhotoHasNoBands(t *testing.T) {
	dark, err := pipeline.New(filters.Exposure(-9)).WithDepth(16).Run64(t.Context(), assets.Sample(240, 160))
	if err != nil {
		t.Fatal(err)
	}
	trial := newTrial(t.Context(), preview.NewSource(dark, imageio.Metadata{}, 1<<20), nil)
	if err := trial.makeCopies(t.Context()); err != nil {
		t.Fatal(err)
	}
	got, _, err := trial.quick(t.Context(), filters.Exposure(9))
	if err != nil || meanDifference(got, assets.Sample(240, 160)) > 1 {
		t.Errorf("it is not the photo that was darkened, or %v", err)
	}
}
