package filters

import (
	"image/color"
	"math"

	"github.com/pixcl/pixcl/filters/graph"
	"github.com/pixcl/pixcl/internal/engine/detmath"
	"github.com/pixcl/pixcl/internal/engine/op"
)

var chromaKey = Definition{
	Name: "chroma-key", Group: groupDrawing, deep: true, Example: "color=#00b140",
	PerColour: true, Keywords: []string{"green screen", "remove background", "transparent"},
	Doc: "Make one colour transparent, such as a green screen's.",
	Params: []Param{
		colourParam("color", color.NRGBA{0, 208, 32, 255}, "The colour to remove. The more vivid it is, the less its shading matters."),
		number("tolerance", 45, 0, 255, "How far from it, in levels of YCbCr, a colour is wholly removed.").slider(0, 120),
		number("softness", 25, 1, 255, "Over how many more levels it comes back.").slider(1, 120),
		number("spill", 1, 0, 1, "How much of the colour's hue is taken out of what stays."),
	},
	Graph: keyedOut,
}

const (
	// vividKey is the chroma from which a key's luma counts least.
	vividKey, leastLumaWeight = 40, 0.25
	// Distances have so many fraction bits, and weights so many more.
	keyBits, keyWeightBits = 6, 10
)

// A mixture weighs red, green and blue.
type mixture [3]float64

func (m mixture) of(levels [3]float64) float64 {
	return float64(m[0]*levels[0]) + float64(m[1]*levels[1]) + float64(m[2]*levels[2])
}

func (m mixture) times(k float64) mixture { return m.and(k, mixture{}, 0) }

// and returns k·m + l·other.
func (m mixture) and(k float64, other mixture, l float64) (sum mixture) {
	for c := range sum {
		sum[c] = float64(k*m[c]) + float64(l*other[c])
	}
	return sum
}

// A keying is the axes along which a colour's distance from the key is measured. The plane
// of chroma is turned so that the key lies along the first, and the third is luma.
type keying struct {
	key    [3]float64
	axes   [3]mixture
	chroma float64
	// Hues within 45° of the key's lose their part of it, at the same luma. This is what
	// each colour loses for a level of that part.
	spill mixture
}

func keyingOf(f Filter) keying {
	luma := mixture{0.299, 0.587, 0.114}
	cb, cr := mixture{2: 1}.and(1/1.772, luma, -1/1.772), mixture{0: 1}.and(1/1.402, luma, -1/1.402)
	key := levelsOf(f.Value("color").(color.NRGBA))
	chroma := math.Sqrt(float64(cb.of(key)*cb.of(key)) + float64(cr.of(key)*cr.of(key)))
	cos, sin, vivid := 1.0, 0.0, min(chroma/vividKey, 1)
	if key[0] != key[1] || key[1] != key[2] {
		cos, sin = cb.of(key)/chroma, cr.of(key)/chroma
	}
	return keying{
		key: key, chroma: chroma,
		axes:  [3]mixture{cb.and(cos, cr, sin), cb.and(-sin, cr, cos), luma.times(detmath.Lerp(1, leastLumaWeight, vivid))},
		spill: mixture{0, -1.772 * 0.114 / 0.587, 1.772}.and(cos, mixture{1.402, -1.402 * 0.299 / 0.587}, sin).times(f.Float("spill") * vivid),
	}
}

func keyedOut(f Filter, in graph.Picture) graph.Picture {
	k := keyingOf(f)
	if in.White() == op.DeepOne {
		return k.deep(f, in)
	}
	r, g, b, a := in.RGBA()
	fromKey := func(m mixture) graph.Value {
		weight := func(c int) int { return int(math.Round(m[c] * (1 << (keyBits + keyWeightBits)))) }
		own := weight(0)*int(k.key[0]) + weight(1)*int(k.key[1]) + weight(2)*int(k.key[2])
		return r.Times(weight(0)).Add(g.Times(weight(1))).Add(b.Times(weight(2))).Plus(1<<(keyWeightBits-1) - own).Shr(keyWeightBits)
	}
	along, across, lighter := fromKey(k.axes[0]), fromKey(k.axes[1]), fromKey(k.axes[2])
	distance := along.Mul(along).Add(across.Mul(across)).Add(lighter.Mul(lighter)).Sqrt()
	fixed := func(levels float64) int { return int(math.Round(levels * (1 << keyBits))) }
	softness := fixed(f.Float("softness"))
	kept := distance.Plus(-fixed(f.Float("tolerance"))).Clamp(0, softness)
	alpha := kept.Times((1<<22 + softness/2) / softness).Mul(a).Round(22)

	spill := along.Plus(fixed(k.chroma)).Sub(across.Abs()).Max(graph.Const(0))
	cleaned := func(own graph.Value, c int) graph.Value {
		return own.Add(spill.Times(int(math.Round(-k.spill[c] * (1 << 12)))).Round(12 + keyBits))
	}
	return graph.Join(cleaned(r, 0), cleaned(g, 1), cleaned(b, 2), alpha)
}

// deep is keyedOut for 16 bits.
func (k keying) deep(f Filter, in graph.Picture) graph.Picture {
	const raised, fractionBits = 15, 11
	const level = 257 << fractionBits
	out := deepLayerOf(in)
	var apart [3]graph.Value
	for i, axis := range k.axes {
		apart[i] = fixedConst(-level*axis.of(k.key), 0)
		for c, v := range out.colours {
			apart[i] = v.Shl(raised).MulHigh(fixedConst(axis[c], 32+fractionBits-raised)).Add(apart[i])
		}
	}
	softness := f.Float("softness")
	removed := depthInBall(level*(f.Float("tolerance")+softness), level*softness, apart[:]...)
	out.alpha = deepWeights.weighted(out.alpha, deepWeights.unselected(removed))
	spill := notNegative(apart[0].Add(fixedConst(level*k.chroma, 0)).Sub(apart[1].Abs()))
	for c, v := range out.colours {
		out.colours[c] = v.Add(spill.MulHigh(fixedConst(-k.spill[c], 32+2-fractionBits)).Round(2))
	}
	return out.like(in)
}
