// Package codec is the contract between imageio and what implements a format.
//
// A format has one [Inspector], which reads the container in Go, and any number
// of decoders and encoders, which see to the pixels. Limits, orientation and
// colour management therefore work alike with every codec.
//
// A codec works on rows, as a [RowDecoder] or a [RowEncoder], or where it cannot
// on whole pictures, as a [Decoder] or an [Encoder].
package codec

import (
	"context"
	"image"
	"image/color"
	"io"

	"github.com/pixcl/pixcl/imageio/internal/raster"
)

// An Inspector reads a container. It passes the picture's size to admit before
// it reads anything large, and stops with admit's error.
type Inspector func(src *Source, admit Admit) (*File, error)

// Admit refuses a size that is empty or over the limit.
type Admit func(width, height int64) error

// AnySize is the Admit for reading again a file that has been admitted.
func AnySize(int64, int64) error { return nil }

// Frame is a decoder's result.
type Frame struct {
	Pixels *image.NRGBA
	// Inks means that the four bytes of a pixel are C, M, Y and K, with 0 for none.
	Inks    bool
	Notices Notices
}

// A Decoder returns the first picture of an inspected file, in the colour
// space of the file's profile. It may divide the size by up to shrink,
// rounding up.
type Decoder func(ctx context.Context, src *Source, file *File, shrink int) (Frame, error)

// Job is a picture to write.
type Job struct {
	// Metadata is ready to embed; a format passes over what it has no place for.
	Metadata
	Size image.Point
	// Depth is that of the rows, and Bits what the file is to keep of each sample.
	Depth raster.Depth
	Bits  int
	// GreyICC, unless it is nil, is the grey profile that ICC stands for.
	GreyICC []byte
	// Opaque is set if every pixel is known to be.
	Opaque bool
	// Grey is set if every pixel is known to be, once it lies on any background that
	// the format needs. The profile is then one that a grey picture may have.
	Grey bool
	// Palette, unless it is nil, has the colour of every pixel, and at most 256.
	// With Grey it is there only if the levels fit fewer than 8 bits, and the file is grey.
	Palette []color.NRGBA
	// Indexed is set if a palette was asked for, or the picture came with one.
	Indexed bool
	// Pixels are for an [Encoder]. They start at (0, 0) and must not be modified.
	Pixels     *image.NRGBA
	Quality    int
	FullChroma bool
	// These are as in imageio.EncodeOptions.
	Progressive, Optimize, Lossless bool
	Effort, Colors                  int
	// Background is in the colour space of the output.
	Background color.NRGBA
	// ToSRGB converts a row in place. It is set only where that is needed, the
	// format holds no profile, and the rows are shallow.
	ToSRGB  func(row []byte)
	Notices Notices
}

// Channels returns 3 for a picture that is known to be opaque, and otherwise 4.
func (j *Job) Channels() int {
	if j.Opaque {
		return 3
	}
	return 4
}

// StoredChannels is Channels, less two for a picture that is known to be grey.
func (j *Job) StoredChannels() int {
	if j.Grey {
		return j.Channels() - 2
	}
	return j.Channels()
}

// CopyRow fills dst with row y in the colour space of the output.
func (j *Job) CopyRow(dst []byte, y int) {
	copy(dst, j.Pixels.Pix[y*j.Pixels.Stride:][:4*j.Pixels.Rect.Dx()])
	if j.ToSRGB != nil {
		j.ToSRGB(dst)
	}
}

// An Encoder writes a whole file.
type Encoder func(ctx context.Context, w io.Writer, job *Job) error

// WriteAll writes the parts in turn.
func WriteAll(w io.Writer, parts ...[]byte) error {
	for _, part := range parts {
		if _, err := w.Write(part); err != nil {
			return err
		}
	}
	return nil
}
