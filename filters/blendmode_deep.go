package filters

import (
	"math"

	"github.com/pixcl/pixcl/filters/graph"
	"github.com/pixcl/pixcl/internal/engine/op"
)

// blendedDeep returns a mode's result on a scale, for 16-bit levels below and on top. Hue,
// saturation and luminosity are defined on levels, so those modes take levels in any light.
func blendedDeep(mode string, b, t [3]graph.Value, s deepScale) (blended [3]graph.Value) {
	switch mode {
	case "hue":
		blended = recomposed(t, b, b)
	case "saturation":
		blended = recomposed(b, t, b)
	case "color":
		blended = recomposed(t, t, b)
	case "luminosity":
		blended = recomposed(b, b, t)
	default:
		for c := range blended {
			blended[c] = channelModes{s}.blend(mode, s.of(b[c]), s.of(t[c]))
		}
		return blended
	}
	return [3]graph.Value{s.of(blended[0]), s.of(blended[1]), s.of(blended[2])}
}

// channelModes has the modes that take each channel alone.
type channelModes struct{ deepScale }

func (m channelModes) blend(mode string, b, t graph.Value) graph.Value {
	switch mode {
	case "multiply":
		return m.product(b, t)
	case "screen":
		return m.clamped(b.Add(t).Sub(m.product(b, t)))
	case "overlay":
		return m.hardLight(t, b)
	case "soft-light":
		return m.softLight(b, t)
	case "hard-light":
		return m.hardLight(b, t)
	case "darken":
		return b.Min(t)
	case "lighten":
		return b.Max(t)
	case "color-dodge":
		return m.quotient(b, m.negative(t))
	case "color-burn":
		return m.negative(m.quotient(m.negative(b), t))
	case "difference":
		return b.Sub(t).Abs()
	case "exclusion":
		return m.clamped(b.Add(t).Sub(m.product(b, t).Shl(1)))
	case "add":
		return m.clamped(b.Add(t))
	case "subtract":
		return m.clamped(b.Sub(t))
	case "divide":
		return m.quotient(b, t)
	}
	panic("filters: the mode " + mode + " has no 16-bit form")
}

func (m channelModes) clamped(v graph.Value) graph.Value  { return v.Clamp(0, m.white()) }
func (m channelModes) negative(v graph.Value) graph.Value { return graph.Const(m.white()).Sub(v) }

// halves returns how far t has gone through the darker half of the scale, and the lighter.
func (m channelModes) halves(t graph.Value) (darker, lighter graph.Value) {
	twice := t.Shl(1)
	return m.clamped(twice), m.clamped(twice.Plus(-m.white()))
}

func (m channelModes) hardLight(b, t graph.Value) graph.Value {
	darker, lighter := m.halves(t)
	return m.clamped(lighter.Add(m.product(b, darker.Sub(lighter).Within(0, m.white()))))
}

func (m channelModes) softLight(b, t graph.Value) graph.Value {
	darker, lighter := m.halves(t)
	x := m.clamped(b.Shl(2))
	cubic := x.Sub(m.product(x, m.clamped(x.Times(3).Sub(m.product(x, x)).Round(2))))
	lightest := graph.Select(m.negative(x), cubic, m.root(b))
	darkened := m.product(m.product(b, m.negative(b)), m.negative(darker))
	return m.clamped(b.Sub(darkened).Add(m.product(m.clamped(lightest.Sub(b)), lighter)))
}

// recomposed returns the colour with the hue of one, the saturation of a second and the
// luminosity of a third. It has less saturation where a channel would leave its range.
func recomposed(hue, saturation, luminosity [3]graph.Value) (out [3]graph.Value) {
	const fractionBits = 12
	// The hue is stretched to reach from 0 to all of 31 bits, however faint it is.
	low, high := extremesOf(hue)
	stretch := graph.Const(math.MaxInt32).Div(high.Sub(low))
	own, light := graph.Const(0), graph.Const(0)
	for c, weight := range [3]float64{0.3, 0.59, 0.11} {
		hue[c] = hue[c].Sub(low).MulWithin(stretch, 0, math.MaxInt32)
		own = own.Add(hue[c].MulHigh(fixedConst(weight, 31)))
		light = light.Add(luminosity[c].Shl(15).MulHigh(fixedConst(weight, 31)))
	}
	// Both have 30 bits. Finding whether black or white is met first saves a division.
	meetsBlack := light.Less(own)
	most := ratioOfLarge(
		graph.Select(meetsBlack, light, graph.Const(op.DeepOne<<14).Sub(light)),
		graph.Select(meetsBlack, own, graph.Const(1<<30).Sub(own)))
	low, high = extremesOf(saturation)
	spread := notNegative(high.Sub(low)).Shl(fractionBits).Min(most).Shl(2)
	for c := range out {
		out[c] = light.Shr(2).Add(hue[c].Shr(1).Sub(own).MulHigh(spread)).Round(fractionBits).Clamp(0, op.DeepOne)
	}
	return out
}
