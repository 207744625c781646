package tiff

import (
	"bytes"
	"cmp"
	"context"
	"image"
	"io"
	"slices"

	"github.com/klauspost/compress/zlib"

	"github.com/pixcl/pixcl/imageio/internal/codec"
	"github.com/pixcl/pixcl/imageio/internal/metadata/ifd"
	"github.com/pixcl/pixcl/imageio/internal/raster"
	"github.com/pixcl/pixcl/imageio/internal/scanline"
)

const (
	stripBytes = 256 << 10
	// usualEffort comes within a tenth of the smallest file, in a third of its time or less.
	usualEffort = 4
)

// stripWriter gathers rows into strips, which are deflated on other cores while more
// rows come, and written in order.
type stripWriter struct {
	layout
	ctx                  context.Context
	w                    io.Writer
	order                ifd.Order
	effort, stride, rows int
	// line is a row after a pixel of zeros, the left neighbour of its first.
	line    []byte
	filling *strip
	running []*strip
	// lengths are of the strips that have been written.
	lengths []int
}

type strip struct {
	samples  []byte
	deflater *zlib.Writer
	deflated bytes.Buffer
	wait     func() error
}

func newStripWriter(ctx context.Context, w io.Writer, order ifd.Order, job *codec.Job, l layout) *stripWriter {
	pixel := job.Depth.Bytes(l.samples)
	stride := job.Size.X * pixel
	return &stripWriter{
		layout: l, ctx: ctx, w: w, order: order, effort: cmp.Or(job.Effort, usualEffort),
		stride: stride, rows: min(max(1, stripBytes/stride), job.Size.Y), line: make([]byte, pixel+stride),
	}
}

func (s *stripWriter) Write(src *image.NRGBA) error {
	for y := range src.Rect.Dy() {
		if s.filling == nil {
			if err := s.startStrip(); err != nil {
				return err
			}
		}
		end := len(s.filling.samples) + s.stride
		s.filling.samples = s.filling.samples[:end]
		switch row := s.filling.samples[end-s.stride:]; {
		case s.bits == 16:
			s.pack(s.line[2*s.samples:], raster.Row(src, y))
			scanline.SubtractWords(row, s.line, s.samples, s.order)
		case s.predicted:
			s.pack(s.line[s.samples:], raster.Row(src, y))
			scanline.Sub.Apply(row, s.line, s.line, s.samples)
		default:
			s.pack(row, raster.Row(src, y))
		}
		if end == s.rows*s.stride {
			s.endStrip()
		}
	}
	return nil
}

// startStrip takes over the oldest strip once every core has one, and one more waits.
func (s *stripWriter) startStrip() (err error) {
	if len(s.running) <= raster.Workers() {
		s.filling = new(strip)
		s.filling.deflater, err = zlib.NewWriterLevel(nil, s.effort)
	} else {
		s.filling, err = s.writeOldest()
	}
	s.filling.samples = slices.Grow(s.filling.samples[:0], s.rows*s.stride)
	return cmp.Or(err, s.ctx.Err())
}

func (s *stripWriter) endStrip() {
	full := s.filling
	full.wait = raster.Start(func() error {
		full.deflated.Reset()
		full.deflater.Reset(&full.deflated)
		return cmp.Or(codec.WriteAll(full.deflater, full.samples), full.deflater.Close())
	})
	s.filling, s.running = nil, append(s.running, full)
}

func (s *stripWriter) writeOldest() (*strip, error) {
	oldest := s.running[0]
	s.running = s.running[1:]
	if err := cmp.Or(oldest.wait(), s.ctx.Err()); err != nil {
		return oldest, err
	}
	s.lengths = append(s.lengths, oldest.deflated.Len())
	return oldest, codec.WriteAll(s.w, oldest.deflated.Bytes())
}

func (s *stripWriter) Close() error {
	if s.filling != nil {
		s.endStrip()
	}
	for len(s.running) > 0 {
		if _, err := s.writeOldest(); err != nil {
			return err
		}
	}
	return nil
}
