package conformance

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/pixcl/pixcl/internal/engine/op"
)

var scalingLight = list("exposure:1 exposure:-2.3 temperature:0.6 white-balance:4000,tint=0.2 auto-white-balance:method=gray-world adjust:-1")

// powers has the gammas of the profiles that have one.
var powers = map[string]float64{"gamma 2.2": 563.0 / 256, "gamma 1": 1}

func TestAStopDoublesTheLightUnderAnyCurve(t *testing.T) {
	ramp := paint(256, 1, func(x, _ int) color.NRGBA { return color.NRGBA{uint8(x), uint8(x), uint8(x), 255} })
	for name, power := range powers {
		for text, gain := range map[string]float64{"exposure:0": 1, "exposure:1": 2, "exposure:-2": 0.25, "adjust:-1": 0.5} {
			out := applyIn(t, profiles[name], ramp, parse(t, text))
			for level := range 256 {
				want := min(float64(level)*math.Pow(gain, 1/power), 255)
				if got := out.NRGBAAt(level, 0).G; math.Abs(float64(got)-want) > 0.75 {
					t.Errorf("%s under %s takes %d to %d, want %.2f", text, name, level, got, want)
					break
				}
			}
		}
	}
}

// One scene, stored with two curves, must come out as one scene.
func TestWhiteBalanceFollowsTheCurve(t *testing.T) {
	scene := paint(40, 30, func(x, y int) color.NRGBA {
		return color.NRGBA{uint8(110 + x), uint8(100 + y), uint8(90 + (x+y)/2), 255}
	})
	linear := func(img *image.NRGBA) *image.NRGBA {
		level := func(v uint8) uint8 { return uint8(math.Round(255 * toLinear(float64(v)/255))) }
		return paint(40, 30, func(x, y int) color.NRGBA {
			c := img.NRGBAAt(x, y)
			return color.NRGBA{level(c.R), level(c.G), level(c.B), c.A}
		})
	}
	for _, text := range scalingLight {
		f := parse(t, text)
		got, want := applyIn(t, profiles["gamma 1"], linear(scene), f), linear(apply(t, scene, f))
		if at, differs := op.FirstBeyond(2, got, want); differs {
			t.Errorf("%s gives %v, and in sRGB %v", text, got.At(at.X, at.Y), want.At(at.X, at.Y))
		}
	}
}

func TestAProfileWithTheCurveOfSRGBChangesNoPixel(t *testing.T) {
	src := fixedPicture(53, 41, false)
	for _, text := range append(scalingLight, "blur:2,light=linear") {
		if f := parse(t, text); !bytes.Equal(applyIn(t, profiles["sRGB's"], src, f).Pix, apply(t, src, f).Pix) {
			t.Errorf("%s differs in Display P3", text)
		}
	}
}
