package filters

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/pixcl/pixcl/internal/base/display"
	"github.com/pixcl/pixcl/internal/engine/colourspace"
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/pixels"
)

// maxFilePixels bounds a picture that a filter holds.
const maxFilePixels = 1 << 28

var (
	imageDecoder atomic.Pointer[func(io.Reader) (image.Image, error)]
	imageReader  atomic.Pointer[func(string) (image.Image, error)]
)

// SetImageDecoder sets how the whole program decodes the pictures that filters
// name; imageio.ImageDecoder gives a decoder. By default, or given nil, it is
// [image.Decode], which ignores EXIF orientation and colour profiles. It knows the
// formats that the program imports, and JPEG, PNG and TIFF, which the font library does.
func SetImageDecoder(decode func(io.Reader) (image.Image, error)) { imageDecoder.Store(&decode) }

// SetImageReader sets how the whole program reads the pictures that filters name
// by a path on the machine, in place of opening and decoding them. It is never
// given a name in an [fs.FS]. Nil undoes it.
func SetImageReader(read func(path string) (image.Image, error)) { imageReader.Store(&read) }

func (f *file) readPicture() (own *picture, err error) {
	defer asError(&err)
	img, err := f.decode()
	if err != nil {
		return nil, err
	}
	return copyPicture(img)
}

func (f *file) decode() (image.Image, error) {
	if read := imageReader.Load(); read != nil && *read != nil && f.within == nil {
		return (*read)(f.path)
	}
	decode := decodeWithinLimit
	if custom := imageDecoder.Load(); custom != nil && *custom != nil {
		decode = *custom
	}
	r, err := f.open()
	if err != nil {
		return nil, err
	}
	defer r.Close() //nolint:errcheck // only read
	img, err := decode(r)
	return img, display.InFile(f.path, err)
}

func decodeWithinLimit(r io.Reader) (image.Image, error) {
	var header bytes.Buffer
	config, _, err := image.DecodeConfig(io.TeeReader(r, &header))
	if err != nil {
		return nil, err
	}
	if err := checkPictureSize(image.Pt(config.Width, config.Height)); err != nil {
		return nil, err
	}
	img, _, err := image.Decode(io.MultiReader(&header, r))
	return img, err
}

func copyPicture(img image.Image) (own *picture, err error) {
	defer asError(&err)
	if both, ok := img.(colourspace.Twofold); ok {
		return copyTwofold(both)
	}
	var profile string
	switch tagged := img.(type) {
	case colourspace.Tagged:
		img, profile = tagged.NRGBA, string(tagged.Profile)
	case colourspace.Tagged64:
		img, profile = tagged.NRGBA64, string(tagged.Profile)
	}
	bounds := img.Bounds()
	if bounds.Empty() {
		return nil, errors.New("the picture is empty")
	}
	if err := checkPictureSize(bounds.Size()); err != nil {
		return nil, err
	}
	own = &picture{space: sync.OnceValue(func() *colourspace.Space { return colourspace.Of(profile) })}
	own.deepSpace = own.space
	own.pixels, err = copyAs(op.RGBA8, img)
	if err == nil && pixels.IsDeep(img) {
		own.deep, err = copyAs(op.Deep, img)
	}
	if err != nil {
		return nil, err
	}
	return own, nil
}

func copyTwofold(both colourspace.Twofold) (*picture, error) {
	own, err := copyPicture(both.Image)
	if err != nil {
		return nil, err
	}
	shallow, err := copyPicture(both.Shallow)
	if err != nil {
		return nil, err
	}
	own.pixels, own.space = shallow.pixels, shallow.space
	return own, nil
}

func copyAs(format op.Format, img image.Image) (*image.NRGBA, error) {
	view, release, err := pixels.ViewAs(context.Background(), format, img)
	if err != nil {
		return nil, err
	}
	defer release()
	return &image.NRGBA{Pix: slices.Clone(view.Pix), Stride: view.Stride, Rect: view.Rect}, nil
}

func checkPictureSize(size image.Point) error {
	if max(size.X, size.Y) > op.MaxSide || int64(size.X)*int64(size.Y) > maxFilePixels {
		return fmt.Errorf("a picture of %dx%d is too large for a filter to hold", size.X, size.Y)
	}
	return nil
}
