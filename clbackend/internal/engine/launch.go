package engine

import (
	"context"
	"errors"
	"image"
	"unsafe"

	"github.com/pixcl/pixcl/internal/driver/cl"
	"github.com/pixcl/pixcl/internal/engine/op"
)

// burst returns how many operations may be queued at once: about 10 ms of a slow
// device's work. It bounds the wait after a cancel, and lets a phone draw its screen.
func burst(info cl.Info) int64 {
	perUnit := int64(2e8)
	if info.Type == cl.CPU {
		perUnit = 2e7
	}
	return perUnit * int64(max(info.ComputeUnits, 1))
}

// group returns a work-group's shape. It is the same for every picture, since
// some drivers compile a kernel again for each shape.
func (e *Engine) group(l *launch, kernel *cl.Kernel) (image.Point, error) {
	limit := min(kernel.MaxWorkGroup, e.info.MaxWorkGroup)
	if shape := l.program.shape; shape != nil {
		return image.Pt(max(min(shape.team, limit, e.info.MaxWorkItems[0]), 1), 1), nil
	}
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

// setArguments sets all of PX_PARAMETERS but the last. Inputs past the second follow
// those, each as a buffer and its rectangle, and then a Custom's buffer.
func (l *lane) setArguments(kernel *cl.Kernel, launch *launch) error {
	values := append([]int{launch.output}, launch.inputs...)
	if len(launch.inputs) == 1 {
		values = append(values, launch.inputs[0])
	}
	for i, v := range values {
		buffer, r := l.buffers[v], l.rects[v]
		if i == 0 && launch.counts {
			buffer = l.counts
		}
		err := errors.Join(kernel.SetBuffer(pictureArgument(i), buffer), setInts(kernel, pictureArgument(i)+1, int32(r.Min.X), int32(r.Min.Y), int32(r.Max.X), int32(r.Max.Y)))
		if err != nil {
			return err
		}
	}
	if launch.program.custom != nil {
		if err := kernel.SetBuffer(pictureArgument(len(values)), l.buffer); err != nil {
			return err
		}
	}
	return errors.Join(kernel.SetBuffer(6, l.data), setInts(kernel, 7, launch.arg[:]...), setInts(kernel, 8, launch.steps[:]...))
}

// pictureArgument returns where a picture's buffer goes, with its rectangle next. The
// first three are the output and two inputs; the rest follow the four that all kernels share.
func pictureArgument(i int) int {
	if i < 3 {
		return 2 * i
	}
	return 2*i + 4
}

// launch queues the sweep's launch i for the current tile, in pieces of at most
// a burst.
func (l *lane) launch(ctx context.Context, w *sweep, i int) error {
	launch := w.launches[i]
	if l.rects[launch.output].Empty() {
		return nil
	}
	kernel, err := l.kernel(w.programs[i], launch.kernel)
	if err != nil {
		return err
	}
	group, err := l.engine.group(launch, kernel)
	if err != nil {
		return err
	}
	if err := l.setArguments(kernel, launch); err != nil {
		return err
	}
	area := l.rects[launch.output]
	area.Min.X &^= 3
	each := image.Pt(group.X*launch.item.X, group.Y*launch.item.Y) // a group's pixels
	if launch.groupWidth != 0 {
		each.X = launch.groupWidth
	}
	groupCost := int64(each.X) * int64(each.Y) * int64(launch.cost)
	// A piece has a group for every compute unit, and whole rows of them if it can.
	groups := max(l.engine.burst/groupCost, int64(l.engine.info.ComputeUnits), 1)
	across := min(groups, int64(ceilDiv(area.Dx(), each.X)))
	down := min(groups/across, int64(ceilDiv(area.Dy(), each.Y)))
	for across*int64(each.X)%4 != 0 { // pieces start on quads
		across++
	}
	pieces := op.Grid{Area: area, Tile: image.Pt(int(across)*each.X, int(down)*each.Y)}
	for i := range pieces.Count() {
		piece := pieces.At(i)
		if err := l.throttle(ctx, int64(piece.Dx())*int64(piece.Dy())*int64(launch.cost)); err != nil {
			return err
		}
		w.beats.Add(1)
		if err := setInts(kernel, 9, int32(piece.Min.X), int32(piece.Min.Y)); err != nil {
			return err
		}
		var event *cl.Event
		if w.job.Phases {
			event = new(cl.Event)
			l.events = append(l.events, event)
		}
		global := [2]int{ceilDiv(piece.Dx(), each.X) * group.X, ceilDiv(piece.Dy(), each.Y) * group.Y}
		if err := l.queue.Launch(kernel, global, [2]int{group.X, group.Y}, event); err != nil {
			return err
		}
	}
	return nil
}

// throttle waits for the queue if more operations would overfill a burst.
func (l *lane) throttle(ctx context.Context, operations int64) error {
	if l.queued > 0 && l.queued+operations > l.engine.burst {
		if err := l.queue.Finish(); err != nil {
			return err
		}
		l.queued = 0
	}
	l.queued += operations
	return ctx.Err()
}
