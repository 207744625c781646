package imageio

import (
	"context"
	"image"
	"io"

	"github.com/pixcl/pixcl/imageio/internal/codec"
	"github.com/pixcl/pixcl/imageio/internal/raster"
)

// Decode reads a whole picture, as [Open] reads it row by row.
func Decode(ctx context.Context, r io.Reader, opts DecodeOptions) (*Picture, error) {
	return decodeSource(ctx, codec.NewSource(ctx, r), opts)
}

func decodeSource(ctx context.Context, src *codec.Source, opts DecodeOptions) (*Picture, error) {
	source, err := openSource(ctx, src, opts)
	if err != nil {
		return nil, err
	}
	picture, err := source.Picture()
	if err == nil && opts.Fit != (image.Point{}) {
		picture.Size = source.Size
	}
	return picture, err
}

// Picture decodes the whole picture, in place of [Source.Rows].
func (s *Source) Picture() (*Picture, error) {
	rows, err := s.Rows()
	if err != nil {
		return nil, err
	}
	img := rows.whole
	if img == nil {
		img = rows.depth.New(rows.size)
		if err := rows.readAt(img, rows.depth); err != nil {
			return nil, err
		}
	}
	picture := &Picture{Header: Header{s.Format, rows.size}, Pixels: img, Metadata: rows.Metadata, Notices: rows.Notices()}
	if rows.depth == raster.Deep {
		picture.Pixels, picture.Pixels64 = nil, unspread(img)
	}
	return picture, nil
}
