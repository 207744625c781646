package filters

import (
	"math"
	"slices"

	"github.com/pixcl/pixcl/filters/graph"
	"github.com/pixcl/pixcl/internal/engine/gauss"
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/reframe"
)

// BoxBlur averages the square that reaches radius pixels each way.
func BoxBlur(radius int) Filter { return boxBlur.New(radius) }

func radiusParam(value, highest, sliderMax int) Param {
	return integer("radius", value, 0, highest, "How far the square reaches from its centre.").slider(0, float64(sliderMax)).in(UnitPixels)
}

// longestDirectBox is the radius above which running sums are cheaper than taps.
const longestDirectBox = 6

var boxBlur = Definition{
	Name: "box-blur", Group: groupNeighbourhood, deep: true,
	Neutral: "radius=0", Keywords: []string{"soften"},
	Doc:    "The plain average of a square, weighted by alpha.",
	Params: []Param{radiusParam(3, op.MaxBoxRadius, 50), lightParam()},
	lower: func(f Filter, in *op.Node) (*op.Node, error) {
		radius := f.Int("radius")
		switch {
		case radius == 0:
			return in, nil
		case radius <= longestDirectBox:
			half := slices.Repeat([]float64{1}, radius+1)
			return reframe.Through(in, f.curve(), gauss.Convolve(half)...), nil
		}
		return reframe.Through(in, f.curve(), op.Box{Axis: op.Vertical, Radius: radius}, op.Box{Axis: op.Horizontal, Radius: radius}), nil
	},
}

// Sharpen is an unsharp mask: it adds amount times the difference from a
// Gaussian blur.
func Sharpen(sigma, amount float64) Filter { return sharpen.New(sigma, amount) }

var sharpen = Definition{
	Name: "sharpen", Group: groupNeighbourhood, deep: true, Example: "sigma=1.5,amount=2",
	Neutral: "amount=0", Keywords: []string{"detail", "unsharp", "unsharp mask", "crisp", "blurry"},
	shorthands: []shorthand{sigmaShorthand},
	Doc:        "Unsharp mask: strengthen the detail that a blur would remove.",
	Params: []Param{
		number("sigma", 1, 0, 250, "Size of the detail: the blur's standard deviation.").slider(0, 10).in(UnitPixels),
		number("amount", 1, 0, 10, "How many times the detail is added.").slider(0, 4),
		integer("threshold", 0, 0, 255, "Detail weaker than this many levels is left alone.").slider(0, 40),
		lightParam(),
	},
	lower: func(f Filter, in *op.Node) (*op.Node, error) {
		unsharp := op.Unsharp{Amount: int16(math.Round(256 * f.Float("amount"))), Threshold: uint8(f.Int("threshold"))}
		curve := f.curve()
		passes := gauss.PassesFor(in, curve, f.Float("sigma"))
		switch {
		case unsharp.Amount == 0 || len(passes) == 0:
			return in, nil
		case in.Format == op.Deep:
			return sharpenDeep(f, in, reframe.Through(in, curve, passes...)), nil
		case curve != nil:
			return sharpenLight(in, passes, unsharp, curve), nil
		}
		return in.Then(unsharp, reframe.Through(in, nil, passes...)), nil
	},
}

// sharpenLight keeps the blur Wide. Rounded to a level, a light one would be off by
// many of the dark levels that it is pushed to.
func sharpenLight(in *op.Node, blur []op.Pass, u op.Unsharp, curve *op.Curve) *op.Node {
	wide := in.Then(op.Widen{Curve: curve})
	blurred := wide
	for _, pass := range blur {
		blurred = blurred.Then(pass)
	}
	sharp, soft := graph.OfWide(wide), graph.OfWide(blurred)
	// What takes the blur from its own alpha to the pixel's, with 17 fraction bits.
	gain := sharp[3].Sub(soft[3]).Shl(15).Div(soft[3]).Clamp(-1<<15, 1<<28).Shl(2)
	var tables *lightTables
	if u.Threshold > 0 {
		tables = tablesOf(curve)
	}
	for c, light := range sharp[:3] {
		around := atMost(soft[c].Add(soft[c].Shl(15).MulHigh(gain)), op.WideOne)
		detail := light.Sub(around)
		if u.Threshold > 0 {
			apart := coloursOf(graph.Of(in))[c].Sub(tables.level(around.Times(255).Div(sharp[3].Shr(8)))).Abs()
			detail = graph.Select(apart.Less(graph.Const(int(u.Threshold))), graph.Const(0), detail)
		}
		sharp[c] = light.Add(detail.Times(int(u.Amount)).Round(8))
	}
	return graph.JoinWide(sharp[0], sharp[1], sharp[2], sharp[3]).Then(op.Narrow{Curve: curve})
}

// Bilateral smooths over about sigma pixels, among colours that differ by up to
// about tolerance levels.
func Bilateral(sigma, tolerance float64) Filter { return bilateral.New(sigma, tolerance) }

var bilateral = Definition{
	Name: "bilateral", Group: groupNeighbourhood, Example: "sigma=3,tolerance=30",
	Neutral: "sigma=0", Keywords: []string{"denoise", "smooth", "skin", "portrait"},
	Doc: "Smooth surfaces and noise while keeping edges.",
	Params: []Param{
		number("sigma", 2, 0, 7.5, "Standard deviation in space. The window reaches twice as far.").in(UnitPixels),
		number("tolerance", 15, 0, 255, "Standard deviation of the mean difference in red, green and blue, in levels.").slider(0, 80),
	},
	lower: func(f Filter, in *op.Node) (*op.Node, error) {
		sigma, tolerance := f.Float("sigma"), f.Float("tolerance")
		if sigma == 0 || tolerance == 0 {
			return in, nil
		}
		weight := func(share float64) int32 { return int32(math.Round(share * (1 << op.WeightBits))) }
		b := op.Bilateral{Radius: int(math.Ceil(2 * sigma)), Range: new([766]int32)}
		for dy := -b.Radius; dy <= b.Radius; dy++ {
			for dx := -b.Radius; dx <= b.Radius; dx++ {
				b.Space = append(b.Space, weight(gauss.Bell(float64(dx), sigma)*gauss.Bell(float64(dy), sigma)))
			}
		}
		for d := range b.Range {
			b.Range[d] = weight(gauss.Bell(float64(d)/3, tolerance))
		}
		return in.Then(b), nil
	},
}
