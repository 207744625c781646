package filters

import (
	"github.com/pixcl/pixcl/filters/graph"
	"github.com/pixcl/pixcl/internal/engine/op"
)

// adjustedDeep is adjusted for a Deep picture.
func adjustedDeep(f Filter, in graph.Picture) graph.Picture {
	// Exposure may multiply what tells two balanced colours apart by a thousand.
	const finer = 5
	low, high, hue := tonedDeep(f, in, preciseBits+finer)
	s := newDeepShade(low, high, hue[0], hue[1], hue[2])

	along, luma := lumaCurve(f), s.luma.Round(preciseBits-16)
	gain := luma.Lookup(smoothTable(op.DeepOne+1, preciseBits, func(y int) float64 {
		dimming, _ := along(float64(y) / op.DeepOne)
		return 1 / dimming
	}))
	spread := luma.Lookup(smoothTable(op.DeepOne+1, preciseBits, func(y int) float64 {
		_, spread := along(float64(y) / op.DeepOne)
		return spread
	}))
	vibrant := s.vibrant(f.Float("vibrance"), hue[0].Shr(finer), hue[1].Shr(finer), hue[2].Shr(finer))
	return s.regraded(in, product(vibrant.Within(0, 2*preciseOne), spread.Clamp(0, 15*preciseOne)), gain)
}

// tonedDeep returns the precise extremes after the tone curve, and the colours after
// white balance alone, with so many fraction bits.
func tonedDeep(f Filter, in graph.Picture, bits int) (low, high graph.Value, balanced [3]graph.Value) {
	curve, colours := f.space.Curve().Deep(), coloursOf(in)
	gains, toneOf := toneCurve(f, curve)
	table := func(gain float64, bits int, of func(light float64) float64) []int32 {
		return smoothTable(op.DeepOne+1, bits, func(v int) float64 {
			return of(curve.LightAt(float64(v)/257)*gain) * preciseWhite / preciseOne
		})
	}
	for c, v := range colours {
		balanced[c] = v.Shl(bits - 16)
	}
	if gains == [3]float64{1, 1, 1} { // two look-ups then do for five
		tones := table(1, preciseBits, toneOf)
		low, high = lowAndHigh(colours[0], colours[1], colours[2])
		return low.Lookup(tones), high.Lookup(tones), balanced
	}
	var toned [3]graph.Value
	for c, v := range colours {
		if toned[c] = v.Lookup(table(gains[c], preciseBits, toneOf)); gains[c] != 1 {
			balanced[c] = v.Lookup(table(gains[c], bits, curve.Value))
		}
	}
	low, high = lowAndHigh(toned[0], toned[1], toned[2])
	return low, high, balanced
}
