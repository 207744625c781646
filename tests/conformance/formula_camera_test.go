package conformance

import (
	"image"
	"image/color"
	"math"
	"math/cmplx"
	"math/rand/v2"
	"testing"

	"github.com/pixcl/pixcl/filters"
)

func init() {
	averaging = append(averaging, list("motion-blur:9,angle=20 motion-blur:70,angle=60 lens-blur:5,highlights=0 lens-blur:20,highlights=0 radial-blur:0.3,spin=20")...)
	describe(map[string]spec{
		"motion-blur": {
			formula: inEitherLight(motionBlur), slack: 0.3, weighted: true, adjust: atMost("length", 300), neutral: list("0 1,angle=30"),
			cases: list(" 2.5,angle=90 12,angle=-20 40,angle=45 41 90,angle=-110 2000,angle=33"),
		},
		"lens-blur": {
			formula: lensBlur, slack: 0.6, weighted: true, neutral: list("0 0.5"),
			cases: list(" 1.2,highlights=0 5,highlights=1,blades=3,angle=20 12,blades=6 13,highlights=0.2 70,blades=5,highlights=1 500"),
		},
		"radial-blur": {
			// Every step rounds to 8 bits twice.
			formula: inEitherLight(radialBlur), slack: 2, weighted: true, neutral: list("0 0,center=3/4"),
			cases: list(" 1 0,spin=20 0.3,spin=-45,center=10%/120% 0,spin=360"),
		},
	})
}

// atMost keeps a random length short enough for a formula that takes every tap.
func atMost(param string, limit float64) func(*rand.Rand, filters.Filter) filters.Filter {
	return func(_ *rand.Rand, f filters.Filter) filters.Filter { return f.With(param, min(f.Float(param), limit)) }
}

// meanOver averages the pixels at a kernel's offsets.
func meanOver(in plane, kernel map[image.Point]float64) plane {
	var total float64
	for _, w := range kernel {
		total += w
	}
	out := newPlane(in.w, in.h, func(_, _ int) rgba { return rgba{} })
	for at, w := range kernel {
		for i, sum := range out.pixels {
			out.pixels[i] = addScaled(sum, in.at(i%in.w+at.X, i/in.w+at.Y), w/total)
		}
	}
	return out
}

// motionBlur is Wu's antialiased line. In a long one, each whole run's centre and each
// step within it are antialiased apart.
func motionBlur(f filters.Filter, in plane) plane {
	sin, cos := math.Sincos(f.Float("angle") * math.Pi / 180)
	if math.Abs(sin) > math.Abs(cos)+1e-12 {
		return motionBlur(f.With("angle", math.Mod(90-f.Float("angle"), 360)), in.transposed()).transposed()
	}
	half, run := max(f.Float("length")*math.Abs(cos), 1)/2, 1.0
	if half > 20 {
		run = 2*math.Floor(math.Sqrt(half)/2) + 1
	}
	tent := func(x float64, each func(y int, share float64)) {
		for y, line := math.Floor(x*sin/cos), x*sin/cos; y < line+1; y++ {
			each(int(y), 1-math.Abs(y-line))
		}
	}
	kernel := map[image.Point]float64{}
	for x := -math.Ceil(half); x <= math.Ceil(half); x++ {
		centre := run * math.Round(x/run)
		if math.Abs(centre)+run/2 > half+exact {
			centre = 0
		}
		tent(centre, func(y0 int, w0 float64) {
			tent(x-centre, func(y1 int, w1 float64) {
				kernel[image.Pt(int(x), y0+y1)] += w0 * w1 * clamp(half+0.5-math.Abs(x), 0, 1)
			})
		})
	}
	return meanOver(in.each(premultiply), kernel).each(unpremultiply)
}

func lensBlur(f filters.Filter, in plane) plane {
	radius, k := f.Float("radius"), 6*max(f.Float("highlights"), 1e-9)
	if radius <= 0.5 {
		return in
	}
	curve := func(p plane, to func(float64) float64) plane {
		return p.colours(func(x, y, c int) float64 { return 255 * to(p.at(x, y)[c]/255) })
	}
	light := curve(in, func(v float64) float64 { return math.Expm1(k*v) / math.Expm1(k) }).each(premultiply)
	if radius <= 12 {
		light = meanOver(light, aperture(f, radius))
	} else {
		cell := max(2, math.Ceil(radius/16))
		light = throughCells(light, cell, func(p plane) plane { return meanOver(p, aperture(f, radius/cell)) })
	}
	return curve(light.each(unpremultiply), func(v float64) float64 { return math.Log1p(v*math.Expm1(k)) / k })
}

// aperture has the offsets from which light reaches a pixel.
func aperture(f filters.Filter, radius float64) map[image.Point]float64 {
	kernel, reach := map[image.Point]float64{}, int(radius)+2
	for y := -reach; y <= reach; y++ {
		for x := -reach; x <= reach; x++ {
			distance := math.Hypot(float64(x), float64(y))
			inside := radius - distance
			if f.Int("blades") >= 3 {
				wedge := 2 * math.Pi / f.Float("blades")
				fromCorner := math.Atan2(float64(-x), float64(y)) - f.Float("angle")*math.Pi/180
				inside = radius*math.Cos(wedge/2) - distance*math.Cos(math.Remainder(fromCorner-wedge/2, wedge))
			}
			if inside > -0.5 {
				kernel[image.Pt(x, y)] = min(inside+0.5, 1)
			}
		}
	}
	return kernel
}

// throughCells runs f on a copy that a quadratic spline has shrunk, with two cells around
// it, and enlarges that likewise.
func throughCells(in plane, cell float64, f func(plane) plane) plane {
	spline := func(pixel, coarse int) float64 {
		d := math.Abs((float64(pixel)+0.5)/cell - (float64(coarse) - 1.5))
		if d < 0.5 {
			return 0.75 - d*d
		}
		return math.Pow(max(1.5-d, 0), 2) / 2
	}
	shrink := func(coarse int) (taps []tap) {
		for pixel := (coarse - 3) * int(cell); pixel < coarse*int(cell); pixel++ {
			taps = append(taps, tap{pixel, spline(pixel, coarse)})
		}
		return taps
	}
	enlarge := func(pixel int) (taps []tap) {
		for coarse := pixel/int(cell) + 1; coarse <= pixel/int(cell)+3; coarse++ {
			taps = append(taps, tap{coarse, spline(pixel, coarse)})
		}
		return taps
	}
	cells := func(length int) int { return int(math.Ceil(float64(length)/cell)) + 4 }
	return f(in.across(cells(in.w), shrink).down(cells(in.h), shrink)).across(in.w, enlarge).down(in.h, enlarge)
}

// spiralSample reads the point that a picture grown and turned about the centre shows.
func spiralSample(at [2]float64, in plane, x, y int, growth, turn float64) (sum rgba) {
	centre := complex(at[0]-0.5, at[1]-0.5)
	p := centre + (complex(float64(x), float64(y))-centre)/cmplx.Exp(complex(growth, turn))
	for i := range 4 {
		u, v := math.Floor(real(p))+float64(i%2), math.Floor(imag(p))+float64(i/2)
		sum = addScaled(sum, in.at(int(u), int(v)), (1-math.Abs(real(p)-u))*(1-math.Abs(imag(p)-v)))
	}
	return sum
}

// radialBlur halves its path until the furthest corner's samples are a pixel apart, and
// averages over each length in turn.
func radialBlur(f filters.Filter, in plane) plane {
	at := f.InPixels(image.Pt(in.w, in.h)).Value("center").([][2]float64)[0]
	growth, turn := math.Log1p(f.Float("zoom")), f.Float("spin")*math.Pi/180
	length := math.Hypot(max(at[0], float64(in.w)-at[0]), max(at[1], float64(in.h)-at[1])) * math.Hypot(growth, turn)
	finest, p := math.Exp2(-clamp(math.Ceil(math.Log2(length)), 0, 16)), in.each(premultiply)
	for share := finest; share < 1; share *= 2 {
		back, before := 0.0, p
		if share == 0.5 {
			back = turn * (1 - finest) / 2
		}
		p = newPlane(in.w, in.h, func(x, y int) rgba {
			return addScaled(addScaled(rgba{}, spiralSample(at, before, x, y, 0, -back), 0.5), spiralSample(at, before, x, y, share*growth, share*turn-back), 0.5)
		})
	}
	return p.each(unpremultiply)
}

// Where nothing is as fine as a pixel, the steps must add up to the mean over the whole path.
func TestRadialBlurHasNoGhosts(t *testing.T) {
	src := paint(160, 160, func(x, y int) color.NRGBA {
		spot := 255 * normal(math.Hypot(float64(x-125), float64(y-70)), 6)
		return color.NRGBA{uint8(spot), uint8(x), uint8(255 - spot), 255}
	})
	in := planeOf(src)
	for _, c := range [][2]float64{{0.5, 0}, {0, 60}, {0.3, -40}} {
		got := planeOf(apply(t, src, parse(t, "radial-blur").With("zoom", c[0]).With("spin", c[1])))
		for i := range 120 * 40 {
			const samples = 64
			x, y := 20+i%120, 60+i/120
			var want rgba
			for k := range samples {
				share := (float64(k) + 0.5) / samples
				want = addScaled(want, spiralSample([2]float64{80, 80}, in, x, y, share*math.Log1p(c[0]), (share-0.5)*c[1]*math.Pi/180), 1.0/samples)
			}
			for channel, v := range got.at(x, y) {
				if math.Abs(v-want[channel]) > 5 {
					t.Fatalf("zoom and spin %v: pixel (%d,%d) is %v, want %.1f", c, x, y, got.at(x, y), want)
				}
			}
		}
	}
}

func TestHighlightsLeaveEveryFlatLevelAlone(t *testing.T) {
	bands := paint(256*5, 1, func(x, _ int) color.NRGBA { return color.NRGBA{uint8(x / 5), uint8(255 - x/5), 0, 255} })
	for _, highlights := range []float64{1e-300, 0.3, 1} {
		got := apply(t, bands, parse(t, "lens-blur:2").With("highlights", highlights))
		for x := 2; x < bands.Rect.Dx(); x += 5 {
			if got.At(x, 0) != bands.At(x, 0) {
				t.Fatalf("highlights=%v turns %v into %v", highlights, bands.At(x, 0), got.At(x, 0))
			}
		}
	}
}
