package sample

import (
	"math/rand/v2"

	"github.com/pixcl/pixcl/internal/engine/op"
)

// Curve returns one that lies between a line and a cube.
func Curve(r *rand.Rand) *op.Curve {
	straight := r.Float64() * r.Float64()
	return op.NewCurve(func(level int) float64 {
		v := float64(level) / 255
		return v * (straight + (1-straight)*v*v)
	})
}

// UnderCurve returns the graph with a curve in every primitive that takes one.
func UnderCurve(out *op.Node, curve *op.Curve) *op.Node {
	return op.NewPlan(out).Rewrite(func(old *op.Node, inputs []*op.Node) *op.Node {
		switch o := old.Op.(type) {
		case op.Widen:
			return inputs[0].Then(op.Widen{Curve: curve})
		case op.Narrow:
			return inputs[0].Then(op.Narrow{Curve: curve})
		case op.Mesh:
			o.Curve = curve
			return inputs[0].Then(o, inputs[1:]...)
		}
		return nil
	}).Output()
}

// inLight adds a primitive that takes a curve. All that came before it then have it too.
func inLight(add func(*rand.Rand, *op.Node) *op.Node) func(*rand.Rand, *op.Node) *op.Node {
	return func(r *rand.Rand, in *op.Node) *op.Node { return UnderCurve(add(r, in), Curve(r)) }
}

// betweenCurves adds passes whose two ends differ, which no launch may take for one curve.
func betweenCurves(r *rand.Rand, in *op.Node) *op.Node {
	curves := []*op.Curve{nil, Curve(r), Curve(r)}
	first := r.IntN(len(curves))
	n := in.Then(op.Widen{Curve: curves[first]})
	for _, axis := range []op.Axis{op.Vertical, op.Horizontal}[:r.IntN(3)] {
		n = n.Then(op.Convolution(axis, floats(r, 3, 0)))
	}
	return n.Then(op.Narrow{Curve: curves[(first+1)%len(curves)]})
}
