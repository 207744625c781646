package filters

import (
	"image"

	"github.com/pixcl/pixcl/filters/graph"
	"github.com/pixcl/pixcl/internal/engine/op"
)

// tileCurves have, for each tile, a colour's value for each level of luma.
type tileCurves[T uint8 | uint16] [][256]T

// lumasByTile returns what to count for each tile to have a histogram of luma's 256 levels.
// A Deep luma is dithered, so that a tile's mean keeps its fraction and a sky does not step.
func lumasByTile(in *op.Node, tile image.Point) (*op.Node, op.Tally) {
	if in.Format != op.Deep {
		return in, op.Tally{Of: op.Lumas, Tile: tile}
	}
	p := graph.Of(in)
	dither := p.X().Times(193).Add(p.Y().Times(145)).And(graph.Const(255))
	return whereVisible(p, p.Luma().Add(dither).Over(257)).Plane(), op.Tally{Of: op.Values, Bins: 256, Tile: tile}
}

// betweenTiles returns each pixel's luma through the curves of the four nearest tiles,
// mixed bilinearly. One look-up gives all four.
func betweenTiles(p graph.Picture, luma graph.Value, grid op.Grid, curves tileCurves[uint8]) graph.Value {
	const bits = 10
	columns, rows := grid.Shape()
	curve := func(x, y int) *[256]uint8 { return &curves[min(max(y, 0), rows-1)*columns+min(max(x, 0), columns-1)] }
	table := make([]int32, 0, (columns+1)*(rows+1)*256)
	for y := range rows + 1 {
		for x := range columns + 1 {
			a, b, c, d := curve(x-1, y-1), curve(x, y-1), curve(x-1, y), curve(x, y)
			for v := range 256 {
				table = append(table, int32(a[v])|int32(b[v])<<8|int32(c[v])<<16|int32(d[v])<<24)
			}
		}
	}
	x, y := p.X().Shl(bits).Over(grid.Tile.X).Plus(1<<(bits-1)), p.Y().Shl(bits).Over(grid.Tile.Y).Plus(1<<(bits-1))
	four := luma.Add(x.Shr(bits).Shl(8)).Add(y.Shr(bits).Times(256 * (columns + 1))).Lookup(table)
	entry := func(i int) graph.Value { return four.Shr(8 * i).And(graph.Const(255)) }
	mix := func(from, to, at graph.Value) graph.Value {
		share := at.And(graph.Const(1<<bits - 1))
		return from.Mul(graph.Const(1 << bits).Sub(share)).Add(to.Mul(share))
	}
	return mix(mix(entry(0), entry(1), x), mix(entry(2), entry(3), x), y).Round(2 * bits)
}

// betweenDeepTiles is betweenTiles for a Deep picture, and mixes between levels too.
// A look-up gives one tile's entries for two levels.
func betweenDeepTiles(p graph.Picture, luma graph.Value, grid op.Grid, curves tileCurves[uint16]) graph.Value {
	const bits = 15
	table := make([]int32, 256*len(curves))
	for i := range curves {
		for v, entry := range &curves[i] {
			table[256*i+v] = pair(int32(curves[i][min(v+1, 255)]), int32(entry))
		}
	}
	fraction := graph.Const(1<<bits - 1)
	around := func(place graph.Value, tile, tiles, stride int) (before, after, share graph.Value) {
		whole := place.Over(tile)
		_, last := place.Range()
		past := place.Lookup(indices(last+1, func(i int) int { return int(int64(i%tile)<<bits/int64(tile)) + 1<<(bits-1) }))
		next := whole.Add(past.Shr(bits))
		return next.Plus(-1).Clamp(0, tiles-1).Times(stride), atMost(next, tiles-1).Times(stride), past.And(fraction)
	}
	columns, rows := grid.Shape()
	left, right, across := around(p.X(), grid.Tile.X, columns, 256)
	upper, lower, down := around(p.Y(), grid.Tile.Y, rows, 256*columns)
	level := luma.Shl(bits).Over(257)
	whole, above := level.Shr(bits), level.And(fraction)
	along := func(row graph.Value) graph.Value {
		in := func(column graph.Value) graph.Value {
			next, this := unpairUnsigned(whole.Add(row).Add(column).Lookup(table))
			return graph.Mix(this, next, above, bits)
		}
		return graph.Mix(in(left), in(right), across, bits)
	}
	return graph.Mix(along(upper), along(lower), down, bits)
}
