package store

import (
	"context"
	"image"
	"os"
	"path/filepath"

	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/imageio"
	"github.com/pixcl/pixcl/pipeline"
)

const thumbnailSide = 256

func (s *Store) thumbnailPath(c Copy) string {
	return filepath.Join(s.dir, "thumbnails", c.key()+".jpg")
}

// KeepThumbnail saves a small picture of an unedited photo, which outlasts its copy.
// If it fails, the photo is listed without one.
func (s *Store) KeepThumbnail(ctx context.Context, c Copy, picture *imageio.Picture) {
	path := s.thumbnailPath(c)
	if _, err := os.Stat(path); err == nil || os.MkdirAll(filepath.Dir(path), 0o700) != nil {
		return
	}
	shrink := pipeline.New(filters.Resize(thumbnailSide, thumbnailSide).With("enlarge", false).With("kernel", "box"))
	if picture.Pixels64 != nil { // or all of it would be rounded into a copy first
		shrink = shrink.WithDepth(16)
	}
	if small, err := shrink.Run(ctx, PixelsOf(picture)); err == nil {
		_, _ = imageio.WriteFile(ctx, path, small, picture.Metadata, imageio.EncodeOptions{Strip: true, Profile: imageio.SRGB()})
	}
}

// Thumbnail returns what KeepThumbnail saved, in sRGB.
func (s *Store) Thumbnail(ctx context.Context, c Copy) (*image.NRGBA, error) {
	picture, err := imageio.ReadFile(ctx, s.thumbnailPath(c), s.Decoding)
	if err != nil {
		return nil, err
	}
	return picture.Pixels, nil
}
