package imageio

import (
	"context"
	"image"
	"io"
	"os"
	"path/filepath"

	"github.com/pixcl/pixcl/imageio/internal/codec"
	"github.com/pixcl/pixcl/internal/base/atomicfile"
	"github.com/pixcl/pixcl/internal/base/display"
	"github.com/pixcl/pixcl/internal/engine/colourspace"
)

// ReadFile decodes the file at path. Its errors start with the path.
func ReadFile(ctx context.Context, path string, opts DecodeOptions) (*Picture, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, display.InFile(path, err)
	}
	defer file.Close() //nolint:errcheck // only read
	picture, err := Decode(ctx, file, opts)
	return picture, display.InFile(path, err)
}

// WriteFile encodes img to path, whole or not at all: after an error, a
// cancellation or a crash, an earlier file there is as it was. Its errors
// start with the path.
func WriteFile(ctx context.Context, path string, img image.Image, meta Metadata, opts EncodeOptions) (notices []string, err error) {
	if opts.Format == "" {
		if opts.Format, err = ParseFormat(filepath.Ext(path)); err != nil {
			return nil, display.InFile(path, err)
		}
	}
	if err := opts.Validate(); err != nil {
		return nil, display.InFile(path, err)
	}
	err = atomicfile.Write(ctx, path, func(w io.Writer) (err error) {
		notices, err = Encode(ctx, w, img, meta, opts)
		return err
	})
	return notices, display.InFile(path, err)
}

// ImageDecoder returns the decoder to give filters.SetImageDecoder, so that the
// pictures that filters name open as any other does. With a Depth of 16 they serve both
// depths: a pipeline of 8 bits gets the pixels that it would get without that.
func ImageDecoder(ctx context.Context, opts DecodeOptions) func(io.Reader) (image.Image, error) {
	shallow := opts
	shallow.Depth = 8
	return func(r io.Reader) (image.Image, error) {
		src := codec.NewSource(ctx, r)
		picture, err := decodeSource(ctx, src, opts)
		if err != nil {
			return nil, err
		}
		if picture.Pixels64 == nil || picture.roundsAsItIsRead() {
			return picture.Image(), nil
		}
		rounded, err := decodeSource(ctx, src, shallow)
		if err != nil {
			return nil, err
		}
		return colourspace.Twofold{Image: picture.Image(), Shallow: rounded.Image()}, nil
	}
}
