package conformance

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/pixcl/pixcl/filters"
)

// layerSlack allows for a colour's alpha in 8 bits, and its share of the result in 10.
const layerSlack = 0.8

func init() {
	describe(map[string]spec{
		"flatten": {formula: flatten, cases: list(" #f80"), adjust: func(r *rand.Rand, f filters.Filter) filters.Filter {
			return f.With("background", color.NRGBA{uint8(r.Uint32()), uint8(r.Uint32()), uint8(r.Uint32()), 255})
		}},
		"opacity": {formula: fade, slack: matrixSlack / 4, cases: list(" 0 0.83"), neutral: list("1")},
		"channel": {
			formula: channel, adjust: suitChannels, neutral: list(""),
			cases: list("red alpha luma,alpha=darkness red=blue,blue=red red=luma,green=zero,blue=one,alpha=green"),
		},
		"chroma-key": {
			formula: chromaKey, slack: 0.15, cases: list(" #2040c0,tolerance=20,softness=60,spill=0.5 white,tolerance=90"),
			// A distance is within three 64ths of a level.
			slackFor: func(f filters.Filter) float64 { return 255 * 3 / 64 / f.Float("softness") },
		},
		"drop-shadow": {
			formula: dropShadow, slack: blurSlack + layerSlack, weighted: true, adjust: smallShadow, neutral: list("opacity=0"),
			cases: list(" 2,x=-9,y=3,color=red,opacity=1 5,x=4,y=4,canvas=keep 0,x=2,y=-3"),
		},
		"stroke": {
			// A distance is within one and a half 128ths of a pixel.
			formula: stroke, slack: 3 + layerSlack, weighted: true, adjust: thinStroke, neutral: list("0"),
			cases: list(" 0.6,color=#ff000080 9.5,threshold=250,canvas=keep"),
		},
		"gradient": {
			// Dithering adds half a level, and a place is within two 8192ths, with up to eight stops.
			formula: gradient, slack: 0.5 + 0.25 + 0.45, weighted: true, neutral: list("opacity=0 transparent,transparent"),
			cases: list(" red,#00ff0080@0.3,blue,from=5/30,to=80%/0,opacity=0.7 white,transparent,shape=radial black,white,shape=radial,from=9/9,to=30/9"),
		},
	})
}

func flatten(f filters.Filter, in plane) plane {
	return in.each(func(p rgba) rgba { return unlit(f, over(lit(f, p), lit(f, fadedColour(f, "background", 1)))) })
}

func fade(f filters.Filter, in plane) plane {
	return in.each(func(p rgba) rgba { return rgba{p[0], p[1], p[2], p[3] * f.Float("amount")} })
}

func channel(f filters.Filter, in plane) plane {
	return in.each(func(p rgba) rgba {
		grey := in.rounded(luma(p))
		level := func(param string) float64 {
			return []float64{p[0], p[1], p[2], p[3], grey, 255 - grey, 0, 255}[slices.Index(list("red green blue alpha luma darkness zero one"), f.Text(param))]
		}
		alpha := p[3] * level("alpha") / 255
		switch f.Text("extract") {
		case "none":
			return rgba{level("red"), level("green"), level("blue"), alpha}
		case "alpha":
			alpha = 255
		}
		return rgba{level("extract"), level("extract"), level("extract"), alpha}
	})
}

func suitChannels(r *rand.Rand, f filters.Filter) filters.Filter {
	if r.IntN(2) == 0 || f.Text("extract") == "alpha" {
		return f.With("extract", "none")
	}
	return f.With("red", "red").With("green", "green").With("blue", "blue")
}

func chromaKey(f filters.Filter, in plane) plane {
	chroma := func(p rgba) complex128 { return complex((p[2]-luma(p))/1.772, (p[0]-luma(p))/1.402) }
	size := func(c complex128) float64 { return math.Hypot(real(c), imag(c)) }
	key := fadedColour(f, "color", 1)
	vivid, hue := min(size(chroma(key))/40, 1), chroma(key)/complex(max(size(chroma(key)), exact), 0)
	return in.each(func(p rgba) rgba {
		distance := math.Hypot(size(chroma(p)-chroma(key)), mix(1, 0.25, vivid)*(luma(p)-luma(key)))
		turned := chroma(p) * complex(real(hue), -imag(hue))
		left := chroma(p) - hue*complex(f.Float("spill")*vivid*max(real(turned)-math.Abs(imag(turned)), 0), 0)
		red, blue := luma(p)+1.402*imag(left), luma(p)+1.772*real(left)
		return rgba{red, (luma(p) - 0.299*red - 0.114*blue) / 0.587, blue, p[3] * clamp((distance-f.Float("tolerance"))/f.Float("softness"), 0, 1)}
	})
}

// behind lays in, on a clear canvas, over a colour with the given coverage.
func behind(in plane, canvas image.Rectangle, colour rgba, coverage func(x, y int) float64) plane {
	return newPlane(canvas.Dx(), canvas.Dy(), func(x, y int) rgba {
		x, y = x+canvas.Min.X, y+canvas.Min.Y
		return over(orClear(in, x, y), rgba{colour[0], colour[1], colour[2], colour[3] * coverage(x, y)})
	})
}

func orClear(p plane, x, y int) rgba {
	if p.has(x, y) {
		return p.at(x, y)
	}
	return rgba{}
}

func dropShadow(f filters.Filter, in plane) plane {
	sigma, dx, dy := f.Float("sigma"), f.Int("x"), f.Int("y")
	colour, canvas := fadedColour(f, "color", f.Float("opacity")), image.Rect(0, 0, in.w, in.h)
	if colour[3] < 0.5 {
		return in
	}
	if f.Text("canvas") == "grow" {
		canvas = canvas.Union(canvas.Inset(-int(math.Ceil(3 * sigma))).Add(image.Pt(dx, dy)))
	}
	margin := int(5*sigma) + 1
	soft := blur(filters.Blur(sigma), newPlane(in.w+2*margin, in.h+2*margin, func(x, y int) rgba { return orClear(in, x-margin, y-margin) }))
	return behind(in, canvas, colour, func(x, y int) float64 { return orClear(soft, x-dx+margin, y-dy+margin)[3] / 255 })
}

func smallShadow(r *rand.Rand, f filters.Filter) filters.Filter {
	return f.With("sigma", pick(r, 0, between(r, 0, 2), between(r, 0, 9))).With("x", r.IntN(61)-30).With("y", r.IntN(61)-30)
}

func stroke(f filters.Filter, in plane) plane {
	reach, canvas := f.Float("width"), image.Rect(0, 0, in.w, in.h)
	if reach == 0 {
		return in
	}
	most := int(math.Ceil(reach))
	if f.Text("canvas") == "grow" {
		canvas = canvas.Inset(-most)
	}
	alpha := func(x, y int) float64 { return orClear(in, x, y)[3] }
	return behind(in, canvas, fadedColour(f, "color", 1), func(x, y int) (coverage float64) {
		for v := y - most; v <= y+most; v++ {
			for u := x - most; u <= x+most; u++ {
				if a := alpha(u, v); a > 0 && max(a, alpha(u-1, v), alpha(u+1, v), alpha(u, v-1), alpha(u, v+1)) >= f.Float("threshold") {
					coverage = max(coverage, reach+1-math.Sqrt(float64((u-x)*(u-x)+(v-y)*(v-y))+(1-a/255)*(2*reach+1)))
				}
			}
		}
		return min(coverage, 1)
	})
}

func thinStroke(r *rand.Rand, f filters.Filter) filters.Filter {
	return f.With("width", pick(r, 1, between(r, 0, 2), between(r, 0, 6)))
}

func gradient(f filters.Filter, in plane) plane {
	radial := f.Text("shape") == "radial"
	x0, y0, x1, y1 := float64(in.w)/2, 0.0, float64(in.w)/2, float64(in.h)
	if radial {
		y0, x1 = y1/2, float64(in.w)
	}
	if f.Text("from") != "" {
		x0, y0 = pointOf(f, "from")
	}
	if f.Text("to") != "" {
		x1, y1 = pointOf(f, "to")
	}
	length, stops := math.Hypot(x1-x0, y1-y0), f.Value("colors").([]filters.ColorStop)
	return newPlane(in.w, in.h, func(x, y int) rgba {
		dx, dy := float64(x)+0.5-x0, float64(y)+0.5-y0
		t := (dx*(x1-x0) + dy*(y1-y0)) / length / length
		if radial {
			t = math.Hypot(dx, dy) / length
		}
		if math.IsNaN(t) {
			return rgba{t, t, t, t}
		}
		colour := premultiply(rgbaOf(stops[0].Color))
		for i, stop := range stops[1:] {
			share := clamp((t-stops[i].At)/(stop.At-stops[i].At), 0, 1)
			colour = addScaled(addScaled(rgba{}, colour, 1-share), premultiply(rgbaOf(stop.Color)), share)
		}
		colour = unpremultiply(colour)
		colour[3] *= f.Float("opacity")
		return over(colour, in.at(x, y))
	})
}
