package barrier

import (
	"context"
	"image"
	"slices"

	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/reframe"
)

// Steady returns the plan for the frames of one animation, in which each barrier that
// decides something has done so once for them all. through gives what a node is in each
// frame, of which there are some.
func Steady(ctx context.Context, plan *op.Plan, through func(*op.Node) op.Frames) (*op.Plan, error) {
	return settle(ctx, plan, through, decides)
}

// settle is Steady for the barriers that are chosen.
func settle(ctx context.Context, plan *op.Plan, through func(*op.Node) op.Frames, chosen func(*op.Node) bool) (*op.Plan, error) {
	for {
		// Nothing that the first one reads is undecided.
		at := slices.IndexFunc(plan.Nodes, chosen)
		if at < 0 {
			return plan, nil
		}
		n := plan.Nodes[at]
		err := guarded(n.Op.(op.Barrier), func() (err error) {
			plan, err = decide(ctx, plan, n, through(n.Inputs[len(n.Inputs)-1]))
			return err
		})
		if err != nil {
			return nil, err
		}
	}
}

func decides(n *op.Node) bool {
	switch b := n.Op.(type) {
	case op.Reduce:
		return !b.EachFrame
	case op.Look:
		return !b.EachFrame
	case op.Host:
		return b.Steady != nil
	case op.Trim:
		return true
	}
	return false
}

// decide returns the plan with what follows from the frames in place of the barrier n.
func decide(ctx context.Context, plan *op.Plan, n *op.Node, frames op.Frames) (_ *op.Plan, err error) {
	in, seen := n.Inputs[0], n.Inputs[len(n.Inputs)-1]
	var sequel op.Sequel
	var out *op.Node
	switch b := n.Op.(type) {
	case op.Trim:
		part, err := b.Find(ctx, frames)
		if err != nil {
			return nil, err
		}
		cropped := *reframe.Crop(in, part) // a copy, since lowering writes to it and plans are shared
		return b.RestOn(&cropped)
	case op.Host:
		b.Run, err = b.Steady(ctx, frames)
		b.Steady = nil
		return replaced(plan, n, in.Host(b)), err
	case op.Reduce:
		counts := b.Tally.For(seen.Size)
		if sequel, err = b.Sequel, countMean(ctx, counts, frames); err == nil {
			out = b.Then(counts)
		}
	case op.Look:
		sequel = b.Sequel
		out, err = lookAtAll(ctx, b, seen.Bounds(), frames)
	}
	if err := check(out, err, sequel, n); err != nil {
		return nil, err
	}
	return replaced(plan, n, rebuilt(out, map[*op.Node]*op.Node{sequel.Roots()[1]: seen, sequel.Roots()[0]: in})), nil
}

func lookAtAll(ctx context.Context, l op.Look, bounds image.Rectangle, frames op.Frames) (*op.Node, error) {
	if l.Steady != nil {
		return l.Steady(ctx, frames)
	}
	mean, err := meanFrame(bounds, frames)
	if err != nil {
		return nil, err
	}
	return l.Then(ctx, mean)
}

func replaced(plan *op.Plan, n, by *op.Node) *op.Plan {
	return op.NewPlan(rebuilt(plan.Output(), map[*op.Node]*op.Node{n: by}))
}

// rebuilt returns out with some of the nodes before it exchanged.
func rebuilt(out *op.Node, exchanged map[*op.Node]*op.Node) *op.Node {
	for _, n := range upTo(func(n *op.Node) bool { return exchanged[n] != nil }, out) {
		inputs := make([]*op.Node, len(n.Inputs))
		for i, in := range n.Inputs {
			inputs[i] = exchanged[in]
		}
		if exchanged[n] = n; !slices.Equal(inputs, n.Inputs) {
			exchanged[n] = &op.Node{Op: n.Op, Inputs: inputs, Size: n.Size, Format: n.Format}
		}
	}
	return exchanged[out]
}

// InFrame returns a steady plan for one frame, counted from 0.
func InFrame(plan *op.Plan, frame int) *op.Plan {
	moves := func(n *op.Node) bool { e, ok := n.Op.(op.Expr); return ok && e.InFrame != nil }
	if !slices.ContainsFunc(plan.Nodes, moves) {
		return plan
	}
	return plan.Rewrite(func(n *op.Node, inputs []*op.Node) *op.Node {
		if !moves(n) {
			return nil
		}
		return &op.Node{Op: n.Op.(op.Expr).InFrame(frame), Inputs: inputs, Size: n.Size, Format: n.Format}
	})
}

// SteadyMemory is about the most that Steady, and then its plan, hold for a stage,
// beside what a still needs.
func SteadyMemory(stage op.Stage) int64 {
	var deciding, held int64
	for _, n := range stage.Nodes {
		if !decides(n) {
			continue
		}
		seen := n.Inputs[len(n.Inputs)-1]
		need := 4 * op.Area(seen.Bounds())
		switch b := n.Op.(type) {
		case op.Host:
			held += 2 * need
		case op.Look:
			need *= 1 + 8 + 1 // the sums, and their mean
		case op.Reduce:
			need += (4 + 8) * int64(len(b.Tally.For(seen.Size).Bins))
		}
		deciding = max(deciding, need)
	}
	return deciding + held
}
