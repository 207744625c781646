package animation

import (
	"context"
	"image"
	"time"

	"github.com/pixcl/pixcl/imageio/internal/codec"
	"github.com/pixcl/pixcl/imageio/internal/quantise"
	"github.com/pixcl/pixcl/imageio/internal/raster"
)

// A Frame is a whole canvas to write. Its pictures are good until the next frame.
type Frame struct {
	Job *codec.Job
	// Before has the pixels of the frame before, and is nil for the first.
	Pixels, Before *image.NRGBA
	Delay          time.Duration
	Last           bool
	// Palette, unless it is nil, has every colour of every frame.
	Palette []quantise.Colour
}

// A FrameWriter stores frames in some format, and completes the file with the last.
type FrameWriter interface {
	// Prepare changes a row as it arrives.
	Prepare(row []byte, job *codec.Job)
	WriteFrame(Frame) error
	// Discard frees what an unfinished file holds.
	Discard()
}

// writer gathers rows into frames.
type writer struct {
	ctx    context.Context
	format FrameWriter
	// reel is set if the colours are to be reduced.
	reel  *reel
	frame Frame
	// left counts the frames to come, and row those of this frame so far.
	left, row int
}

// NewWriter returns a writer of count frames. It sees to [codec.Job.Colors].
func NewWriter(ctx context.Context, format FrameWriter, count int) codec.SequenceWriter {
	return &writer{ctx: ctx, format: format, left: count}
}

// advance makes room for the next frame's pixels.
func (f *Frame) advance(size image.Point) {
	if f.Pixels, f.Before = f.Before, f.Pixels; f.Pixels == nil {
		f.Pixels = raster.New(size)
	}
}

func (w *writer) Next(job *codec.Job, delay time.Duration) (codec.RowWriter, error) {
	if w.frame.Job == nil && job.Colors > 0 {
		w.reel = newReel(job)
	}
	w.left, w.row = w.left-1, 0
	w.frame.advance(job.Depth.Spread(job.Size))
	w.frame.Job, w.frame.Delay, w.frame.Last = job, delay, w.left == 0
	return frameRows{w}, w.ctx.Err()
}

// Close has nothing left to do, so that the last job gets all the notices.
func (w *writer) Close() error { return nil }

func (w *writer) Discard() {
	if w.format.Discard(); w.reel != nil {
		w.reel.backlog.Discard()
	}
}

type frameRows struct{ *writer }

func (w frameRows) Write(src *image.NRGBA) error {
	for y := range src.Rect.Dy() {
		row := raster.Row(w.frame.Pixels, w.row+y)
		copy(row, raster.Row(src, y))
		w.format.Prepare(row, w.frame.Job)
	}
	w.row += src.Rect.Dy()
	return w.ctx.Err()
}

func (w frameRows) Close() error {
	if w.reel == nil {
		return w.format.WriteFrame(w.frame)
	}
	if err := w.reel.record(w.frame); err != nil || !w.frame.Last {
		return err
	}
	return w.reel.play(w.ctx, w.format, &w.frame.Job.Notices)
}
