package animation

import (
	"errors"
	"fmt"
	"image"
	"io"
	"time"

	"github.com/pixcl/pixcl/imageio/internal/codec"
	"github.com/pixcl/pixcl/imageio/internal/raster"
)

type sequence struct {
	file   *codec.File
	draw   func(*Canvas) (time.Duration, error)
	canvas *Canvas
	number int
}

// NewSequence gives the canvas after each call of draw, which lays the next frame on it.
func NewSequence(file *codec.File, draw func(*Canvas) (delay time.Duration, err error)) codec.Sequence {
	return &sequence{file: file, draw: draw, canvas: NewCanvas(file.Size, file.Wanted())}
}

func (s *sequence) Next() (codec.Part, error) {
	s.number++
	delay, err := s.draw(s.canvas)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = codec.ErrCutShort
	}
	if err != nil {
		return codec.Part{}, fmt.Errorf("frame %d: %w", s.number, err)
	}
	shown := s.canvas.Pixels
	return codec.Part{File: s.file, Delay: delay, Plan: codec.Plan{
		Divisor: 1,
		Memory:  3 * int64(len(shown.Pix)), // with the frame, and what lies under it
		Opaque:  s.canvas.Depth.Opaque(shown),
		Depth:   s.canvas.Depth,
		Rows:    func() (codec.Rows, error) { return &rows{shown: shown}, nil },
	}}, nil
}

type rows struct {
	shown *image.NRGBA
	next  int
}

func (r *rows) Read(dst *image.NRGBA) error {
	raster.Paste(dst, raster.Rows(r.shown, r.next, r.next+dst.Rect.Dy()), image.Point{})
	r.next += dst.Rect.Dy()
	return nil
}

func (*rows) Notices() codec.Notices { return nil }
