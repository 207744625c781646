package preview

import (
	"context"
	"image"

	"github.com/pixcl/pixcl/imageio"
	"github.com/pixcl/pixcl/internal/engine/colourspace"
	"github.com/pixcl/pixcl/internal/engine/pixels"
	"github.com/pixcl/pixcl/internal/engine/rows"
)

// Tile is a part of a result, ready for the screen.
type Tile struct {
	// Pixels are packed, opaque sRGB, with bounds that start at (0, 0).
	Pixels *image.RGBA
	// Min and Max are the corners that it covers, in pixels of the full result.
	Min, Max Vec
}

// The chequerboard's two greys, and its squares' side in units of layout.
const (
	chequerLight, chequerDark = 0xe4, 0xb8
	chequerSide               = 8
)

// newTile takes over img, a part of a rendering whose whole has the size
// rendered, of a result that has the size full and is shown as view says.
func newTile(img image.Image, rendered, full image.Point, view View, meta imageio.Metadata) *Tile {
	sx, sy := float64(full.X)/float64(rendered.X), float64(full.Y)/float64(rendered.Y)
	side := chequerSide * max(view.Density, 1) / (view.Place(full).Scale * sx)
	part := img.Bounds()
	return &Tile{
		Min:    Vec{float64(part.Min.X) * sx, float64(part.Min.Y) * sy},
		Max:    Vec{float64(part.Max.X) * sx, float64(part.Max.Y) * sy},
		Pixels: forScreen(img, meta, max(int(side+0.5), 1)),
	}
}

// forScreen takes over a result, which is packed. It converts it to sRGB and lays it
// on a chequerboard whose squares have the given side.
func forScreen(result image.Image, meta imageio.Metadata, side int) *image.RGBA {
	corner, img := result.Bounds().Min, inSRGB(result, meta)
	// Nothing in the bands fails, and the work is too short to cancel.
	_ = pixels.Bands(context.Background(), img.Rect, func(band image.Rectangle) error {
		for y := band.Min.Y; y < band.Max.Y; y++ {
			if row := img.Pix[y*img.Stride:][:4*band.Dx()]; !rows.Best.Opaque(row) {
				overChequers(row, corner.X, corner.Y+y, side)
			}
		}
		return nil
	})
	return (*image.RGBA)(img)
}

// inSRGB returns a picture that starts at (0, 0). A deep one is converted before it is
// rounded, or the shadows of a linear profile would show bands.
func inSRGB(result image.Image, meta imageio.Metadata) *image.NRGBA {
	if deep, ok := result.(*image.NRGBA64); ok {
		result, meta = colourspace.SRGB().DeepPicture(deep, colourspace.Of(string(meta.Profile()))), imageio.Metadata{}
	}
	img := Rounded(result)
	return meta.ToSRGB(&image.NRGBA{Pix: img.Pix, Stride: img.Stride, Rect: img.Rect.Sub(img.Rect.Min)})
}

func overChequers(row []uint8, x, y, side int) {
	for ; len(row) >= 4; row, x = row[4:], x+1 {
		alpha := uint32(row[3])
		if alpha == 0xff {
			continue
		}
		grey := uint32(chequerLight)
		if (x/side+y/side)&1 == 1 {
			grey = chequerDark
		}
		for c := range 3 {
			row[c] = uint8((uint32(row[c])*alpha + grey*(0xff-alpha) + 127) / 0xff)
		}
		row[3] = 0xff
	}
}
