package filters

import (
	"math"
	"math/bits"

	"github.com/pixcl/pixcl/filters/graph"
	"github.com/pixcl/pixcl/internal/engine/op"
)

// Denoise removes noise by non-local means. A good strength is two thirds of the
// noise's standard deviation, in levels.
func Denoise(strength float64) Filter { return denoise.New(strength) }

// strongestDenoise keeps the largest patch's distances within op.NLMeans' Shift.
const strongestDenoise = 70

var denoise = Definition{
	Name: "denoise", Group: groupNeighbourhood, Example: "strength=12",
	Neutral: "strength=0", Keywords: []string{"noise", "grain", "smooth", "non-local means", "noise reduction", "remove noise", "reduce noise", "grainy"},
	Doc: "Remove noise and keep detail: average each pixel with those whose surroundings look alike.",
	Params: []Param{
		number("strength", 5, 0, strongestDenoise, "In levels: about two thirds of the noise's standard deviation.").slider(0, 30),
		number("chroma", 1.5, 0, 3, "How many times as strongly colour noise is treated. At 0 only brightness changes."),
		integer("patch", 2, 0, op.MaxPatch, "How far the surroundings that are compared reach.").in(UnitPixels),
		integer("search", 5, 0, op.MaxSearch, "How far away to look. The time grows with its square.").in(UnitPixels),
	},
	lower: func(f Filter, in *op.Node) (*op.Node, error) {
		// Shrinking for a preview has averaged some of the noise away.
		strength := f.Float("strength") * min(f.zoom, 1)
		if strength == 0 || f.Int("search") == 0 {
			return in, nil
		}
		r, g, b, a := graph.Of(in).RGBA()
		weighted := func(c graph.Value) graph.Value { return c.Mul(a).Plus(127).Over(255) }
		guide := graph.Join(weighted(r), weighted(g), weighted(b), a)
		return in.Then(nonLocalMeans(strength, min(strength*f.Float("chroma"), strongestDenoise), f.Int("patch"), f.Int("search")), guide.Node()), nil
	},
}

// nonLocalMeans gives full weight to patches whose colours' mean squared difference is
// within the strength squared, and none from eight times that.
func nonLocalMeans(luma, chroma float64, patch, search int) op.NLMeans {
	side := 2*patch + 1
	n := op.NLMeans{Patch: patch, Search: search, Shift: bits.Len(uint(side))}
	likeness := func(strength float64) op.Likeness {
		level := math.Ldexp(strength*strength*float64(3*side*side), -n.Shift)
		return op.Likeness{Limit: int(math.Round(8 * level)), Span: max(int(math.Round(7*level)), 1)}
	}
	for likeness(max(luma, chroma)).Limit > op.MaxLikenessLimit {
		n.Shift++
	}
	n.Luma, n.Chroma = likeness(luma), likeness(chroma)
	return n
}
