package engine

import (
	"context"
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/pixcl/pixcl/internal/driver/cl"
	"github.com/pixcl/pixcl/internal/engine/op"
)

// A run is one job.
type run struct {
	engine *Engine
	job    op.Job
	// tested, in a self-test, is the only optional program to use, built as candidate.
	tested    *program
	candidate *cl.Program

	counts *op.Counts
}

func (r *run) allows(p *program) bool {
	if r.tested != nil {
		return p == r.tested || !p.optional && r.engine.suits(p)
	}
	return r.engine.allows(p)
}

func (r *run) load(ctx context.Context, p *program) (*cl.Program, error) {
	if r.tested != nil && p.source == r.tested.source {
		return r.candidate, nil
	}
	return r.engine.program(ctx, p)
}

// shun gives up the optional programs of a script that failed, if they may be why,
// and reports whether it is worth making another.
func (r *run) shun(s *script, failure error) bool {
	switch {
	case r.tested != nil:
		return false
	case errors.Is(failure, op.ErrUnsupported): // a build, which has shunned its own program
	case Refused(failure):
		for _, p := range s.optional() {
			r.engine.shunned.Store(p, failure)
		}
	default:
		return false
	}
	return r.outdated(s)
}

// forgoResident does without the device's copy of the source, if that may have taken the
// room that the tiles needed, and reports whether it is worth trying again.
func (r *run) forgoResident(failure error) bool {
	if r.job.Resident.Copies() == 0 || !errors.Is(failure, cl.AllocationFailure) {
		return false
	}
	r.job.Resident = nil
	return true
}

func (r *run) outdated(s *script) bool {
	return slices.ContainsFunc(s.optional(), func(p *program) bool { return !r.allows(p) })
}

// A frame is pixels in the host's memory.
type frame struct {
	pix    []uint8
	stride int
	step   int // between bytes of chroma that do not touch
	rect   image.Rectangle
	format op.Format
	route  route
	// owner is set for a result whose memory can be replaced.
	owner *[]uint8
}

func frameOf(img *image.NRGBA, n *op.Node) *frame {
	return &frame{pix: img.Pix, stride: img.Stride, rect: img.Rect, format: n.Format}
}

func (f *frame) row(x0, x1, y int) []uint8 {
	size := f.format.Bytes()
	apart := max(size, f.step)
	return f.pix[(y-f.rect.Min.Y)*f.stride+(x0-f.rect.Min.X)*apart:][:(x1-x0-1)*apart+size]
}

// errGroupTooLarge means that the driver allows a kernel fewer work items than
// the device as a whole, and than its group has.
var errGroupTooLarge = errors.New("the kernel's work-group limit is too small")

func (r *run) do(ctx context.Context) error {
	err := r.engine.keepPrice().Run(ctx, r.job, func(job op.Job, counts *op.Counts) error {
		r.job, r.counts = job, counts
		if counts != nil {
			return r.make(ctx, job.Plan, nil, nil, map[*op.Node]*frame{}, op.WholeSpan)
		}
		dst := frameOf(job.Dst, job.Plan.Output())
		if job.Replaceable {
			dst.owner = &job.Dst.Pix
		}
		return r.make(ctx, job.Plan, job.Plan.Output(), dst, map[*op.Node]*frame{}, op.WholeSpan)
	})
	if err != nil {
		return err
	}
	if r.job.Report != nil {
		r.job.Report.Device = r.engine.Name()
	}
	return nil
}

// make computes the node out into dst, or if both are nil, counts the plan's
// output. A chain whose tiles the device has no room for is cut in two, with the
// picture between the halves kept on the host.
func (r *run) make(ctx context.Context, plan *op.Plan, out *op.Node, dst *frame, onHost map[*op.Node]*frame, progress op.Span) error {
	e, area := r.engine, plan.Output().Bounds()
	if dst != nil {
		area = dst.rect
	}
	s := r.script(plan, out, onHost)
	if s.err != nil {
		return s.err
	}
	if int64(len(s.data)) > e.info.MaxAllocation {
		return fmt.Errorf("%d bytes of tables are %w", len(s.data), op.ErrUnsupported)
	}
	if dst == nil && 4*int64(len(r.counts.Bins)) > e.info.MaxAllocation {
		return fmt.Errorf("%d counts are %w", len(r.counts.Bins), op.ErrUnsupported)
	}
	if t, ok := e.tile(s, area, r.pace(s, dst)); ok {
		err := r.sweep(ctx, s, t, dst, onHost, progress)
		if !r.shun(s, err) && !r.forgoResident(err) {
			return err
		}
		if dst == nil {
			clear(r.counts.Bins)
		}
		return r.make(ctx, plan, out, dst, onHost, progress)
	}
	rects := make([]image.Rectangle, len(s.values))
	s.flow.Demand(rects, area)
	needed := slices.DeleteFunc(slices.Clone(s.launches), func(l *launch) bool { return rects[l.output].Empty() })
	if len(needed) == 1 {
		return fmt.Errorf("%s needs more memory, so it is %w", needed[0].describe(), op.ErrUnsupported)
	}
	cut := needed[len(needed)/2-1].output
	node, rect := s.values[cut].node, rects[cut]
	between := &frame{stride: rect.Dx() * node.Format.Bytes(), rect: rect, format: node.Format}
	between.pix = make([]uint8, between.stride*rect.Dy())
	if err := r.make(ctx, plan, node, between, onHost, progress.Part(0, 2)); err != nil {
		return err
	}
	onHost[node] = between
	defer delete(onHost, node)
	return r.make(ctx, plan, out, dst, onHost, progress.Part(1, 2))
}

func (r *run) script(plan *op.Plan, out *op.Node, onHost map[*op.Node]*frame) *script {
	e := r.engine
	switch {
	case out == nil:
		return compileCount(plan, r.counts, onHost, r.allows)
	case out != plan.Output() || len(onHost) > 0:
		return compile(plan, out, onHost, r.allows)
	}
	s := e.last.Load()
	if s == nil || s.plan != plan || r.outdated(s) {
		s = compile(plan, out, nil, r.allows)
		e.last.Store(s)
	}
	return s
}
