package imageio

import (
	"fmt"
	"image"
	"image/color"

	"github.com/pixcl/pixcl/imageio/internal/quantise"
	"github.com/pixcl/pixcl/imageio/internal/raster"
	"github.com/pixcl/pixcl/imageio/internal/scanline"
)

func (o EncodeOptions) checkColors() error {
	switch exact := o.Lossless || o.Quality == 100; {
	case o.Colors == 0:
	case o.Colors < 2 || o.Colors > quantise.MaxColours:
		return fmt.Errorf("a palette has from 2 to %d colours, and not %d", quantise.MaxColours, o.Colors)
	case o.Format == JPEG, o.Format == HEIC, o.Format == AVIF:
		return fmt.Errorf("%s cannot keep to a palette of %d colours (png, gif, tiff and lossless webp can)", o.Format, o.Colors)
	case !exact && (o.Format == WebP || o.Format == JXL):
		return fmt.Errorf("%s keeps to a palette of %d colours only if it is lossless", o.Format, o.Colors)
	}
	return nil
}

// reduces reports whether the Writer sees to Colors. GIF's encoder does so itself.
func (o EncodeOptions) reduces() bool { return o.Colors > 0 && o.Format != GIF }

// reducedRows are painted at a time.
const reducedRows = 16

// reducingMemory is that of the picture, its indices, the quantiser's tables and a strip.
func reducingMemory(size image.Point) int64 {
	return 5*bytesOf(size)/4 + containers[GIF].tables + bytesOf(image.Pt(size.X, reducedRows))
}

// reduce gathers the picture, and after its last strip hands it on in fewer colours.
func (w *Writer) reduce(strip *image.NRGBA) error {
	size := w.job.Size
	whole := w.unreduced.add(strip, size.Y)
	if whole == nil {
		return nil
	}
	indices, _, err := quantise.Reduce(w.ctx, size, w.opts.Colors, func(dst []byte, y int) { copy(dst, raster.Row(whole, y)) })
	if err != nil {
		return err
	}
	var palette [quantise.MaxColours][4]byte
	for i, entry := range indices.Palette {
		c := entry.(color.NRGBA)
		palette[i] = [4]byte{c.R, c.G, c.B, c.A}
	}
	strips, buffer := raster.Bands{Height: size.Y, Rows: reducedRows}, raster.New(image.Pt(size.X, min(size.Y, reducedRows)))
	for i := range strips.Count() {
		top, bottom := strips.Span(i)
		painted := raster.Rows(buffer, 0, bottom-top)
		scanline.LookUp(painted.Pix[:(bottom-top)*painted.Stride], indices.Pix[top*indices.Stride:], 8, &palette)
		if err := w.take(painted, bottom == size.Y); err != nil {
			return err
		}
	}
	return nil
}
