package heif

import (
	"os"
	"strings"
	"testing"

	"github.com/pixcl/pixcl/imageio/internal/codec"
	"github.com/pixcl/pixcl/imageio/internal/raster"
	"github.com/pixcl/pixcl/internal/base/testenv"
)

func TestAFileThatIsNotExactIsRefused(t *testing.T) {
	if err := LoadAVIF(); err != nil {
		testenv.Missing(t, "libheif ("+err.Error()+")")
	}
	file, err := os.ReadFile("../../../trial/quarters.avif")
	if err != nil {
		t.Fatal(err)
	}
	img, err := decode(t.Context(), file, raster.Shallow)
	if err != nil {
		t.Fatal(err)
	}
	if err := AV1.checkExact(t.Context(), file, &codec.Job{Size: img.Rect.Size(), Pixels: img}); err != nil {
		t.Error(err)
	}
	img.Pix[len(img.Pix)-2]++
	if err := AV1.checkExact(t.Context(), file, &codec.Job{Size: img.Rect.Size(), Pixels: img}); err == nil || !strings.Contains(err.Error(), "libheif-plugin-aomenc") {
		t.Errorf("error is %v", err)
	}
}
