package filters

import (
	"github.com/pixcl/pixcl/internal/engine/colourspace"
	"github.com/pixcl/pixcl/internal/engine/detmath"
	"github.com/pixcl/pixcl/internal/engine/op"
)

// AutoTone sets the black point, the white point and the midtones from the picture.
func AutoTone() Filter { return autoTone.New() }

var autoTone = Definition{
	Name: "auto-tone", Group: groupColour,
	Neutral: "amount=0", Keywords: []string{"enhance", "fix", "exposure", "auto", "improve"},
	Doc: "Stretch the levels, at most fourfold, and bring a dark or pale picture towards the middle.",
	Params: []Param{
		number("amount", 1, 0, 1, "Share of the effect."),
		number("clip", 0.002, 0, 0.25, "Share of the values that may turn pure black, and likewise white.").slider(0, 0.05),
	},
	lower: func(f Filter, in *op.Node) (*op.Node, error) {
		amount := f.Float("amount")
		if amount == 0 {
			return in, nil
		}
		return in.Adapt(op.Levels, func(counts *op.Counts) *op.Table {
			h := counts.Histogram()
			low, high := accumulate(h[:3]...).span(f.Float("clip"))
			if low == high {
				return op.NewTable(func(_ int, v uint8) uint8 { return v })
			}
			stretch := stretchOver(low, high)
			// Half of the way to middle grey, in the logarithm: a night scene stays dark.
			mean := min(max(meanOf(h[3], stretch), 0.01), 0.99)
			power := min(max(detmath.Pow(detmath.Log(middleGrey)/detmath.Log(mean), 0.5), 0.6), 1.4)
			return op.NewTable(func(_ int, v uint8) uint8 {
				return toLevel(detmath.Lerp(float64(v), float64(255*detmath.Pow(stretch(int(v)), power)), amount))
			})
		}), nil
	},
}

const middleGrey = 0.46

// stretchOver takes the levels from low to high to 0 and 1. A span that is too short for
// that is widened, more on the side that has more room.
func stretchOver(low, high int) func(level int) float64 {
	const shortest = 64
	black, span := float64(low), float64(high-low)
	if span < shortest {
		black, span = black*(255-shortest)/(255-span), shortest
	}
	return func(level int) float64 { return min(max((float64(level)-black)/span, 0), 1) }
}

// meanOf returns the mean of a function of the levels counted, or 0 for none.
func meanOf(counts [256]uint32, of func(level int) float64) float64 {
	var sum, total float64
	for level, n := range counts {
		sum, total = sum+float64(float64(n)*of(level)), total+float64(n)
	}
	return sum / max(total, 1)
}

var autoWhiteBalance = Definition{
	Name: "auto-white-balance", Group: groupColour, Example: "method=gray-world",
	Neutral: "amount=0", Keywords: []string{"cast", "awb", "neutral"},
	Doc: "Remove a colour cast by raising the two weaker channels in linear light, so that white stays white.",
	Params: []Param{
		number("amount", 1, 0, 1, "Share of the effect."),
		choice("method", "What is taken to be grey: a mean that favours the light parts, the plain mean, or the lightest hundredth.",
			"shades-of-gray", "gray-world", "white-patch"),
	},
	scalesLight: true,
	lower: func(f Filter, in *op.Node) (*op.Node, error) {
		amount, curve := f.Float("amount"), f.space.Curve()
		if amount == 0 {
			return in, nil
		}
		return in.Adapt(op.Levels, func(counts *op.Counts) *op.Table {
			var light, gains [3]float64
			for c := range light {
				// The floor keeps a black picture's gains at one.
				light[c] = max(illuminant(counts.Histogram()[c], f.Text("method"), curve), curve.Light(1))
			}
			for c := range gains {
				gains[c] = detmath.Pow(min(max(light[0], light[1], light[2])/light[c], largestCast), amount)
			}
			return op.NewTable(func(c int, v uint8) uint8 { return toLevel(amplify(f.profileCurve(in), float64(v), gains[c])) })
		}), nil
	},
}

// largestCast is past any lamp's. More than that is the colour of the scene.
const largestCast = 6

// illuminant estimates the light in one channel. Shades of grey is Finlayson and Trezzi's
// sixth-power mean of the levels, which is about the third of the light.
func illuminant(counts [256]uint32, method string, curve *colourspace.Curve) float64 {
	if method == "white-patch" {
		_, high := accumulate(counts).span(0.01)
		return curve.Light(high)
	}
	power := 3.0
	if method == "gray-world" {
		power = 1
	}
	return detmath.Pow(meanOf(counts, func(level int) float64 { return detmath.Pow(curve.Light(level), power) }), 1/power)
}
