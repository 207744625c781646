package pipeline_test

import (
	"errors"
	"image"
	"image/color"
	"image/draw"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pixcl/pixcl/cpubackend"
	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/internal/engine/op/sample"
	"github.com/pixcl/pixcl/pipeline"
)

func deepNoise(width, height int, alpha sample.Alpha) *image.NRGBA64 {
	return (*image.NRGBA64)(sample.DeepPicture(rand.New(rand.NewPCG(1, 2)), image.Pt(width, height), alpha))
}

func deep(chain ...filters.Filter) *pipeline.Pipeline { return pipeline.New(chain...).WithDepth(16) }

func mustRun64(t *testing.T, p *pipeline.Pipeline, src image.Image, options ...pipeline.Option) *image.NRGBA64 {
	t.Helper()
	out, err := p.Run64(t.Context(), src, options...)
	if err != nil {
		t.Fatal(err)
	}
	return out
}

func sameColours(t *testing.T, what string, got, want image.Image) {
	t.Helper()
	if got.Bounds().Size() != want.Bounds().Size() {
		t.Fatalf("%s: %v, want %v", what, got.Bounds(), want.Bounds())
	}
	for i := range want.Bounds().Dx() * want.Bounds().Dy() {
		p := image.Pt(i%want.Bounds().Dx(), i/want.Bounds().Dx())
		a, b := p.Add(got.Bounds().Min), p.Add(want.Bounds().Min)
		if got.At(a.X, a.Y) != want.At(b.X, b.Y) {
			t.Fatalf("%s: %v is %v, want %v", what, p, got.At(a.X, a.Y), want.At(b.X, b.Y))
		}
	}
}

func TestWithNoFilterEveryBitComesBack(t *testing.T) {
	src := deepNoise(70, 9, sample.Noisy)
	sameColours(t, "whole", mustRun64(t, deep(), src), src)
	part := src.SubImage(image.Rect(3, 2, 50, 7))
	sameColours(t, "a sub-image", mustRun64(t, deep(), part), part)
	sameColours(t, "rounded", mustRun(t, deep(), part), mustRun(t, pipeline.New(), part))
}

func TestFractionsLastUntilTheEnd(t *testing.T) {
	src := noise(40, 20, sample.Noisy)
	chain := []filters.Filter{filters.Contrast(-0.9), filters.FlipHorizontal(), filters.Contrast(0.9), filters.FlipHorizontal()}
	sameColours(t, "at depth", mustRun(t, deep(chain...), src), src)
	if slices.Equal(mustRun(t, pipeline.New(chain...), src).Pix, mustRun(t, pipeline.New(), src).Pix) {
		t.Error("8 bits kept them too")
	}
}

func TestDepthBelongsToThePipelineAndNotToTheSourcesType(t *testing.T) {
	shallow := noise(80, 30, sample.Patches)
	widened := mustRun64(t, deep(), shallow)
	chain := []filters.Filter{filters.Blur(1.5), filters.Gamma(1.7), filters.Median(1), filters.Rotate(9), filters.Trim()}
	sameColours(t, "16 bits", mustRun64(t, deep(chain...), widened), mustRun64(t, deep(chain...), shallow))
	sameColours(t, "8 bits", mustRun(t, pipeline.New(chain...), widened), mustRun(t, pipeline.New(chain...), shallow))
}

func TestEveryDeepTypeIsTakenWhole(t *testing.T) {
	bounds, grey := image.Rect(5, 6, 9, 8), color.NRGBA64{12345, 12345, 12345, 65535}
	for _, src := range []draw.Image{image.NewGray16(bounds), image.NewRGBA64(bounds), image.NewNRGBA64(bounds)} {
		draw.Draw(src, bounds, image.NewUniform(grey), image.Point{}, draw.Src)
		for _, given := range []image.Image{src, struct{ image.Image }{src}} {
			if got := mustRun64(t, deep(), given).NRGBA64At(3, 1); got != grey {
				t.Errorf("%T gives %v", src, got)
			}
		}
	}
}

func TestAKeptDeepPictureServesEitherDepth(t *testing.T) {
	src := deepNoise(50, 20, sample.Patches)
	kept, release := pipeline.Keep64(src)
	defer release()
	sameColours(t, "16 bits", mustRun64(t, deep(filters.Blur(1)), kept), mustRun64(t, deep(filters.Blur(1)), src))
	sameColours(t, "8 bits", mustRun(t, edges(), kept), mustRun(t, edges(), src))
}

func TestAnAnimationsFramesKeepTheirDepth(t *testing.T) {
	src, p := deepNoise(40, 30, sample.Opaque), deep(filters.Gamma(2), filters.Trim(), filters.Equalize())
	a, err := p.Animate(t.Context(), src.Rect.Size(), func(yield func(image.Image, error) bool) { yield(src, nil) })
	if err != nil {
		t.Fatal(err)
	}
	sameColours(t, "16 bits", mustRun64(t, a.Frame(0), src), mustRun64(t, p, src))
	sameColours(t, "rounded", mustRun(t, a.Frame(0), src), mustRun(t, p, src))
}

func TestVerifyFailsOnTheSixteenthBit(t *testing.T) {
	src, p := deepNoise(31, 17, sample.Noisy), deep(filters.Blur(1))
	mustRun64(t, p, src, pipeline.Verify())
	_, err := p.Run64(t.Context(), src, pipeline.Verify(), pipeline.On(spoiler{cpubackend.New(cpubackend.Options{})}))
	if !errors.Is(err, pipeline.ErrWrongPixels) || !strings.Contains(err.Error(), "(30,16)") {
		t.Errorf("got %v", err)
	}
}

func TestBadDepthsAndDestinationsAreRefused(t *testing.T) {
	src := deepNoise(8, 8, sample.Opaque)
	short := &image.NRGBA64{Pix: make([]uint8, 4*8*8), Stride: 4 * 8, Rect: src.Rect}
	for want, c := range map[string]struct {
		p      *pipeline.Pipeline
		src    image.Image
		option pipeline.Option
	}{
		"WithDepth(16)":       {pipeline.New(), src, nil},
		"8 or 16, not 12":     {pipeline.New().WithDepth(12), src, nil},
		"Run64 takes Into64":  {deep(), src, pipeline.Into(image.NewNRGBA(src.Rect))},
		"shares memory":       {deep(), src, pipeline.Into64(src)},
		"the destination: 25": {deep(), src, pipeline.Into64(short)},
		"the source is nil":   {deep(), (*image.NRGBA)(nil), nil},
		"the source: 256":     {deep(), short, nil},
	} {
		if _, err := c.p.Run64(t.Context(), c.src, c.option); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestShallowNamesEachFilterOnce(t *testing.T) {
	p := pipeline.New(filters.Median(1), filters.Blur(1), filters.Branch("normal", filters.Laplacian()), filters.Median(2))
	if got := p.WithDepth(16).Shallow(); !slices.Contains(got, "laplacian") || slices.Contains(got, "blur") || slices.Index(got, "median") != 0 || slices.Contains(got[1:], "median") {
		t.Errorf("got %v", got)
	}
	if got := p.Shallow(); got != nil {
		t.Errorf("at 8 bits: %v", got)
	}
}

func TestADeepTrimCountsItsRoundedCopy(t *testing.T) {
	trim, _ := filters.Parse("trim")
	how, err := deep(trim).Streaming(image.Pt(8000, 5000), false)
	if least := int64(8+4) * 8000 * 5000; err != nil || how.Memory < least {
		t.Errorf("it counts %d bytes of %d: %v", how.Memory, least, err)
	}
}

func TestARecipeKeepsItsDepth(t *testing.T) {
	for _, p := range []*pipeline.Pipeline{deep(), deep(filters.Invert()), pipeline.New(filters.Invert())} {
		path := filepath.Join(t.TempDir(), "recipe.json")
		if err := p.Save(path); err != nil {
			t.Fatal(err)
		}
		loaded, err := pipeline.Load(path)
		if err != nil || loaded.Depth() != p.Depth() || len(loaded.Filters()) != len(p.Filters()) {
			t.Fatalf("got %v, %v", loaded, err)
		}
		if _, err := pipeline.LoadRecipe(path); (err != nil) != (p.Depth() == 16) {
			t.Errorf("the filters alone of depth %d: %v", p.Depth(), err)
		}
		// The first release has no depth, and must be told that it cannot read one.
		if text, _ := p.Recipe(""); strings.Contains(string(text), `"version": 2`) != (p.Depth() == 16) {
			t.Errorf("the recipe is %s", text)
		}
	}
	for _, depth := range []string{"12", `"16"`, "null", "0"} {
		if _, err := pipeline.Parse([]byte(`{"version":2,"filters":[],"depth":`+depth+"}"), ""); err == nil || !strings.Contains(err.Error(), "8 or 16") {
			t.Errorf("%s: %v", depth, err)
		}
	}
}
