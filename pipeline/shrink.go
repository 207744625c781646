package pipeline

import (
	"image"
	"math"
	"slices"

	"github.com/pixcl/pixcl/internal/base/affine"
	"github.com/pixcl/pixcl/internal/engine/barrier"
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/reframe"
)

// oversampling is how much larger than its result a resize's input stays, so that
// its own kernel and not the decoder's decides how the result looks.
const oversampling = 2

// Shrinkable returns the most by which a source of the given size may be divided
// before it goes into [Pipeline.Shrunk]. That is 1 unless the chain makes the picture
// much smaller by averaging levels, and before that only changes its frame, or makes it grey
// or negative.
func (p *Pipeline) Shrinkable(source image.Point) int {
	at, in, out := p.firstResize(source)
	if at < 0 {
		return 1
	}
	return max(1, min(in.X/out.X, in.Y/out.Y)/oversampling)
}

// Shrunk returns the pipeline for a copy of the source whose sides were divided by up
// to Shrinkable, rounding up. The copy starts margin pixels of the source before that
// does. The result has exactly the size and the framing of p's, and nearly the pixels.
func (p *Pipeline) Shrunk(source image.Point, by int, margin image.Point) *Pipeline {
	at, in, out := p.firstResize(source)
	if at < 0 || by <= 1 {
		return p
	}
	chain := slices.Clone(p.chain)
	for i, f := range chain[:at] {
		chain[i] = f.Scaled(1 / float64(by))
	}
	view := op.View{Size: out, Span: [2]float64{float64(in.X) / float64(by), float64(in.Y) / float64(by)}}
	// The copy's first or last pixel is only partly picture, and crops are rounded. So follow
	// the centre of the resize's input back to the source, and forward through the copy.
	small := source.Add(image.Pt(by-1, by-1)).Div(by)
	back, head := New(p.chain[:at]...).Movement(source), New(chain[:at]...)
	if size, err := head.Size(small, MaxPixels(math.MaxInt64)); err == nil && affine.Determinant(back) != 0 {
		x, y := affine.Apply(affine.Invert(back), 0.5, 0.5)
		x, y = float64(x*float64(source.X))+float64(margin.X), float64(y*float64(source.Y))+float64(margin.Y)
		x, y = affine.Apply(head.Movement(small), x/float64(by*small.X), y/float64(by*small.Y))
		for axis, centre := range []float64{x * float64(size.X), y * float64(size.Y)} {
			// Rounding hides the last bits, in which processors differ.
			view.Corner[axis] = math.Round(64*centre)/64 - float64(view.Span[axis]/2)
		}
	}
	chain[at], _ = chain[at].InPixels(in).Scaled(1 / float64(by)).Viewing(view)
	return &Pipeline{chain: chain, depth: p.depth}
}

// firstResize returns the place of the resize that a smaller source could be given
// to, or -1, and the sizes on either side of it.
func (p *Pipeline) firstResize(source image.Point) (at int, in, out image.Point) {
	if checkSize(source, op.MaxSide*op.MaxSide) != nil || len(p.chain) > MaxFilters {
		return -1, in, out
	}
	out = source
	for i, f := range p.chain {
		d := f.Definition()
		if !d.PerColour && !d.Reframes {
			break
		}
		given := op.Source(out)
		made, err := f.Lower(given)
		if err != nil || d.PerColour && !isLinear(made) || len(barrier.In(op.NewPlan(made))) > 0 {
			break
		}
		in, out = out, made.Size
		if _, resamples := f.Viewing(op.View{}); resamples {
			if !averages(made) || f.WorksInLight() { // a decoder averages levels
				break
			}
			return i, in, out
		}
		if d.Reframes && (!canBeFollowed(made, given) || slices.ContainsFunc(op.NewPlan(made).Nodes, magnifies)) {
			break
		}
	}
	return -1, in, out
}

func averages(n *op.Node) bool {
	return slices.ContainsFunc(op.NewPlan(n).Nodes, func(n *op.Node) bool { return n.Format == op.Wide })
}

// canBeFollowed reports whether each point of a filter's input has a known place in its
// result, which Shrunk frames the resize by. Beside a margin, the copy's last pixel would
// move the picture's edge.
func canBeFollowed(out, in *op.Node) bool {
	switch out.Op.(type) {
	case op.Pad, op.Blend, op.Expr: // a shadow or an outline is an Expr on a margin
		return false
	case op.Remap:
		return op.Area(out.Bounds()) <= op.Area(in.Bounds())
	}
	return affine.Determinant(origin(out, in)) != 0
}

// magnifies reports whether a warp enlarges in any direction, and so needs more of the
// source's detail than the resize after it suggests.
func magnifies(n *op.Node) bool {
	mesh, warps := n.Op.(op.Mesh)
	m := mesh.Affine
	leastStep := math.Abs(reframe.Length(m[0]+m[4], m[3]-m[1])-reframe.Length(m[0]-m[4], m[3]+m[1])) / 2
	return warps && leastStep < 0.9
}

// isLinear reports whether a colour filter gives the same before and after averaging.
// Any curve or clamp does not: a threshold would lose text that averaging has paled.
func isLinear(n *op.Node) bool {
	if len(n.Inputs) == 0 {
		return true
	}
	colour, ok := n.Op.(op.Colour)
	return ok && isLinear(n.Inputs[0]) && !slices.ContainsFunc(colour.Steps, func(step op.Step) bool {
		if table, ok := step.(*op.Table); ok {
			mask, plain := table.XOR()
			return !plain || mask != 0 && mask != 255
		}
		return step != op.Luma{}
	})
}
