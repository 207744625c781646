package engine

import (
	"context"
	"image"

	"github.com/pixcl/pixcl/internal/cl"
	"github.com/pixcl/pixcl/internal/op"
	"github.com/pixcl/pixcl/internal/pixels"
)

// stagingBytes holds the longest row, with its padding.
const stagingBytes = (op.MaxSide + 1<<10) * 8

// A transfer moves a rectangle between a frame and the buffer that holds just it.
type transfer struct {
	buffer   *cl.Buffer
	frame    *frame
	rect     image.Rectangle
	toDevice bool
	parallel bool
}

// copyRows copies part of the rectangle between the frame and memory that is
// laid out as the buffer is, from that part's first row.
func (t *transfer) copyRows(ctx context.Context, memory []byte, part image.Rectangle) error {
	stride, _ := layout(part, t.frame.format)
	memory = memory[part.Min.X&3*t.frame.format.Bytes():]
	copyBand := func(band image.Rectangle) error {
		for y := band.Min.Y; y < band.Max.Y; y++ {
			host, device := t.frame.row(part.Min.X, part.Max.X, y), memory[(y-part.Min.Y)*stride:]
			if t.toDevice {
				copy(device, host)
			} else {
				copy(host, device)
			}
		}
		return nil
	}
	if t.parallel {
		return pixels.Bands(ctx, part, copyBand)
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	return copyBand(part)
}

func (l *lane) transfer(ctx context.Context, t transfer) error {
	if l.engine.info.UnifiedMemory {
		return l.transferMapped(ctx, &t)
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
	err = t.copyRows(ctx, mapped, t.rect)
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
	rows := len(l.pinned) / stride
	for top := t.rect.Min.Y; top < t.rect.Max.Y && err == nil; top += rows {
		part := image.Rect(t.rect.Min.X, top, t.rect.Max.X, min(top+rows, t.rect.Max.Y))
		memory, offset := l.pinned[:stride*part.Dy()], stride*(top-t.rect.Min.Y)
		if t.toDevice {
			if err = t.copyRows(ctx, memory, part); err == nil {
				err = l.queue.Write(t.buffer, offset, memory, true, nil)
			}
		} else if err = l.queue.Read(t.buffer, offset, memory, true, nil); err == nil {
			err = t.copyRows(ctx, memory, part)
		}
	}
	return err
}
