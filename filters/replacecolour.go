package filters

import (
	"image/color"
	"math"

	"github.com/pixcl/pixcl/filters/graph"
	"github.com/pixcl/pixcl/internal/engine/op"
)

var replaceColor = Definition{
	Name: "replace-color", Group: groupColour, deep: true, Example: "from=#5a8cc8,to=#c85a8c,tolerance=25,feather=40",
	PerColour: true, Neutral: "from=red,to=red", Keywords: []string{"recolor", "swap"},
	aliases: []string{"replace-colour"},
	Doc:     "Change one colour, and those near it, into another.",
	Params: []Param{
		{Name: "from", Kind: Color, Default: color.NRGBA{255, 0, 0, 255}, Doc: "The colour to find. Its alpha does not count."},
		{Name: "to", Kind: Color, Default: color.NRGBA{0, 0, 255, 255}, Doc: "What it becomes. Its alpha multiplies the pixel's."},
		number("tolerance", 30, 0, 255, "Levels of root-mean-square difference that are changed fully.").slider(0, 100),
		number("feather", 30, 0, 255, "Further levels over which the change fades out.").slider(0, 100),
		toggle("shading", true, "Keep each pixel's difference from the colour. Without it the result is flat, as from ImageMagick's -opaque."),
	},
	lower: func(f Filter, in *op.Node) (*op.Node, error) {
		from, to := f.Value("from").(color.NRGBA), f.Value("to").(color.NRGBA)
		if in.Format == op.Deep {
			return replacedDeep(f, graph.Of(in), from, to).Node(), nil
		}
		r, g, b, a := graph.Of(in).RGBA()
		dr, dg, db := r.Plus(-int(from.R)), g.Plus(-int(from.G)), b.Plus(-int(from.B))
		share := nearness(dr.Mul(dr).Add(dg.Mul(dg)).Add(db.Mul(db)), f.Float("tolerance"), f.Float("feather"))
		if to.A < 255 {
			// The colours mix by their alphas, or a fade to transparent would have a dark rim.
			lent := share.Mul(fixedConst(float64(to.A)/255, 15)).Round(15)
			left := graph.Const(1 << 15).Sub(share).Add(lent)
			a, share = a.Mul(left).Round(15), lent.Shl(15).Div(left).Clamp(0, 1<<15)
		}
		changed := func(own graph.Value, from, to uint8) graph.Value {
			change := graph.Const(int(to) - int(from))
			if f.Value("shading") == false {
				change = graph.Const(int(to)).Sub(own)
			}
			return own.Add(change.Mul(share).Round(15))
		}
		return graph.Join(changed(r, from.R, to.R), changed(g, from.G, to.G), changed(b, from.B, to.B), a).Node(), nil
	},
}

// nearness is 2¹⁵ up to a root-mean-square difference, given the sum of three squares,
// and falls in a line to 0 over the feather.
func nearness(squares graph.Value, tolerance, feather float64) graph.Value {
	perLevel := 64 * math.Sqrt(3)
	fade := max(math.Round(perLevel*feather), 1)
	// The root is rounded down, so only the squares can place a hard edge exactly.
	outside := graph.Const(int(3 * tolerance * tolerance)).Less(squares)
	beyond := atMost(squares.Shl(12).Sqrt().Plus(-int(perLevel*tolerance)).Max(outside), int(fade))
	return graph.Const(1 << 15).Sub(beyond.Mul(fixedConst(1/fade, 30)).Round(15))
}

func replacedDeep(f Filter, p graph.Picture, from, to color.NRGBA) graph.Picture {
	var apart [3]graph.Value
	for c, v := range coloursOf(p) {
		apart[c] = v.Plus(-257 * int(levelsOf(from)[c]))
	}
	r, g, b, alpha := p.RGBA()
	share := nearnessDeep(apart, f.Float("tolerance"), f.Float("feather"))
	if to.A < 255 {
		lent := product(preciseConst(float64(to.A)/255), share)
		left := graph.Const(preciseOne).Sub(share).Add(lent)
		alpha, share = product(precise(alpha), left).Round(preciseBits-16), sharesOf(left)(lent)
	}
	changed := func(c int, own graph.Value) graph.Value {
		change := graph.Const(257 * int(levelsOf(to)[c]-levelsOf(from)[c]))
		if f.Value("shading") == false {
			change = change.Sub(apart[c])
		}
		return product(precise(change), share).Round(preciseBits - 16).Add(own)
	}
	return p.Like(changed(0, r), changed(1, g), changed(2, b), alpha)
}

// nearnessDeep is nearness as a precise share, given the differences of Deep colours.
func nearnessDeep(apart [3]graph.Value, tolerance, feather float64) graph.Value {
	const fraction = 7
	eighth := graph.Const(0) // of the sum of the squares
	for _, d := range apart {
		eighth = notNegative(d.Shl(15).MulHigh(d.Shl(14))).Add(eighth)
	}
	// A short feather magnifies the distance, so the root's remainder gives it a fraction.
	root := eighth.Sqrt()
	rest := eighth.Sub(root.Mul(root)).Within(0, 80_300)
	distance := rest.Shl(fraction).Div(root.Shl(1).Plus(1)).Add(root.Shl(fraction))
	perLevel := 257 << fraction * math.Sqrt(3.0/8)
	fade := max(math.Round(perLevel*feather), 1)
	beyond := distance.Plus(-int(perLevel*tolerance)).Clamp(0, int(fade))
	return graph.Const(preciseOne).Sub(beyond.Scale(preciseOne/fade)).Clamp(0, preciseOne)
}
