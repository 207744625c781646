package cpubackend

import (
	"image"
	"slices"

	"github.com/pixcl/pixcl/internal/engine/op"
)

// A picture below narrowWidth has rows too short for the vector kernels, or to repay
// a window's upkeep. From tallHeight it is worth turning on its side.
const narrowWidth, tallHeight = 32, 1024

func betterSideways(plan *op.Plan, area image.Rectangle) bool {
	if area.Dy() < tallHeight || slices.ContainsFunc(plan.Nodes, func(n *op.Node) bool { return n.Size.X >= narrowWidth }) {
		return false
	}
	return slices.ContainsFunc(plan.Nodes, func(n *op.Node) bool {
		_, onlyColour := n.Op.(op.Colour)
		return transpose(n.Op) != nil && !onlyColour
	})
}

// sideways returns a plan with the same pixels, in which the primitives that can be
// transposed work on transposed pictures.
func sideways(plan *op.Plan) *op.Plan {
	// Each node's picture, upright and transposed. The one that it was not made in
	// is added when something reads it.
	forms := map[bool]map[*op.Node]*op.Node{false: {}, true: {}}
	form := func(n *op.Node, transposed bool) *op.Node {
		if forms[transposed][n] == nil {
			other := forms[!transposed][n]
			turn := op.Remap{X: countTo(other.Size.Y), Y: countTo(other.Size.X), Transpose: true}
			forms[transposed][n] = &op.Node{Op: turn, Inputs: []*op.Node{other}, Size: image.Pt(other.Size.Y, other.Size.X), Format: other.Format}
		}
		return forms[transposed][n]
	}
	for _, n := range plan.Nodes {
		made, o := &op.Node{Op: n.Op, Size: n.Size, Format: n.Format}, transpose(n.Op)
		if o != nil {
			made.Op, made.Size = o, image.Pt(n.Size.Y, n.Size.X)
		}
		for _, in := range n.Inputs {
			made.Inputs = append(made.Inputs, form(in, o != nil))
		}
		forms[o != nil][n] = made
	}
	return op.NewPlan(form(plan.Output(), false))
}

// transpose returns what does o's work on a transposed picture, or nil.
func transpose(o op.Op) op.Op {
	switch o := o.(type) {
	case op.Colour, op.Widen, op.Narrow, op.Gradient, op.Median, op.Unsharp:
		return o
	case op.Expr:
		return o.Transposed()
	case op.Pass:
		o.Axis = op.Vertical - o.Axis
		return o
	case op.Box:
		o.Axis = op.Vertical - o.Axis
		return o
	case op.PlaneSum:
		o.Axis = op.Vertical - o.Axis
		return o
	case op.PlanePass:
		o.Axis = op.Vertical - o.Axis
		return o
	case op.Extreme:
		o.Axis = op.Vertical - o.Axis
		return o
	case op.Pad:
		o.Size, o.At = image.Pt(o.Size.Y, o.Size.X), image.Pt(o.At.Y, o.At.X)
		return o
	case op.Stencil:
		o.Weights = transposeSquare(o.Weights, o.Radius)
		return o
	case op.Taps:
		o.Offsets, o.Size = transposeOffsets(o.Offsets), image.Pt(o.Size.Y, o.Size.X)
		return o
	case op.Morph:
		o.Offsets = transposeOffsets(o.Offsets)
		return o
	case op.NLMeans:
		return o
	case op.Bilateral:
		o.Space = transposeSquare(o.Space, o.Radius)
		return o
	}
	return nil
}

func transposeSquare[T any](values []T, radius int) []T {
	side, out := 2*radius+1, make([]T, len(values))
	for i, v := range values {
		out[i%side*side+i/side] = v
	}
	return out
}

func countTo(n int) []int32 {
	indices := make([]int32, n)
	for i := range indices {
		indices[i] = int32(i)
	}
	return indices
}
