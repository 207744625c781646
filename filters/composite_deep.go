package filters

import (
	"image"
	"image/color"

	"github.com/pixcl/pixcl/filters/graph"
	"github.com/pixcl/pixcl/internal/engine/op"
)

// A deepLayer is straight colours and alpha, in 16-bit levels.
type deepLayer struct {
	colours [3]graph.Value
	alpha   graph.Value
}

// deepLayerOf takes a picture of either depth.
func deepLayerOf(p graph.Picture) deepLayer {
	r, g, b, a := p.RGBA()
	by := op.DeepOne / p.White()
	return deepLayer{[3]graph.Value{r.Times(by), g.Times(by), b.Times(by)}, a.Times(by)}
}

// flatDeepLayer has c's colour, and another alpha.
func flatDeepLayer(c color.NRGBA, alpha graph.Value) deepLayer {
	level := func(v uint8) graph.Value { return graph.Const(257 * int(v)) }
	return deepLayer{[3]graph.Value{level(c.R), level(c.G), level(c.B)}, alpha}
}

// like returns the layer as a picture, given one of 16 bits.
func (l deepLayer) like(p graph.Picture) graph.Picture {
	return p.Like(l.colours[0], l.colours[1], l.colours[2], l.alpha)
}

func (l deepLayer) over(under deepLayer) deepLayer {
	return porterDuffNamed("over").applyDeep(under, l, "normal", deepLevelScale{})
}

// applyDeep is apply for 16 bits. The top's alpha includes its opacity.
func (p porterDuff) applyDeep(under, top deepLayer, mode string, scale deepScale) deepLayer {
	// In this form, ranges show that nothing is alone over an opaque picture.
	alone := deepProduct(top.alpha, graph.Const(op.DeepOne).Sub(under.alpha))
	both := notNegative(top.alpha.Sub(alone))
	c := deepCover{topOnly: alone.Times(oneIf(p.topOnly)), both: both.Times(oneIf(p.blendInBoth))}
	gained := both.Times(oneIf(p.blendInBoth || p.underInBoth) - oneIf(p.underOnly))
	c.all = under.alpha.Times(oneIf(p.underOnly)).Add(gained).Add(c.topOnly).Clamp(0, op.DeepOne)
	return c.composite(under, top, mode, scale)
}

// deepCover is cover in 16-bit levels of alpha.
type deepCover struct{ topOnly, both, all graph.Value }

// composite leaves the rest to the colour below.
func (o deepCover) composite(under, top deepLayer, mode string, scale deepScale) deepLayer {
	out := deepLayer{alpha: o.all}
	if mode == "normal" {
		share := deepShare(atMost(o.topOnly.Add(o.both), op.DeepOne), o.all)
		for c, b := range under.colours {
			out.colours[c] = scale.mix(b, top.colours[c], share)
		}
		return out
	}
	ofTop, ofBlend := deepShare(o.topOnly, o.all), deepShare(o.both, o.all)
	for c, blended := range blendedDeep(mode, under.colours, top.colours, scale) {
		below := scale.of(under.colours[c])
		change := scale.part(scale.of(top.colours[c]).Sub(below), ofTop).Add(scale.part(blended.Sub(below), ofBlend))
		out.colours[c] = scale.plus(under.colours[c], change)
	}
	return out
}

// laidOver returns top over a picture of the same depth, with its corner at a point.
func laidOver(under, top *op.Node, at image.Point) *op.Node {
	if under.Format != op.Deep {
		return under.Then(op.Blend{At: at, Opacity: op.BlendOpaque, Mix: blendTable("normal")}, top)
	}
	covered, p := top.Bounds().Add(at), graph.Of(under)
	if covered != under.Bounds() {
		top = top.Then(op.Pad{Size: under.Size, At: at})
	}
	return under.Patched(deepLayerOf(graph.Of(top)).over(deepLayerOf(p)).like(p).Node(), covered, nil)
}
