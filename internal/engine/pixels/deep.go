package pixels

import (
	"context"
	"image"
	"image/color"
	"slices"

	"github.com/pixcl/pixcl/internal/engine/op"
)

// IsDeep reports whether img has 16 bits for each channel.
func IsDeep(img image.Image) bool {
	return slices.Contains([]color.Model{color.NRGBA64Model, color.RGBA64Model, color.Gray16Model, color.Alpha16Model}, img.ColorModel())
}

// IsNil also knows a nil picture of either depth, such as the one of the two that a decoder leaves out.
func IsNil(img image.Image) bool {
	return img == nil || img == (*image.NRGBA)(nil) || img == (*image.NRGBA64)(nil)
}

// ViewAs is View for op.RGBA8 or op.Deep.
func ViewAs(ctx context.Context, format op.Format, img image.Image) (view *image.NRGBA, release func(), err error) {
	if format != op.Deep {
		return View(ctx, img)
	}
	bounds, corner := image.Rectangle{Max: img.Bounds().Size()}, img.Bounds().Min
	if own, ok := img.(*image.NRGBA64); ok {
		view = &image.NRGBA{Pix: own.Pix, Stride: own.Stride, Rect: bounds}
		return view, func() {}, ValidateAs(op.Deep, view)
	}
	view = BorrowFor(op.Deep, bounds)
	err = Bands(ctx, bounds, func(band image.Rectangle) error {
		for y := band.Min.Y; y < band.Max.Y; y++ {
			for x := range band.Max.X {
				(*image.NRGBA64)(view).SetNRGBA64(x, y, deepAt(img, corner.X+x, corner.Y+y))
			}
		}
		return nil
	})
	return view, func() { Return(view) }, err
}

// deepAt is straightAt for 16 bits.
func deepAt(src image.Image, x, y int) color.NRGBA64 {
	var r, g, b, a uint32
	switch src := src.(type) {
	case *image.RGBA64: // At would allocate
		r, g, b, a = src.RGBA64At(x, y).RGBA()
	case *image.Gray16:
		r, g, b, a = src.Gray16At(x, y).RGBA()
	default:
		switch c := src.At(x, y).(type) {
		case color.NRGBA64:
			return c
		case color.NRGBA:
			return color.NRGBA64{257 * uint16(c.R), 257 * uint16(c.G), 257 * uint16(c.B), 257 * uint16(c.A)}
		default:
			r, g, b, a = c.RGBA()
		}
	}
	if a == 0 {
		return color.NRGBA64{}
	}
	straight := func(c uint32) uint16 { return uint16(min((op.DeepOne*c+a/2)/a, op.DeepOne)) }
	return color.NRGBA64{straight(r), straight(g), straight(b), uint16(a)}
}

// OpaqueAs is Opaque for op.RGBA8, op.Deep or op.Samples.
func OpaqueAs(ctx context.Context, format op.Format, img *image.NRGBA) bool {
	if format != op.Deep {
		return format == op.Samples || Opaque(ctx, img)
	}
	return nil == Bands(ctx, img.Rect, func(band image.Rectangle) error {
		if !(*image.NRGBA64)(format.Part(img, band)).Opaque() {
			return errTransparent
		}
		return nil
	})
}

// roundRow narrows a row of an image.NRGBA64.
func roundRow(dst, src []uint8) {
	for i := range dst {
		dst[i] = to8(uint32(src[2*i])<<8 | uint32(src[2*i+1]))
	}
}
