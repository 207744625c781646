package engine

import (
	"context"
	"image"

	"github.com/pixcl/pixcl/internal/driver/cl"
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/pixels"
	"github.com/pixcl/pixcl/internal/engine/rows"
)

// stagingBytes holds the longest row, with its padding.
const stagingBytes = (op.MaxSide + 1<<10) * 8

// A transfer moves a rectangle between a frame and the buffer that holds just it.
type transfer struct {
	sweep    *sweep
	buffer   *cl.Buffer
	frame    *frame
	rect     image.Rectangle
	toDevice bool
	// last is set if nothing but the queue will use the staging memory next.
	last bool
	// alone is set if there are cores to spare for copying.
	alone bool
}

// copyRows copies part of the rectangle between the frame and memory that is
// laid out as the buffer is, from that part's first row.
func (t *transfer) copyRows(ctx context.Context, memory []byte, part image.Rectangle, move func(dst, src []byte)) error {
	stride, _ := layout(part, t.frame.format)
	memory = memory[part.Min.X&3*t.frame.format.Bytes():]
	copyBand := func(band image.Rectangle) error {
		for y := band.Min.Y; y < band.Max.Y; y++ {
			host, device := t.frame.row(part.Min.X, part.Max.X, y), memory[(y-part.Min.Y)*stride:]
			switch step := t.frame.step; {
			case step > 1 && t.toDevice:
				rows.Pick(device[:part.Dx()], host, step)
			case step > 1:
				rows.Scatter(host, device[:part.Dx()], step)
			case t.toDevice:
				move(device[:len(host)], host)
			default:
				move(host, device)
			}
		}
		return ctx.Err()
	}
	return t.sweep.touch(func() error {
		if t.alone {
			return pixels.Bands(ctx, part, copyBand)
		}
		return copyBand(part)
	})
}

func cached(dst, src []byte) { copy(dst, src) }

// streamed writes past the cache. The bus reads main memory more than twice as
// fast as lines that a core still holds.
func streamed(dst, src []byte) {
	if rows.Best == rows.Portable || (len(dst)|int(address(dst)))%4 != 0 { // Stream takes whole pixels
		copy(dst, src)
		return
	}
	rows.Best.Stream(dst, src, 0)
}

func (l *lane) transfer(ctx context.Context, t transfer) error {
	if l.engine.info.UnifiedMemory {
		return l.transferMapped(ctx, &t)
	}
	if t.frame.route == pinned {
		if memory := t.frame.piece(t.rect); memory != nil && t.toDevice {
			return l.queue.Write(t.buffer, 0, memory, false, nil)
		}
		if memory := t.frame.whole(t.rect); memory != nil {
			return l.queue.Read(t.buffer, 0, memory, true, nil)
		}
	}
	return l.transferStaged(ctx, &t)
}

// transferMapped copies straight to or from memory that the device shares.
func (l *lane) transferMapped(ctx context.Context, t *transfer) error {
	flags := cl.MapRead
	if t.toDevice {
		flags = cl.MapOverwrite
	}
	_, size := layout(t.rect, t.frame.format)
	mapped, err := l.queue.Map(t.buffer, flags, 0, int(size), nil)
	if err != nil {
		return err
	}
	err = t.copyRows(ctx, mapped, t.rect, cached)
	if unmapErr := l.queue.Unmap(t.buffer, mapped, nil); unmapErr != nil {
		return unmapErr
	}
	return err
}

// transferStaged goes through pinned memory, which a bus moves several times as
// fast as Go's.
func (l *lane) transferStaged(ctx context.Context, t *transfer) (err error) {
	if l.pinned == nil {
		size := int(min(stagingBytes, l.engine.info.MaxAllocation))
		l.staging.Release()
		if l.staging, err = l.engine.context.NewBuffer(cl.ReadWrite|cl.AllocHostPtr, size); err != nil {
			return err
		}
		if l.pinned, err = l.queue.Map(l.staging, cl.MapRead|cl.MapWrite, 0, size, nil); err != nil {
			return err
		}
	}
	stride, _ := layout(t.rect, t.frame.format)
	height := len(l.pinned) / stride
	for top := t.rect.Min.Y; top < t.rect.Max.Y && err == nil; top += height {
		part := image.Rect(t.rect.Min.X, top, t.rect.Max.X, min(top+height, t.rect.Max.Y))
		memory, offset := l.pinned[:stride*part.Dy()], stride*(top-t.rect.Min.Y)
		if t.toDevice {
			if err = t.copyRows(ctx, memory, part, streamed); err == nil {
				err = l.queue.Write(t.buffer, offset, memory, !t.last || part.Max.Y < t.rect.Max.Y, nil)
			}
		} else if err = l.queue.Read(t.buffer, offset, memory, true, nil); err == nil {
			err = t.copyRows(ctx, memory, part, streamed)
		}
	}
	return err
}
