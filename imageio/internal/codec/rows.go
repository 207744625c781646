package codec

import (
	"context"
	"image"
	"io"

	"github.com/pixcl/pixcl/imageio/internal/raster"
)

// A RowDecoder says how it would read an inspected file, and decodes no pixel. It
// may divide the size by up to shrink, rounding up. It, or the plan when it is
// carried out, may return [ErrDeclined].
type RowDecoder func(ctx context.Context, src *Source, file *File, shrink int) (Plan, error)

// A Plan has either Rows or Whole.
type Plan struct {
	// Divisor is what the size is divided by. It is 0 if Whole alone can tell.
	Divisor int
	// Memory is what the codec will hold, beside the pixels that it gives.
	Memory int64
	// Depth is that of those pixels.
	Depth raster.Depth

	Rows func() (Rows, error)
	// Inks is as in [Frame]. Grey and Opaque are set if every pixel that Rows
	// gives is sure to be so.
	Inks, Grey, Opaque bool

	Whole func() (Frame, error)
	// Holds says why there are no Rows, as in "the PNG is interlaced".
	Holds string
}

// Divided returns a size over a divisor, rounded up.
func Divided(size image.Point, divisor int) image.Point {
	return size.Add(image.Pt(divisor-1, divisor-1)).Div(divisor)
}

// Rows gives a picture from the top, in the colour space of the file's profile.
// It may be dropped between any two calls, and must then leave nothing behind
// that waits, or that reads the source.
type Rows interface {
	// Read fills dst with the next rows. dst starts at (0, 0), is as wide as the
	// picture, and has at least one row and no more than are left. The call that
	// gives the last row reports any damage. None follows an error.
	Read(dst *image.NRGBA) error
	// Notices is called after the last row.
	Notices() Notices
}

// A RowEncoder starts a file. It has no use for job.Pixels, and may return
// [ErrDeclined] before its first write.
type RowEncoder func(ctx context.Context, w io.Writer, job *Job) (RowWriter, error)

// A RowWriter takes a picture from the top. Its bytes depend neither on the
// strips' heights nor on the number of cores. It may be dropped between any two
// calls, and must then leave nothing behind that waits, or that writes.
type RowWriter interface {
	// Write takes the next rows, which are as for [Rows.Read]. It neither changes
	// src nor keeps it. No call follows an error.
	Write(src *image.NRGBA) error
	// Close is called after the last row. It completes the file and the job's notices.
	Close() error
}
