package kind

import (
	"image"
	"io"

	"github.com/klauspost/compress/s2"

	"github.com/pixcl/pixcl/imageio/internal/codec"
	"github.com/pixcl/pixcl/imageio/internal/raster"
	"github.com/pixcl/pixcl/imageio/internal/scanline"
)

// blockPixels is what is compressed, and given back, at a time, unless a row is longer.
const blockPixels = 64 << 10

// A form is how a row waits. It is the number of channels, or else indexed.
type form int

const indexed, grey, greyAlpha, rgb form = 0, 1, 2, 3

// A block is some rows in one form.
type block struct {
	form form
	rows int
	// Colour photographs do not shrink quickly, and are kept in samples. All else
	// takes so many compressed bytes of the backlog.
	samples    []byte
	compressed int
}

// A Queue keeps the rows of a survey that still has a trait. Memory is bounded while
// that is Grey or Few, and grows by three samples a pixel after that.
type Queue struct {
	survey  *Survey
	width   int
	blocks  []block
	backlog codec.Backlog
	// filling is not yet among the blocks.
	filling block
	scratch []byte
}

// NewQueue returns an empty queue for rows of that width.
func NewQueue(survey *Survey, width int) *Queue { return &Queue{survey: survey, width: width} }

// Memory is the most that a queue takes for a picture that is grey or has few colours.
func Memory(size image.Point) int64 {
	const blockBuffers = 2 + 2 + 4 // bytes a pixel: as it waits, compressed, and as it is given back
	pixels := int64(size.X) * int64(size.Y)
	return min(2*pixels, codec.BacklogMemory) + blockBuffers*min(pixels, int64(max(blockPixels, size.X)))
}

func (q *Queue) rowBytes(f form) int { return q.survey.depth.Bytes(q.width * max(1, int(f))) }

func (q *Queue) form() form {
	switch s := q.survey; {
	case s.Grey && s.Opaque:
		return grey
	case s.Few:
		return indexed
	case s.Grey:
		return greyAlpha
	}
	return rgb
}

// Push takes rows that the survey has seen.
func (q *Queue) Push(strip *image.NRGBA) error {
	form, b := q.form(), &q.filling
	length, most := q.rowBytes(form), max(1, blockPixels/q.width)
	for y := range strip.Rect.Dy() {
		if b.rows == most || b.form != form {
			if err := q.seal(); err != nil {
				return err
			}
		}
		if b.rows == 0 {
			b.form, b.samples = form, sized(b.samples, most*length)
		}
		if dst := b.samples[b.rows*length:][:length]; form == indexed {
			q.survey.colours.index(dst, raster.Row(strip, y))
		} else {
			q.survey.depth.FromRGBA(int(form)).Apply(dst, raster.Row(strip, y))
		}
		b.rows++
	}
	return nil
}

func (q *Queue) seal() (err error) {
	b := q.filling
	switch {
	case b.rows == 0:
		return nil
	case b.form == rgb:
		q.filling = block{}
	default:
		q.scratch = s2.Encode(q.scratch[:cap(q.scratch)], b.samples[:b.rows*q.rowBytes(b.form)])
		b.samples, b.compressed, q.filling.rows = nil, len(q.scratch), 0
		_, err = q.backlog.Write(q.scratch)
	}
	q.blocks = append(q.blocks, b)
	return err
}

// Drain gives all rows back, in strips that write must not keep.
func (q *Queue) Drain(write func(*image.NRGBA) error) error {
	defer q.Discard()
	if err := q.seal(); err != nil {
		return err
	}
	backlog, strip := q.backlog.Reader(), new(image.NRGBA)
	for _, b := range q.blocks {
		if b.samples == nil {
			q.scratch = sized(q.scratch, b.compressed)
			_, err := io.ReadFull(backlog, q.scratch)
			if err != nil {
				return err
			}
			if b.samples, err = s2.Decode(q.filling.samples, q.scratch); err != nil {
				return err
			}
			q.filling.samples = b.samples
		}
		size := q.survey.depth.Spread(image.Pt(q.width, b.rows))
		*strip = image.NRGBA{Pix: sized(strip.Pix, 4*size.X*size.Y), Stride: 4 * size.X, Rect: image.Rectangle{Max: size}}
		if b.form == indexed {
			scanline.LookUp(strip.Pix, b.samples, 8, &q.survey.colours.pixels)
		} else {
			q.survey.depth.ToRGBA(int(b.form)).Apply(strip.Pix, b.samples)
		}
		if err := write(strip); err != nil {
			return err
		}
	}
	return nil
}

// Discard frees any temporary file at once, which otherwise is left to the collector.
func (q *Queue) Discard() { q.backlog.Discard() }
