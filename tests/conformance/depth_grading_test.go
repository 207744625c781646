package conformance

import (
	"image"
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/pipeline"
)

// A depth is the number of a colour's values to each level, for a formula that rounds on its way.
type depth float64

const eightBits, sixteenBits depth = 1, 257

func (d depth) round(level float64) float64 { return math.Round(level*float64(d)) / float64(d) }

// luma is the whole value that histograms count and tables look up. At depth its weights
// have 15 bits, and grayscale holds it to the true one.
func (d depth) luma(p rgba) float64 {
	r, g, b := math.Round(p[0]*float64(d)), math.Round(p[1]*float64(d)), math.Round(p[2]*float64(d))
	if d == eightBits {
		return math.Round(luma(rgba{r, g, b}))
	}
	return math.Round((9798*r+19235*g+3735*b)/(1<<15)) / float64(d)
}

// countedLuma is the level that a tile's histogram has for a pixel, which is dithered at depth.
func (d depth) countedLuma(p rgba, x, y int) float64 {
	return math.Floor(d.luma(p) + float64((193*x+145*y)%256)/257 + exact)
}

func nearestLevels(p rgba) rgba {
	return rgba{math.Round(p[0]), math.Round(p[1]), math.Round(p[2]), p[3]}
}

func init() {
	atDepth("tint solarize auto-levels", deepSpec{wider: within(0.5001)})
	atDepth("sigmoid adjust vibrance hsl color-balance replace-color vignette grain guided", deepSpec{})
	atDepth("white-balance", deepSpec{formula: sixteenBits.whiteBalance})
	atDepth("gradient-map", deepSpec{formula: pixelwise(sixteenBits.gradientMap)})
	atDepth("equalize", deepSpec{formula: sixteenBits.equalize})
	atDepth("auto-tone", deepSpec{formula: sixteenBits.autoTone})
	atDepth("auto-white-balance", deepSpec{formula: sixteenBits.autoWhiteBalance})
	atDepth("match-histogram", deepSpec{formula: sixteenBits.matchHistogram})
	atDepth("clahe", deepSpec{formula: sixteenBits.clahe})
	atDepth("shadows-highlights", deepSpec{formula: sixteenBits.shadowsHighlights})
	atDepth("clarity", deepSpec{formula: sixteenBits.clarity})
	atDepth("even-light", deepSpec{formula: sixteenBits.evenLight})
	atDepth("dehaze", deepSpec{formula: sixteenBits.dehaze})
	atDepth("sobel", deepSpec{formula: sixteenBits.sobel})
	atDepth("in-range", deepSpec{wider: within(exact), formula: func(f filters.Filter, in plane) plane {
		return inRange(f, in.each(nearestLevels))
	}})
	atDepth("despeckle", deepSpec{wider: within(exact), formula: despeckleDeep})
	atDepth("high-pass", deepSpec{wider: func(f filters.Filter) float64 {
		// As for sharpen, the blur's error is multiplied.
		return max(deepBound, f.Float("gain")*deepBlurBound(f.Float("sigma")))
	}})
}

// despeckleDeep finds and paints specks by the nearest levels, and leaves the rest as it is.
func despeckleDeep(f filters.Filter, in plane) plane {
	rounded := in.each(nearestLevels)
	cleaned := despeckle(f, rounded)
	return newPlane(in.w, in.h, func(x, y int) rgba {
		if cleaned.at(x, y) == rounded.at(x, y) {
			return in.at(x, y)
		}
		return cleaned.at(x, y)
	})
}

const gradings = "adjust:" + everySlider + " adjust:4,shadows=1 vibrance white-balance:4000 hsl:orange-lightness=0.5,blue-hue=20 color-balance:0.1 " +
	"sigmoid tint gradient-map replace-color:black,to=navy solarize auto-levels auto-levels:per-channel=true equalize equalize:mode=luma auto-tone " +
	"auto-white-balance clahe:2 shadows-highlights:1,radius=20 clarity:1,radius=20 dehaze vignette high-pass:2 even-light:4 sobel guided"

// dusk is a ramp that 8 bits would make four bands of.
func dusk() *image.NRGBA64 {
	img := image.NewNRGBA64(image.Rect(0, 0, 800, 24))
	for i := range 800 * 24 {
		x := uint16(i % 800)
		img.SetNRGBA64(i%800, i/800, color.NRGBA64{300 + x, 260 + x, 200 + x, math.MaxUint16})
	}
	return img
}

func TestGradingLeavesADarkRampWithoutSteps(t *testing.T) {
	for _, text := range list(gradings) {
		// A band is a step between two pixels that is far steeper than those on both sides.
		out := deepPlaneOf(applyDeep(t, dusk(), parse(t, text)))
		step := func(x int) float64 { return 257 * math.Abs(out.at(x+1, 12)[1]-out.at(x, 12)[1]) }
		for x := 2; x < out.w-3; x++ {
			if step(x) > 2*max(step(x-1), step(x+1))+deepBound {
				t.Fatalf("%s steps by %.0f of 65,535 at %d", text, step(x), x)
			}
		}
	}
}

func TestMatchingKeepsFineLevels(t *testing.T) {
	colours := map[rgba]bool{}
	for _, p := range deepPlaneOf(applyDeep(t, dusk(), parse(t, "match-histogram:logo.png"))).pixels {
		colours[p] = true
	}
	if len(colours) < 700 {
		t.Errorf("an 8-bit reference leaves %d of 800 colours", len(colours))
	}
	brighter := applyDeep(t, dusk(), parse(t, "exposure:3"))
	if out := applyDeep(t, brighter, parse(t, "match-histogram:logo.png").With("file", dusk())); !slices.Equal(out.Pix, dusk().Pix) {
		t.Error("a 16-bit reference does not undo an exposure")
	}
}

func TestEveryLookIsDeep(t *testing.T) {
	for _, look := range pipeline.Looks() {
		if names := pipeline.New(look.Filters...).WithDepth(16).Shallow(); names != nil {
			t.Errorf("%s rounds to 8 bits in %v", look.Name, names)
		}
	}
}

func TestGradingLooksTheSameAtEitherDepth(t *testing.T) {
	src := fixedPicture(96, 80, true)
	for _, text := range list(gradings + " match-histogram:logo.png grain grain:1,size=3") {
		f := parse(t, text)
		shallow, apart := planeOf(apply(t, src, f)), 0.0
		for i, p := range deepPlaneOf(applyDeep(t, src, f)).pixels {
			for c := range 3 {
				apart += math.Abs(p[c]-shallow.pixels[i][c]) / float64(3*len(shallow.pixels))
			}
		}
		if apart > 0.75 {
			t.Errorf("%s is %.2f levels from its 8-bit self, on average", text, apart)
		}
	}
}

// Were a tile's lumas rounded, these would stand half a level from their own surroundings.
func TestClarityLeavesAFlatPictureBetweenTwoLevels(t *testing.T) {
	for _, value := range []uint16{120*257 + 128, 120*257 + 129, 120*257 + 60} {
		flat := image.NewNRGBA64(image.Rect(0, 0, 96, 96))
		for i := range 96 * 96 {
			flat.Set(i%96, i/96, color.Gray16{value})
		}
		for _, p := range deepPlaneOf(applyDeep(t, flat, parse(t, "clarity:1,radius=32"))).pixels {
			if moved := math.Abs(257*p[0] - float64(value)); moved > deepBound {
				t.Fatalf("a flat %d moves by %.0f", value, moved)
			}
		}
	}
}

// Random pictures have little haze, few shadows and no calm surroundings.
func TestGradingHoldsOnSkiesAndShadows(t *testing.T) {
	strongest := " adjust:10,temperature=1,contrast=1,blacks=1,shadows=1,saturation=4 dehaze:1,radius=9 dehaze:1,radius=250 white-balance:2000 vignette:1,start=0.9" +
		" guided:epsilon=0.05 guided:1000,epsilon=1"
	for _, text := range list(gradings + strongest) {
		for _, top := range []float64{math.MaxUint16, 900} {
			holdDeep(t, parse(t, text), smoothPicture(image.Pt(70, 40), top))
		}
	}
}
