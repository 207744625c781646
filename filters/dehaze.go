package filters

import (
	"github.com/pixcl/pixcl/filters/graph"
	"github.com/pixcl/pixcl/internal/engine/op"
)

var dehaze = Definition{
	Name: "dehaze", Group: groupColour, deep: true, Example: "amount=0.8",
	Neutral: "amount=0", Keywords: []string{"fog", "mist", "smog"},
	Doc: "Clear haze, judging its depth from how light the darkest colour nearby is.",
	Params: []Param{
		number("amount", 0.6, 0, 1, "How much of the haze goes."),
		integer("radius", 1, 1, 250, "Pale things up to twice as wide as this are not taken for haze.").percent(1.5).slider(1, 100).in(UnitPixels),
	},
	lower: func(f Filter, in *op.Node) (*op.Node, error) {
		if f.Float("amount") == 0 {
			return in, nil
		}
		return withAirlight(in, f.Int("radius"), func(air [3]int) *op.Node {
			if in.Format == op.Deep {
				return clearDeepHaze(graph.Of(in), air, f.Int("radius"), f.Float("amount")).Node()
			}
			return clearHaze(graph.Of(in), air, f.Int("radius"), f.Float("amount")).Node()
		}), nil
	},
}

// withAirlight finds the haze's own colour: the mean of the thousandth of the pixels
// whose darkest colour nearby is lightest. It is in whole levels at either depth.
func withAirlight(in *op.Node, radius int, then func(air [3]int) *op.Node) *op.Node {
	p := graph.Of(in.As(op.RGBA8))
	r, g, b, _ := p.RGBA()
	// A transparent pixel darkens no neighbour, and falls outside the bins.
	dark := graph.Select(visible(p), r.Min(g).Min(b), graph.Const(255)).Erode(radius)
	depths := whereVisible(p, dark).Stored()
	meanColour := func(counts *op.Counts) *op.Node {
		var air [3]int
		for c := range air {
			var sum, total int64
			for level, n := range &counts.Histogram()[c] {
				sum, total = sum+int64(level)*int64(n), total+int64(n)
			}
			air[c] = max(int((sum+total/2)/max(total, 1)), 1)
		}
		return then(air)
	}
	return in.Reduce(depths.Plane(), op.Reduce{
		Sequel: op.Sequel{Name: "haziest pixels", KeepsOpaque: true}, Tally: op.Tally{Of: op.Values, Bins: 256},
		Then: func(counts *op.Counts) *op.Node {
			_, least := accumulate(counts.Bins).span(0.001)
			haziest := graph.Join(r, g, b, graph.Const(least-1).Less(depths))
			return in.Reduce(haziest.Node(), op.Reduce{Sequel: op.Sequel{Name: "their colour, then dehazing", KeepsOpaque: true}, Then: meanColour})
		},
	})
}

// veilBits is the number of fraction bits in the haze's depth, which is 255 where it hides all.
const veilBits = 6

const mostCleared = 0.9

func clearHaze(p graph.Picture, air [3]int, radius int, amount float64) graph.Picture {
	r, g, b, _ := p.RGBA()
	palest := graph.Const(255)
	for c, level := range []graph.Value{r, g, b} {
		palest = palest.Min(level.Times(255).Over(air[c]))
	}
	palest = graph.Select(visible(p), palest, graph.Const(255)).Stored()
	// Opening puts the edges back where erosion found them.
	veil := followEdges(palest.Erode(radius).Dilate(radius), palest, 4*radius).Max(graph.Const(0)).Min(palest.Shl(veilBits))
	const shareBits = 15
	lost := veil.Scale(mostCleared * amount * (1 << shareBits) / (255 << veilBits))
	extra := lost.Shl(gainBits).Div(graph.Const(1 << shareBits).Sub(lost))
	return withColours(p, func(c int, level graph.Value) graph.Value {
		// What is lighter than the haze stays, since it would be clipped.
		return level.Add(level.Plus(-air[c]).Min(graph.Const(0)).Mul(extra).Round(gainBits))
	})
}

// followEdges is the guided filter: it fits levels to a guide's in each window, and
// averages the fits. The result has veilBits of fraction.
func followEdges(levels, guide graph.Value, radius int) graph.Value {
	const slopeBits, coarser = 10, 7
	w := graph.Window{Side: 2*radius + 1, Mirror: true}
	x, y := guide.Plus(-128), levels.Plus(-128)
	meanX, meanY, covariance, spread := moments(x, y, w, 0)
	slope := covariance.Shr(coarser).Shl(slopeBits).Div(spread.Shr(coarser)).Clamp(-steepest<<slopeBits, steepest<<slopeBits).Stored()
	offset := meanY.Shr(meanBits - veilBits).Sub(slope.Shl(32 + veilBits - slopeBits - meanBits).MulHigh(meanX))
	return slope.Box(w, 2).Mul(x).Round(slopeBits + 2 - veilBits).Add(offset.Box(w, 0)).Plus(128 << veilBits)
}

// steepest is the most slope that a fit can have, given its spread's floor.
const steepest = 8

// moments takes levels less 128, with so many fraction bits. The slope of a window's fit is
// its covariance over its spread.
func moments(x, y graph.Value, w graph.Window, fraction int) (meanX, meanY, covariance, spread graph.Value) {
	const epsilon = 64
	meanX, meanY = x.Box(w, meanBits-fraction), y.Box(w, meanBits-fraction)
	covariance = x.Mul(y).Box(w, varianceBits-2*fraction).Sub(meanX.MulHigh(meanY))
	return meanX, meanY, covariance, variance(meanX, x.Mul(x).Box(w, varianceBits-2*fraction)).Plus(epsilon << varianceBits)
}
