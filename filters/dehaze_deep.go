package filters

import "github.com/pixcl/pixcl/filters/graph"

// deepVeil is where haze hides all, in a Deep picture: level 255, with 8 fraction bits.
const deepVeil = 255 << 8

// clearDeepHaze is clearHaze for a Deep picture.
func clearDeepHaze(p graph.Picture, air [3]int, radius int, amount float64) graph.Picture {
	palest := graph.Const(deepVeil)
	for c, v := range coloursOf(p) {
		palest = palest.Min(v.Scale(deepVeil / float64(257*air[c])))
	}
	palest = graph.Select(visible(p), palest, graph.Const(deepVeil)).Stored()
	veil := notNegative(followDeepEdges(palest.Erode(radius).Dilate(radius), palest, 4*radius)).Min(precise(palest))
	restored := sharesOf(graph.Const(preciseOne).Sub(product(preciseConst(mostCleared*amount*256/255), veil)))
	return withPreciseColours(p, func(c int, v graph.Value) graph.Value {
		own := precise(graph.Const(257 * air[c]))
		return own.Max(v).Sub(restored(own.Sub(v)))
	})
}

// followDeepEdges is followEdges for levels with 8 fraction bits. The result has 16.
func followDeepEdges(levels, guide graph.Value, radius int) graph.Value {
	const middle = 128 << 8
	w := graph.Window{Side: 2*radius + 1, Mirror: true}
	x := guide.Plus(-middle)
	meanX, meanY, covariance, spread := moments(x, levels.Plus(-middle), w, 8)
	size := sharesOf(spread.Times(steepest))(covariance.Abs()).Times(steepest)
	slope := graph.Select(covariance.Less(graph.Const(0)), size.Times(-1), size).Stored()
	offset := meanY.Shr(meanBits - 16).Sub(product(slope, meanX.Shr(meanBits-16)))
	return product(slope.Box(w, 0), precise(x)).Add(offset.Box(w, 0)).Plus(middle << 8)
}
