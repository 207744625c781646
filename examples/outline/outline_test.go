package outline

import (
	"image"
	"os"
	"slices"
	"testing"

	"github.com/pixcl/pixcl/clbackend"
	"github.com/pixcl/pixcl/filters/filtertest"
	"github.com/pixcl/pixcl/pipeline"
)

func TestConforms(t *testing.T) {
	t.Setenv("PIXCL_CACHE_DIR", t.TempDir())
	var devices []pipeline.Device
	if device, err := clbackend.Open(t.Context()); err == nil {
		defer device.Close() //nolint:errcheck // the verdict is already in
		devices = append(devices, device)
	} else if os.Getenv("CI") != "" {
		t.Fatal(err)
	}
	if err := filtertest.Check(Filter.New(), devices...); err != nil {
		t.Error(err)
	}
}

func TestInksTheDarkSideFromARecipe(t *testing.T) {
	chain, err := pipeline.ParseRecipe([]byte(`{"version":1,"filters":[{"name":"outline","step":50}]}`), "")
	if err != nil {
		t.Fatal(err)
	}
	src := &image.Gray{Pix: []uint8{90, 100, 200, 210}, Stride: 4, Rect: image.Rect(0, 0, 4, 1)}
	out, err := pipeline.New(chain...).Run(t.Context(), src)
	if err != nil {
		t.Fatal(err)
	}
	if want := []uint8{90, 90, 90, 255, 0, 0, 0, 255, 200, 200, 200, 255, 210, 210, 210, 255}; !slices.Equal(out.Pix, want) {
		t.Errorf("got %v, want %v", out.Pix, want)
	}
}
