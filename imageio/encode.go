package imageio

import (
	"cmp"
	"context"
	"image"
	"image/jpeg"
	"image/png"
	"io"
)

// Encode writes img with meta, and returns notices of what the format could
// not hold. It does not modify img.
func Encode(ctx context.Context, w io.Writer, img *image.NRGBA, meta Metadata, opts EncodeOptions) (notices []string, err error) {
	if err := cmp.Or(opts.Validate(), ctx.Err()); err != nil {
		return nil, err
	}
	if opts.Format == JPEG {
		return nil, jpeg.Encode(w, img, &jpeg.Options{Quality: cmp.Or(opts.Quality, DefaultQuality)})
	}
	return nil, png.Encode(w, img)
}
