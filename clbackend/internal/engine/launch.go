package engine

import (
	"context"
	"errors"
	"image"
	"unsafe"

	"github.com/pixcl/pixcl/internal/cl"
)

// burst returns how many operations may be queued at once: about 10 ms of a slow
// device's work. It bounds the wait after a cancel, and lets a phone draw its screen.
func (e *Engine) burst() int64 {
	perUnit := int64(2e8)
	if e.info.Type == cl.CPU {
		perUnit = 2e7
	}
	return perUnit * int64(max(e.info.ComputeUnits, 1))
}

// group returns a work-group's shape. It is the same for every picture, since
// some drivers compile a kernel again for each shape.
func (e *Engine) group(l *launch, kernel *cl.Kernel) (image.Point, error) {
	limit := min(kernel.MaxWorkGroup, e.info.MaxWorkGroup)
	if l.groupWidth != 0 {
		if limit < convolveGroup {
			return image.Point{}, errGroupTooLarge
		}
		return image.Pt(convolveGroup, 1), nil
	}
	width := max(min(32, limit, e.info.MaxWorkItems[0]), 1)
	return image.Pt(width, max(min(4, limit/width, e.info.MaxWorkItems[1]), 1)), nil
}

func (l *lane) kernel(program *cl.Program, name string) (*cl.Kernel, error) {
	key := kernelKey{program, name}
	if kernel, ok := l.kernels[key]; ok {
		return kernel, nil
	}
	kernel, err := program.NewKernel(name)
	if err == nil {
		l.kernels[key] = kernel
	}
	return kernel, err
}

func setInts(kernel *cl.Kernel, index int, values ...int32) error {
	return kernel.SetBytes(index, unsafe.Slice((*byte)(unsafe.Pointer(&values[0])), 4*len(values)))
}

// setArguments sets all of PX_PARAMETERS but the last.
func (l *lane) setArguments(kernel *cl.Kernel, w *sweep, launch *launch) error {
	for i, v := range [3]int{launch.output, launch.inputs[0], launch.inputs[len(launch.inputs)-1]} {
		buffer, r := l.slots[w.values[v].slot], l.rects[v]
		if i == 0 && launch.counts {
			buffer = l.counts
		}
		err := errors.Join(kernel.SetBuffer(2*i, buffer), setInts(kernel, 2*i+1, int32(r.Min.X), int32(r.Min.Y), int32(r.Max.X), int32(r.Max.Y)))
		if err != nil {
			return err
		}
	}
	return errors.Join(kernel.SetBuffer(6, l.data), setInts(kernel, 7, launch.arg[:]...))
}

// launch queues the sweep's launch i for the current tile, in bands of rows.
func (l *lane) launch(ctx context.Context, w *sweep, i int) error {
	launch := w.launches[i]
	kernel, err := l.kernel(w.programs[i], launch.kernel)
	if err != nil {
		return err
	}
	group, err := l.engine.group(launch, kernel)
	if err != nil {
		return err
	}
	if err := l.setArguments(kernel, w, launch); err != nil {
		return err
	}
	out := l.rects[launch.output]
	width, groupWidth, groupRows := out.Max.X-out.Min.X&^3, group.X*launch.item.X, group.Y*launch.item.Y
	if launch.groupWidth != 0 {
		groupWidth = launch.groupWidth
	}
	rowCost, burst := int64(width)*int64(launch.cost), l.engine.burst()
	band := max(int(min(burst/rowCost, int64(out.Dy()+groupRows)))/groupRows, 1) * groupRows
	for top := out.Min.Y; top < out.Max.Y; top += band {
		rows := min(band, out.Max.Y-top)
		if err := l.throttle(ctx, int64(rows)*rowCost); err != nil {
			return err
		}
		if err := setInts(kernel, 8, int32(top), launch.steps[0], launch.steps[1], launch.steps[2]); err != nil {
			return err
		}
		var event *cl.Event
		if w.run.job.Phases {
			event = new(cl.Event)
			l.events = append(l.events, event)
		}
		global := [2]int{ceilDiv(width, groupWidth) * group.X, ceilDiv(rows, groupRows) * group.Y}
		if err := l.queue.Launch(kernel, global, [2]int{group.X, group.Y}, event); err != nil {
			return err
		}
	}
	return nil
}

// throttle waits for the queue if more operations would overfill a burst.
func (l *lane) throttle(ctx context.Context, operations int64) error {
	if l.queued > 0 && l.queued+operations > l.engine.burst() {
		if err := l.queue.Finish(); err != nil {
			return err
		}
		l.queued = 0
	}
	l.queued += operations
	return ctx.Err()
}
