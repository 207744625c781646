package filters

import "github.com/pixcl/pixcl/filters/graph"

// deepShade is shade in precise values.
type deepShade struct {
	low, chroma, luma, lumaPlace graph.Value
	places                       [3]graph.Value
}

// newDeepShade returns the colour between two extremes that has the hue of r, g and b.
func newDeepShade(low, high, r, g, b graph.Value) deepShade {
	least, greatest := lowAndHigh(r, g, b)
	place := sharesOf(greatest.Sub(least))
	s := deepShade{low: low, chroma: notNegative(high.Sub(low)), lumaPlace: graph.Const(0)}
	for c, v := range [3]graph.Value{r, g, b} {
		s.places[c] = place(v.Sub(least))
		s.lumaPlace = s.places[c].Shl(1).MulHigh(fixedConst([3]float64{0.299, 0.587, 0.114}[c], 31)).Add(s.lumaPlace)
	}
	s.luma = atMost(product(s.chroma, s.lumaPlace).Add(low), preciseWhite)
	return s
}

// vibrant is [shade.vibrant]. Skin is judged by r, g and b.
func (s deepShade) vibrant(amount float64, r, g, b graph.Value) graph.Value {
	spared := atMost(atMost(redToYellow(r, g, b).Times(21), preciseOne*3/4).Max(s.chroma.Times(3).Shr(1)), preciseOne)
	return product(preciseConst(-amount), spared).Add(preciseConst(1 + amount))
}

// regraded is [shade.regraded] with a gain for the dimming. It gives p's alpha the colours.
func (s deepShade) regraded(p graph.Picture, spread, gain graph.Value) graph.Picture {
	wanted := product(s.chroma, spread)
	increase := wanted.Sub(s.chroma).Clamp(0, preciseOne)
	kept := sharesOf(product(increase, s.lumaPlace).Add(s.luma))(s.low)
	chroma := product(increase, kept).Add(s.chroma).Min(wanted)
	low := product(gain, notNegative(s.luma.Sub(product(s.lumaPlace, chroma))))
	chroma = product(gain, chroma)

	wasHigh, high := s.low.Add(s.chroma).Within(0, preciseOne), low.Add(chroma)
	heldBack := product(product(wasHigh, wasHigh), notNegative(high.Sub(wasHigh)))
	levelled := sharesOf(heldBack.Plus(preciseOne).Max(high))
	low, chroma = levelled(low), levelled(chroma)
	return withPreciseColours(p, func(c int, _ graph.Value) graph.Value { return product(chroma, s.places[c]).Add(low) })
}
