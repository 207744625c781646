package filters

import (
	"github.com/pixcl/pixcl/filters/graph"
	"github.com/pixcl/pixcl/internal/engine/op"
)

// Local applies filters where a mask, such as [RadialMask], selects. For several
// masks, give With a []Filter as the "mask", and each its own "combine".
func Local(mask Filter, chain ...Filter) Filter { return local.New(mask, chain) }

var local = Definition{
	Name: "local", Group: groupMasks, deep: true, Example: "mask=[radial-mask:invert=true],filters=[grayscale | blur:3]",
	Neutral: "opacity=0", Keywords: []string{"selective", "region", "redact"},
	Doc: "Apply filters only where a mask selects.",
	Params: []Param{
		chainParam("mask", "Where the filters apply. With none, that is everywhere.").masksOnly(),
		chainParam("filters", "What is done there. They see the whole picture, and must keep its size."),
		number("opacity", 1, 0, 1, "Multiplies the mask."),
		lightParam(),
	},
	lower: func(f Filter, in *op.Node) (*op.Node, error) {
		s, err := f.selectedBy("mask", in)
		if err != nil {
			return nil, err
		}
		changed, err := f.lowerChain("filters", in)
		if err != nil {
			return nil, err
		}
		w := weightsFor(graph.Of(in))
		weight := w.weighted(s.weight, fixedConst(f.Float("opacity"), int(w)))
		low, high := weight.Range()
		switch {
		case changed == in || high == 0:
			return in, nil
		case low == w.full():
			return changed, nil
		}
		var guide *op.Node
		if s.gaps && low == 0 {
			guide = weight.Plane()
			weight = graph.OfPlane(guide, 0, w.full())
		}
		if in.Format == op.Deep {
			return in.Patched(mixedDeep(graph.Of(in), graph.Of(changed), weight, f.deepScale()).Node(), s.lit, guide), nil
		}
		return in.Patched(mixed(graph.Of(in), graph.Of(changed), weight, tablesOf(f.curve())).Node(), s.lit, guide), nil
	},
}

// mixed goes from one picture to another by weight, with colours counting by their alpha.
// It mixes levels if light is nil.
func mixed(from, to graph.Picture, weight graph.Value, light *lightTables) graph.Picture {
	const shareBits, w = 12, shallowWeights
	r0, g0, b0, a0 := from.RGBA()
	r1, g1, b1, a1 := to.RGBA()
	added := a1.Mul(weight)
	total := a0.Mul(w.unselected(weight)).Add(added)
	share := graph.Select(total, added.Shl(shareBits).Div(total), weight.Shl(shareBits-int(w))).Min(graph.Const(1 << shareBits))
	colour := func(c0, c1 graph.Value) graph.Value {
		if light != nil {
			return light.mix(c0, c1, share, shareBits)
		}
		return c0.Add(c1.Sub(c0).Mul(share).Round(shareBits))
	}
	return graph.Join(colour(r0, r1), colour(g0, g1), colour(b0, b1), a0.Add(w.weighted(a1.Sub(a0), weight)))
}

// mixedDeep is mixed for 16 bits.
func mixedDeep(from, to graph.Picture, weight graph.Value, scale deepScale) graph.Picture {
	out, other := deepLayerOf(from), deepLayerOf(to)
	differs := other.alpha.Sub(out.alpha)
	out.alpha = graph.Mix(out.alpha, other.alpha, weight, deepShareBits)
	share := graph.Select(differs, deepShare(deepWeights.weighted(other.alpha, weight), out.alpha), weight)
	for c, level := range out.colours {
		out.colours[c] = scale.mix(level, other.colours[c], share)
	}
	return out.like(from)
}

// Branch blends a filtered copy over the picture, in one of the modes of [Blend].
func Branch(mode string, chain ...Filter) Filter { return branch.New(chain, mode) }

var branch = Definition{
	Name: "branch", Group: groupMasks, deep: true, Example: "filters=[blur:6],mode=screen,opacity=0.7",
	Neutral: "opacity=0", Keywords: []string{"layer", "duplicate", "orton"},
	Doc: "Blend a filtered copy over the picture.",
	Params: []Param{
		chainParam("filters", "What is done to the copy. They must keep its size."),
		blendModeParam(),
		number("opacity", 1, 0, 1, "How much of the blend is kept."),
		lightParam(),
	},
	lower: func(f Filter, in *op.Node) (*op.Node, error) {
		opacityBits := 12
		if in.Format == op.Deep {
			opacityBits = deepShareBits
		}
		copied, err := f.lowerChain("filters", in)
		opacity := int(toFixed(f.Float("opacity"), opacityBits))
		if err != nil || opacity == 0 || copied == in && f.Text("mode") == "normal" {
			return in, err
		}
		// A copy covers the same part of a pixel as the picture does, where blend takes
		// the two to be unrelated. So a soft edge does not thicken.
		under, top := graph.Of(in), graph.Of(copied)
		_, _, _, a0 := under.RGBA()
		_, _, _, a1 := top.RGBA()
		o := overlap{topOnly: notNegative(a1.Sub(a0)), both: a1.Min(a0)}
		if in.Format == op.Deep {
			parts := deepCover{topOnly: o.topOnly.Times(opacity).Round(opacityBits), both: o.both.Times(opacity).Round(opacityBits)}
			parts.all = atMost(a0.Add(parts.topOnly), op.DeepOne)
			return parts.composite(deepLayerOf(under), deepLayerOf(top), f.Text("mode"), f.deepScale()).like(under).Node(), nil
		}
		covered := a0.Shl(opacityBits).Add(o.topOnly.Times(opacity))
		if curve := f.curve(); curve != nil {
			fine := int(toFixed(f.Float("opacity"), 16))
			parts := cover{o.topOnly.Times(fine), o.both.Times(fine), a0.Shl(16).Add(o.topOnly.Times(fine))}
			out := parts.colours(under, top, blendModeNamed(f.Text("mode")), curve)
			return graph.Join(out[0], out[1], out[2], covered.Round(opacityBits)).Node(), nil
		}
		// Below 2²⁴ a division is quick.
		o.perLevel = graph.Const(opacity << compositeBits).Div(covered.Shr(perLevelBits - compositeBits))
		return o.composite(under, top, f.Text("mode"), covered.Round(opacityBits)).Node(), nil
	},
}
