package filters

import (
	"github.com/pixcl/pixcl/filters/graph"
	"github.com/pixcl/pixcl/internal/engine/op"
)

func sigmaParam(value float64, doc string) Param {
	return number("sigma", value, 0, 250, doc).slider(0, 50).in(UnitPixels)
}

var highPass = Definition{
	Name: "high-pass", Group: groupNeighbourhood, deep: true, Example: "sigma=4,gain=2",
	Keywords: []string{"detail", "frequency separation"},
	Doc:      "Only the detail that a blur would remove, around middle grey.",
	Params: []Param{
		sigmaParam(10, "Size of the detail: the blur's standard deviation."),
		number("gain", 1, 0, 10, "Multiplies the detail.").slider(0, 4),
	},
	Graph: func(f Filter, in graph.Picture) graph.Picture {
		r, g, b, _ := in.Blur(f.Float("sigma")).RGBA()
		return withColours(in, func(c int, level graph.Value) graph.Value {
			return level.Sub([]graph.Value{r, g, b}[c]).Scale(f.Float("gain")).Plus(128 * in.White() / 255)
		})
	},
}

var bloom = Definition{
	Name: "bloom", Group: groupEffects, deep: true, Example: "amount=2,sigma=6,threshold=130",
	Neutral: "amount=0", Keywords: []string{"glow", "halation", "dreamy"},
	Doc: "Let light areas glow into their surroundings.",
	Params: []Param{
		number("amount", 1, 0, 4, "Strength of the glow."),
		sigmaParam(15, "How far it spreads: a blur's standard deviation.").percent(2),
		integer("threshold", 160, 0, 254, "The luma above which a pixel begins to glow."),
	},
	Graph: func(f Filter, in graph.Picture) graph.Picture {
		if f.Float("amount") == 0 {
			return in
		}
		if in.White() == op.DeepOne {
			return bloomDeep(f, in)
		}
		const shareBits, glowBits = 14, 7
		_, _, _, alpha := in.RGBA()
		threshold := f.Int("threshold")
		share := in.Luma().Plus(-threshold).Max(graph.Const(0)).Mul(alpha).Scale((1 << shareBits) / float64(255*(255-threshold)))
		return withColours(in, func(_ int, level graph.Value) graph.Value {
			glow := level.Mul(share).Round(shareBits - glowBits).Blur(f.Float("sigma"))
			// A screen: the glow takes a colour a share of the way to white.
			towardsWhite := glow.Scale(f.Float("amount") * (1 << (shareBits - glowBits)) / 255)
			return level.Add(graph.Const(255).Sub(level).Mul(towardsWhite).Round(shareBits))
		})
	},
}

func bloomDeep(f Filter, in graph.Picture) graph.Picture {
	const level = 257 * 1000
	_, _, _, alpha := in.RGBA()
	threshold := f.Int("threshold")
	above := notNegative(lumaThousandths(in).Plus(-level * threshold)).Scale(op.DeepOne / float64(level*(255-threshold)))
	share := deepWeights.ofLevel(deepProduct(atMost(above, op.DeepOne), alpha)).Stored()
	return withColours(in, func(_ int, v graph.Value) graph.Value {
		glow := deepWeights.weighted(v, share).Blur(f.Float("sigma"))
		quarter := graph.Const(op.DeepOne).Sub(v).Shl(15).MulHigh(glow.Shl(15))
		return v.Add(quarter.Scale(4 * f.Float("amount") / op.DeepOne))
	})
}
