package filters

import (
	"image/color"

	"github.com/pixcl/pixcl/filters/graph"
	"github.com/pixcl/pixcl/internal/engine/op"
)

const (
	// A layer's colours have so many fraction bits, and its alpha is 2^layerBits at most.
	fineBits, layerBits = 6, 12
	// layerShareBits keeps a division below 2²⁴.
	layerShareBits = 10
)

// A layer is colour to be laid over or under a picture.
type layer struct {
	colours [3]graph.Value
	alpha   graph.Value
}

// behind returns p over a colour in a shape, whose coverage is from 0 to whole.
func behind(p graph.Picture, c color.NRGBA, coverage graph.Value, whole int) graph.Picture {
	if p.White() != op.DeepOne {
		return flatLayer(c, coverage, whole).under(p)
	}
	alpha := coverage.Scale(257*float64(c.A)/float64(whole)).Clamp(0, op.DeepOne)
	return deepLayerOf(p).over(flatDeepLayer(c, alpha)).like(p)
}

// flatLayer is a colour in a shape, whose coverage is from 0 to whole.
func flatLayer(c color.NRGBA, coverage graph.Value, whole int) layer {
	level := func(v uint8) graph.Value { return graph.Const(int(v) << fineBits) }
	alpha := coverage.Scale(float64(c.A) * (1 << layerBits) / float64(255*whole))
	return layer{[3]graph.Value{level(c.R), level(c.G), level(c.B)}, alpha.Clamp(0, 1<<layerBits)}
}

// under returns p over the layer.
func (l layer) under(p graph.Picture) graph.Picture {
	_, _, _, a := p.RGBA()
	shown := graph.Const(255).Sub(a).Mul(l.alpha)
	return l.mixed(p, shown, shown, graph.Const(1<<(layerBits-1)))
}

// over returns the layer over p. Rounding is from 0 to below 2^layerBits.
func (l layer) over(p graph.Picture, rounding graph.Value) graph.Picture {
	_, _, _, a := p.RGBA()
	return l.mixed(p, l.alpha.Times(255), graph.Const(255).Sub(a).Mul(l.alpha), rounding)
}

// mixed takes how much of the layer shows, and how much it adds to p's alpha, in
// levels with layerBits of fraction.
func (l layer) mixed(p graph.Picture, shown, added, rounding graph.Value) graph.Picture {
	const dropped = 8 + layerBits + layerShareBits - 24
	r, g, b, a := p.RGBA()
	whole := a.Shl(layerBits).Add(added)
	share := shown.Shr(dropped).Shl(layerShareBits).Div(whole.Shr(dropped)).Min(graph.Const(1 << layerShareBits))
	fine := rounding.Shl(fineBits + layerShareBits - layerBits)
	mix := func(own, other graph.Value) graph.Value {
		return own.Add(other.Sub(own.Shl(fineBits)).Mul(share).Add(fine).Shr(fineBits + layerShareBits))
	}
	return graph.Join(mix(r, l.colours[0]), mix(g, l.colours[1]), mix(b, l.colours[2]), whole.Add(rounding).Shr(layerBits))
}
