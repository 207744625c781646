package store

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"io"

	"github.com/pixcl/pixcl/imageio"
)

// PixelsOf returns a picture's Pixels64 if it has them, and otherwise its Pixels.
func PixelsOf(picture *imageio.Picture) image.Image {
	if picture.Pixels64 != nil {
		return picture.Pixels64
	}
	return picture.Pixels
}

// Decode reads a picture with all its bits. If there is no room for them, it seeks back and
// reads it at 8, with a notice.
func (s *Store) Decode(ctx context.Context, r io.Reader) (*imageio.Picture, error) {
	return s.decode(ctx, r, func() (io.Reader, error) { return r, seekStart(r) })
}

// DecodeLayer reads a picture that a filter names, for edits of either depth if there is room.
func (s *Store) DecodeLayer(r io.Reader) (image.Image, error) {
	var start bytes.Buffer
	ctx, options := context.Background(), s.Decoding
	options.Depth = 16
	source, err := imageio.Open(ctx, io.TeeReader(r, &start), options)
	if err != nil {
		return nil, err
	}
	if !s.hasRoomFor(source) {
		options = s.Decoding
	}
	return imageio.ImageDecoder(ctx, options)(io.MultiReader(&start, r))
}

func (s *Store) hasRoomFor(source *imageio.Source) bool {
	return !source.Deep() || s.MaxDeepPixels == 0 || int64(source.Size.X)*int64(source.Size.Y) <= s.MaxDeepPixels
}

func seekStart(r io.Reader) error {
	seeker, ok := r.(io.Seeker)
	if !ok {
		return errors.ErrUnsupported
	}
	_, err := seeker.Seek(0, io.SeekStart)
	return err
}

func (s *Store) decode(ctx context.Context, r io.Reader, rewind func() (io.Reader, error)) (*imageio.Picture, error) {
	whole := s.Decoding
	whole.Depth = 16
	source, err := imageio.Open(ctx, r, whole)
	if err != nil {
		return nil, err
	}
	if s.hasRoomFor(source) {
		return source.Picture()
	}
	limit := fmt.Sprintf("this device has room for %g MP at 16 bits", float64(s.MaxDeepPixels)/1e6)
	if r, err = rewind(); err != nil {
		return nil, fmt.Errorf("%s, and the picture cannot be read again at 8: %w", limit, err)
	}
	picture, err := imageio.Decode(ctx, r, s.Decoding)
	if err == nil {
		picture.Notices = append(picture.Notices, limit+", so the picture is edited at 8")
	}
	return picture, err
}
