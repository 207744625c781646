package cpubackend

import (
	"image"
	"math"
	"sort"

	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/rows"
)

// crosswiseTileWidth keeps in cache the input rows that an output row cuts across.
const crosswiseTileWidth = 256

// slantedTileWidth lets rows be long where they cut across few of the input's: slope for each pixel.
func slantedTileWidth(slope float64) int {
	const rowsCrossed, longest = 256, 2048
	return max(int(min(rowsCrossed/math.Abs(slope), longest)), crosswiseTileWidth)
}

// chooseWarp gives s its kernel. Before other steps its tiles stay narrow, so that a
// wide halo has the chain cut and not the warp repeated. But a small one, such as a
// watermark's, is not worth slowing the rest for.
func (b *builder) chooseWarp(s *step, warp op.Warp) {
	const smallShare = 4
	_, blends := b.out.Op.(op.Blend)
	width := crosswiseTileWidth
	switch n := len(warp.Columns); {
	case smallShare*op.Area(s.node.Bounds()) <= op.Area(b.out.Bounds()):
		width = defaultTileWidth
	case s.node == b.out || blends && s.node == b.out.Inputs[1]:
		fall := float64(warp.Columns[n-1][1]) - float64(warp.Columns[0][1])
		width = slantedTileWidth(fall / (1 << op.WarpBits) / float64(n))
	}
	s.kernel, b.tileWidth = warpKernel(b.kernels, warp, s.node.Inputs[0].Size), min(b.tileWidth, width)
}

// warpKernel interpolates only the part of a row that touches the input.
func warpKernel(k *rows.Kernels, warp op.Warp, in image.Point) func(*stage) rowFunc {
	b := warp.Background
	background := [4]uint8{b.R, b.G, b.B, b.A}
	if b.A == 0 { // widening leaves it no colour
		background = [4]uint8{}
	}
	return func(s *stage) rowFunc {
		return func(dst []uint8, y int) bool {
			columns, row := warp.Columns[s.rect.Min.X:s.rect.Max.X], warp.Rows[y]
			left, right := touching(columns, row, 0, in.X)
			top, bottom := touching(columns, row, 1, in.Y)
			start := max(left, top)
			end := max(min(right, bottom), start)
			rows.Repeat(dst[:4*start], background[:])
			k.Warp(dst[4*start:4*end], s.in[0].from.picture, columns[start:], row, background)
			rows.Repeat(dst[4*end:], background[:])
			return false
		}
	}
}

// touching returns the run of columns that, along one axis, read a pixel from 0 up to length.
func touching(columns [][2]int32, row [2]int32, axis, length int) (start, end int) {
	pixel := func(i int) int { return int(columns[i][axis]+row[axis]+2) >> op.WarpBits }
	n := len(columns)
	first, last := pixel(0), pixel(n-1)
	switch {
	case min(first, last) >= -1 && max(first, last) < length:
		return 0, n
	case first <= last:
		return sort.Search(n, func(i int) bool { return pixel(i) >= -1 }), sort.Search(n, func(i int) bool { return pixel(i) >= length })
	}
	return sort.Search(n, func(i int) bool { return pixel(i) < length }), sort.Search(n, func(i int) bool { return pixel(i) < -1 })
}
