package filters

import (
	"github.com/pixcl/pixcl/filters/graph"
	"github.com/pixcl/pixcl/internal/engine/op"
)

// A deepScale is what 16-bit colours are mixed as: their levels, or their light. Its
// values run from 0 to white, which counts as 1 in products and quotients.
type deepScale interface {
	white() int
	of(level graph.Value) graph.Value
	// at is of for the host.
	at(level int) int
	// plus returns a level with a difference of values added to it.
	plus(level, change graph.Value) graph.Value
	// part returns a share of such a difference. Shares have deepShareBits.
	part(change, share graph.Value) graph.Value
	// mix goes from one level to another, and is exact at both ends.
	mix(from, to, share graph.Value) graph.Value
	product(a, b graph.Value) graph.Value
	// quotient stops at white. It is 0 where a is.
	quotient(a, b graph.Value) graph.Value
}

// deepScale follows "light".
func (f Filter) deepScale() deepScale {
	if f.curve() == nil {
		return deepLevelScale{}
	}
	return deepLightScale{f.fineLight()}
}

type deepLevelScale struct{}

func (deepLevelScale) white() int                                 { return op.DeepOne }
func (deepLevelScale) of(level graph.Value) graph.Value           { return level }
func (deepLevelScale) at(level int) int                           { return level }
func (deepLevelScale) plus(level, change graph.Value) graph.Value { return level.Add(change) }
func (deepLevelScale) product(a, b graph.Value) graph.Value       { return deepProduct(a, b) }

func (deepLevelScale) part(change, share graph.Value) graph.Value {
	return change.Mul(share).Round(deepShareBits)
}

func (deepLevelScale) mix(from, to, share graph.Value) graph.Value {
	return graph.Mix(from, to, share, deepShareBits)
}

// quotient adds to a what it gains, so that a division by white loses no bit.
func (deepLevelScale) quotient(a, b graph.Value) graph.Value {
	halfGain := atMost(a.Mul(graph.Const(op.DeepOne).Sub(b).Round(1)).Div(b), 1<<15)
	return atMost(a.Add(halfGain.Shl(1)), op.DeepOne)
}

type deepLightScale struct{ *fineLight }

func (deepLightScale) white() int                           { return fineLightOne }
func (s deepLightScale) of(level graph.Value) graph.Value   { return s.light(level) }
func (s deepLightScale) at(level int) int                   { return int(s.lights[level]) }
func (deepLightScale) product(a, b graph.Value) graph.Value { return a.Shl(2).MulHigh(b.Shl(2)) }

func (deepLightScale) part(change, share graph.Value) graph.Value {
	return change.Shl(2).MulHigh(share.Shl(30 - deepShareBits))
}

func (s deepLightScale) mix(from, to, share graph.Value) graph.Value {
	mixed := s.plus(from, s.part(s.light(to).Sub(s.light(from)), share))
	return graph.Select(share.Plus(-wholeDeepShare), mixed, to)
}

func (deepLightScale) quotient(a, b graph.Value) graph.Value {
	return sharesOf(b)(a).Shl(fineLightBits - preciseBits)
}
