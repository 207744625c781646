package preview

import (
	"bytes"
	"image"
	"image/color"
	"testing"

	"github.com/pixcl/pixcl/app/internal/edit"
	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/imageio"
	"github.com/pixcl/pixcl/internal/engine/colourspace/spacetest"
)

func displayP3Source(t *testing.T, c color.NRGBA) *Source {
	file := spacetest.PNG(spacetest.Flat(4, c), spacetest.Additive(spacetest.P3Lights, spacetest.Gamma22()))
	picture, err := imageio.Decode(t.Context(), bytes.NewReader(file), imageio.DecodeOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return NewSource(picture.Pixels, picture.Metadata, 16)
}

func wantShown(t *testing.T, got *image.RGBA, want ...int) {
	t.Helper()
	for c := range want {
		if d := int(got.Pix[c]) - want[c]; d < -1 || d > 1 {
			t.Errorf("the screen gets %v, and not about %v", got.Pix[:3], want)
		}
	}
}

func TestWideGamutColoursAreConvertedForTheScreen(t *testing.T) {
	source := displayP3Source(t, color.NRGBA{200, 100, 50, 255})
	// By the matrix from linear P3 to linear sRGB.
	wantShown(t, watch(t).settle(Request{Source: source, View: small}).Whole.Pixels, 216, 92, 24)
}

func TestAWatermarkIsShownInItsOwnColours(t *testing.T) {
	source, mark := displayP3Source(t, color.NRGBA{A: 255}), filters.Blend(spacetest.Flat(4, color.NRGBA{200, 100, 50, 255}), 1)
	wantShown(t, watch(t).settle(Request{Source: source, Chain: edit.Chain{{Filter: &mark}}, View: small}).Whole.Pixels, 200, 100, 50)
	draft, err := source.Draft(t.Context(), []filters.Filter{mark}, source.Size().X)
	if err != nil {
		t.Fatal(err)
	}
	shown, err := Reduced(t.Context(), Rounded(draft), source.Metadata, source.Size().X)
	if err != nil {
		t.Fatal(err)
	}
	wantShown(t, shown, 200, 100, 50)
}
