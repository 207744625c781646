package imageio

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"

	"github.com/pixcl/pixcl/imageio/internal/codec"
	"github.com/pixcl/pixcl/imageio/internal/kind"
	"github.com/pixcl/pixcl/imageio/internal/raster"
)

// Writer writes a picture from its rows. The bytes depend neither on how many rows
// come at a time nor on the number of cores. It may be abandoned without Close, and
// is not for concurrent use.
type Writer struct {
	anyStride //nolint:unused // pixels.TakesPadding looks for it

	ctx  context.Context
	w    io.Writer
	meta Metadata
	opts EncodeOptions
	// chosen tells of what is lost whichever format the old file had.
	chosen codec.Notices
	// recolourer takes rows into the space that meta describes.
	recolourer recolourer

	// asks is what is found out from the rows before an encoder starts.
	asks kind.Traits
	// If reduces is set, rows are first gathered to choose a palette.
	reduces   bool
	unreduced gatherer

	job *codec.Job // nil before Begin
	// Rows wait in the survey while there is one. They then go to the encoder, or
	// are gathered for a codec that takes whole pictures.
	survey  *survey
	encoder codec.RowWriter
	kept    gatherer
	next    int
	closed  bool
	err     error
}

// NewWriter returns a writer of a file with meta. Nothing is written before Begin,
// and ctx serves until Close.
func NewWriter(ctx context.Context, w io.Writer, meta Metadata, opts EncodeOptions) (*Writer, error) {
	if err := cmp.Or(ctx.Err(), opts.Validate(), meta.mistake); err != nil {
		return nil, err
	}
	meta, recolourer := meta.recolouredFor(opts)
	writer := &Writer{
		ctx: ctx, w: w, meta: meta, recolourer: recolourer, opts: opts,
		asks: meta.origin.atLeastAsWide(opts.Format, opts.asks()), reduces: opts.reduces() && opts.MaxBytes == 0,
	}
	opts.noteRounding(meta.origin, &writer.chosen)
	return writer, nil
}

// Deep reports whether WriteRows64 is of use: the file will have more than 8 bits, or
// colours are converted at 16.
func (w *Writer) Deep() bool { return w.recolourer.depth == raster.Deep }

// Begin states the picture's size, and fails if the format cannot hold that.
//
// opaque promises that every pixel will be; false means that it is not known. PNG,
// TIFF and BMP must say at their start whether they have alpha. Without the promise
// they have it if a pixel needs it, or if the picture is over 32 MB and is
// neither grey nor of few colours. While it may be either, its rows wait, compressed,
// and past a few megabytes in a temporary file.
func (w *Writer) Begin(size image.Point, opaque bool) error {
	if w.job != nil {
		return errors.New("the writer has begun already")
	}
	return w.step(func() error {
		if err := w.opts.fits(size); err != nil {
			return err
		}
		if w.opts.MaxBytes > 0 {
			w.job, w.encoder = &codec.Job{Size: size, Depth: w.opts.depth(), Opaque: opaque}, &fitter{Writer: w}
			return nil
		}
		w.job = newJob(size, w.meta, w.opts)
		w.job.Opaque = opaque
		if w.survey = newSurvey(w.job, w.asks); w.survey != nil {
			return nil
		}
		return w.start()
	})
}

var errNoPixels = errors.New("the picture has no pixels")

func (o EncodeOptions) fits(size image.Point) error {
	if size.X < 1 || size.Y < 1 {
		return errNoPixels
	}
	if limit := containers[o.Format].maxSide; max(size.X, size.Y) > limit {
		return fmt.Errorf("%s holds at most %d pixels a side, and the picture is %dx%d", o.Format, limit, size.X, size.Y)
	}
	return nil
}

// step does some work unless an earlier step has failed.
func (w *Writer) step(work func() error) error {
	if w.err == nil {
		func() {
			defer explain(w.ctx, &w.err)
			if w.err = w.ctx.Err(); w.err == nil {
				w.err = work()
			}
		}()
	}
	if w.err != nil && w.survey != nil {
		w.survey.waiting.Discard()
	}
	return w.err
}

// start finds an encoder, unless the first codec takes whole pictures.
func (w *Writer) start() error {
	return w.opts.withCodec(func(i implementation) (err error) {
		if begin := i.rowEncoders[w.opts.Format]; begin != nil {
			w.encoder, err = begin(w.ctx, w.w, w.job)
		}
		return err
	})
}

// WriteRows takes the next rows, which are as wide as the picture. It neither
// changes src nor keeps it. After an error every call fails.
func (w *Writer) WriteRows(src *image.NRGBA) error { return w.writeAt(src, raster.Shallow) }

// WriteRows64 is WriteRows at 16 bits, which are rounded to what the file holds.
func (w *Writer) WriteRows64(src *image.NRGBA64) error { return w.writeAt(spread(src), raster.Deep) }

func (w *Writer) writeAt(src *image.NRGBA, depth raster.Depth) error {
	return w.step(func() error {
		if w.job == nil {
			return errors.New("rows came before Begin")
		}
		strip, err := stripOf(src, depth, w.job.Size, w.next)
		if strip == nil {
			return err
		}
		if w.job.Opaque && containers[w.opts.Format].declaresAlpha && !depth.Opaque(strip) {
			return errors.New("the picture was said to be opaque, and is not")
		}
		return w.recolourer.feed(w.ctx, strip, depth, w.write)
	})
}

func (w *Writer) write(strip *image.NRGBA) error {
	if w.next += strip.Rect.Dy(); w.reduces {
		return w.reduce(strip)
	}
	return w.take(strip, w.next == w.job.Size.Y)
}

// take is given rows as the file will have them.
func (w *Writer) take(strip *image.NRGBA, last bool) error {
	if w.survey != nil {
		return w.look(strip, last)
	}
	return w.pass(strip)
}

// pass gives rows to the codec.
func (w *Writer) pass(strip *image.NRGBA) error {
	if w.encoder != nil {
		return w.encoder.Write(strip)
	}
	if whole := w.kept.add(strip, w.job.Size.Y); whole != nil {
		return w.writeWhole(whole)
	}
	return nil
}

func (w *Writer) writeWhole(img *image.NRGBA) error {
	w.job.Pixels = img
	defer func() { w.job.Pixels = nil }()
	return w.opts.withCodec(func(i implementation) error { return i.encode(w.ctx, w.opts.Format, w.w, w.job) })
}

// A gatherer makes a picture of strips.
type gatherer struct {
	picture *image.NRGBA
	rows    int
}

// add returns the picture with its last strip, and forgets it. A strip that is all of it is not copied.
func (g *gatherer) add(strip *image.NRGBA, height int) (whole *image.NRGBA) {
	size := image.Pt(strip.Rect.Dx(), height)
	if strip.Rect.Dy() == size.Y {
		return strip
	}
	if g.picture == nil {
		g.picture = raster.New(size)
	}
	raster.Paste(g.picture, strip, image.Pt(0, g.rows))
	if g.rows += strip.Rect.Dy(); g.rows == size.Y {
		whole, *g = g.picture, gatherer{}
	}
	return whole
}

// Close completes the file, and fails if rows are missing. It does not close the
// underlying writer.
func (w *Writer) Close() error {
	if w.closed {
		return w.err
	}
	w.closed = true
	return w.step(func() error {
		switch encoder := w.encoder; {
		case w.job == nil:
			return errNoPixels
		case w.next < w.job.Size.Y:
			return fmt.Errorf("only %d of the picture's %d rows were written", w.next, w.job.Size.Y)
		case encoder != nil:
			w.encoder = nil
			return encoder.Close()
		}
		return nil
	})
}

// Notices tell of what the format could not hold. They are complete after Close.
func (w *Writer) Notices() []string { return append(w.chosen.Texts(), w.written().Texts()...) }

func (w *Writer) written() codec.Notices {
	if w.job == nil {
		return nil
	}
	return w.job.Notices
}

func (o EncodeOptions) withCodec(use func(implementation) error) error {
	if o.only != nil {
		return use(*o.only)
	}
	return withCodec(work{format: o.Format, writes: true}, o.GoCodecs, use)
}
