package engine

import (
	"image"
	"math"
	"slices"

	"github.com/pixcl/pixcl/internal/engine/op"
)

const (
	// stripBytes is small enough for many strips to overlap, and large enough to
	// hide what the driver spends on each.
	stripBytes = 6 << 20
	// With no copy on the host to share out, what the driver spends is most of the time, and
	// more lanes than one for each way only queue for the bus.
	directStripBytes, directLanes = 16 << 20, 2
	// Tiles compute their halos twice. Strips grow until that wastes at most
	// stripWaste of the work; tiles shrunk to fit may waste up to fitWaste.
	stripWaste = 0.3
	fitWaste   = 3
)

// A tiling is how a script covers an area.
type tiling struct {
	op.Grid
	pace
	slotBytes []int // what each buffer needs for any tile
}

// A pace is the size of a job's strips, and how many of them are in flight.
type pace struct {
	strip int64
	lanes int
}

func (r *run) pace(s *script, dst *frame) pace {
	e := r.engine
	switch {
	case r.job.Phases || s.bufferLength > 0:
		return pace{math.MaxInt64, 1}
	case dst != nil && e.Lent(dst.pix) && s.uploadsOnlySource() && (r.job.Resident != nil || e.Lent(r.job.Src.Pix)):
		return pace{directStripBytes, directLanes}
	case s.further != nil && s.plan.Source().Format == op.Samples: // little to copy, and a call for each plane
		return pace{directStripBytes, directLanes}
	}
	return pace{stripBytes, cap(e.lanes)}
}

func (s *script) uploadsOnlySource() bool {
	return !slices.ContainsFunc(s.uploads[1:], func(v int) bool {
		_, isChroma := s.values[v].node.Op.(chromaPlane)
		return !isChroma
	})
}

// layout returns the bytes in a row of r, padded to whole quads, and in all of r.
func layout(r image.Rectangle, format op.Format) (stride int, size int64) {
	stride = ((r.Max.X+3)&^3 - r.Min.X&^3) * format.Bytes()
	return stride, int64(stride) * int64(r.Dy())
}

// laneBytes is a lane's share of the half of the device's memory that is used.
func (e *Engine) laneBytes() int64 { return min(e.info.GlobalMemory/2/int64(cap(e.lanes)), 1<<30) }

// tile cuts area into strips, and then into whatever the device has room for. It fails
// if nothing fits, or if several launches would fit only by repeating most of their work.
func (e *Engine) tile(s *script, area image.Rectangle, p pace) (t tiling, ok bool) {
	rects := make([]image.Rectangle, len(s.values))
	traffic := func(tile image.Rectangle) (total, largest int64) {
		s.flow.Demand(rects, tile)
		for i, v := range s.values {
			_, size := layout(rects[i], v.node.Format)
			total, largest = total+size, max(largest, size)
		}
		return total, largest
	}
	least, largest := traffic(area)
	waste := func() float64 {
		middle := t.Middle()
		each, _ := traffic(middle)
		tiles := float64(area.Dx()) / float64(middle.Dx()) * float64(area.Dy()) / float64(middle.Dy())
		return float64(each)*tiles/float64(least) - 1
	}

	t.Grid, t.pace = op.Grid{Area: area, Tile: area.Size()}, p
	for strips := int(largest / p.strip); strips > 1; strips /= 2 {
		if t.Tile.Y = ceilDiv(ceilDiv(area.Dy(), strips), convolveRows) * convolveRows; waste() <= stripWaste {
			break
		}
		t.Tile.Y = area.Dy()
	}
	t.Tile.Y = min(t.Tile.Y, area.Dy())
	for !e.fits(s, &t, rects) {
		switch {
		case t.Tile.Y > 1 && 4*t.Tile.Y >= t.Tile.X || t.Tile.X == 1 && t.Tile.Y > 1:
			t.Tile.Y = ceilDiv(t.Tile.Y, 2)
		case t.Tile.X > 1:
			t.Tile.X = ceilDiv(t.Tile.X, 2)
		default:
			return t, false
		}
		if len(s.launches) > 1 && waste() > fitWaste {
			return t, false
		}
	}
	return t, true
}

// fits sets t.slotBytes, and reports whether a lane has room for them.
func (e *Engine) fits(s *script, t *tiling, rects []image.Rectangle) bool {
	t.slotBytes = make([]int, s.slots)
	var total int64
	for i := range t.Count() {
		s.flow.Demand(rects, t.At(i))
		for j, v := range s.values {
			_, size := layout(rects[j], v.node.Format)
			if more := size - int64(t.slotBytes[v.slot]); more > 0 {
				if total += more; size > e.info.MaxAllocation || total > e.laneBytes() {
					return false
				}
				t.slotBytes[v.slot] = int(size)
			}
		}
	}
	return true
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }
