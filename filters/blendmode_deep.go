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
	case "soft-light":
		return channelModes{s}.softLight(b, t)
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

// hardLight screens by how far t is past the middle, and multiplies by the rest.
func (m channelModes) hardLight(b, t graph.Value) graph.Value {
	twice := t.Shl(1)
	beyond := m.clamped(twice.Plus(-m.white()))
	return m.clamped(beyond.Add(m.product(b, m.clamped(twice).Sub(beyond).Within(0, m.white()))))
}

// softLight takes levels. It goes from b towards its result under black or white, from a table.
func (m channelModes) softLight(b, t [3]graph.Value) (blended [3]graph.Value) {
	white := float64(m.white())
	changes := tableOf(2<<16, func(i int) int32 {
		below := float64(m.at(i>>1)) / white
		return int32(math.Round(white * (softLight(below, float64(i&1)) - below)))
	})
	for c := range blended {
		beyond := m.of(t[c]).Shl(1).Plus(-m.white())
		change := b[c].Shl(1).Add(graph.Const(0).Less(beyond)).Lookup(changes)
		blended[c] = m.clamped(m.of(b[c]).Add(m.product(change, m.clamped(beyond.Abs()))))
	}
	return blended
}

// recomposed returns the colour with the hue of one, the saturation of a second and the
// luminosity of a third. It has less saturation where a channel would leave its range.
func recomposed(hue, saturation, luminosity [3]graph.Value) (out [3]graph.Value) {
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
	room := graph.Select(meetsBlack, light, graph.Const(op.DeepOne<<14).Sub(light))
	most := sharesOf(graph.Select(meetsBlack, own, graph.Const(1<<30).Sub(own)))(room)
	low, high = extremesOf(saturation)
	spread := precise(notNegative(high.Sub(low))).Min(most).Shl(30 - preciseBits)
	for c := range out { // in 28 bits
		out[c] = light.Shr(2).Add(hue[c].Shr(1).Sub(own).MulHigh(spread)).Round(12).Clamp(0, op.DeepOne)
	}
	return out
}
