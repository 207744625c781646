package filters

import (
	"math"

	"github.com/pixcl/pixcl/filters/graph"
	"github.com/pixcl/pixcl/internal/engine/op"
)

var guided = Definition{
	Name: "guided", Group: groupNeighbourhood, deep: true, Example: "radius=4,epsilon=600",
	Neutral: "radius=0", Keywords: []string{"denoise", "smooth", "skin", "surface"},
	Doc: "Smooth surfaces while keeping edges, at any radius. Each colour is its own guide.",
	Params: []Param{
		radiusParam(8, op.MaxBoxRadius, 50),
		number("epsilon", 200, 0, 65025, "The variance, in levels squared, below which detail is smoothed away.").slider(0, 3000),
	},
	Graph: func(f Filter, in graph.Picture) graph.Picture {
		epsilon := math.Round(f.Float("epsilon") * (1 << varianceBits))
		if f.Int("radius") == 0 || epsilon == 0 {
			return in
		}
		const shareBits, levelBits = 13, 6
		w := graph.Window{Side: 2*f.Int("radius") + 1, Mirror: true}
		if in.White() == op.DeepOne {
			return guidedDeep(in, w, f.Float("epsilon"))
		}
		shown := visible(in)
		// A transparent pixel counts as the one at the window's centre.
		hidden := graph.Const(1).Sub(shown).Box(w, meanBits)
		// Epsilon keeps 16 bits, which leaves room for the division.
		coarser := max(math.Ilogb(epsilon)-15, 0)
		e := int(math.Round(math.Ldexp(epsilon, -coarser)))
		return withColours(in, func(_ int, level graph.Value) graph.Value {
			centred := level.Plus(-128)
			own, standIn := centred.Mul(shown), hidden.Mul(centred)
			mean := own.Box(w, meanBits).Add(standIn)
			squares := own.Mul(own).Box(w, varianceBits).Add(standIn.MulHigh(centred.Shl(meanBits)))
			// Each window moves its pixels this share of the way to its mean.
			pull := shown.Times(e << shareBits).Div(variance(mean, squares).Shr(coarser).Plus(e)).Min(graph.Const(1 << shareBits)).Stored()
			target := pull.Shl(32 + levelBits - shareBits - meanBits).MulHigh(mean.Clamp(-128<<meanBits, 128<<meanBits))
			return level.Add(target.Box(w, shareBits-levelBits).Sub(pull.Box(w, 0).Mul(centred)).Round(shareBits))
		})
	},
}

// guidedDeep takes a Deep picture's values for levels with 8 fraction bits.
func guidedDeep(in graph.Picture, w graph.Window, epsilon float64) graph.Picture {
	const fraction = 8
	shown, e := visible(in), fixedConst(epsilon*(257*257)/(256*256), varianceBits)
	hidden := graph.Const(1).Sub(shown).Box(w, preciseBits).Within(0, preciseOne)
	return withPreciseColours(in, func(c int, colour graph.Value) graph.Value {
		centred := coloursOf(in)[c].Plus(-128 << fraction)
		own := centred.Mul(shown)
		mean := own.Box(w, meanBits-fraction).Add(product(hidden, centred.Shl(meanBits-fraction))).Clamp(-128<<meanBits, 128<<meanBits)
		squares := own.Mul(own).Box(w, varianceBits-2*fraction).Add(product(hidden, centred.Mul(centred).Shr(2*fraction-varianceBits)))
		pull := sharesOf(variance(mean, squares).Add(e))(e).Mul(shown).Stored()
		target := product(pull, mean.Shr(meanBits-2*fraction))
		return colour.Add(target.Box(w, 0)).Sub(product(pull.Box(w, 0), precise(centred)))
	})
}

// The fraction bits of a mean of levels less 128, and of its square's upper half.
const meanBits, varianceBits = 22, 2*meanBits - 32

// variance takes the mean of some levels less 128, and the mean of their squares.
func variance(mean, squares graph.Value) graph.Value {
	return squares.Sub(mean.MulHigh(mean)).Clamp(0, 128*128<<varianceBits)
}

// visible is 1, or 0 where a pixel is transparent.
func visible(p graph.Picture) graph.Value {
	_, _, _, a := p.RGBA()
	return a.Min(graph.Const(1))
}

// withColours returns p with new red, green and blue.
func withColours(p graph.Picture, change func(channel int, level graph.Value) graph.Value) graph.Picture {
	r, g, b, a := p.RGBA()
	return p.Like(change(0, r), change(1, g), change(2, b), a)
}

// inGrey returns p with the level for its colours.
func inGrey(p graph.Picture, level graph.Value) graph.Picture {
	return withColours(p, func(int, graph.Value) graph.Value { return level })
}
