package barrier

import (
	"context"
	"image"

	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/pixels"
)

// An actor does what a walk decides, or pretends to.
type actor interface {
	borrow(like *op.Node) *image.NRGBA
	release(*image.NRGBA)
	// pass fills dst, unless the pass counts or is the last.
	pass(p Pass, dst *image.NRGBA, span op.Span) error
	look(p Pass, l op.Look, seen op.Input) (*op.Node, error)
	host(p Pass, h op.Host, dst *image.NRGBA, src op.Input) error
}

type performance struct {
	ctx context.Context
	job op.Job
	do  func(op.Job, *op.Counts) error
}

func (*performance) borrow(like *op.Node) *image.NRGBA {
	return pixels.BorrowFor(like.Format, like.Bounds())
}

// release leaves img empty, since a device may remember a plan that names it.
func (*performance) release(img *image.NRGBA) {
	spare := *img
	img.Pix = nil
	pixels.Return(&spare)
}

func (a *performance) pass(p Pass, dst *image.NRGBA, span op.Span) error {
	job := a.job
	if job.Plan = p.Plan; !p.Last {
		job.Dst = dst
	}
	if job.Progress != nil {
		job.Progress = func(done float64) { a.job.Progress(span.At(done)) }
	}
	return a.do(job, p.Counts)
}

func (a *performance) look(_ Pass, l op.Look, seen op.Input) (*op.Node, error) {
	return l.Then(a.ctx, a.job.Picture(seen))
}

func (a *performance) host(_ Pass, h op.Host, dst *image.NRGBA, src op.Input) error {
	return h.Run(a.ctx, dst, a.job.Picture(src))
}

type rehearsal func(Pass)

func (rehearsal) borrow(like *op.Node) *image.NRGBA {
	return &image.NRGBA{Stride: like.Format.Bytes() * like.Size.X, Rect: like.Bounds()}
}

func (rehearsal) release(*image.NRGBA) {}

// pass invents counts that fill the middle of each histogram.
func (visit rehearsal) pass(p Pass, _ *image.NRGBA, _ op.Span) error {
	if visit(p); p.Counts != nil {
		levels := min(p.Counts.Each, 256)
		for i := range p.Counts.Bins {
			if v := i % p.Counts.Each % levels; v >= levels/4 && v <= levels*3/4 {
				p.Counts.Bins[i] = 1
			}
		}
	}
	return nil
}

func (visit rehearsal) look(p Pass, l op.Look, _ op.Input) (*op.Node, error) {
	visit(p)
	return l.Typical(), nil
}

func (visit rehearsal) host(p Pass, _ op.Host, _ *image.NRGBA, _ op.Input) error {
	visit(p)
	return nil
}
