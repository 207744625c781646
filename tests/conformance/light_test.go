package conformance

import (
	"image"
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/internal/engine/colourspace/spacetest"
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/pipeline"
)

// lightCases are pinned and held to the formula with light=linear.
var lightCases = map[string][]string{
	"blur":        list("0.3 2 3.9 4 20 250"),
	"box-blur":    list("1 7 40"),
	"sharpen":     list("1 2.5,amount=0.7,threshold=9 12,amount=3"),
	"pixelate":    list("3 50"),
	"resize":      list("19 100,kernel=catmull-rom 40,height=40,mode=fill,kernel=box 40,height=40,mode=pad,background=#f80"),
	"rotate":      list("15 -123.4,canvas=keep,background=#f808 7,canvas=crop,kernel=bicubic"),
	"perspective": list("9/4,50/-3,47/38,2/44"),
	"affine":      list("0.3,0,5,0,0.25,3,edge=repeat 1,0.3,-4,0.1,1,2.5,kernel=bicubic,background=red"),
	"lens":        list("-0.2"),
	"polar":       list("true,antialias=false"),
	"swirl":       list("90"),
	"bulge":       list("0.5"),
	"displace":    list("amount=9"),
	"motion-blur": list("12,angle=-20 90,angle=-110"),
	"radial-blur": list("0.3,spin=-45"),
	"tilt-shift":  list("20,angle=-35"),
	"flatten":     list("#f80"),
	"local":       list("radial-mask,filters=[invert]"),
	"branch":      list("[blur:2],mode=screen,opacity=0.7 [hue:100],mode=color"),
	"blend": list("logo.png logo.png,opacity=0.4,scale=0.8,angle=30 logo.png,tile=true,mode=add logo.png,mode=hue " +
		"logo.png,tile=true,mode=overlay,opacity=0.6 logo.png,operator=xor,x=4"),
}

// casesOf returns all of a filter's cases.
func casesOf(name string) []string {
	cases := slices.Clone(specs[name].cases)
	for _, text := range lightCases[name] {
		cases = append(cases, text+",light=linear")
	}
	return cases
}

func isLinear(f filters.Filter) bool { return f.Value("light") == "linear" }

// lit returns what f mixes of a pixel: its levels, or its light from 0 to 255.
func lit(f filters.Filter, p rgba) rgba { return throughCurve(f, p, toLinear) }

// unlit undoes lit.
func unlit(f filters.Filter, p rgba) rgba { return throughCurve(f, p, fromLinear) }

func throughCurve(f filters.Filter, p rgba, curve func(float64) float64) rgba {
	if !isLinear(f) {
		return p
	}
	return rgba{255 * curve(p[0]/255), 255 * curve(p[1]/255), 255 * curve(p[2]/255), p[3]}
}

// inEitherLight makes a formula that only mixes its input's pixels follow "light".
func inEitherLight(mixing formula) formula {
	return func(f filters.Filter, in plane) plane {
		return mixing(f, in.each(func(p rgba) rgba { return lit(f, p) })).each(func(p rgba) rgba { return unlit(f, p) })
	}
}

// lightTolerance leaves a colour within one level of the rounded formula.
const lightTolerance = 1.5

// exactInLight have no slack in linear light. The others first round a position, a mask
// or a picture, or multiply an error, and keep their slack as so many 255ths of white's light.
var exactInLight = list("blur box-blur pixelate resize motion-blur flatten blend branch")

// errorInLight is how many levels got is from the nearest level within slack of want's light.
func errorInLight(got, want, slack float64) float64 {
	light := toLinear(want / 255)
	return math.Abs(got - clamp(got, 255*fromLinear(light-slack/255), 255*fromLinear(light+slack/255)))
}

func TestEveryFilterWithLightHasCases(t *testing.T) {
	for _, d := range filters.Catalogue() {
		if has := d.New().Value("light") != nil; has != (len(lightCases[d.Name]) > 0) {
			t.Errorf("%s: whether it has light is %v, but its cases are %q", d.Name, has, lightCases[d.Name])
		}
	}
}

// profiles are named by their curves. The sRGB one has P3's colours.
var profiles = map[string][]byte{
	"none":      nil,
	"sRGB's":    spacetest.Additive(spacetest.P3Lights, spacetest.SRGBCurve()),
	"gamma 2.2": spacetest.AdobeRGB(),
	"gamma 1":   spacetest.Additive(spacetest.SRGBLights, spacetest.Tag("curv", spacetest.Words(0))),
}

func applyIn(t *testing.T, profile []byte, src image.Image, f filters.Filter) *image.NRGBA {
	t.Helper()
	out, err := pipeline.New(f).Run(t.Context(), src, pipeline.Profile(profile))
	if err != nil {
		t.Fatal(err)
	}
	return out
}

func chequers(width, height int) *image.NRGBA {
	return paint(width, height, func(x, y int) color.NRGBA {
		level := uint8((x + y) % 2 * 255)
		return color.NRGBA{level, level, level, 255}
	})
}

func TestHalfOfWhiteHasHalfOfItsLight(t *testing.T) {
	src := chequers(64, 64)
	for name, want := range map[string]uint8{"none": 188, "sRGB's": 188, "gamma 2.2": 186, "gamma 1": 127} {
		for _, text := range list("resize:16 blur:2 blur:5 pixelate:4 affine:1,0,0.5,0,1,0 motion-blur:8 branch:[invert],opacity=0.5") {
			out := applyIn(t, profiles[name], src, parse(t, text+",light=linear"))
			if got := out.NRGBAAt(out.Rect.Dx()/2, out.Rect.Dy()/2).G; got != want && (name != "gamma 1" || got != want+1) {
				t.Errorf("%s under the curve %s gives %d, want %d", text, name, got, want)
			}
		}
	}
}

func TestFlatAreasComeBackFromLight(t *testing.T) {
	// Each stripe has three levels, and is wider than any of the filters reaches.
	const stripe, stripes = 24, 86
	for name, profile := range profiles {
		for _, alpha := range []uint8{255, 200, 40} {
			if alpha < 255 && name == "gamma 2.2" { // its darkest levels are too close to be weighed
				continue
			}
			src := paint(stripe*stripes, 5, func(x, _ int) color.NRGBA {
				level := min(3*(x/stripe), 253)
				return color.NRGBA{uint8(level), uint8(level + 1), uint8(level + 2), alpha}
			})
			for _, text := range list("blur:2 box-blur:7 sharpen:amount=10 resize:scale=0.5 resize:scale=1.5 pixelate:3 motion-blur:9 tilt-shift:2 " +
				"affine:1,0,0.3,0,1,0.6,edge=repeat affine:1,0,0.3,0,1,0.6,edge=repeat,kernel=bicubic branch:[flip:vertical],opacity=0.3 local:linear-mask,filters=[flip:vertical]") {
				out := applyIn(t, profile, src, parse(t, text+",light=linear"))
				for i := range stripes {
					if got, want := out.NRGBAAt((2*i+1)*out.Rect.Dx()/(2*stripes), 1), src.NRGBAAt(i*stripe, 0); got != want {
						t.Fatalf("%s under the curve %s turns %v into %v", text, name, want, got)
					}
				}
			}
		}
	}
}

func TestLightOnHarshPictures(t *testing.T) {
	for _, text := range list("blur:0.26 blur:1 blur:2 blur:3.99 blur:4 blur:6 blur:9 blur:20 box-blur:6 box-blur:30 pixelate:37 resize:9 resize:150 sharpen:1 sharpen:2.5") {
		f := parse(t, text+",light=linear")
		reach := int(max(f.Float("sigma"), 2))
		hole := paint(16*reach, 9*reach, func(x, y int) color.NRGBA {
			if image.Pt(x, y).In(image.Rect(4*reach+1, reach, 12*reach, 9*reach)) {
				return color.NRGBA{0, 3, 9, 255}
			}
			return color.NRGBA{255, 255, 255, 255}
		})
		for _, src := range append(harshPictures(70, 61, reach), hole) {
			holdWithin(t, f, src, 0)
		}
	}
}

// The positions here are whole 256ths of a pixel, so they are no excuse.
func TestWarpsInLightAreWithinALevel(t *testing.T) {
	for _, kernel := range list("bilinear bicubic") {
		f := parse(t, "affine:0.5,0,3.125,0,1,-2.01171875,antialias=false,background=#4080c0a0,light=linear,kernel="+kernel)
		for _, src := range append(harshPictures(53, 41, 5), fixedPicture(53, 41, false)) {
			holdWithin(t, f, src, 0)
		}
	}
}

// In a profile whose levels are light already, the two ways are one.
func TestLinearLevelsMixAlike(t *testing.T) {
	src := fixedPicture(53, 41, true)
	for _, text := range list("blur:2 resize:19 pixelate:5 blend:logo.png,opacity=0.6 local:radial-mask,filters=[blur:3]") {
		f, profile := parse(t, text), profiles["gamma 1"]
		nested := parse(t, strings.ReplaceAll(text, "]", ",light=linear]"))
		if at, differs := op.FirstBeyond(1, applyIn(t, profile, src, f), applyIn(t, profile, src, nested.With("light", "linear"))); differs {
			t.Errorf("%s differs at %v", text, at)
		}
	}
}
