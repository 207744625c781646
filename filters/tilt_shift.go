package filters

import (
	"math"
	"math/bits"

	"github.com/pixcl/pixcl/filters/graph"
	"github.com/pixcl/pixcl/internal/engine/detmath"
	"github.com/pixcl/pixcl/internal/engine/gauss"
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/reframe"
)

var tiltShift = Definition{
	Name: "tilt-shift", Group: groupEffects, deep: true, Example: "sigma=5",
	Neutral: "sigma=0", Keywords: []string{"miniature", "focus", "depth of field"},
	Doc: "Keep a band sharp and blur more and more away from it, as in a photo of a model.",
	Params: []Param{
		sigmaParam(8, "The blur's standard deviation, far from the band.").percent(1),
		number("y", 0, 0, op.MaxSide, "The band's centre, from the top.").in(UnitPixels).of(height).percent(50).slider(0, 4000),
		number("x", 0, 0, op.MaxSide, "The band's centre, from the left.").in(UnitPixels).of(width).percent(50).slider(0, 4000),
		number("angle", 0, -180, 180, "How far the band is turned clockwise.").slider(-90, 90).in(degrees),
		number("band", 0, 0, op.MaxSide, "The width of the sharp band.").in(UnitPixels).percent(20).slider(0, 2000),
		number("feather", 0, 1, op.MaxSide, "The distance over which the blur grows.").in(UnitPixels).percent(30).slider(1, 2000),
		lightParam(),
	},
	lower: func(f Filter, in *op.Node) (*op.Node, error) {
		if f.Float("sigma") == 0 {
			return in, nil
		}
		shareBits := 12
		if in.Format == op.Deep {
			shareBits = deepShareBits
		}
		depth := outOfFocus(f, graph.Of(in), tiltShiftBlurs<<shareBits)
		// Each blur, twice as wide as the last, takes over from it in turn.
		return reframe.Widely(in, f.curve(), func(sharp *op.Node, _ bool) *op.Node {
			mixed := graph.OfWide(sharp)
			for i := range tiltShiftBlurs {
				soft := sharp
				for _, pass := range gauss.PassesFor(in, f.curve(), math.Ldexp(f.Float("sigma"), i+1-tiltShiftBlurs)) {
					soft = soft.Then(pass)
				}
				share := depth.Plus(-i << shareBits)
				for c, v := range graph.OfWide(soft) {
					mixed[c] = graph.Mix(mixed[c], v, share, shareBits)
				}
			}
			return graph.JoinWide(mixed[0], mixed[1], mixed[2], mixed[3])
		}), nil
	},
}

const tiltShiftBlurs = 3

// outOfFocus rises from 0 at the band's edge to most at the feather's.
func outOfFocus(f Filter, p graph.Picture, most int) graph.Value {
	sin, cos := detmath.SinCosPi(f.Float("angle") / 180)
	centre, placeBits := float64((f.Float("y")-0.5)*cos)-float64((f.Float("x")-0.5)*sin), 8
	if p.White() == op.DeepOne {
		longest := max(float64(p.Size().X+p.Size().Y), math.Abs(centre), f.Float("band"), f.Float("feather"))
		placeBits = 29 - bits.Len(uint(longest))
	}
	fine := func(pixels float64) int { return int(toFixed(pixels, placeBits)) }
	across := p.Y().Scale(math.Ldexp(cos, placeBits)).Sub(p.X().Scale(math.Ldexp(sin, placeBits))).Plus(-fine(centre))
	feather := fine(f.Float("feather"))
	return across.Abs().Plus(-fine(f.Float("band")/2)).Clamp(0, feather).Scale(float64(most) / float64(feather))
}
