package filters

import (
	"math"

	"github.com/pixcl/pixcl/filters/graph"
	"github.com/pixcl/pixcl/internal/engine/detmath"
	"github.com/pixcl/pixcl/internal/engine/gauss"
	"github.com/pixcl/pixcl/internal/engine/op"
)

var tiltShift = Definition{
	Name: "tilt-shift", Group: groupEffects, Example: "sigma=5",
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
		const placeBits, shareBits, blurs = 8, 12, 3
		p := graph.Of(in)
		sin, cos := detmath.SinCosPi(f.Float("angle") / 180)
		fine := func(pixels float64) int { return int(math.Round(pixels * (1 << placeBits))) }
		centre := float64((f.Float("y")-0.5)*cos) - float64((f.Float("x")-0.5)*sin)
		across := p.Y().Scale(cos * (1 << placeBits)).Sub(p.X().Scale(sin * (1 << placeBits))).Plus(-fine(centre))
		feather := fine(f.Float("feather"))
		depth := across.Abs().Plus(-fine(f.Float("band")/2)).Clamp(0, feather).Scale(blurs << shareBits / float64(feather))

		// Each blur, twice as wide as the last, takes over from it in turn.
		sharp := in.Then(op.Widen{Curve: f.curve()})
		mixed := graph.OfWide(sharp)
		for i := range blurs {
			soft := sharp
			for _, pass := range gauss.PassesFor(in, f.curve(), math.Ldexp(f.Float("sigma"), i+1-blurs)) {
				soft = soft.Then(pass)
			}
			share := depth.Plus(-i << shareBits)
			for c, v := range graph.OfWide(soft) {
				mixed[c] = graph.Mix(mixed[c], v, share, shareBits)
			}
		}
		return graph.JoinWide(mixed[0], mixed[1], mixed[2], mixed[3]).Then(op.Narrow{Curve: f.curve()}), nil
	},
}
