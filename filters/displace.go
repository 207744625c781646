package filters

import (
	"math"

	"golang.org/x/image/math/f64"

	"github.com/pixcl/pixcl/filters/graph"
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/reframe"
)

var displace = Definition{
	Name: "displace", Group: groupGeometry, deep: true, Example: "amount=12",
	Neutral: "amount=0", Keywords: []string{"remap", "glass", "ripple", "map"},
	Doc: "Take each pixel from where a map says: further right for red above 128, and further down for green.",
	Params: withSampling("repeat",
		Param{
			Name: "file", Kind: File, Default: "", read: func(f *file) (any, error) { return f.picture() },
			Doc: "The map, which is stretched over the picture. Where it is transparent nothing moves. Left out, it is the picture itself.",
		}.optional(),
		number("amount", 10, -1000, 1000, "The shift for a difference of 128 levels.").slider(-100, 100).in(UnitPixels),
		choice("direction", "The shifts that are used.", "both", "horizontal", "vertical")),
	lower: func(f Filter, in *op.Node) (out *op.Node, err error) {
		if f.Float("amount") == 0 {
			return in, nil
		}
		shifts := in
		if given, ok := f.held("file").(*file).content.(*picture); ok {
			if shifts, err = reframe.Resize(given.node(in.Format, nil), in.Size, "linear"); err != nil {
				return nil, err
			}
		}
		red, green, _, alpha := graph.Of(shifts).RGBA()
		shift := func(level graph.Value, unless string) graph.Value {
			if f.Text("direction") == unless {
				return graph.Const(0)
			}
			if in.Format == op.Deep {
				quarter := level.Plus(-128 * 257).Shl(15).MulHigh(alpha.Shl(15))
				return quarter.Scale(f.Float("amount") * (4 * 256.0 / 128 / 257 / op.DeepOne))
			}
			// The result is in 256ths of a pixel, after one more bit for rounding.
			gain := int(math.Round(f.Float("amount") * (256.0 / 128 / 255 * (1 << 18))))
			return level.Plus(-128).Mul(alpha).Shl(15).MulHigh(graph.Const(gain)).Round(1)
		}
		return graph.Of(in).DisplaceBy(shift(red, "vertical"), shift(green, "horizontal"), samplingOf(f)).Node(), nil
	},
}

var chromaticAberration = Definition{
	Name: "chromatic-aberration", Group: groupGeometry, deep: true, Example: "amount=3",
	Neutral: "amount=0", Keywords: []string{"fringe", "prism", "lens"},
	Doc: "Add or correct colour fringes, by scaling red and blue around a point.",
	Params: []Param{
		fringeParam("amount", "How far red moves outwards, and blue inwards, at half the diagonal from the centre.").percent(0.5),
		fringeParam("red", "Red moves this much further out."),
		fringeParam("blue", "Blue moves this much further out."),
		centreParam(), kernelParam(),
	},
	lower: func(f Filter, in *op.Node) (*op.Node, error) {
		cx, cy := centreOf(f)
		var channels [4]graph.Value
		channels[0], channels[1], channels[2], channels[3] = graph.Of(in).RGBA()
		for c, shift := range []float64{f.Float("red") + f.Float("amount"), 0, f.Float("blue") - f.Float("amount")} {
			if shift == 0 {
				continue
			}
			loss := 2 * shift / reframe.Length(sides(in.Size))
			scaled, err := reframe.Warp(in, reframe.Affine(in.Size, f64.Aff3{1 - loss, 0, loss * cx, 0, 1 - loss, loss * cy}), samplingOf(f))
			if err != nil {
				return nil, err
			}
			var moved [3]graph.Value
			var alpha graph.Value
			moved[0], moved[1], moved[2], alpha = graph.Of(scaled).RGBA()
			// What comes from a transparent place has no colour to give.
			if in.Format == op.Deep {
				channels[c] = graph.Mix(channels[c], moved[c], deepWeights.ofLevel(alpha), deepShareBits)
			} else {
				channels[c] = graph.Mix(channels[c], moved[c], alpha.Add(alpha.Shr(7)), 8)
			}
		}
		return graph.Of(in).Like(channels[0], channels[1], channels[2], channels[3]).Node(), nil
	},
}

func fringeParam(name, doc string) Param {
	return number(name, 0, -200, 200, doc).slider(-20, 20).in(UnitPixels)
}
