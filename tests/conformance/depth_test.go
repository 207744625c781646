package conformance

import (
	"context"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/pipeline"
)

// deepBound is how far a 16-bit result may be from its formula, of 65,535.
const deepBound = 8

// deepSpec says how a filter's 16-bit form is held to its formula. Every filter that has
// such a form has one, and the zero value holds it to deepBound.
type deepSpec struct {
	// wider, if set, returns the bound that the filter's method needs, which docs/depth.md states.
	wider func(filters.Filter) float64
	// formula, if set, replaces one that has 8 bits built into it.
	formula formula
	// jumps marks a formula with steps or kinks. A result is then held between what it gives
	// for sources that are so many 65,535ths darker and lighter.
	jumps float64
}

var deepSpecs = map[string]deepSpec{}

// atDepth adds filters to deepSpecs, for the file that has their formulas or their reasons.
func atDepth(names string, s deepSpec) {
	for _, name := range list(names) {
		deepSpecs[name] = s
	}
}

func within(bound float64) func(filters.Filter) float64 {
	return func(filters.Filter) float64 { return bound }
}

// deepened gives each level of a picture a fraction, from integers alone. Black, white,
// clear and opaque stay as they are.
func deepened(img *image.NRGBA) *image.NRGBA64 {
	deep, state := image.NewNRGBA64(img.Rect), uint32(img.Rect.Dx())
	fine := func(level uint8) uint16 {
		if state = state*1664525 + 1013904223; level == 0 || level == 255 {
			return 257 * uint16(level)
		}
		return uint16(257*int(level) + int(state>>24) - 128)
	}
	for i := range img.Rect.Dx() * img.Rect.Dy() {
		x, y := i%img.Rect.Dx(), i/img.Rect.Dx()
		c := img.NRGBAAt(x, y)
		deep.SetNRGBA64(x, y, color.NRGBA64{fine(c.R), fine(c.G), fine(c.B), fine(c.A)})
	}
	return deep
}

func deepPlaneOf(img *image.NRGBA64) plane {
	p := newPlane(img.Rect.Dx(), img.Rect.Dy(), func(x, y int) rgba {
		c := img.NRGBA64At(x, y)
		return rgba{float64(c.R) / 257, float64(c.G) / 257, float64(c.B) / 257, float64(c.A) / 257}
	})
	p.deep = true
	return p
}

func applyDeep(t failer, src image.Image, chain ...filters.Filter) *image.NRGBA64 {
	t.Helper()
	out, err := pipeline.New(chain...).WithDepth(16).Run64(context.Background(), src)
	if err != nil {
		t.Fatalf("%v on %v: %v", chain, src.Bounds().Size(), err)
	}
	return out
}

// holdDeep fails unless f's result is within its bound, and returns the largest error. Colours
// count by their alpha where they are weighted by it, and by their light where that is mixed.
func holdDeep(t *testing.T, f filters.Filter, src *image.NRGBA64) (worst float64) {
	t.Helper()
	s, deep := specs[f.Name()], deepSpecs[f.Name()]
	got := deepPlaneOf(applyDeep(t, src, f))
	f = f.InPixels(src.Rect.Size())
	if deep.formula == nil {
		deep.formula = s.formula
	}
	bound, wants := float64(deepBound), []plane{deep.formula(f, deepPlaneOf(src))}
	if deep.wider != nil {
		bound = deep.wider(f)
	}
	for _, by := range []float64{-deep.jumps / 257, deep.jumps / 257}[:2*min(int(deep.jumps), 1)] {
		wants = append(wants, deep.formula(f, deepPlaneOf(src).each(func(p rgba) rgba {
			return rgba{clamp(p[0]+by, 0, 255), clamp(p[1]+by, 0, 255), clamp(p[2]+by, 0, 255), p[3]}
		})))
	}
	if got.w != wants[0].w || got.h != wants[0].h {
		t.Fatalf("%v on %v gives %dx%d, want %dx%d", f, src.Rect.Size(), got.w, got.h, wants[0].w, wants[0].h)
	}
	for i, p := range got.pixels {
		low, high := rgba{255, 255, 255, 255}, rgba{}
		for _, want := range wants {
			for c, v := range want.pixels[i] {
				low[c], high[c] = min(low[c], clamp(v, 0, 255)), max(high[c], clamp(v, 0, 255))
			}
		}
		low, high = lit(f, low), lit(f, high)
		for c, v := range lit(f, p) {
			e := 257 * math.Abs(v-clamp(v, low[c], high[c]))
			if (s.weighted || isLinear(f)) && c < 3 {
				e *= min(low[3], p[3]) / 255
			}
			if math.IsNaN(e) { // the formula leaves a tie open
				continue
			}
			if worst = max(worst, e); e > bound {
				t.Fatalf("%v on %v: pixel (%d,%d) is %.3f, want %.3f: %.1f of 65,535 apart, over %v", f, src.Rect.Size(), i%got.w, i/got.w, p, wants[0].pixels[i], e, bound)
			}
		}
	}
	return worst
}

func eachDeepFilter(t *testing.T, test func(*testing.T, filters.Definition)) {
	for _, d := range filters.Catalogue() {
		if _, deep := deepSpecs[d.Name]; deep {
			t.Run(d.Name, func(t *testing.T) { test(t, d) })
		}
	}
}

// isDeep reports whether no filter nested in f rounds to 8 bits.
func isDeep(f filters.Filter) bool { return pipeline.New(f).WithDepth(16).Shallow() == nil }

func TestDeepFormulas(t *testing.T) {
	eachDeepFilter(t, func(t *testing.T, d filters.Definition) {
		var worst float64
		for _, text := range casesOf(d.Name) {
			for _, opaque := range []bool{true, false} {
				if f := parse(t, d.Name+":"+text); isDeep(f) {
					worst = max(worst, holdDeep(t, f, deepened(fixedPicture(53, 41, opaque))))
				}
			}
		}
		r := rand.New(rand.NewPCG(7, 8))
		for range (*draws + 3) / 4 {
			if f, src := drawFilter(r, d), drawPicture(r, 36); fits(f, src.Rect.Size()) && isDeep(f) {
				worst = max(worst, holdDeep(t, f, deepened(src)))
			}
		}
		t.Logf("at most %.1f of 65,535 from the formula", worst)
	})
}

func TestAFilterIsDeepOrSaysThatItIsNot(t *testing.T) {
	src := deepened(fixedPicture(53, 41, false))
	eachFilter(t, func(t *testing.T, d filters.Definition, s spec) {
		f := parse(t, d.Name+":"+s.cases[0])
		_, deep := deepSpecs[d.Name]
		if named := slices.Contains(pipeline.New(f).WithDepth(16).Shallow(), d.Name); named == deep {
			t.Fatalf("it is named as shallow: %v; it has a deep spec: %v", named, deep)
		}
		if !deep && !slices.Equal(applyDeep(t, src, f).Pix, applyDeep(t, apply(t, src, f)).Pix) {
			t.Error("its pixels are not those of 8 bits")
		}
	})
}

func TestNeutralValuesLoseNoBit(t *testing.T) {
	src := deepened(fixedPicture(53, 41, false))
	eachDeepFilter(t, func(t *testing.T, d filters.Definition) {
		for _, text := range specs[d.Name].neutral {
			// With 256 levels, posterize rounds.
			if out := applyDeep(t, src, parse(t, d.Name+":"+text)); !slices.Equal(out.Pix, src.Pix) != (d.Name == "posterize") {
				t.Errorf("%q: wrong about changing the picture", text)
			}
		}
	})
}
