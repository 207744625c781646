package conformance

import (
	"math"

	"github.com/pixcl/pixcl/filters"
)

func init() {
	describe(map[string]spec{
		"arithmetic":    {formula: arithmetic, cases: everyChoice("arithmetic", "operation", "logo.png")},
		"opacity-curve": {formula: opacityCurve, cases: list("0/0,100/20,150/240,255/255 0/255,255/0"), neutral: list("")},
	})
}

func blackIfHidden(p rgba) rgba {
	if p[3] == 0 {
		return rgba{}
	}
	return p
}

func arithmetic(f filters.Filter, in plane) plane {
	// Resize has a formula of its own.
	second := in.run(logo, filters.Resize(in.w, in.h).With("mode", "stretch").With("kernel", "linear"))
	perLevel := 1.0
	if in.deep {
		perLevel = 257
	}
	return newPlane(in.w, in.h, func(x, y int) (out rgba) {
		for c := range out {
			a, b := blackIfHidden(in.at(x, y))[c], blackIfHidden(second.at(x, y))[c]
			i, j := int(math.Round(a*perLevel)), int(math.Round(b*perLevel))
			out[c] = map[string]float64{
				"multiply": a * b / 255, "add": a + b, "subtract": a - b,
				"and": float64(i&j) / perLevel, "or": float64(i|j) / perLevel, "xor": float64(i^j) / perLevel,
			}[f.Text("operation")]
		}
		return out
	})
}

func opacityCurve(f filters.Filter, in plane) plane {
	out := in.each(func(p rgba) rgba { return p })
	for i, p := range curves(filters.Curves(f.Value("points").([][2]float64)...), in.each(func(p rgba) rgba { return rgba{p[3]} })).pixels {
		if in.rounded(p[0]) > 0.5/257 {
			out.pixels[i] = blackIfHidden(out.pixels[i])
		}
		out.pixels[i][3] = p[0]
	}
	return out
}
