package conformance

import (
	"image"
	"image/color"
	"log"
	"math"
	"slices"
	"testing"

	"github.com/pixcl/pixcl/filters"
)

func vignette(f filters.Filter, in plane) plane {
	amount, start := f.Float("amount"), f.Float("start")
	towards := f.Value("color").(color.NRGBA)
	if amount < 0 {
		amount, towards = -amount, color.NRGBA{255, 255, 255, 255}
	}
	f = f.InPixels(image.Pt(in.w, in.h))
	offset := func(place int, centre float64, side int) float64 { // the centre is on a half pixel
		return (float64(2*place+1) - min(math.Round(2*centre), float64(2*side))) / float64(side)
	}
	return in.colours(func(x, y, c int) float64 {
		distance := math.Hypot(offset(x, f.Float("x"), in.w), offset(y, f.Float("y"), in.h)) / math.Sqrt2
		t := clamp((distance-start)/(1-start), 0, 1)
		return mix(in.at(x, y)[c], float64([]uint8{towards.R, towards.G, towards.B}[c]), amount*float64(towards.A)/255*t*t*(3-2*t))
	})
}

// grain has no formula for its colours; TestGrainStatistics checks them.
func grain(_ filters.Filter, in plane) plane {
	return in.colours(func(_, _, _ int) float64 { return math.NaN() })
}

func TestGrainStatistics(t *testing.T) {
	grey := flat(400, 400, 128)
	for text, want := range map[string]struct{ deviation, lowestLikeness, highestLikeness float64 }{
		"0.25": {16, -0.02, 0.02}, "0.25,size=0.5": {8, -0.02, 0.02}, "0.25,size=2": {16, 0.6, 0.9}, "0.4,size=5": {25.6, 0.9, 1},
	} {
		out := planeOf(apply(t, grey, parse(t, "grain:"+text)))
		other := planeOf(apply(t, grey, parse(t, "grain:"+text+",seed=1")))
		meanProduct := func(with func(x, y int) float64) (sum float64) {
			for i, p := range out.pixels {
				if p[0] != p[1] || p[0] != p[2] {
					t.Fatalf("grain:%s is not grey: %v", text, p)
				}
				sum += (p[0] - 128) * (with(i%out.w, i/out.w) - 128) / float64(len(out.pixels))
			}
			return sum
		}
		shifted := func(p plane, dx, dy int) float64 {
			return meanProduct(func(x, y int) float64 { return p.at(x+dx, y+dy)[0] })
		}
		mean, variance := meanProduct(func(_, _ int) float64 { return 129 }), shifted(out, 0, 0)
		if math.Abs(mean) > want.deviation/25 || math.Abs(math.Sqrt(variance)/want.deviation-1) > 0.03 {
			t.Errorf("grain:%s has mean %.2f and deviation %.2f, want 0 and %v", text, mean, math.Sqrt(variance), want.deviation)
		}
		for _, likeness := range []float64{shifted(out, 1, 0) / variance, shifted(out, 0, 1) / variance} {
			if likeness < want.lowestLikeness || likeness > want.highestLikeness {
				t.Errorf("grain:%s: neighbours correlate by %.3f", text, likeness)
			}
		}
		if likeness := shifted(other, 0, 0) / variance; math.Abs(likeness) > 0.05 {
			t.Errorf("grain:%s: two seeds correlate by %.3f", text, likeness)
		}
	}
}

func pixelate(f filters.Filter, in plane) plane {
	size := f.Int("size")
	block := func(length int) func(int) []tap {
		return func(i int) (taps []tap) {
			for at := i - i%size; at < min(i-i%size+size, length); at++ {
				taps = append(taps, tap{at, 1})
			}
			return taps
		}
	}
	return in.each(premultiply).across(in.w, block(in.w)).down(in.h, block(in.h)).each(unpremultiply)
}

// blendMode is B(Cb, Cs) of the W3C's Compositing and Blending.
func blendMode(mode string, b, s float64) float64 {
	switch mode {
	case "normal":
		return s
	case "multiply":
		return b * s
	case "screen":
		return b + s - b*s
	case "overlay":
		return blendMode("hard-light", s, b)
	case "hard-light":
		if s <= 0.5 {
			return b * 2 * s
		}
		return blendMode("screen", b, 2*s-1)
	case "soft-light":
		d := math.Sqrt(b)
		if b <= 0.25 {
			d = ((16*b-12)*b + 4) * b
		}
		if s <= 0.5 {
			return b - (1-2*s)*b*(1-b)
		}
		return b + (2*s-1)*(d-b)
	case "darken":
		return min(b, s)
	case "lighten":
		return max(b, s)
	case "color-dodge":
		return min(1, b/max(1-s, exact))
	case "color-burn":
		return 1 - min(1, (1-b)/max(s, exact))
	case "difference":
		return math.Abs(b - s)
	case "exclusion":
		return b + s - 2*b*s
	case "add":
		return min(b+s, 1)
	case "subtract":
		return max(b-s, 0)
	}
	panic("no formula for the blend mode " + mode)
}

func blend(f filters.Filter, in plane) plane {
	top := planeOf(logo)
	if share := f.Float("scale"); share > 0 {
		// Resize has a formula of its own.
		side := func(length int) int {
			return max(1, int(math.Round(float64(length)*share*float64(in.w)/float64(top.w))))
		}
		top = in.run(logo, filters.Resize(side(top.w), side(top.h)).With("mode", "stretch").With("light", f.Text("light")))
	}
	if f.Float("angle") != 0 { // and so has rotate
		top = in.run(top.picture(), filters.Rotate(f.Float("angle")).With("light", f.Text("light")))
	}
	anchor := slices.Index(list("top-left top top-right left center right bottom-left bottom bottom-right"), f.Text("anchor"))
	left := (in.w-top.w)*(anchor%3)/2 + []int{1, 1, -1}[anchor%3]*f.Int("x")
	upper := (in.h-top.h)*(anchor/3)/2 + []int{1, 1, -1}[anchor/3]*f.Int("y")
	return newPlane(in.w, in.h, func(x, y int) rgba {
		b, s, tx, ty := in.at(x, y), rgba{}, x-left, y-upper
		if across, down := top.w+f.Int("gap"), top.h+f.Int("gap"); f.Value("tile") == true {
			tx, ty = tx-across*int(math.Floor(float64(tx)/float64(across))), ty-down*int(math.Floor(float64(ty)/float64(down)))
		}
		if top.has(tx, ty) {
			s = top.at(tx, ty)
		}
		ab, as := b[3]/255, s[3]/255*f.Float("opacity")
		fs, fb := porterDuff(f.Text("operator"), as, ab)
		// The mode counts only for the part of the source that lies on the backdrop.
		alone, _ := porterDuff(f.Text("operator"), as, 0)
		upon, _ := porterDuff(f.Text("operator"), as, 1)
		out, blended := rgba{3: 255 * (as*fs + ab*fb)}, blendOf(f, b, s)
		b, s = lit(f, b), lit(f, s)
		for c := range 3 {
			out[c] = as*mix(alone*s[c], upon*blended[c], ab) + ab*fb*b[c]
		}
		return unlit(f, unpremultiply(out))
	})
}

// fatal is a failer for code that has no test at hand.
type fatal struct{}

func (fatal) Helper()                           {}
func (fatal) Fatalf(format string, args ...any) { log.Panicf(format, args...) }
