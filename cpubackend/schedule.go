package cpubackend

import (
	"image"
	"slices"

	"github.com/pixcl/pixcl/internal/engine/op"
)

// A task is a sweep, with the part of its output to make and how that is shared out.
type task struct {
	*sweep
	tiling
	// lastReader is the place of the last task that reads the output.
	lastReader int
}

// partsFrom is the number of pixels between two sweeps that is worth saving.
const partsFrom = 1 << 21

// scheduled is a plan's last schedule, with all else that it depends on.
type scheduled struct {
	device Device
	area   image.Rectangle
	parts  [][]task
}

// scheduleAgain spares a run like the last from preparing its kernels and choosing its tiles.
func (d *Device) scheduleAgain(plan *op.Plan, area image.Rectangle) [][]task {
	last, _ := plan.Scheduled.Load().(*scheduled)
	if last == nil || last.device != *d || last.area != area {
		last = &scheduled{*d, area, d.schedule(plan, area)}
		plan.Scheduled.Store(last)
	}
	return last.parts
}

// schedule returns the tasks for each part of area. A part's last task makes it.
func (d *Device) schedule(plan *op.Plan, area image.Rectangle) [][]task {
	if betterSideways(plan, area) {
		plan = sideways(plan)
	}
	plan = widenedForMeshes(plan)
	sweeps, rects := splitIntoSweeps(plan, d.kernels()), make([]image.Rectangle, len(plan.Nodes))
	parts := splitIntoParts(plan, sweeps, area)
	schedule := make([][]task, parts.Count())
	for part := range schedule {
		plan.Demand(rects, parts.At(part))
		var tasks []task
		for _, s := range sweeps {
			if wanted := rects[plan.Index(s.output())]; !wanted.Empty() {
				tasks = append(tasks, d.cut(s, wanted)...)
			}
		}
		lastReader := map[*op.Node]int{}
		for i, t := range slices.Backward(tasks) {
			tasks[i].lastReader = lastReader[t.output()]
			for _, st := range t.steps {
				if st.kernel == nil {
					lastReader[st.node] = max(lastReader[st.node], i)
				}
			}
		}
		schedule[part] = tasks
	}
	return schedule
}

// splitIntoParts cuts a large area into parts to be made one after another, so
// that the pictures between sweeps stay small, unless that would repeat too much
// work.
func splitIntoParts(plan *op.Plan, sweeps []*sweep, area image.Rectangle) op.Grid {
	whole := op.Grid{Area: area, Tile: area.Size()}
	if len(sweeps) == 1 {
		return whole
	}
	rects := make([]image.Rectangle, len(plan.Nodes))
	measure := func(grid op.Grid) (made, largest int64) {
		for i := range grid.Count() {
			plan.Demand(rects, grid.At(i))
			for _, s := range sweeps {
				size := op.Area(rects[plan.Index(s.output())])
				if made += size; s.output() != plan.Output() {
					largest = max(largest, size)
				}
			}
		}
		return made, largest
	}
	least, largest := measure(whole)
	if largest < partsFrom {
		return whole
	}
	ninths := op.Grid{Area: area, Tile: image.Pt(ceilDiv(area.Dx(), 3), ceilDiv(area.Dy(), 3))}
	if made, _ := measure(ninths); made <= 2*least {
		return ninths
	}
	return whole
}

// borrowsResult reports whether task i can leave its output where the last task's
// will go. Every other task of a chain can, which saves a picture.
func borrowsResult(tasks []task, i int) bool {
	t, last := tasks[i], len(tasks)-1
	return (last-i)%2 == 0 && t.lastReader == i+1 && t.Area == tasks[last].Area && t.output().Format.IsPicture() &&
		t.output().Format.Bytes() == tasks[last].output().Format.Bytes()
}

// peakBytes returns the most memory that the tasks use at once, besides the source
// and the result. Tasks that end in counting have no result.
func peakBytes(tasks []task, counts bool) (peak int64) {
	var stored int64
	freed := make([]int64, len(tasks))
	for i, t := range tasks {
		if i < len(tasks)-1 && (counts || !borrowsResult(tasks, i)) {
			size := op.Area(t.Area) * int64(t.output().Format.Bytes())
			stored, freed[t.lastReader] = stored+size, freed[t.lastReader]+size
		}
		peak = max(peak, stored+int64(t.workers)*t.scratch)
		stored -= freed[i]
	}
	return peak
}
