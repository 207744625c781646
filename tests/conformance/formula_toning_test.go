package conformance

import (
	"image/color"
	"math"
	"math/rand/v2"

	"github.com/pixcl/pixcl/filters"
)

func init() {
	describe(map[string]spec{
		"sigmoid":  {formula: sigmoid, slack: 0.001, cases: list(" 11,midpoint=0.3 -6 50,midpoint=1 -50,midpoint=0"), neutral: list("0 1e-5 -1e-5")},
		"tint":     {formula: tint, cases: list(" blue,amount=1 #00ff8080"), neutral: list("amount=0 gray transparent")},
		"solarize": {formula: solarize, cases: list(" 0 200"), neutral: list("256")},
		"gradient-map": {
			formula: pixelwise(eightBits.gradientMap), slack: 0.03, neutral: list("amount=0 transparent,transparent"),
			cases: list(" navy,#f80@0.3,red@0.3,white,amount=0.6 #00408080@0.2,transparent,gold@0.9"),
		},
		"replace-color": {
			formula: replaceColor, slack: 0.05, weighted: true, neutral: list("teal,to=teal"),
			slackFor: featherSteps,
			cases:    list("#c86450,to=teal gray,to=#ff000040,tolerance=10,feather=70 #508cb4,to=white,tolerance=60,feather=0,shading=false"),
		},
		"in-range": {
			formula: inRange, adjust: drawBounds,
			cases: list(" 40,0,60.5,high=200,130,255 35,50,50,high=85,255,255,space=hsv 170,80,0,high=12,255,230,space=hsv"),
		},
		"halftone": {
			formula: halftone, cases: list(" 4,angle=0 5.5,angle=-20,mode=color 2,mode=color 1 40"),
			// A distance is up to 2.5/2¹⁵ of a cell off, and an edge rises by 255 in a pixel.
			slack: 0.1, slackFor: perUnit("size", 0.02),
		},
	})
}

var luminanceWeights = [3]float64{0.2126, 0.7152, 0.0722}

func rgbaOf(value any) rgba {
	c := value.(color.NRGBA)
	return rgba{float64(c.R), float64(c.G), float64(c.B), float64(c.A)}
}

var (
	sigmoid = pointwise(func(f filters.Filter, _ int, v float64) float64 {
		half, midpoint := f.Float("contrast")/2, f.Float("midpoint")
		black, white := math.Tanh(-half*midpoint), math.Tanh(half*(1-midpoint))
		switch {
		case half == 0 || v == 0 || v == 1:
			return v
		case half > 0:
			return (math.Tanh(half*(v-midpoint)) - black) / (white - black)
		}
		return midpoint + math.Atanh(mix(black, white, v))/half
	})
	tint = pointwise(func(f filters.Filter, c int, v float64) float64 {
		wash := rgbaOf(f.Value("color"))
		return v + f.Float("amount")*wash[3]/255*(wash[c]-dot(luminanceWeights, wash))/255*(1-4*(v-0.5)*(v-0.5))
	})
	solarize = pixelwise(func(f filters.Filter, c int, p rgba) float64 {
		return mix(p[c], 255-p[c], clamp(math.Round(p[c])-f.Float("level")+1, 0, 1))
	})
)

func (d depth) gradientMap(f filters.Filter, c int, p rgba) float64 {
	stops, at := f.Value("colors").([]filters.ColorStop), d.luma(p)/255
	colour := premultiply(rgbaOf(stops[0].Color))
	for i, stop := range stops[1:] {
		share := clamp((at-stops[i].At)/(stop.At-stops[i].At), 0, 1)
		colour = addScaled(addScaled(rgba{}, colour, 1-share), premultiply(rgbaOf(stop.Color)), share)
	}
	return mix(p[c], colour[c]+p[c]*(1-colour[3]/255), f.Float("amount"))
}

func replaceColor(f filters.Filter, in plane) plane {
	from, to := rgbaOf(f.Value("from")), rgbaOf(f.Value("to"))
	return in.each(func(p rgba) rgba {
		apart := addScaled(p, from, -1)
		beyond := math.Sqrt(dot([3]float64(apart[:3]), apart)/3) - f.Float("tolerance")
		share := 1 - clamp(beyond/max(f.Float("feather"), 1e-12), 0, 1)
		target := rgba{to[0], to[1], to[2]}
		if f.Value("shading") == true {
			target = addScaled(target, rgba{apart[0], apart[1], apart[2]}, 1)
		}
		left := mix(1, to[3]/255, share)
		mixed := addScaled(addScaled(rgba{}, p, (1-share)/left), target, share*to[3]/255/left)
		return rgba{mixed[0], mixed[1], mixed[2], p[3] * left}
	})
}

// featherSteps allows for a distance, and the fade's ends, in steps of 1/110 of a level.
func featherSteps(f filters.Filter) float64 {
	if f.Float("feather") == 0 {
		return 0
	}
	return 255 * 1.5 / 110 / f.Float("feather")
}

func drawBounds(r *rand.Rand, f filters.Filter) filters.Filter {
	low, high := drawList(r, 3, 0, 100), drawList(r, 3, 140, 255)
	if f.Text("space") == "hsv" {
		low[0], high[0] = float64(r.IntN(181)), float64(r.IntN(181))
	}
	return f.With("low", low).With("high", high)
}

var inRange = pixelwise(func(f filters.Filter, _ int, p rgba) float64 {
	low, high := f.Value("low").([]float64), f.Value("high").([]float64)
	levelWith := func(nudge float64) float64 {
		channels := rgb(p[:3])
		if f.Text("space") == "hsv" {
			least, value := channels.extremes()
			channels = rgb{math.Mod(math.Round(channels.hue()/2+nudge), 180), math.Round(255*(value-least)/max(value, 1) + nudge), value}
		}
		for c, v := range channels {
			if low[c] <= high[c] && (v < low[c] || v > high[c]) || v < low[c] && v > high[c] {
				return 0
			}
		}
		return 255
	}
	// OpenCV's reciprocals move hue by up to 0.16, and saturation by less, before they are rounded.
	if levelWith(-0.16) != levelWith(0.16) {
		return math.NaN()
	}
	return levelWith(0)
})

func halftone(f filters.Filter, in plane) plane {
	size := f.Float("size")
	slope := math.Round(255 * size * math.Pow(min(size/3, 1), 4))
	screen := func(angle float64) func(x, y int, level float64) float64 {
		side := 64.0
		if math.Mod(angle, 90) == 0 && size == math.Trunc(size) {
			side = min(size, side)
		}
		counts := map[float64]float64{}
		for u := 0.5; u < side; u++ {
			for v := 0.5; v < side; v++ {
				counts[math.Hypot(u-side/2, v-side/2)/side]++
			}
		}
		var samples [][2]float64
		for distance, n := range counts {
			samples = append(samples, [2]float64{distance, n / (side * side)})
		}
		offsets := map[float64]float64{0: -slope, 255: 255}
		sin, cos := math.Sincos(angle * math.Pi / 180)
		return func(x, y int, level float64) float64 {
			if _, known := offsets[level]; !known {
				offset := -slope
				for step := (slope + 255) / 2; step > 0.005; step /= 2 {
					mean := 0.0
					for _, s := range samples {
						mean += s[1] * clamp(slope*s[0]+offset+step, 0, 255)
					}
					if mean < level {
						offset += step
					}
				}
				offsets[level] = offset
			}
			px, py := (float64(x)+0.5)/size, (float64(y)+0.5)/size
			return slope*math.Hypot(math.Remainder(px*cos+py*sin-0.5, 1), math.Remainder(py*cos-px*sin-0.5, 1)) + offsets[level]
		}
	}
	black := screen(f.Float("angle"))
	if f.Text("mode") == "mono" {
		return in.colours(func(x, y, _ int) float64 { return black(x, y, math.Round(luma(in.at(x, y)))) })
	}
	inks := []func(x, y int, level float64) float64{screen(f.Float("angle") + 30), black, screen(f.Float("angle") - 30)}
	return in.colours(func(x, y, c int) float64 { return inks[c](x, y, in.at(x, y)[c]) })
}
