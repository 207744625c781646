package strips

import (
	"image"
	"slices"

	"github.com/pixcl/pixcl/internal/engine/op"
)

const (
	// In op.Work's units: what the codecs spend on a pixel, which repeated work is
	// weighed against, and moving a halo's pixel to the next window.
	codecWork, moveWork = 12, 0.5
	// blockRows is a JPEG's tallest block, which strips had better not split.
	blockRows = 16
	// fewestStrips keeps strips that grow for their halos small beside the picture.
	fewestStrips = 8
)

// BytesFor returns the size of a strip that keeps so many cores busy.
func BytesFor(cores int) int { return min(max(cores, 4), 32) << 19 }

// A cut divides a plan's output into strips.
type cut struct {
	op.Grid
	plan *op.Plan
	// windows has the whole rows of the source that each strip is made from.
	windows []image.Rectangle
	// climbs says that they were widened for rows that are needed out of order.
	climbs bool
	work   float64
	// tooDear says that there is one strip because more would repeat too much work.
	tooDear bool
}

// newCut chooses strips of about the given bytes, or taller ones where their halos
// would repeat much work. The source slides through windows unless it is held.
func newCut(plan *op.Plan, bytes int, held bool) cut {
	size := plan.Output().Size
	whole := measure(plan, size.Y, held)
	pixels := max(op.Area(whole.Area), op.Area(whole.windows[0]))
	c := measure(plan, int(max(1, min(int64(bytes/max(plan.Source().Format.Bytes(), plan.Output().Format.Bytes()))*int64(size.Y)/pixels, int64(size.Y)))), held)
	job := whole.work + codecWork*float64(pixels)
	for c.work-whole.work > job/8 && 2*c.Tile.Y <= size.Y/fewestStrips {
		c = measure(plan, 2*c.Tile.Y, held)
	}
	if whole.tooDear = c.work-whole.work > job; whole.tooDear {
		return whole
	}
	return c
}

func measure(plan *op.Plan, height int, held bool) cut {
	area := plan.Output().Bounds()
	if height > blockRows && height < area.Dy() {
		height -= height % blockRows
	}
	c := cut{Grid: op.Grid{Area: area, Tile: image.Pt(area.Dx(), height)}, plan: plan}
	rects := make([]image.Rectangle, len(plan.Nodes))
	source := plan.Index(plan.Source())
	for strip := range c.Count() {
		plan.Demand(rects, c.At(strip))
		window := image.Rect(0, rects[source].Min.Y, plan.Nodes[source].Size.X, rects[source].Max.Y)
		if c.windows = append(c.windows, window); !held {
			c.work += moveWork * float64(op.Area(window))
		}
		for i, n := range plan.Nodes {
			if len(n.Inputs) > 0 {
				c.work += op.Work(n.Op) * float64(op.Area(rects[i]))
			}
		}
	}
	c.climbs = !c.descends() && !slices.ContainsFunc(plan.Nodes, isPatch)
	c.bridge()
	return c
}

func isPatch(n *op.Node) bool {
	_, ok := n.Op.(op.Patch)
	return ok
}

// bridge widens windows until they only move down. A patch's halo is needed by some
// strips and not by their neighbours, and a mirrored margin takes its rows upwards.
func (c cut) bridge() {
	for i := 1; i < len(c.windows); i++ {
		c.windows[i].Max.Y = max(c.windows[i].Max.Y, c.windows[i-1].Max.Y)
		back := len(c.windows) - 1 - i
		c.windows[back].Min.Y = min(c.windows[back].Min.Y, c.windows[back+1].Min.Y)
	}
}

// descends reports whether no strip needs a row that an earlier one has passed.
func (c cut) descends() bool {
	for i, next := range c.windows[1:] {
		if next.Min.Y < c.windows[i].Min.Y || next.Max.Y < c.windows[i].Max.Y {
			return false
		}
	}
	return true
}

// window returns the size of the largest one.
func (c cut) window() (size image.Point) {
	for _, w := range c.windows {
		size = image.Pt(w.Dx(), max(size.Y, w.Dy()))
	}
	return size
}

// windowBytes and resultBytes return the memory of the belts that carry those.
func (c cut) windowBytes() int64 { return c.beltBytes(op.SourceOf(c.plan.Source(), c.window())) }

func (c cut) resultBytes() int64 { return c.beltBytes(op.SourceOf(c.plan.Output(), c.Tile)) }

func (c cut) beltBytes(each *op.Node) int64 { return int64(min(c.Count(), beltLength)) * each.Bytes() }
