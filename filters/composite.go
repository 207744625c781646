package filters

import (
	"slices"

	"github.com/pixcl/pixcl/filters/graph"
	"github.com/pixcl/pixcl/internal/engine/op"
)

// Compositing counts in sixteenths of a level.
const (
	subLevelBits = 4
	fullCover    = 255 << subLevelBits
)

// compositeBits is the fraction bits of a share of a pixel's colour.
const compositeBits = 11

// colourShares is the parts that the colour below, the one on top and their blend have
// in a pixel. They add up to 2^compositeBits.
type colourShares struct{ under, top, blend graph.Value }

// plus returns a channel of the result, given what the blend brings to it.
func (s colourShares) plus(b, t, blended graph.Value) graph.Value {
	// Channels that share the first sum compute it once.
	return blended.Plus(1 << (compositeBits - 1)).Add(b.Mul(s.under)).Add(t.Mul(s.top)).Shr(compositeBits)
}

// overlap is where the top picture shows alone and where the blend does, in levels of
// alpha. perLevel is the share of the result that one level has, with perLevelBits of fraction.
type overlap struct{ topOnly, both, perLevel graph.Value }

const perLevelBits = compositeBits + 8

// composite leaves the rest to the colour below.
func (o overlap) composite(under, top graph.Picture, mode string, alpha graph.Value) graph.Picture {
	const whole = 1 << compositeBits
	share := func(levels graph.Value) graph.Value {
		return atMost(levels.Mul(o.perLevel).Round(perLevelBits-compositeBits), whole)
	}
	s := colourShares{top: share(o.topOnly), blend: share(o.both)}
	s.under = graph.Const(whole).Sub(s.top).Sub(s.blend)
	out := blendModeNamed(mode).mix(coloursOf(under), coloursOf(top), s)
	return graph.Join(out[0], out[1], out[2], alpha)
}

func coloursOf(p graph.Picture) [3]graph.Value {
	r, g, b, _ := p.RGBA()
	return [3]graph.Value{r, g, b}
}

// A porterDuff operator says what shows where only the picture below is, where only
// the top one is, and where both are.
type porterDuff struct {
	name                     string
	underOnly, topOnly       bool
	blendInBoth, underInBoth bool
}

var porterDuffs = []porterDuff{
	{name: "over", underOnly: true, topOnly: true, blendInBoth: true},
	{name: "source", topOnly: true, blendInBoth: true},
	{name: "in", blendInBoth: true},
	{name: "out", topOnly: true},
	{name: "atop", underOnly: true, blendInBoth: true},
	{name: "dest-over", underOnly: true, topOnly: true, underInBoth: true},
	{name: "dest-in", underInBoth: true},
	{name: "dest-out", underOnly: true},
	{name: "dest-atop", topOnly: true, underInBoth: true},
	{name: "xor", underOnly: true, topOnly: true},
}

func porterDuffNames() (names []string) {
	for _, o := range porterDuffs {
		names = append(names, o.name)
	}
	return names
}

func porterDuffNamed(name string) porterDuff {
	return porterDuffs[slices.Index(porterDuffNames(), name)]
}

// apply takes pictures of one size, and an opacity of up to op.BlendOpaque. The curve may be nil.
func (p porterDuff) apply(under, top graph.Picture, mode string, opacity int, curve *op.Curve) graph.Picture {
	_, _, _, below := under.RGBA()
	_, _, _, topAlpha := top.RGBA()
	above := topAlpha.Times(opacity).Round(15 - subLevelBits)
	// As factors, the operators are one program for a GPU.
	part := func(shows bool, cover graph.Value) graph.Value { return cover.Times(oneIf(shows)) }
	o := overlap{topOnly: part(p.topOnly, graph.Const(255).Sub(below)), both: part(p.blendInBoth, below)}
	// In this form, ranges show that an opaque picture below is covered whatever is above.
	gained := o.topOnly.Add(o.both).Add(below.Times(oneIf(p.underInBoth) - oneIf(p.underOnly)))
	covered := notNegative(gained.Mul(above).Add(below.Times(fullCover * oneIf(p.underOnly))))
	o.perLevel = atMost(above.Shl(perLevelBits).Div(covered), 1<<perLevelBits)
	// The bound changes no value. It shows a writer that an opaque picture stays so.
	alpha := covered.Plus(fullCover / 2).Over(fullCover).Max(part(p.underOnly && (p.blendInBoth || p.underInBoth), below))
	if curve == nil {
		return o.composite(under, top, mode, alpha)
	}
	fine := topAlpha.Times(opacity).Round(15 - 8)
	all := gained.Mul(fine).Add(below.Times(op.WideOne*oneIf(p.underOnly))).Clamp(0, 255*op.WideOne)
	mixer := blendModeNamed(mode)
	out := cover{o.topOnly.Mul(fine), o.both.Mul(fine), all}.colours(under, top, mixer, curve)
	if p.underOnly && p.blendInBoth && mixer.formula != nil {
		out = mixer.overOpaque(under, top, out, float64(opacity)/op.BlendOpaque, curve)
	}
	return graph.Join(out[0], out[1], out[2], alpha)
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
