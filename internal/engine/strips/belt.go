package strips

import (
	"context"
	"image"

	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/pixels"
)

// beltLength lets one picture be filled while the other is used.
const beltLength = 2

// A belt carries pictures from one goroutine to another, and back for filling again.
// They come round in turn.
type belt struct {
	size        image.Point // the largest
	giveBack    []func()
	full, empty queue
}

// newBelt has enough pictures for so many turns. Making them all at once spares the
// collections that a heap growing in steps would start.
func (s Stream) newBelt(ctx context.Context, format op.Format, size image.Point, turns int, mayPad bool) *belt {
	lender, stride, packed := s.Lender, op.DeviceStride(size.X)/4*format.Bytes(), size.X*format.Bytes()
	if lender == nil || stride != packed && !mayPad || size.X*size.Y == 0 {
		lender, stride = nil, packed
	}
	b := &belt{size: size, full: make(queue, beltLength), empty: make(queue, beltLength)}
	for range min(turns, beltLength) {
		img, giveBack := borrow(ctx, lender, stride, image.Rectangle{Max: size})
		b.giveBack = append(b.giveBack, giveBack)
		b.empty <- img
	}
	return b
}

// borrow prefers the lender's memory.
func borrow(ctx context.Context, lender op.Lender, stride int, bounds image.Rectangle) (_ *image.NRGBA, giveBack func()) {
	if memory, giveBack := op.Lend(ctx, lender, stride*bounds.Dy()); memory != nil {
		return &image.NRGBA{Pix: memory, Stride: stride, Rect: bounds}, giveBack
	}
	img := pixels.Borrow(image.Rect(0, 0, stride/4, bounds.Dy()))
	img.Rect = bounds
	return img, func() { pixels.Return(img) }
}

// room returns a picture to fill and put in b.full.
func (b *belt) room(ctx context.Context, bounds image.Rectangle) (*image.NRGBA, error) {
	img, err := b.empty.take(ctx)
	if err != nil {
		return nil, err
	}
	img.Pix, img.Rect = img.Pix[:img.Stride*bounds.Dy()], bounds
	return img, nil
}

// use calls f with the next full picture.
func (b *belt) use(ctx context.Context, f func(*image.NRGBA) error) error {
	img, err := b.full.take(ctx)
	if err == nil {
		err = f(img)
		b.empty <- img
	}
	return err
}

func (b *belt) release() {
	for _, giveBack := range b.giveBack {
		giveBack()
	}
}

type queue chan *image.NRGBA

func (q queue) take(ctx context.Context) (*image.NRGBA, error) {
	select {
	case img := <-q:
		return img, ctx.Err()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
