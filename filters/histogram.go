package filters

import (
	"slices"

	"github.com/pixcl/pixcl/filters/graph"
	"github.com/pixcl/pixcl/internal/engine/op"
)

// histograms count the visible pixels at each value of red, green, blue and luma, up to
// the picture's white. One that was not asked for may be nil.
type histograms [4][]uint32

const ofLuma = 3

var ofColours, ofLumaAlone = []int{0, 1, 2}, []int{ofLuma}

func histogramsOf(counts *op.Counts) (h histograms) {
	for i, bins := range slices.Collect(slices.Chunk(counts.Bins, 256)) {
		h[len(h)-len(counts.Bins)/256+i] = bins
	}
	return h
}

// withHistograms returns what then builds on in, which stays opaque, once the wanted ones
// are counted. A Deep picture takes a pass for each.
func withHistograms(in *op.Node, name string, wanted []int, then func(histograms) *op.Node) *op.Node {
	sequel := op.Sequel{Name: name, KeepsOpaque: true}
	if in.Format != op.Deep {
		tally := op.Tally{Of: op.Levels}
		if slices.Equal(wanted, ofLumaAlone) {
			tally.Of = op.Lumas
		}
		return in.Reduce(in, op.Reduce{Sequel: sequel, Tally: tally, Then: func(c *op.Counts) *op.Node { return then(histogramsOf(c)) }})
	}
	p := graph.Of(in)
	r, g, b, _ := p.RGBA()
	var count func(known histograms, left []int) *op.Node
	count = func(known histograms, left []int) *op.Node {
		if len(left) == 0 {
			return then(known)
		}
		return in.Reduce(whereVisible(p, [4]graph.Value{r, g, b, p.Luma()}[left[0]]).Plane(), op.Reduce{
			Sequel: sequel, Tally: op.Tally{Of: op.Values, Bins: op.DeepOne + 1},
			Then: func(c *op.Counts) *op.Node {
				more := known
				more[left[0]] = c.Bins
				return count(more, left[1:])
			},
		})
	}
	return count(histograms{}, wanted)
}

// whereVisible puts v outside any bins where p is transparent.
func whereVisible(p graph.Picture, v graph.Value) graph.Value {
	return graph.Select(visible(p), v, graph.Const(-1))
}

// A valueCurve takes a colour's value to its result, both up to the picture's white.
type valueCurve = func(value int) float64

func unchanged(value int) float64 { return float64(value) }

// perLevel returns the number of a picture's values to each of the 255 levels.
func perLevel(in *op.Node) float64 { return float64(in.Format.White() / 255) }

// mapValues is mapLevels for a curve for each colour, or one for all. It gives a table even
// where that changes nothing, since a video eases each frame's from the last.
func mapValues(in *op.Node, curves ...valueCurve) *op.Node {
	if in.Format != op.Deep {
		return in.Map(op.NewTable(func(c int, v uint8) uint8 { return toLevel(curves[c%len(curves)](int(v))) }))
	}
	var table op.DeepTable
	for c, curve := range curves {
		table[c] = deepLevels(curve)
	}
	if len(curves) == 1 {
		table[1], table[2] = table[0], table[0]
	}
	return in.Through(&table)
}

// byValue returns a curve of levels that has no steps as one of in's values.
func byValue(in *op.Node, curve func(level float64) float64) valueCurve {
	step, quick := perLevel(in), smoothly(in, curve)
	return func(v int) float64 { return step * quick(float64(v)/step) }
}

// cumulative has, for each value, the number of pixels at or below it.
type cumulative []float64

func accumulate(counts ...[]uint32) cumulative {
	upTo, sum := make(cumulative, len(counts[0])), 0.0
	for v := range upTo {
		for i := range counts {
			sum += float64(counts[i][v])
		}
		upTo[v] = sum
	}
	return upTo
}

func (c cumulative) white() int { return len(c) - 1 }

func (c cumulative) total() float64 { return c[c.white()] }

func (c cumulative) below(value int) float64 {
	if value == 0 {
		return 0
	}
	return c[value-1]
}

// span returns the darkest and lightest values left when the share clip of the
// pixels is dropped at each end.
func (c cumulative) span(clip float64) (low, high int) {
	dropped := float64(clip * c.total())
	for high = c.white(); high > 0 && c.total()-c[high-1] <= dropped; {
		high--
	}
	for low < high && c[low] <= dropped {
		low++
	}
	return low, high
}

// meanOf returns the mean of a function of the levels counted, or 0 for none.
func meanOf(counts []uint32, of func(level float64) float64) float64 {
	var sum, total float64
	for v, n := range counts {
		if n > 0 {
			sum, total = sum+float64(float64(n)*of(float64(v)/float64(len(counts)/255))), total+float64(n)
		}
	}
	return sum / max(total, 1)
}
