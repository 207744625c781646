package filters

import (
	"image/color"
	"math"

	"github.com/pixcl/pixcl/filters/graph"
	"github.com/pixcl/pixcl/internal/engine/op"
)

// Vignette darkens the corners by amount, up to 1, or lightens them below 0.
func Vignette(amount float64) Filter { return vignette.New(amount) }

var vignette = Definition{
	Name: "vignette", Group: groupEffects, deep: true, Example: "amount=0.8",
	Keywords: []string{"dark corners", "dark edges"},
	Neutral:  "amount=0",
	Doc:      "Fade the corners smoothly towards black, white or a colour.",
	Params: []Param{
		number("amount", 0.5, -1, 1, "How far the corners go towards the colour, or below 0 towards white."),
		number("start", 0.35, 0, 0.9, "Share of the way from the centre to a corner that is left alone."),
		number("x", 0, 0, op.MaxSide, "The centre, from the left.").slider(0, 4000).in(UnitPixels).of(width).percent(50).added(),
		number("y", 0, 0, op.MaxSide, "The centre, from the top.").slider(0, 4000).in(UnitPixels).of(height).percent(50).added(),
		{Name: "color", Kind: Color, Default: color.NRGBA{A: 255}, Doc: "What the corners go towards.", Added: true},
	},
	Graph: vignetteGraph,
}

// vignetteSteps is the length of the table of gains, by squared distance.
const vignetteSteps = 1 << 12

func vignetteGraph(f Filter, in graph.Picture) graph.Picture {
	amount, start, towards, sign := f.Float("amount"), f.Float("start"), f.Value("color").(color.NRGBA), 1
	if amount == 0 {
		return in
	}
	if amount < 0 {
		amount, towards, sign = -amount, color.NRGBA{255, 255, 255, 255}, -1
	}
	amount *= float64(towards.A) / 255
	gainAt := func(squared float64) float64 {
		t := max(math.Sqrt(squared)-start, 0) / (1 - start)
		return 1 - float64(amount*t*t*(3-float64(2*t)))
	}
	if in.White() == op.DeepOne {
		return vignetteDeep(f, in, towards, gainAt)
	}
	gains := tableOf(vignetteSteps, func(i int) int32 { return toFixed(gainAt((float64(i)+0.5)/vignetteSteps), 15) })
	// Half a side is 2¹⁵. Each square is less 2³⁰, so that their sum fits.
	squared := func(place graph.Value, centre float64, side int) graph.Value {
		u := place.Shl(1).Plus(1-inHalfPixels(centre, side)).Abs().Times(1<<30/side).Shr(15).Clamp(0, 46340)
		return u.Mul(u).Plus(-1 << 30)
	}
	distance := squared(in.X(), f.Float("x"), in.Size().X).Add(squared(in.Y(), f.Float("y"), in.Size().Y))
	gain := distance.Shr(19).Plus(vignetteSteps).Clamp(0, vignetteSteps-1).Lookup(gains)
	fade := func(v graph.Value, to uint8) graph.Value { // halves round away from black, and from white
		return v.Plus(-int(to)).Times(sign).Mul(gain).Round(15).Times(sign).Plus(int(to))
	}
	r, g, b, a := in.RGBA()
	return graph.Join(fade(r, towards.R), fade(g, towards.G), fade(b, towards.B), a)
}

func inHalfPixels(centre float64, side int) int { return min(int(math.Round(2*centre)), 2*side) }

func vignetteDeep(f Filter, in graph.Picture, towards color.NRGBA, gainAt func(squared float64) float64) graph.Picture {
	const stepBits = 16
	squared := func(place graph.Value, centre float64, side int) graph.Value {
		return place.Lookup(tableOf(side, func(i int) int32 {
			u := float64(2*i+1-inHalfPixels(centre, side)) / float64(side)
			return toFixed(u*u/2, preciseBits)
		}))
	}
	distance := squared(in.X(), f.Float("x"), in.Size().X).Add(squared(in.Y(), f.Float("y"), in.Size().Y))
	gains := smoothTable(1<<stepBits+1, preciseBits, func(i int) float64 { return gainAt(float64(i) / (1 << stepBits)) })
	gain := atMost(distance, preciseOne).Round(preciseBits - stepBits).Lookup(gains)
	return withPreciseColours(in, func(c int, v graph.Value) graph.Value {
		to := precise(graph.Const(257 * int(levelsOf(towards)[c])))
		return product(gain, v.Sub(to)).Add(to)
	})
}
