package kind

import (
	"image"

	"github.com/pixcl/pixcl/imageio/internal/raster"
)

// IsGrey reports whether every pixel of a whole picture is.
func IsGrey(img *image.NRGBA, depth raster.Depth) bool {
	s := NewSurvey(Traits{Grey: true}, depth)
	for y := 0; y < img.Rect.Dy() && s.Grey; y++ {
		s.Add(raster.Row(img, y))
	}
	return s.Grey
}
