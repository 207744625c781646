// Package codec is the contract between imageio and what implements a format.
//
// A format has one [Inspector], which reads the container in Go, and any number
// of decoders and encoders, which see to the pixels. Limits, orientation and
// colour management therefore work alike with every codec.
package codec

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io"
	"slices"
)

// ErrCutShort means that the file ends before its picture does.
var ErrCutShort = errors.New("the file is cut short")

// ErrDeclined lets the next codec try. An encoder returns it before its first write.
var ErrDeclined = errors.New("the codec does not handle this picture")

// Damaged describes a file that breaks the rules of its format.
func Damaged(format string, args ...any) error {
	return fmt.Errorf("the file is damaged: "+format, args...)
}

// MaxMetadata bounds the bytes of one profile, EXIF block or XMP packet.
const MaxMetadata = 16 << 20

// Metadata holds each kind without the framing that a container gives it.
type Metadata struct {
	ICC, EXIF, XMP []byte
}

// Notices collects messages for the user.
type Notices []string

// Add appends a message unless it is there already.
func (n *Notices) Add(format string, args ...any) {
	if message := fmt.Sprintf(format, args...); !slices.Contains(*n, message) {
		*n = append(*n, message)
	}
}

// Notices that several formats give.
const (
	NoticeAnimation = "only the first frame of the animation was read"
	NoticeDepth     = "%d-bit samples were rounded to 8 bits"
	NoticeGainMap   = "the HDR gain map was left out; this is the base picture"
	NoticeVideo     = "the motion photo's video was left out"
	NoticeUnread    = "the %s is damaged or too large, and was left out"
)

// File is what a container says of its picture.
type File struct {
	Metadata
	// Size is that of the pixels as a decoder returns them.
	Size image.Point
	// IgnoreOrientation is set where the decoder turns the picture as the
	// container says, and EXIF only repeats that.
	IgnoreOrientation bool
	Notices           Notices
}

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
	Inks bool
	// Upright is set by a decoder that has applied the EXIF orientation itself.
	Upright bool
	Notices Notices
}

// A Decoder returns the first picture of an inspected file, in the colour
// space of the file's profile. It may divide the size by up to shrink,
// rounding up.
type Decoder func(ctx context.Context, src *Source, file *File, shrink int) (Frame, error)

// Job is a picture to write.
type Job struct {
	// Metadata is ready to embed, and empty for formats that hold none.
	Metadata
	// Pixels start at (0, 0) and must not be modified.
	Pixels     *image.NRGBA
	Quality    int
	FullChroma bool
	// Background is in the colour space of the output.
	Background color.NRGBA
	// ToSRGB converts a row in place. It is set only where that is needed and
	// the format holds no profile.
	ToSRGB  func(row []byte)
	Notices Notices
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
