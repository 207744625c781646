package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"

	"github.com/pixcl/pixcl/frame"
	"github.com/pixcl/pixcl/internal/engine/op"
)

// FrameReader gives frames of one format and size.
type FrameReader interface {
	Format() frame.Format
	Size() image.Point
	// ReadFrame fills dst, which has no padding, or returns io.EOF after the last frame. It must not keep dst.
	ReadFrame(dst *frame.Frame) error
}

// FrameWriter takes frames of one format and size.
type FrameWriter interface {
	Format() frame.Format
	// WriteFrame must not change src, which has no padding, nor keep it.
	WriteFrame(src *frame.Frame) error
}

// streamedFrames are in hand at once: one being read, one being written, and those between.
const streamedFrames = 4

// A passage takes one frame at a time from the reader to the writer.
type passage struct {
	in, out  *frame.Frame
	lent     bool // whether the device had memory to lend when they were made
	releases []func()
	report   Report
	wait     func() error
}

// Stream runs every frame of src into dst, in order. Reading, filtering and writing overlap, in
// four pairs of frames from [NewFrame]. If reading fails, the frames before are still written.
// Record sums up all the frames; Progress and ReadBack do not apply.
func (v *Video) Stream(ctx context.Context, dst FrameWriter, src FrameReader, options ...Option) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	s := settle(options)
	s.progress, s.readBack, *s.report = nil, nil, Report{}
	passages := make([]passage, streamedFrames)
	idle, started := make(chan *passage, streamedFrames), make(chan *passage, streamedFrames)
	for i := range passages {
		idle <- &passages[i]
		defer passages[i].release()
	}

	written := make(chan error)
	go func() {
		var err error
		for p := range started {
			if err = cmp.Or(err, p.wait()); err == nil {
				addReport(s.report, p.report)
				err = p.write(dst)
			}
			if err != nil {
				stop()
			}
			idle <- p
		}
		written <- err
	}()
	var err error
	for err == nil {
		p := <-idle
		if !p.lent && op.LenderOf(s.device) != nil { // auto has none until it has started its GPU
			p.release()
			*p = passage{lent: true}
		}
		if err = p.read(ctx, v, dst, src, options); err == nil {
			each := s
			each.report = &p.report
			p.wait = v.start(ctx, p.out, p.in, each)
			started <- p
		}
	}
	close(started)
	if errors.Is(err, errLastFrame) {
		err = nil
	}
	return cmp.Or(<-written, err)
}

var errLastFrame = errors.New("there are no more frames")

// read fills the passage's source, and the first time makes both its frames.
func (p *passage) read(ctx context.Context, v *Video, dst FrameWriter, src FrameReader, options []Option) (err error) {
	defer recoverInto(&err)
	room := func(f **frame.Frame, format frame.Format, size image.Point) (err error) {
		if *f == nil {
			var release func()
			if *f, release, err = NewFrame(ctx, format, size, options...); err == nil {
				p.releases = append(p.releases, release)
			}
		}
		return cmp.Or(ctx.Err(), err)
	}
	if err := room(&p.in, src.Format(), src.Size()); err != nil {
		return err
	}
	if err := src.ReadFrame(p.in); err == io.EOF { //nolint:errorlint // one that is wrapped ends a frame early
		return errLastFrame
	} else if err != nil {
		return err
	}
	size, err := v.SizeOf(ctx, p.in, options...)
	if err != nil {
		return err
	}
	if err := room(&p.out, dst.Format(), size); err != nil {
		return fmt.Errorf("the result: %w", err)
	}
	return nil
}

func (p *passage) write(dst FrameWriter) (err error) {
	defer recoverInto(&err)
	return dst.WriteFrame(p.out)
}

func (p *passage) release() {
	for _, release := range p.releases {
		release()
	}
}
