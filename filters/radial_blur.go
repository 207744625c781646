package filters

import (
	"image"
	"math"

	"golang.org/x/image/math/f64"

	"github.com/pixcl/pixcl/filters/graph"
	"github.com/pixcl/pixcl/internal/engine/detmath"
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/reframe"
)

var radialBlur = Definition{
	Name: "radial-blur", Group: groupNeighbourhood, deep: true, Example: "zoom=0.2",
	Neutral: "zoom=0", Keywords: []string{"zoom", "spin", "burst", "speed"},
	Doc: "Smear the picture away from a centre, around it, or both. Weighted by alpha.",
	Params: []Param{
		number("zoom", 0.1, 0, 1, "How much the picture grows during the blur. At 1 it doubles.").slider(0, 0.5),
		number("spin", 0, -360, 360, "How far it turns clockwise, half of that to each side of where it stands.").slider(-45, 45).in(degrees),
		centreParam(), lightParam(),
	},
	lower: func(f Filter, in *op.Node) (out *op.Node, err error) {
		path := spiral{growth: detmath.Log(1 + f.Float("zoom")), halfTurns: f.Float("spin") / 180}
		path.x, path.y = centreOf(f)
		switch {
		case path.steps(in.Size) == 0:
			return in, nil
		case in.Format == op.Deep:
			out = reframe.Widely(in, f.curve(), func(wide *op.Node, _ bool) *op.Node {
				if err == nil {
					wide, err = path.averaged(wide, meanOfWide)
				}
				return wide
			})
			return out, err
		}
		path.curve = f.curve()
		light := tablesOf(path.curve)
		return path.averaged(in, func(first, second *op.Node, tie int) *op.Node { return meanOfTwo(first, second, tie, light) })
	},
}

// A spiral grows the picture by e^growth about a centre, and turns it.
type spiral struct {
	x, y, growth, halfTurns float64
	curve                   *op.Curve
}

// steps returns how often the path is halved until no gap shows between samples.
func (s spiral) steps(size image.Point) (steps int) {
	const widestGap, most = 1, 16
	w, h := sides(size)
	length := reframe.Length(max(s.x, w-s.x), max(s.y, h-s.y)) * reframe.Length(s.growth, s.halfTurns*math.Pi)
	for ; length > widestGap && steps < most; length /= 2 {
		steps++
	}
	return steps
}

// averaged returns n along the path, or on an error as far as it got. Each step takes the mean
// with a copy that has moved twice as far as the last, so k steps take 2ᵏ evenly spaced samples.
func (s spiral) averaged(n *op.Node, mean func(first, second *op.Node, tie int) *op.Node) (*op.Node, error) {
	steps := s.steps(n.Size)
	for step := range steps {
		share, back := math.Ldexp(1, step-steps), 0.0
		if step == steps-1 { // which centres the turn
			back = float64(s.halfTurns*(1-math.Ldexp(1, -steps))) / 2
		}
		first, err := s.moved(n, 0, -back)
		if err != nil {
			return n, err
		}
		second, err := s.moved(n, share*s.growth, float64(share*s.halfTurns)-back)
		if err != nil {
			return n, err
		}
		n = mean(first, second, step%2)
	}
	return n, nil
}

func (s spiral) moved(in *op.Node, growth, halfTurns float64) (*op.Node, error) {
	if growth == 0 && halfTurns == 0 {
		return in, nil
	}
	sin, cos := detmath.SinCosPi(halfTurns)
	scale := detmath.Exp(-growth)
	back := f64.Aff3{scale * cos, scale * sin, 0, -scale * sin, scale * cos, 0}
	x, y := reframe.Apply(back, s.x, s.y)
	back[2], back[5] = s.x-x, s.y-y
	return reframe.Warp(in, reframe.Affine(in.Size, back), reframe.Sampling{Repeat: true, Curve: s.curve})
}

// meanOfTwo is weighted by alpha. Halves round up if tie is 1 and down if it is 0, so
// that steps which alternate do not lighten the picture.
func meanOfTwo(first, second *op.Node, tie int, light *lightTables) *op.Node {
	const bits = 10
	r0, g0, b0, a0 := graph.Of(first).RGBA()
	r1, g1, b1, a1 := graph.Of(second).RGBA()
	total := a0.Add(a1)
	share := a1.Shl(bits).Div(total)
	mix := func(from, to graph.Value) graph.Value {
		if light != nil {
			// Between neighbouring levels, a unit of light tips the balance.
			nudge := atMost(to.Sub(from).Abs(), 1).Times(2*tie - 1)
			return light.level(graph.Mix(light.light(from), light.light(to), share, bits).Add(nudge))
		}
		return from.Add(to.Sub(from).Mul(share).Plus(1<<(bits-1) - 1 + tie).Shr(bits))
	}
	return graph.Join(mix(r0, r1), mix(g0, g1), mix(b0, b1), total.Plus(tie).Shr(1)).Node()
}

// meanOfWide is meanOfTwo for Wide pictures.
func meanOfWide(first, second *op.Node, tie int) *op.Node {
	mean := graph.OfWide(first)
	for c, v := range graph.OfWide(second) {
		mean[c] = mean[c].Add(v).Plus(tie).Shr(1)
	}
	return graph.JoinWide(mean[0], mean[1], mean[2], mean[3])
}
