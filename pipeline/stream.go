package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"runtime"

	"github.com/pixcl/pixcl/cpubackend"
	"github.com/pixcl/pixcl/internal/engine/barrier"
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/pixels"
	"github.com/pixcl/pixcl/internal/engine/strips"
)

// RowReader gives a picture from the top down, as an *imageio.Reader does. If it has
// a method Whole() *image.NRGBA, and that returns the picture at (0, 0), no rows are read.
type RowReader interface {
	Size() image.Point
	// Opaque is true only if every pixel is known to be.
	Opaque() bool
	// ReadRows fills dst, which is as wide as the picture, with the next rows. It must not keep dst.
	ReadRows(dst *image.NRGBA) error
}

// RowWriter takes a picture from the top down, as an *imageio.Writer does.
type RowWriter interface {
	// Begin comes before any rows. Opaque is true only if every pixel will be.
	Begin(size image.Point, opaque bool) error
	// WriteRows must not change src, nor keep it.
	WriteRows(src *image.NRGBA) error
}

// Stream is Run from src to dst, with the same pixels. Reading, filtering and
// writing overlap, strip by strip, and a whole picture is held only where the chain
// needs one; see [Pipeline.Streaming]. It reads all of src's rows, and after an error
// dst may have been given some. Into and Region do not apply. At depth 16 it uses a
// [DeepReader] and a [DeepWriter].
func (p *Pipeline) Stream(ctx context.Context, dst RowWriter, src RowReader, options ...Option) (err error) {
	defer recoverInto(&err)
	s := settle(options)
	source, stream := p.reading(src)
	s.formats = formats{source, p.resultFormat(dst)}
	plan, err := p.plan(ctx, src.Size(), s)
	if err = cmp.Or(err, s.suitsStream()); err != nil {
		return err
	}
	s.begin()
	stage := plan.FirstStage()
	if stream.Whole == nil && !stage.ReadsSource() {
		if stream.Whole, err = s.skipRows(ctx, src.Size(), stream.Read); err != nil {
			return err
		}
	}
	if stage.Trim == nil {
		return s.stream(ctx, plan, dst, stream, src.Opaque())
	}
	w := &work{plan, stream.Whole, func() {}}
	if w.src == nil {
		if w, err = s.gather(ctx, stage, stream); err != nil {
			return err
		}
	}
	if err := s.trim(ctx, w); err != nil {
		return err
	}
	return s.streamWork(ctx, dst, w)
}

// skipRows reads a source that nothing needs, since only then is it known to be sound,
// and returns its last row to stand for it.
func (s *settings) skipRows(ctx context.Context, size image.Point, read func(*image.NRGBA) error) (row *image.NRGBA, err error) {
	row = pixels.NewFor(s.source, image.Rect(0, 0, size.X, 1))
	for y := 0; y < size.Y && err == nil; y++ {
		err = cmp.Or(ctx.Err(), read(row))
	}
	return row, err
}

// RunTo is Stream from a picture in memory.
func (p *Pipeline) RunTo(ctx context.Context, dst RowWriter, img image.Image, options ...Option) (err error) {
	defer recoverInto(&err)
	s := settle(options)
	if err := s.suitsStream(); err != nil {
		return err
	}
	s.result = p.resultFormat(dst)
	w, err := p.prepare(ctx, img, &s)
	if err != nil {
		return err
	}
	return s.streamWork(ctx, dst, w)
}

func (s *settings) suitsStream() error {
	if s.dst != nil || s.region != nil {
		return errors.New("a stream takes neither Into nor Region")
	}
	return nil
}

func (s *settings) streamWork(ctx context.Context, dst RowWriter, w *work) error {
	defer w.release()
	return s.stream(ctx, w.plan, dst, strips.Stream{Whole: w.src}, pixels.OpaqueAs(ctx, w.format(), w.src))
}

func (s *settings) stream(ctx context.Context, plan *op.Plan, dst RowWriter, stream strips.Stream, opaque bool) error {
	if err := dst.Begin(plan.Output().Size, plan.Opaque(opaque)); err != nil {
		return err
	}
	stream.Write, stream.Progress, stream.Filter = writing(dst, s.result), s.progressOver(1), s.do
	stream.WritesPadded = pixels.TakesPadding(dst)
	return s.finish(s.runStream(ctx, plan, stream))
}

func (s *settings) route(plan *op.Plan, inMemory bool) *strips.Route {
	return strips.NewRoute(plan, cmp.Or(max(s.stripBytes, 0), strips.BytesFor(runtime.GOMAXPROCS(0))), inMemory)
}

// Streaming says how a chain streams.
type Streaming struct {
	// Rows is the height of the strips that are written.
	Rows int
	// Holds tells a person of each whole picture that is held, and why.
	Holds []string
	// Memory is about the most bytes in use at once, besides the reader's and the writer's.
	Memory int64
	// Animating is about the most that an [Animation] needs beside Memory and a frame.
	Animating int64
}

// Streaming describes Stream for a source of the given size, or with inMemory, RunTo.
func (p *Pipeline) Streaming(source image.Point, inMemory bool, options ...Option) (how Streaming, err error) {
	defer recoverInto(&err)
	s := settle(options)
	stages, err := p.stages(source, s)
	if err != nil {
		return how, err
	}
	device, ok := s.device.(*cpubackend.Device)
	if !ok {
		device = cpu // which may have to stand in
	}
	var given int64 // the bytes of the last picture that was trimmed
	for _, stage := range stages {
		apart, rest := s.streamingApart(stage.Plan, inMemory)
		how.Holds = append(how.Holds, apart.Holds...)
		how.Animating += barrier.SteadyMemory(stage)
		route, whole := s.route(rest, inMemory || apart.Holds != nil), stage.Output().Bounds()
		estimate := route.Estimate(device.Scratch)
		if route.Holds != "" {
			how.Holds = append(how.Holds, route.Holds)
		}
		held := given + apart.Memory
		switch {
		case stage.Trim == nil && estimate.WholeResult:
			how.Holds = append(how.Holds, fmt.Sprintf("the result of %dx%d is held, since strips would repeat most of the work", whole.Dx(), whole.Dy()))
		case stage.Trim != nil && (!inMemory || len(stage.Nodes) > 1):
			how.Holds = append(how.Holds, fmt.Sprintf("a picture of %dx%d is held, since %s", whole.Dx(), whole.Dy(), stage.Trim.Reason()))
			if given = stage.Output().Bytes(); inMemory {
				estimate.Memory = device.Scratch(rest, whole)
			}
			held += given
		}
		if stage.Trim != nil && stage.Output().Format == op.Deep { // it is shown a rounded copy
			estimate.Memory = max(estimate.Memory, 4*op.Area(whole))
		}
		how.Rows, how.Memory, inMemory = estimate.Rows, max(how.Memory, held+estimate.Memory), true
	}
	return how, nil
}
