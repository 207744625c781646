package filters

import (
	"image"
	"math"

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

// relight brightens or darkens each pixel by the gain whose logarithm is looked up in a
// table. index is given the pixel's luma, and how far that stands above its surroundings.
func relight(in *op.Node, radius int, index func(luma, detail graph.Value) graph.Value, logGain func(index int) float64) *op.Node {
	tiles := op.Grid{Area: in.Bounds(), Tile: image.Pt(radius, radius)}
	for 256*int64(tiles.Count()) > op.MaxBins {
		tiles.Tile = tiles.Tile.Add(image.Pt(1, 1))
	}
	return in.Reduce(in, op.Reduce{
		Sequel: op.Sequel{Name: "local histograms, then gain", KeepsOpaque: true, EachFrame: true},
		Tally:  op.Tally{Of: op.Lumas, Tile: tiles.Tile},
		Then: func(counts *op.Counts) *op.Node {
			p := graph.Of(in)
			luma := p.Luma()
			i := index(luma, betweenTiles(p, luma, tiles, detailTables(counts)).Plus(-128).Clamp(-detailFull*detailSteps, detailFull*detailSteps))
			low, high := i.Range()
			gains := indices(high-low+1, func(k int) int { return int(math.Round(detmath.Exp(logGain(low+k)) * (1 << gainBits))) })
			return withGain(p, i.Plus(-low).Lookup(gains)).Node()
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

// detailTables returns, for each tile and level, the mean difference of that level from the
// pixels in and around the tile, with large differences faded out. 128 stands for none.
func detailTables(counts *op.Counts) [][256]uint8 {
	columns, rows := counts.Shape()
	tables := make([][256]uint8, counts.Count())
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
				fadedDifferences(&tables[y*columns+x-1], &near)
			}
		}
	}
	return tables
}

// fadedDifferences convolves a histogram with a curve of straight pieces, as four ramps.
func fadedDifferences(table *[256]uint8, histogram *[256]int64) {
	// ramps[detailEnd+l] sums how far l is above each pixel that is below it.
	var ramps [256 + 2*detailEnd]int64
	var total int64
	for i := detailEnd + 1; i < len(ramps); i++ {
		if level := i - detailEnd - 1; level < 256 {
			total += histogram[level]
		}
		ramps[i] = ramps[i-1] + total
	}
	scale := detailSteps / float64(2*max(total, 1))
	for l := range table {
		twice := 3*(ramps[l+detailEnd+detailFull]-ramps[l+detailEnd-detailFull]) - (ramps[l+2*detailEnd] - ramps[l])
		table[l] = uint8(float64(float64(twice)*scale) + 128.5)
	}
}
