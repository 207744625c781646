package conformance

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/internal/engine/gauss"
)

func init() {
	atDepth("brightness contrast exposure gamma levels curves temperature invert posterize", deepSpec{wider: within(0.5001)})
	atDepth("saturation hue sepia color-matrix grayscale lut", deepSpec{})
	atDepth("threshold", deepSpec{jumps: 2})
	atDepth("flip transpose crop pad trim", deepSpec{wider: within(exact)})
	atDepth("box-blur pixelate resize", deepSpec{})
	atDepth("blur", deepSpec{wider: func(f filters.Filter) float64 { return deepBlurBound(f.Float("sigma")) }})
	atDepth("sharpen", deepSpec{wider: func(f filters.Filter) float64 {
		// The blur's error is multiplied, and where it is under half opaque that doubles.
		return max(deepBound, 2*f.Float("amount")*deepBlurBound(f.Float("sigma")))
	}})
	atDepth("rotate perspective affine lens polar swirl bulge", deepSpec{wider: asFarAsPositions})
}

// deepBlurBound allows for the coarse grid on which a wide Gaussian is taken.
func deepBlurBound(sigma float64) float64 {
	if sigma >= gauss.CoarseFrom {
		return 64
	}
	return deepBound
}

// asFarAsPositions is for a warp, whose positions are no finer at depth: its slack is what
// their error makes of an edge from black to white. TestSmoothPicturesKeepSixteenBits has the rest.
func asFarAsPositions(f filters.Filter) float64 {
	s := specs[f.Name()]
	if s.slackFor != nil {
		s.slack += s.slackFor(f)
	}
	return max(257*s.slack, deepBound)
}

// smoothPicture changes by up to about a level from one pixel to the next.
func smoothPicture(size image.Point, top float64) *image.NRGBA64 {
	img := image.NewNRGBA64(image.Rectangle{Max: size})
	for i := range size.X * size.Y {
		x, y := float64(i%size.X), float64(i/size.X)
		wave := func(phase float64) uint16 { return uint16(top * (1 + math.Sin(phase)) / 2) }
		img.SetNRGBA64(i%size.X, i/size.X, color.NRGBA64{wave(x / 130), wave(y/150 - 2), wave((x-y)/190 + 4), math.MaxUint16})
	}
	return img
}

// TestSmoothPicturesKeepSixteenBits holds skies to the plain bound whatever the method, and
// shadows too when it is light that is mixed, though 16 bits of that cannot tell them apart.
func TestSmoothPicturesKeepSixteenBits(t *testing.T) {
	for _, text := range list("blur:2 blur:6 box-blur:9 sharpen resize:41 resize:130 rotate:17,canvas=crop rotate:-8,canvas=crop,kernel=bicubic swirl:70 bulge:0.3 " +
		"perspective:20%/10%,85%/5%,95%/95%,5%/90% affine:1,0.3,0,0.1,1,0,edge=repeat lens:-0.2 polar:edge=repeat") {
		for _, c := range []struct {
			light string
			top   float64
		}{{"encoded", math.MaxUint16}, {"linear", 900}} {
			f, src := parse(t, text).With("light", c.light), smoothPicture(image.Pt(90, 70), c.top)
			if worst := worstError(t, f, src); !(worst <= deepBound) {
				t.Errorf("%v on waves up to %v is %.1f of 65,535 from its formula", f, c.top, worst)
			}
		}
	}
}
