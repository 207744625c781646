package pipeline

import (
	"context"
	"fmt"
	"image"
	"slices"

	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/pixels"
	"github.com/pixcl/pixcl/internal/engine/strips"
)

// Buffer is what a kernel of your own left in its filters.Kernel.Buffer.
type Buffer struct {
	// Filter is the name of the filter that the kernel belongs to.
	Filter string
	Values []int32
}

// ReadBack has a run that succeeds set *buffers to those of the chain's kernels, in
// order. They are the run's own. Each kernel has seen every pixel of its result once,
// whatever Region or later filters ask for.
func ReadBack(buffers *[]Buffer) Option { return func(s *settings) { s.readBack = buffers } }

// apart returns the first kernel that must have a job to itself, from a whole picture
// to a whole picture, or nil. In a larger job it would be run again for halos, strips
// and barriers, sent its pictures again for each, or hide the errors of exact filters.
func (s *settings) apart(plan *op.Plan) *op.Node {
	needsCPU := slices.ContainsFunc(plan.Customs(), func(c op.Custom) bool { return c.OpenCL == "" })
	for _, n := range plan.Nodes {
		c, ok := n.Op.(op.Custom)
		if ok && (c.Buffer > 0 || c.Anywhere || len(n.Inputs) > 1 || c.Inexact() && s.verify || c.Row == nil && needsCPU) {
			return n
		}
	}
	return nil
}

// runApart runs each kernel that must be apart, and what leads to it. It returns the job
// that remains, which has pictures in their place, or is the last such kernel alone.
func (s *settings) runApart(ctx context.Context, job op.Job) (rest op.Job, err error) {
	// makeFirst takes a third of the progress that is left.
	makeFirst := func(n *op.Node) {
		if _, made := n.Op.(op.Input); made || err != nil {
			return
		}
		part := op.Job{Plan: op.NewPlan(n), Src: job.Src, Dst: pixels.New(n.Bounds()), Replaceable: true}
		if progress := job.Progress; progress != nil {
			part.Progress = func(done float64) { progress(done / 3) }
			job.Progress = func(done float64) { progress((1 + done + done) / 3) }
		}
		err = s.do(ctx, part)
		job.Plan = replace(job.Plan, n, op.Constant(part.Dst))
	}
	for err == nil && s.apart(job.Plan) != nil {
		makeFirst(s.apart(job.Plan).Inputs[0])
		kernel := s.apart(job.Plan)
		if kernel == job.Plan.Output() && job.Dst != nil && job.Dst.Rect == kernel.Bounds() {
			break
		}
		makeFirst(kernel)
	}
	return job, err
}

// runJob is do for any plan.
func (s *settings) runJob(ctx context.Context, job op.Job) error {
	rest, err := s.runApart(ctx, job)
	if err != nil {
		return err
	}
	return s.do(ctx, rest)
}

// runStream streams a plan, or with the source held, what comes after the last kernel that is apart.
func (s *settings) runStream(ctx context.Context, plan *op.Plan, stream strips.Stream) error {
	stream.Lender = op.LenderOf(s.device)
	if s.apart(plan) == nil {
		return s.route(plan, stream.Whole != nil).Run(ctx, stream)
	}
	if stream.Whole == nil {
		stream.Whole = pixels.NewFor(plan.Source().Format, plan.Source().Bounds())
		if err := stream.Read(stream.Whole); err != nil {
			return err
		}
	}
	rest, err := s.runApart(ctx, op.Job{Plan: plan, Src: stream.Whole, Progress: stream.Progress})
	if err != nil {
		return err
	}
	if result, made := rest.Plan.Output().Op.(op.Input); made {
		return stream.Write(result.Picture)
	}
	stream.Progress = rest.Progress
	return s.route(rest.Plan, true).Run(ctx, stream)
}

func replace(plan *op.Plan, n, by *op.Node) *op.Plan {
	return plan.Rewrite(func(old *op.Node, _ []*op.Node) *op.Node {
		if old == n {
			return by
		}
		return nil
	})
}

// streamingApart describes the pictures that runApart holds, and returns the plan that remains.
func (s *settings) streamingApart(plan *op.Plan, inMemory bool) (how Streaming, rest *op.Plan) {
	for n := s.apart(plan); n != nil; n = s.apart(plan) {
		if how.Holds == nil && !inMemory {
			how.Memory = plan.Source().Bytes()
		}
		if _, made := n.Inputs[0].Op.(op.Input); !made {
			how.Memory += 4 * op.Area(n.Inputs[0].Bounds())
		}
		how.Memory += 4 * op.Area(n.Bounds())
		how.Holds = append(how.Holds, fmt.Sprintf("the pictures before and after %s are held, since it runs apart", n.Op.(op.Custom).Name))
		plan = replace(plan, n, op.Constant(&image.NRGBA{Rect: n.Bounds()}))
	}
	return how, plan
}
