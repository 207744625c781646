package filters

import (
	"github.com/pixcl/pixcl/filters/graph"
	"github.com/pixcl/pixcl/internal/engine/op"
)

// weights is the number of fraction bits in a mask's weights, which run from 0 to full.
type weights int

const (
	shallowWeights weights = 10
	deepWeights    weights = deepShareBits
)

func weightsFor(p graph.Picture) weights {
	if p.White() == op.DeepOne {
		return deepWeights
	}
	return shallowWeights
}

func (w weights) full() int { return 1 << w }

func (w weights) unselected(weight graph.Value) graph.Value { return graph.Const(w.full()).Sub(weight) }

func (w weights) weighted(v, weight graph.Value) graph.Value { return v.Mul(weight).Round(int(w)) }

// ofLevel takes white to a full weight.
func (w weights) ofLevel(level graph.Value) graph.Value {
	if w == deepWeights {
		return level.Round(1)
	}
	return level.Times(4 * 257).Round(8)
}

// smoothed is the smoothstep of t, in which a full weight is 1.
func (w weights) smoothed(t graph.Value) graph.Value {
	t = t.Clamp(0, w.full())
	square, rest := t.Mul(t), graph.Const(3*w.full()).Sub(t.Add(t))
	if w == deepWeights {
		return atMost(square.MulHigh(rest.Shl(14)).Round(12), w.full())
	}
	return atMost(square.Round(1).Mul(rest).Round(2*int(w)-1), w.full())
}
