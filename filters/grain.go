package filters

import (
	"math"

	"github.com/pixcl/pixcl/filters/graph"
	"github.com/pixcl/pixcl/internal/engine/op"
)

// Grain adds film grain. The same seed gives the same grain.
func Grain(amount float64, seed int) Filter { return grain.New(amount).With("seed", seed) }

var grain = Definition{
	Name: "grain", Group: groupEffects, deep: true, Example: "amount=0.3",
	Neutral: "amount=0", Keywords: []string{"noise", "film grain", "analogue"},
	Doc: "Film grain: grey noise that is the same for the same seed.",
	Params: []Param{
		number("amount", 0.15, 0, 1, "At 1 the noise has a standard deviation of 64 levels.").slider(0, 0.6),
		number("size", 1, 0, 16, "Size of a grain, rounded. Grain finer than a pixel is fainter.").slider(1, 8).in(UnitPixels),
		integer("seed", 0, 0, math.MaxInt32, "Chooses the pattern.").slider(0, 100),
	},
	lower: lowerGrain,
}

// lowerGrain gives each frame of an animation a seed of its own, and the first a still's.
func lowerGrain(f Filter, in *op.Node) (*op.Node, error) {
	inFrame := func(frame int) *op.Node {
		const apart = 0x9e3779b9 // so that the next seed is not the same grain a frame later
		return grainGraph(f, graph.Of(in), int((uint32(f.Int("seed"))+uint32(frame)*apart)&math.MaxInt32)).Node()
	}
	out := inFrame(0)
	if out != in {
		noise := out.Op.(op.Expr)
		noise.InFrame = func(frame int) op.Expr { return inFrame(frame).Op.(op.Expr) }
		out.Op = noise
	}
	return out, nil
}

// Noise is the sum of four random bytes, less its mean.
const (
	grainPeak      = 510
	grainDeviation = 147.8
)

// grainGraph puts noise on a grid of cells, and interpolates between their corners.
func grainGraph(f Filter, in graph.Picture, seed int) graph.Picture {
	cell := max(f.Int("size"), 1)
	// Interpolation multiplies the deviation by the mean of its squared weights.
	spread := 1.0
	if cell > 1 {
		spread = float64(8*cell*cell-2) / 3
	}
	deviation := 64 * f.Float("amount") * min(f.Float("size"), 1)
	gain := int(math.Round(deviation / (grainDeviation * spread) * (1 << 22)))
	if gain == 0 {
		return in
	}
	at := func(x, y graph.Value) graph.Value {
		bits, alternate := graph.Noise(seed, x, y), graph.Const(0xff00ff)
		pairs := bits.And(alternate).Add(bits.Shr(8).And(alternate))
		return pairs.Shr(16).Add(pairs).And(graph.Const(1023)).Plus(-grainPeak)
	}
	noise := at(in.X(), in.Y())
	if cell > 1 {
		span := 2 * cell
		// Of a cell's two corners one is even and one odd. Each holds for two cells, so with
		// rows outermost the CPU works out a row of corners once.
		between := func(place graph.Value, corner func(graph.Value) graph.Value) graph.Value {
			pair := place.Over(span)
			even := atMost(place.Sub(pair.Times(span)).Shl(1).Plus(1-span).Abs(), span)
			return corner(place.Plus(cell).Over(span).Shl(1)).Mul(even).Add(corner(pair.Shl(1).Plus(1)).Mul(graph.Const(span).Sub(even)))
		}
		noise = between(in.Y(), func(y graph.Value) graph.Value {
			return between(in.X(), func(x graph.Value) graph.Value { return at(x, y) })
		}).Clamp(-grainPeak*span*span, grainPeak*span*span)
	}
	if in.White() == op.DeepOne {
		return lightened(in, noise.Times(gain).Shr(14).Times(257).Round(8))
	}
	return lightened(in, noise.Times(gain).Round(22))
}
