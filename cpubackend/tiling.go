package cpubackend

import (
	"image"

	"github.com/pixcl/pixcl/internal/engine/op"
)

// minTileWork is the number of pixels that is worth waking a worker for.
const minTileWork = 1 << 16

// mostRework is how many times one worker's time for a whole area may go to saving
// scratch. Tiles narrower than their halos save next to none, at any price.
const mostRework = 4

// A tiling shares a sweep's area out among workers.
type tiling struct {
	op.Grid
	workers int
	scratch int64 // the bytes that each needs
	time    int64 // the pixels that the busiest computes
}

// A load is what a sweep takes for a whole area.
type load struct {
	area    image.Rectangle
	rects   []image.Rectangle // of each step
	widest  int
	work    int64 // the pixels of all steps
	workers int   // that are worth waking
	budget  int64 // for the scratch of them all
}

func (d *Device) load(s *sweep, area image.Rectangle) load {
	l := load{area: area, rects: make([]image.Rectangle, len(s.steps)), budget: d.leastBudget}
	l.work = s.demand(l.rects, area)
	for i, r := range l.rects {
		l.widest = max(l.widest, r.Dx())
		if format := s.steps[i].node.Format; format.IsPicture() {
			l.budget = max(l.budget, int64(format.Bytes())*op.Area(r))
		}
	}
	l.workers = int(min(int64(d.workers()), l.work/minTileWork+1))
	return l
}

// tiles cuts an area into columns narrow enough for the cache and into bands enough
// to keep the workers evenly busy, but gives up either where the halos that
// neighbouring tiles both compute would cost more than that gains. Where the budget
// would leave workers idle, it tries narrower columns.
func (d *Device) tiles(s *sweep, l load) tiling {
	rects := make([]image.Rectangle, len(s.steps))
	measure := func(tile image.Point) tiling {
		t := tiling{Grid: op.Grid{Area: l.area, Tile: tile}, scratch: s.mostScratch(rects, l.area, tile)}
		t.workers = int(min(int64(min(l.workers, t.Count())), max(l.budget/t.scratch, 1)))
		t.time = s.demand(rects, t.Middle()) * int64(ceilDiv(t.Count(), t.workers))
		return t
	}
	var best tiling
	consider := func(t tiling) {
		switch {
		case best.workers == 0:
		case max(best.scratch, t.scratch) > l.budget && max(best.time, t.time) <= mostRework*l.work:
			if t.scratch >= best.scratch {
				return
			}
		case t.time+t.time/8 >= best.time:
			return
		}
		best = t
	}
	// try reports whether the budget holds any of these tilings back.
	try := func(width int) (tight bool) {
		columns, workers := ceilDiv(l.area.Dx(), width), l.workers
		for _, each := range []int{8, 4, 2, 1} {
			bands := ceilDiv(each*workers, columns)
			if workers == 1 {
				bands = 1
			}
			t := measure(image.Pt(width, ceilDiv(l.area.Dy(), bands)))
			consider(t)
			tight = tight || t.scratch*int64(min(workers, t.Count())) > l.budget
		}
		return tight
	}

	columns := ceilDiv(l.widest, s.tileWidth)
	width := func(columns int) int { return min(ceilDiv(ceilDiv(l.area.Dx(), columns), 16)*16, l.area.Dx()) }
	for narrow := width(columns); try(narrow) && narrow > 1; {
		narrow = ceilDiv(narrow, 2)
	}
	// A kernel that asks for narrow tiles has state that grows with the width.
	for columns /= 2; columns > 0 && s.tileWidth == defaultTileWidth; columns /= 2 {
		try(width(columns))
	}
	if hint := image.Pt(d.options.TileWidth, d.options.TileHeight); hint.X > 0 || hint.Y > 0 {
		if hint.X <= 0 {
			hint.X = best.Tile.X
		}
		if hint.Y <= 0 {
			hint.Y = best.Tile.Y
		}
		best = measure(image.Pt(min(hint.X, l.area.Dx()), min(hint.Y, l.area.Dy())))
	}
	return best
}

// centre returns the rectangle of the given size in the middle of r.
func centre(r image.Rectangle, size image.Point) image.Rectangle {
	corner := r.Min.Add(r.Size().Sub(size).Div(2))
	return image.Rectangle{Min: corner, Max: corner.Add(size)}.Intersect(r)
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }
