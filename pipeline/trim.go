package pipeline

import (
	"context"
	"errors"
	"image"

	"github.com/pixcl/pixcl/internal/base/detach"
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/pixels"
	"github.com/pixcl/pixcl/internal/engine/strips"
)

// ErrSizeUnknown is wrapped by the error of [Pipeline.Size] for a chain that trims.
var ErrSizeUnknown = errors.New("the result's size depends on the pixels")

// SizeOf returns the size of the result for img. Unlike [Pipeline.Size] it can answer
// for a chain that trims, which it runs as far as it must.
func (p *Pipeline) SizeOf(ctx context.Context, img image.Image, options ...Option) (size image.Point, err error) {
	defer recoverInto(&err)
	if img != nil {
		if size, err = p.Size(img.Bounds().Size(), options...); !errors.Is(err, ErrSizeUnknown) {
			return size, err
		}
	}
	s := settle(options)
	w, err := p.prepare(ctx, img, &s)
	if err != nil {
		return image.Point{}, err
	}
	defer w.release()
	return w.plan.Output().Size, nil
}

// work is what remains of a run: a plan, and its source.
type work struct {
	plan    *op.Plan
	src     *image.NRGBA
	release func()
}

// format is that of src. A plan that does not read its source has none.
func (w *work) format() op.Format {
	if !w.plan.ReadsSource() {
		return op.RGBA8
	}
	return w.plan.Source().Format
}

// trim runs w up to its last Trim, and leaves what follows that. After an error it
// has released w.
func (s *settings) trim(ctx context.Context, w *work) (err error) {
	defer func() {
		if err != nil {
			w.release()
		}
	}()
	for stage := w.plan.FirstStage(); stage.Trim != nil; stage = w.plan.FirstStage() {
		format := stage.Output().Format
		if len(stage.Nodes) > 1 || !stage.ReadsSource() {
			made := pixels.BorrowFor(format, stage.Output().Bounds())
			err := s.runJob(ctx, op.Job{Plan: stage.Plan, Src: w.src, Dst: made, Progress: s.progressOver(2)})
			w.release()
			if w.src, w.release = made, func() { pixels.Return(made) }; err != nil {
				return err
			}
		}
		part, err := stage.Trim.Find(ctx, func(visit func(*image.NRGBA) error) error { return showRounded(ctx, stage.Output(), w.src, visit) })
		if err != nil {
			return err
		}
		w.src = format.Part(w.src, part)
		w.src.Rect = part.Sub(part.Min)
		w.plan, err = detach.Call(ctx, func() (_ *op.Plan, err error) {
			defer recoverInto(&err)
			return stage.Rest(part.Size())
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// showRounded gives visit a node's picture as RGBA8.
func showRounded(ctx context.Context, n *op.Node, img *image.NRGBA, visit func(*image.NRGBA) error) error {
	if n.Format == op.RGBA8 {
		return visit(img)
	}
	rounded := pixels.Borrow(img.Rect)
	defer pixels.Return(rounded)
	if err := cpu.Run(ctx, op.Job{Plan: op.NewPlan(op.SourceOf(n, n.Size).As(op.RGBA8)), Src: img, Dst: rounded}); err != nil {
		return err
	}
	return visit(rounded)
}

// gather streams a stage into the picture that its Trim needs, and returns what remains.
func (s *settings) gather(ctx context.Context, stage op.Stage, stream strips.Stream) (_ *work, err error) {
	whole := pixels.BorrowFor(stage.Output().Format, stage.Output().Bounds())
	if len(stage.Nodes) == 1 {
		err = stream.Read(whole)
	} else {
		stream.Filter, stream.Progress = s.do, s.progressOver(2)
		stream.Write = func(strip *image.NRGBA) error {
			for y := strip.Rect.Min.Y; y < strip.Rect.Max.Y; y++ {
				copy(whole.Pix[y*whole.Stride:][:whole.Stride], strip.Pix[strip.PixOffset(0, y):])
			}
			return nil
		}
		err = s.runStream(ctx, stage.Plan, stream)
	}
	if err != nil {
		pixels.Return(whole)
		return nil, err
	}
	return &work{op.NewPlan(op.SourceOf(stage.Output(), whole.Rect.Size()).Then(*stage.Trim)), whole, func() { pixels.Return(whole) }}, nil
}

// stages returns the plans for a source of the given size, as if nothing were trimmed.
// They end at a trim if what follows would be too large, since with less it may not be.
func (p *Pipeline) stages(source image.Point, s settings) (stages []op.Stage, err error) {
	defer recoverInto(&err)
	s.formats = formats{p.format(), p.format()} // which take the most memory
	plan, err := p.plan(context.Background(), source, s)
	if err != nil {
		return nil, err
	}
	if stages, err = plan.Untrimmed(); errors.Is(err, ErrTooLarge) {
		return stages, nil
	}
	return stages, err
}
