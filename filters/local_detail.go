package filters

import (
	"image"

	"github.com/pixcl/pixcl/filters/graph"
	"github.com/pixcl/pixcl/internal/engine/detmath"
	"github.com/pixcl/pixcl/internal/engine/op"
)

const (
	// detailSteps is the parts of a level that detail is measured in. It fills a byte.
	detailSteps = 6
	// A neighbour counts in full up to detailFull levels away, and not at all from detailEnd.
	// So an edge of that height has no halo.
	detailFull, detailEnd = 20, 3 * detailFull
)

var surroundingsParam = integer("radius", 1, 1, 10000, "How far a pixel's surroundings reach. It is raised to about a 64th of the picture's side.").
	percent(3).slider(1, 400).in(UnitPixels)

// deepDetailSteps is detailSteps for a Deep picture: two to each of its values.
const deepDetailSteps = 2 * 257

// wholeDetail returns the steps of detail from black to white.
func wholeDetail(in *op.Node) int {
	if in.Format == op.Deep {
		return 255 * deepDetailSteps
	}
	return 255 * detailSteps
}

// relight brightens or darkens each pixel by the gain whose logarithm is looked up in a table.
// index is given the pixel's luma, and how far that stands above its surroundings, both in steps of detail.
func relight(in *op.Node, radius int, index func(luma, detail graph.Value) graph.Value, logGain func(index int) float64) *op.Node {
	tiles := op.Grid{Area: in.Bounds(), Tile: image.Pt(radius, radius)}
	for 256*int64(tiles.Count()) > op.MaxBins {
		tiles.Tile = tiles.Tile.Add(image.Pt(1, 1))
	}
	counted, tally := lumasByTile(in, tiles.Tile)
	return in.Reduce(counted, op.Reduce{
		Sequel: op.Sequel{Name: "local histograms, then gain", KeepsOpaque: true, EachFrame: true}, Tally: tally,
		Then: func(counts *op.Counts) *op.Node {
			p, most := graph.Of(in), detailFull*wholeDetail(in)/255
			luma := p.Luma()
			var detail graph.Value
			if in.Format == op.Deep {
				detail = betweenDeepTiles(p, luma, tiles, detailTables[uint16](counts, deepDetailSteps)).Plus(-1 << 15)
			} else {
				detail = betweenTiles(p, luma, tiles, detailTables[uint8](counts, detailSteps)).Plus(-1 << 7)
			}
			i := index(luma.Times(wholeDetail(in)/p.White()), detail.Clamp(-most, most))
			low, high := i.Range()
			gain := func(k int) float64 { return detmath.Exp(logGain(low + k)) }
			if in.Format == op.Deep {
				return withPreciseGain(p, i.Plus(-low).Lookup(smoothTable(high-low+1, preciseBits, gain))).Node()
			}
			return withGain(p, i.Plus(-low).Lookup(tableOf(high-low+1, func(k int) int32 { return toFixed(gain(k), gainBits) }))).Node()
		},
	})
}

const gainBits = 12

// withGain multiplies dark colours by gain, and lighter ones by less and less, so that
// none is clipped and hue and saturation stay.
func withGain(p graph.Picture, gain graph.Value) graph.Picture {
	const spare = 5
	r, g, b, _ := p.RGBA()
	top := r.Max(g).Max(b)
	divisor := gain.Plus(-1 << gainBits).Mul(top).Plus(255 << gainBits).Round(spare)
	factor := gain.Times(255 << (gainBits - spare)).Div(divisor).Min(graph.Const(16 << gainBits))
	return withColours(p, func(_ int, level graph.Value) graph.Value { return level.Mul(factor).Round(gainBits) })
}

// withPreciseGain is withGain for a Deep picture, and a gain of up to 8.
func withPreciseGain(p graph.Picture, gain graph.Value) graph.Picture {
	r, g, b, _ := p.RGBA()
	top := r.Max(g).Max(b)
	divisor := product(precise(top).Add(top.Shr(8)), gain.Plus(-preciseOne)).Plus(preciseOne)
	factor := sharesOf(divisor.Shl(3))(gain).Shl(3)
	return withPreciseColours(p, func(_ int, v graph.Value) graph.Value { return product(factor, v) })
}

// detailTables returns, for each tile and level, the mean difference of that level from the
// pixels in and around the tile, with large differences faded out. The middle of T stands for none.
func detailTables[T uint8 | uint16](counts *op.Counts, steps float64) tileCurves[T] {
	columns, rows := counts.Shape()
	tables := make(tileCurves[T], counts.Count())
	var none [256]uint32
	tile := func(x, y int) *[256]uint32 {
		if x >= columns || y < 0 || y >= rows {
			return &none
		}
		return (*[256]uint32)(counts.In(y*columns + x))
	}
	// The weights are 1, 2, 1 down a column of tiles, and then across three such sums.
	for y := range rows {
		var left, middle, near [256]int64
		for x := range columns + 1 {
			above, here, below := tile(x, y-1), tile(x, y), tile(x, y+1)
			for l := range near {
				right := int64(above[l]) + 2*int64(here[l]) + int64(below[l])
				near[l], left[l], middle[l] = left[l]+2*middle[l]+right, middle[l], right
			}
			if x > 0 {
				fadedDifferences(&tables[y*columns+x-1], &near, steps)
			}
		}
	}
	return tables
}

// fadedDifferences convolves a histogram with a curve of straight pieces, as four ramps.
func fadedDifferences[T uint8 | uint16](table *[256]T, histogram *[256]int64, steps float64) {
	// ramps[detailEnd+l] sums how far l is above each pixel that is below it.
	var ramps [256 + 2*detailEnd]int64
	var total int64
	for i := detailEnd + 1; i < len(ramps); i++ {
		if level := i - detailEnd - 1; level < 256 {
			total += histogram[level]
		}
		ramps[i] = ramps[i-1] + total
	}
	scale, middle := steps/float64(2*max(total, 1)), float64(^T(0)/2)+1.5
	for l := range table {
		twice := 3*(ramps[l+detailEnd+detailFull]-ramps[l+detailEnd-detailFull]) - (ramps[l+2*detailEnd] - ramps[l])
		table[l] = T(float64(float64(twice)*scale) + middle)
	}
}
