package filters

import (
	"math"

	"github.com/pixcl/pixcl/filters/graph"
	"github.com/pixcl/pixcl/internal/engine/op"
)

var evenLight = Definition{
	Name: "even-light", Group: groupDocuments, deep: true, Example: "radius=6",
	Keywords: []string{"scan", "shadow", "page", "whiteboard", "background", "flat field"},
	Doc:      "Take shading, shadows and tint out of a photo of a page, by dividing it by its own background.",
	Params: []Param{
		integer("radius", 1, 1, 1000, "Marks up to twice as wide as this are kept; wider ones are taken for shadow.").percent(3).slider(1, 200).in(UnitPixels),
		number("darkest", 0.3, 0, 1, "The deepest shadow, as a share of the paper's level. Darker or colourful areas are print, however large; at 0, none is."),
		number("white", 0.95, 0.5, 1, "The share of the background that becomes white, which clears the paper's grain."),
	},
	lower: func(f Filter, in *op.Node) (*op.Node, error) {
		return withHistograms(in, "paper's colour, then division by the background", ofColours, func(h histograms) *op.Node {
			var paper [3]int
			for c := range paper {
				_, paper[c] = accumulate(h[c]).span(lighterThanPaper)
				paper[c] = max(paper[c], 1)
			}
			if in.Format == op.Deep {
				return divideByDeepBackground(f, graph.Of(in), paper).Node()
			}
			return divideByBackground(f, graph.Of(in), paper).Node()
		}), nil
	},
}

// lighterThanPaper is the share of a page that may be glare.
const lighterThanPaper = 0.05

// background closes over the marks on a page. Unlike a blur, that takes no darkness from
// them, and leaves a shadow's edge where it is. The median keeps it from riding on noise.
func background(page graph.Picture, radius int) graph.Picture {
	r, g, b, _ := page.RGBA()
	shown := visible(page)
	calm := graph.Join(r.Mul(shown), g.Mul(shown), b.Mul(shown), graph.Const(255)).Node().Then(op.Median{Radius: 1})
	return graph.Of(extremes{}.over("square", radius)(extremes{max: true}.over("square", radius)(calm)))
}

// shadowBits is the number of fraction bits in how far a background is taken for shadow.
const shadowBits = 12

// paperBits is the number of fraction bits in a background's share of the paper's colour.
const paperBits = 22

// shadowShare falls from one to 0 where a background is too dark or too colourful to be paper.
func shadowShare(shares [3]graph.Value, darkest float64, one int) graph.Value {
	const palest, strongest = 0.25, 0.4 // between colours
	if darkest == 0 {
		return graph.Const(one)
	}
	lowest, highest := extremesOf(shares)
	ramp := func(v graph.Value, from, to float64) graph.Value {
		start, length := int(from*(1<<paperBits)), max(int((to-from)*(1<<paperBits)), 1)
		return v.Plus(-start).Clamp(0, length).Scale(float64(one) / float64(length))
	}
	return ramp(lowest, darkest*2/3, darkest).Min(ramp(lowest.Sub(highest), -strongest, -palest))
}

func divideByBackground(f Filter, page graph.Picture, paper [3]int) graph.Picture {
	local := coloursOf(background(page, f.Int("radius")))
	var shares [3]graph.Value
	for c, v := range local {
		shares[c] = v.Times((1 << paperBits) / paper[c])
	}
	shadow := shadowShare(shares, f.Float("darkest"), 1<<shadowBits)
	top := int(math.Round(255 << shadowBits / f.Float("white")))
	return withColours(page, func(c int, level graph.Value) graph.Value {
		light := local[c].Plus(-paper[c]).Mul(shadow).Plus(paper[c] << shadowBits).Max(graph.Const(1 << shadowBits))
		return level.Times(2 * top).Div(light).Round(1)
	})
}

// medianOfNine is that of the square around each pixel.
func medianOfNine(v graph.Value) graph.Value {
	middle := func(a, b, c graph.Value) graph.Value { return a.Min(b).Max(a.Max(b).Min(c)) }
	var lows, middles, highs [3]graph.Value
	for i := range 3 {
		a, b, c := v.Shifted(i-1, -1), v.Shifted(i-1, 0), v.Shifted(i-1, 1)
		lows[i], highs[i] = lowAndHigh(a, b, c)
		middles[i] = middle(a, b, c)
	}
	_, low := extremesOf(lows)
	high, _ := extremesOf(highs)
	return middle(low, middle(middles[0], middles[1], middles[2]), high)
}

// divideByDeepBackground finds the background at depth too: one of 8 bits would print its steps on the page.
func divideByDeepBackground(f Filter, page graph.Picture, paper [3]int) graph.Picture {
	const fraction, mostPapers = 12, 127
	var local, shares [3]graph.Value
	for c, v := range coloursOf(page) {
		local[c] = medianOfNine(v.Mul(visible(page)).Stored()).Dilate(f.Int("radius")).Erode(f.Int("radius")).Stored()
		shares[c] = atMost(local[c], mostPapers*paper[c]).Scale((1 << paperBits) / float64(paper[c]))
	}
	shadow := shadowShare(shares, f.Float("darkest"), preciseOne)
	return withColours(page, func(c int, v graph.Value) graph.Value {
		light := product(shadow, local[c].Plus(-paper[c]).Shl(fraction)).Plus(paper[c] << fraction).Max(graph.Const(1 << fraction))
		share := sharesOf(light)(v.Scale((1 << fraction) / f.Float("white")))
		return share.Sub(share.Shr(16)).Round(preciseBits - 16)
	})
}
