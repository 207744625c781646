package store

import (
	"bytes"
	"image"
	"image/color"
	"slices"
	"testing"

	"github.com/pixcl/pixcl/assets"
	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/imageio"
	"github.com/pixcl/pixcl/internal/engine/colourspace/spacetest"
	"github.com/pixcl/pixcl/pipeline"
)

func TestADeepMaskSelectsAsOnTheCommandLine(t *testing.T) {
	mask := image.NewGray16(image.Rect(0, 0, 64, 8))
	for i := range 64 * 8 {
		mask.SetGray16(i%64, i/64, color.Gray16{Y: uint16(120 * i)})
	}
	linear := spacetest.Profile("XYZ ", map[string][]byte{"kTRC": spacetest.Tag("curv", spacetest.Words(1), []byte{1, 0})})
	copy(linear[16:], "GRAY")
	file := spacetest.PNG(mask, linear)
	masked := func(layer image.Image, err error) []uint8 {
		if err != nil {
			t.Fatal(err)
		}
		out, err := pipeline.New(filters.FileMask("").With("file", layer)).Run(t.Context(), assets.Sample(64, 8))
		if err != nil {
			t.Fatal(err)
		}
		return out.Pix
	}
	want := masked(imageio.ImageDecoder(t.Context(), imageio.DecodeOptions{})(bytes.NewReader(file)))
	if slices.Equal(want, masked(mask, nil)) {
		t.Fatal("the profile changes nothing, so this tests nothing")
	}
	for _, room := range []int64{0, 100} {
		s := newStore(t)
		s.MaxDeepPixels = room
		if !slices.Equal(masked(s.DecodeLayer(bytes.NewReader(file))), want) {
			t.Errorf("with room for %d deep pixels it selects otherwise", room)
		}
	}
}
