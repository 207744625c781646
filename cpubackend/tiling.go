package cpubackend

import (
	"image"

	"github.com/pixcl/pixcl/internal/op"
)

// minTileWork is the number of pixels that is worth waking a worker for.
const minTileWork = 1 << 16

// tiles cuts area into columns narrow enough for the cache and into bands enough
// to keep the workers evenly busy, but gives up either where the halos that
// neighbouring tiles both compute would cost more than that gains.
func (d *Device) tiles(s *sweep, area image.Rectangle) op.Grid {
	rects := make([]image.Rectangle, len(s.steps))
	work := s.demand(rects, area)
	widest := 0
	for _, r := range rects {
		widest = max(widest, r.Dx())
	}
	workers := int(min(int64(d.workers()), work/minTileWork+1))
	columns := ceilDiv(widest, s.tileWidth)

	var best op.Grid
	var bestTime int64
	for ; columns > 0; columns /= 2 {
		for _, each := range []int{8, 4, 2, 1} {
			bands := ceilDiv(each*workers, columns)
			if workers == 1 {
				bands = 1
			}
			grid := op.Grid{Area: area, Tile: image.Pt(ceilDiv(ceilDiv(area.Dx(), columns), 16)*16, ceilDiv(area.Dy(), bands))}
			time := s.demand(rects, grid.Middle()) * int64(ceilDiv(grid.Count(), workers))
			if bestTime == 0 || time+time/8 < bestTime {
				best, bestTime = grid, time
			}
		}
		if s.tileWidth < defaultTileWidth {
			break // a kernel's state grows with the width
		}
	}
	if d.options.TileWidth > 0 {
		best.Tile.X = min(d.options.TileWidth, area.Dx())
	}
	if d.options.TileHeight > 0 {
		best.Tile.Y = min(d.options.TileHeight, area.Dy())
	}
	return best
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }
