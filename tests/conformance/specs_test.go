package conformance

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/pixcl/pixcl/filters"
)

// spec is what the suite knows of a filter beyond its definition.
type spec struct {
	formula formula
	// slack is how far from the formula, in levels, the result may be before it
	// is rounded.
	slack float64
	// slackFor adds to slack where a parameter magnifies errors.
	slackFor func(filters.Filter) float64
	// weighted marks a filter whose colours matter in proportion to alpha.
	weighted bool
	// cases are pinned and held to the formula; "" is the defaults.
	cases []string
	// neutral has values that change no pixel.
	neutral []string
	// adjust makes random values go together and suit a small picture.
	adjust func(r *rand.Rand, f filters.Filter) filters.Filter
}

// exact leaves room for ties that float64 cannot see.
const exact = 1e-6

// blurSlack is the bound that package filters proves for any picture.
const blurSlack = 0.75

func list(text string) []string { return strings.Split(text, " ") }

var specs = map[string]spec{
	"brightness":  {formula: brightness, cases: list("0.2 -0.37"), neutral: list("0")},
	"contrast":    {formula: contrast, cases: list("0.35 -0.6 1 -1"), neutral: list("0")},
	"exposure":    {formula: exposure, cases: list("1 -2.3 7"), neutral: list("0")},
	"gamma":       {formula: gamma, cases: list("2.2 0.45"), neutral: list("1")},
	"levels":      {formula: levels, cases: list("20,white=200,gamma=1.3 out-black=240,out-white=30"), neutral: list(""), adjust: orderLevels},
	"curves":      {formula: curves, cases: list("0/0,64/40,192/220,255/255 30/200,90/10,99/90,red=0/9,100/140,255/250"), neutral: list(" 0/0,77/77,255/255")},
	"auto-levels": {formula: autoLevels, cases: list("0.05 0.1,per-channel=true")},
	"equalize":    {formula: eightBits.equalize, cases: list(" 0.6,per-channel=true mode=luma"), neutral: list("0")},
	"saturation":  {formula: saturation, slack: matrixSlack, cases: list("0.7 -1 4"), neutral: list("0")},
	"hue":         {formula: hue, slack: matrixSlack, cases: list("120 -33.3"), neutral: list("0 360 -360")},
	"temperature": {formula: temperature, cases: list("0.6 -0.8,tint=0.3"), neutral: list("0")},
	"grayscale":   {formula: grayscale, cases: list("")},
	"sepia":       {formula: sepia, slack: matrixSlack, cases: list(" 0.4"), neutral: list("0")},
	"invert":      {formula: invert, cases: list("")},
	"threshold":   {formula: threshold, cases: list(" 0 255")},
	"posterize":   {formula: posterize, cases: list(" 2 7"), neutral: list("256")},
	"color-matrix": {
		formula: colorMatrix, slack: matrixSlack, adjust: drawMatrix,
		cases:   list("0,0,1,0,1,0,1,0,0 .5,.2,0,.1,-1,1,1,0,0,0,7.99,-2 1,0,0,0,0,0,1,0,.3,0,0,0,1,0,-.1,.3,.3,0,.5,.1"),
		neutral: list(" 1,0,0,0,0,1,0,0,0,0,1,0 1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1"),
	},
	"lut": {
		formula: lut, slack: 0.1, slackFor: mixedAfterRounding,
		cases: slices.Concat(
			list("grade.cube grade.cube,strength=0.4 curve.cube,strength=0.7 shaped.cube domain.cube,strength=0.5 hald.png"),
			list("wide.cube wide.cube,strength=0.6 hald.png,layout=tiles")),
		neutral: list("grade.cube,strength=0"),
	},

	"blur":     {formula: inEitherLight(blur), slack: blurSlack, weighted: true, cases: list("0.3 1 2 3.9 4 7.3 20 47 250"), neutral: list("0 0.1")},
	"box-blur": {formula: inEitherLight(boxBlur), slack: 0.1, weighted: true, cases: list("1 6 7 40 1000"), neutral: list("0")},
	"sharpen": {
		formula: sharpen, slack: 0.5, cases: list(" 2.5,amount=0.7,threshold=9 12,amount=3"), neutral: list("0 amount=0"),
		// The blur is rounded to 8 bits, and then multiplied.
		slackFor: func(f filters.Filter) float64 { return (blurSlack + 0.5) * f.Float("amount") },
	},
	"median":    {formula: rank(0.5), cases: list("1 2 5"), neutral: list("0")},
	"bilateral": {formula: bilateral, slack: 0.5, weighted: true, cases: list(" 0.6,tolerance=80 4,tolerance=40"), neutral: list("0 tolerance=0")},
	"erode":     {formula: rank(0), cases: list("1 5 14 1000"), neutral: list("0")},
	"dilate":    {formula: rank(1), cases: list("1 3 41"), neutral: list("0")},
	"sobel":     {formula: eightBits.sobel, slackFor: whenScaled, cases: list(" 0.3 direction=x 1.7,direction=y,kernel=scharr kernel=scharr")},
	"laplacian": {formula: laplacian, slack: 0.1, slackFor: perUnit("gain", 0.06), cases: list(" 2.3")},
	"emboss":    {formula: emboss, slack: 0.1, slackFor: perUnit("amount", 0.06), cases: list(" 0.37"), neutral: list("0")},
	"convolve": {
		formula: convolve, slack: 0.3, adjust: drawKernel, neutral: list(" 5 0,2,0,width=1"),
		cases: list("1,2,1,2,4,2,1,2,1 1,0,-1,width=3,bias=128 1,0,0,-1,abs=true 0,-1,0,-1,5,-1,0,-1,0,opacity=true .1,.2,-.3,width=1,bias=9 " + strings.Repeat("1,", 225) + "divisor=200"),
	},

	"vignette": {formula: vignette, slack: 0.3, cases: list(" -0.8,start=0 1,start=0.9 0.9,x=20%,y=50,color=#204080c0"), neutral: list("0")},
	"grain":    {formula: grain, cases: list(" 1,seed=7 0.4,size=3 1,size=16 size=0.5"), neutral: list("0 size=0")},
	"pixelate": {formula: inEitherLight(pixelate), slack: 0.2, weighted: true, cases: list(" 3 50 512"), neutral: list("1")},
	"blend": {
		formula: blend, slack: 0.02, slackFor: blendSlack, weighted: true, adjust: placeLogo, neutral: list("logo.png,opacity=0 logo.png,x=5000"),
		cases: slices.Concat(
			list("logo.png logo.png,opacity=0.4,anchor=bottom-right,x=3,y=-2 logo.png,anchor=center,scale=0.8"),
			list("logo.png,angle=30,x=9 logo.png,tile=true,mode=multiply logo.png,tile=true,gap=5,angle=-90,anchor=center"),
			everyChoice("blend", "mode", "logo.png,x=4,y=9"), everyChoice("blend", "operator", "logo.png,x=4,y=9,mode=screen")),
	},

	"resize": {
		formula: resize, slack: 0.5, slackFor: backdropSlack, weighted: true, adjust: smallSize, neutral: list(" 9000,enlarge=false"),
		cases: slices.Concat(
			list("1 height=90 40,height=40 40,height=40,mode=fill 31,height=77,mode=stretch"),
			list("40,height=20,mode=fill,anchor=bottom 20,height=40,mode=fill,focus=70%/9 99,height=20,mode=fill,enlarge=false scale=0.4 9,scale=2"),
			list("40,height=40,mode=pad,background=#f80 99,height=99,mode=pad,enlarge=false,anchor=right"),
			everyChoice("resize", "kernel", "19"), everyChoice("resize", "kernel", "100")),
	},
	"crop": {formula: crop, adjust: smallCrop, cases: list("3,y=5,width=20,height=11 7,height=999 aspect=1:1 10%,width=50%,aspect=3:2,anchor=bottom-right"), neutral: list(" width=9000")},
	"rotate": {
		// Positions have 8 fraction bits, which is half a level each way at a hard edge.
		formula: rotate, slackFor: byKernel(straightSlack), weighted: true, neutral: list("0 360 -360"),
		cases: list("90 180 -90 15 -123.4,canvas=keep,background=#f80 7,canvas=crop 80,canvas=crop 15,kernel=bicubic 7,canvas=crop,kernel=bicubic 33,kernel=nearest"),
	},
	"flip": {formula: flip, cases: list("horizontal vertical both")},
}

// describe lets each family of filters keep its specs beside its formulas.
func describe(more map[string]spec) { maps.Copy(specs, more) }

// matrixSlack is four weights, each up to 2⁻¹² off, times 255.
const matrixSlack = 0.25

// whenScaled allows for slopes in 64ths of a level. Plain Sobel's are whole.
func whenScaled(f filters.Filter) float64 {
	if f.Float("gain") == 1 {
		return 0
	}
	return 0.03
}

func perUnit(param string, slack float64) func(filters.Filter) float64 {
	return func(f filters.Filter) float64 { return slack * f.Float(param) }
}

// mixedAfterRounding allows for tables whose strength is applied to their 8-bit
// result, in 256ths.
func mixedAfterRounding(f filters.Filter) float64 {
	if f.Float("strength") < 1 && slices.Contains(list("shaped.cube domain.cube wide.cube"), f.Text("file")) {
		return 1
	}
	return 0
}

func everyChoice(name, param, others string) (cases []string) {
	d, err := filters.Lookup(name)
	check(err)
	for _, choice := range d.Params[slices.IndexFunc(d.Params, func(p filters.Param) bool { return p.Name == param })].Choices {
		cases = append(cases, others+","+param+"="+choice)
	}
	return cases
}

// eachFilter runs test for the whole catalogue, and fails for a filter with no spec.
func eachFilter(t *testing.T, test func(*testing.T, filters.Definition, spec)) {
	for _, d := range filters.Catalogue() {
		t.Run(d.Name, func(t *testing.T) {
			s := specs[d.Name]
			if s.formula == nil || len(s.cases) == 0 {
				t.Fatal("needs a formula and cases in specs")
			}
			test(t, d, s)
		})
	}
}

func TestEverySpecHasAFilter(t *testing.T) {
	for name := range specs {
		if _, err := filters.Lookup(name); err != nil {
			t.Error(err)
		}
	}
}
