package conformance

import (
	"slices"

	"github.com/pixcl/pixcl/filters"
)

// compositeSlack is for shares with 11 bits, and colours with four bits of fraction.
const compositeSlack = 0.45

var wholeColourModes = list("hue saturation color luminosity")

func blendSlack(f filters.Filter) float64 {
	if f.Text("operator") != "over" || f.Value("tile") == true || slices.Contains(wholeColourModes, f.Text("mode")) {
		return compositeSlack
	}
	return 0
}

// porterDuff returns the factors of the source and the backdrop, as the W3C's
// "Compositing and Blending" lists them.
func porterDuff(operator string, as, ab float64) (source, backdrop float64) {
	factors := map[string][2]float64{
		"over": {1, 1 - as}, "source": {1, 0}, "in": {ab, 0}, "out": {1 - ab, 0}, "atop": {ab, 1 - as}, "xor": {1 - ab, 1 - as},
		"dest-over": {1 - ab, 1}, "dest-in": {0, as}, "dest-out": {0, 1 - as}, "dest-atop": {1 - ab, as},
	}[operator]
	return factors[0], factors[1]
}

// blendOf returns the result of f's mode as lit does. A mode for whole colours takes levels.
func blendOf(f filters.Filter, b, s rgba) rgba {
	if mode := f.Text("mode"); !slices.Contains(wholeColourModes, mode) {
		return blendColours(mode, lit(f, b), lit(f, s))
	}
	return lit(f, blendColours(f.Text("mode"), b, s))
}

// blendColours mixes a backdrop and a source, in levels.
func blendColours(mode string, b, s rgba) (out rgba) {
	lum := func(c rgba) float64 { return 0.3*c[0] + 0.59*c[1] + 0.11*c[2] }
	sat := func(c rgba) float64 { return slices.Max(c[:3]) - slices.Min(c[:3]) }
	each := func(c rgba, f func(float64) float64) rgba { return rgba{f(c[0]), f(c[1]), f(c[2])} }
	setLum := func(c rgba, l float64) rgba {
		c = each(c, func(v float64) float64 { return v + l - lum(c) })
		if low := slices.Min(c[:3]); low < -exact {
			c = each(c, func(v float64) float64 { return l + (v-l)*l/(l-low) })
		}
		if high := slices.Max(c[:3]); high > 255+exact {
			c = each(c, func(v float64) float64 { return l + (v-l)*(255-l)/(high-l) })
		}
		return c
	}
	setSat := func(c rgba, to float64) rgba {
		return each(c, func(v float64) float64 { return (v - slices.Min(c[:3])) * to / max(sat(c), exact) })
	}
	switch mode {
	case "hue":
		return setLum(setSat(s, sat(b)), lum(b))
	case "saturation":
		return setLum(setSat(b, sat(s)), lum(b))
	case "color":
		return setLum(s, lum(b))
	case "luminosity":
		return setLum(b, lum(s))
	}
	for c := range 3 {
		if mode == "divide" {
			out[c] = min(255*b[c]/max(s[c], exact), 255)
		} else {
			out[c] = 255 * blendMode(mode, b[c]/255, s[c]/255)
		}
	}
	return out
}
