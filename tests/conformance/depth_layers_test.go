package conformance

import (
	"image"
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/internal/engine/colourspace"
	"github.com/pixcl/pixcl/internal/engine/colourspace/spacetest"
	"github.com/pixcl/pixcl/pipeline"
)

func init() {
	atDepth("blend branch linear-mask radial-mask rect-mask luma-mask color-mask file-mask", deepSpec{})
	atDepth("extent flatten channel gradient chroma-key text", deepSpec{})
	atDepth("opacity opacity-curve arithmetic", deepSpec{wider: within(0.51)})
	atDepth("smart-crop deskew", deepSpec{wider: within(exact)})
	atDepth("brush-mask local", deepSpec{wider: brushBound})
	// An edge's coverage is no finer at depth, as a warp's positions are not.
	atDepth("displace chromatic-aberration radial-blur draw round-corners stroke", deepSpec{wider: asFarAsPositions})
	atDepth("tilt-shift drop-shadow", deepSpec{wider: func(f filters.Filter) float64 { return deepBlurBound(f.Float("sigma")) }})
	atDepth("bloom", deepSpec{wider: func(f filters.Filter) float64 { return max(f.Float("amount"), 1) * deepBlurBound(f.Float("sigma")) }})
	atDepth("motion-blur", deepSpec{wider: within(manyTapsBound)})
	atDepth("lens-blur", deepSpec{wider: func(f filters.Filter) float64 {
		// It is light that is averaged, whose error grows by the slope of the curve at black.
		k := 6 * max(f.Float("highlights"), exact)
		return manyTapsBound * math.Expm1(k) / k
	}})
}

// manyTapsBound allows for the rounding of hundreds of 14-bit weights, on a picture of noise.
const manyTapsBound = 32

// brushBound allows for strokes that are placed to a 64th of a pixel, on the steepest part of their edge.
func brushBound(f filters.Filter) float64 {
	bound := float64(deepBound)
	for mask := range f.All() {
		if mask.Name() == "brush-mask" {
			bound += 1.5 * 65535 / max(mask.Float("feather"), 1) * 3 / 64
		}
	}
	return bound
}

// worstError is how far f's result is from its formula in levels, whatever its light.
func worstError(t *testing.T, f filters.Filter, src *image.NRGBA64) (worst float64) {
	want := specs[f.Name()].formula(f.InPixels(src.Rect.Size()), deepPlaneOf(src))
	for i, p := range deepPlaneOf(applyDeep(t, src, f)).pixels {
		for c, v := range p {
			worst = max(worst, 257*math.Abs(v-clamp(want.pixels[i][c], 0, 255)))
		}
	}
	return worst
}

// The wider bounds are for edges and noise. A sky keeps the plain one, and so does a dark picture.
func TestLayersAndBlursLeaveNoBands(t *testing.T) {
	texts := list("motion-blur:12,angle=-20 motion-blur:90,angle=70 lens-blur:5,highlights=0 radial-blur:0.3,spin=-45 tilt-shift:6 " +
		"bloom:1,sigma=6,threshold=0 displace:amount=3 chromatic-aberration:2 local:radial-mask,filters=[gamma:1.2]")
	texts = append(texts, everyChoice("branch", "mode", "branch:[flip:both],opacity=0.7")...)
	sky, dark := smoothPicture(image.Pt(60, 50), math.MaxUint16), smoothPicture(image.Pt(60, 50), 900)
	for _, text := range texts {
		f := parse(t, text)
		if worst := worstError(t, f, sky); !(worst <= deepBound) {
			t.Errorf("%v on a sky is %.1f of 65,535 from its formula", f, worst)
		}
		if f.Value("light") != nil {
			f = f.With("light", "linear")
		}
		if worst := worstError(t, f, dark); !(worst <= deepBound) {
			t.Errorf("%v on shadows is %.1f of 65,535 from its formula", f, worst)
		}
	}
	if worst := worstError(t, parse(t, "lens-blur:5,highlights=1"), dark); !(worst <= deepBound) {
		t.Errorf("lens-blur with highlights on shadows is %.1f of 65,535 from its formula", worst)
	}
}

func TestEveryModeAndOperatorInLightAtDepth(t *testing.T) {
	for _, text := range slices.Concat(everyChoice("blend", "mode", "blend:logo.png,tile=true,opacity=0.9"), everyChoice("blend", "operator", "blend:logo.png,x=4")) {
		holdDeep(t, parse(t, text+",light=linear"), deepened(fixedPicture(40, 30, false)))
	}
}

func TestWhatIsLaidOnAPictureLeavesTheRestOfItsBits(t *testing.T) {
	src := deepened(fixedPicture(53, 41, true))
	for _, text := range list("text:A,size=12 draw:ellipse,from=2/2,to=51/39,width=2 round-corners:9 stroke:canvas=keep drop-shadow:canvas=keep flatten " +
		"flatten:light=linear extent:53,height=42,anchor=top,background=blur resize:53,height=60,mode=pad,anchor=top,background=blur " +
		"gradient:black,transparent,to=50%/9 blend:logo.png,tile=true,gap=30,mode=overlay,light=linear " +
		"local:radial-mask:invert=true,filters=[invert],light=linear local:radial-mask,filters=[flip|flip],light=linear") {
		out := applyDeep(t, src, parse(t, text))
		for x := 24; x < 29; x++ {
			if got, want := out.NRGBA64At(x, 20), src.NRGBA64At(x, 20); got != want {
				t.Errorf("%s turns %v into %v", text, want, got)
			}
		}
	}
}

func TestNeutralLayersLoseNoBit(t *testing.T) {
	src := deepened(fixedPicture(53, 41, true))
	for level, modes := range map[uint16]string{0: "screen color-dodge difference exclusion add subtract lighten", 65535: "multiply color-burn divide darken"} {
		flat := image.NewGray16(image.Rect(0, 0, 1, 1))
		flat.SetGray16(0, 0, color.Gray16{level})
		for _, mode := range list(modes) {
			if !slices.Equal(applyDeep(t, src, filters.Blend(flat, 1).With("mode", mode).With("tile", true)).Pix, src.Pix) {
				t.Errorf("%s with %d changes the picture", mode, level)
			}
		}
	}
}

func TestSecondPicturesKeepTheirDepth(t *testing.T) {
	src, second := deepened(fixedPicture(27, 27, true)), smoothPicture(image.Pt(27, 27), math.MaxUint16)
	for _, light := range list("encoded linear") {
		if out := applyDeep(t, src, filters.Blend(second, 1).With("light", light)); !slices.Equal(out.Pix, second.Pix) {
			t.Errorf("an opaque layer loses bits in %s light", light)
		}
	}
	if out := applyDeep(t, second, parse(t, "arithmetic:logo.png,operation=xor").With("file", second)); slices.Max(out.Pix) != 0 {
		t.Error("a picture differs from itself in arithmetic")
	}
	// At 8 bits this mask is black, and selects nothing.
	faint := smoothPicture(image.Pt(27, 27), 120)
	masked := deepPlaneOf(applyDeep(t, src, filters.Local(filters.ImageMask(faint), parse(t, "opacity:0"))))
	for i, p := range deepPlaneOf(faint).pixels {
		if got, want := 257*(255-masked.pixels[i][3]), 257*luma(p); math.Abs(got-want) > 2 {
			t.Fatalf("a faint mask selects %.0f of 65,535, want %.0f", got, want)
		}
	}
	// A Hald table of level 3 has entries between the 8-bit levels.
	hald := image.NewNRGBA64(image.Rect(0, 0, 27, 27))
	for i := range 27 * 27 {
		entry := func(step int) uint16 { return uint16((65535*(i/step%9) + 4) / 8) }
		hald.SetNRGBA64(i%27, i/27, color.NRGBA64{entry(1), entry(9), entry(81), 65535})
	}
	if worst := farthest(applyDeep(t, src, parse(t, "lut:hald.png").With("file", hald)), src); worst > 3 {
		t.Errorf("a table that changes nothing is %.0f of 65,535 off", worst)
	}
	// Under half a level from the middle, this map moves by a whole pixel.
	nudge := image.NewNRGBA64(image.Rect(0, 0, 1, 1))
	nudge.SetNRGBA64(0, 0, color.NRGBA64{128*257 + 64, 128 * 257, 0, 65535})
	moved := applyDeep(t, src, parse(t, "displace:amount=514,kernel=nearest").With("file", nudge))
	if got, want := moved.NRGBA64At(5, 5), src.NRGBA64At(6, 5); max(got.G, want.G)-min(got.G, want.G) > 1 {
		t.Errorf("a deep map gives %v, want %v", got, want)
	}
}

func farthest(a, b *image.NRGBA64) (worst float64) {
	other := deepPlaneOf(b).pixels
	for i, p := range deepPlaneOf(a).pixels {
		for c, v := range p {
			worst = max(worst, 257*math.Abs(v-other[i][c]))
		}
	}
	return worst
}

func TestADeepSecondPictureIsRoundedForEightBits(t *testing.T) {
	src, second := fixedPicture(53, 41, false), deepened(fixedPicture(27, 27, false))
	for _, text := range list("blend:logo.png,scale=0.8 file-mask:logo.png arithmetic:logo.png displace:logo.png lut:hald.png") {
		f := parse(t, text)
		if !slices.Equal(apply(t, src, f.With("file", second)).Pix, apply(t, src, f.With("file", apply(t, second))).Pix) {
			t.Errorf("%s sees more than 8 bits", text)
		}
	}
}

func TestALayerIsConvertedAtDepth(t *testing.T) {
	src, adobe := deepened(fixedPicture(27, 27, true)), spacetest.AdobeRGB()
	shallow := fixedPicture(27, 27, true)
	for name, c := range map[string]struct {
		layer image.Image
		whole *image.NRGBA64
	}{
		"16 bits": {colourspace.Tagged64{NRGBA64: src, Profile: adobe}, src},
		"8 bits":  {colourspace.Tagged{NRGBA: shallow, Profile: adobe}, applyDeep(t, shallow)},
	} {
		into := profiles["sRGB's"]
		out, err := pipeline.New(filters.Blend(c.layer, 1)).WithDepth(16).Run64(t.Context(), src, pipeline.Profile(into))
		if err != nil {
			t.Fatal(err)
		}
		if worst := farthest(out, colourspace.Of(string(into)).DeepPicture(c.whole, colourspace.Of(string(adobe)))); worst > 0 {
			t.Errorf("a layer of %s is %.0f of 65,535 from its conversion", name, worst)
		}
	}
}

// Masks and gradients count in fixed point, which a photo's size and a panorama's must not overflow or coarsen.
func TestShapesOnLongPicturesAtDepth(t *testing.T) {
	src := image.NewNRGBA64(image.Rect(0, 0, 40000, 1))
	for i := range src.Pix {
		src.Pix[i] = 255
	}
	for _, text := range list("linear-mask:0,x=39000,angle=80,feather=9 linear-mask:0,angle=90,feather=30000 radial-mask:3000,y=900,feather=700,aspect=4,angle=9 " +
		"gradient:navy,#ff880080,from=0/0,to=100%/9 gradient:black,white,shape=radial") {
		holdDeep(t, parse(t, text), src)
	}
}

func TestDeskewAndSmartCropDecideAlikeAtDepth(t *testing.T) {
	page := apply(t, paint(240, 200, func(x, y int) color.NRGBA {
		if y%14 < 4 && x%9 < 7 {
			return color.NRGBA{30, 30, 40, 255}
		}
		return color.NRGBA{uint8(240 - x/8), 225, 210, 255}
	}), parse(t, "rotate:4,canvas=crop"))
	for _, text := range list("deskew deskew:fill=white smart-crop:aspect=1:2") {
		f := parse(t, text)
		shallow := apply(t, page, f)
		if slices.Equal(shallow.Pix, page.Pix) {
			t.Fatalf("%s does nothing here", text)
		}
		if worst := farthest(applyDeep(t, page, f), applyDeep(t, shallow)); worst > 2*257 {
			t.Errorf("%s at 16 bits is %.0f of 65,535 from 8", text, worst)
		}
	}
}
