package filters

import (
	"math"
	"math/bits"

	"github.com/pixcl/pixcl/filters/graph"
	"github.com/pixcl/pixcl/internal/engine/op"
)

// deepShareBits is the most fraction bits by which a difference of 16-bit levels can be multiplied.
const (
	deepShareBits  = 15
	wholeDeepShare = 1 << deepShareBits
)

// deepProduct returns a·b/65535 rounded, for 16-bit levels or their differences.
func deepProduct(a, b graph.Value) graph.Value {
	quarter := a.Shl(15).MulHigh(b.Shl(15))
	return quarter.Add(quarter.Shr(16)).Round(14)
}

// deepShare returns part/whole for 16-bit levels. Ranges that show a full whole spare the division.
func deepShare(part, whole graph.Value) graph.Value {
	divided := atMost(part.Shl(deepShareBits).Add(whole.Shr(1)).Div(whole), wholeDeepShare)
	return graph.Select(whole.Plus(-op.DeepOne), divided, part.Round(1))
}

// lumaThousandths is luma with no rounding, for a mask or a threshold that would magnify it.
func lumaThousandths(p graph.Picture) graph.Value {
	r, g, b, _ := p.RGBA()
	return r.Times(299).Add(g.Times(587)).Add(b.Times(114))
}

// fineLength returns that of up to three offsets with 30 fraction bits, none beyond ±1. It
// has 28, and stops at 1.
func fineLength(offsets ...graph.Value) graph.Value {
	square := graph.Const(0)
	for _, offset := range offsets {
		square = square.Add(offset.MulHigh(offset))
	}
	// A root has only 15 bits, and its remainder gives 13 more.
	square = square.Clamp(0, 1<<28).Shl(2)
	root := square.Sqrt()
	rest := square.Sub(root.Mul(root)).Within(0, 1<<16)
	return root.Shl(13).Add(atMost(rest.Shl(12).Div(root), 1<<13))
}

// depthInBall returns how far a point is inside a ball, as a share of band that stops at a
// whole. The offsets from the centre, the radius of up to 2³⁰ and the band have one unit.
func depthInBall(radius, band float64, offsets ...graph.Value) graph.Value {
	limit := int(math.Ceil(radius))
	up := 30 - bits.Len(uint(limit-1))
	raised := make([]graph.Value, len(offsets))
	for i, offset := range offsets {
		raised[i] = offset.Clamp(-limit, limit).Shl(up)
	}
	radius, band = math.Ldexp(radius, up-2), math.Ldexp(band, up-2)
	depth := graph.Const(int(math.Round(radius))).Sub(fineLength(raised...)).Clamp(0, int(math.Ceil(min(band, radius))))
	return atMost(depth.Scale(wholeDeepShare/band), wholeDeepShare)
}
