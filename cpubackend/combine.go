package cpubackend

import (
	"image"

	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/rows"
)

func unsharpKernel(k *rows.Kernels, u op.Unsharp) func(*stage) rowFunc {
	return func(s *stage) rowFunc {
		return func(dst []uint8, y int) bool {
			k.Unsharp(dst, s.in[0].row(s.rect.Min.X, y), s.in[1].row(s.rect.Min.X, y), u.Amount, u.Threshold)
			return false
		}
	}
}

// blendKernel also returns its needs, which leave out what lies beyond the
// overlay: that is never read, and may be far wider than a tile.
func blendKernel(k *rows.Kernels, blend op.Blend, overlay *op.Node) (func(*stage) rowFunc, func(image.Rectangle, int) image.Rectangle) {
	needs := func(out image.Rectangle, input int) image.Rectangle {
		if input == 1 {
			return overlay.Clamp(blend.Needs(out, 1))
		}
		return out
	}
	covered, ready := overlay.Bounds().Add(blend.At), rows.NewBlend(blend)
	return func(s *stage) rowFunc {
		return func(dst []uint8, y int) bool {
			base := s.in[0].row(s.rect.Min.X, y)
			part := covered.Intersect(image.Rect(s.rect.Min.X, y, s.rect.Max.X, y+1))
			if part.Empty() {
				copy(dst, base)
				return false
			}
			start, end := 4*(part.Min.X-s.rect.Min.X), 4*(part.Max.X-s.rect.Min.X)
			copy(dst[:start], base)
			k.Blend(dst[start:end], base[start:], s.in[1].row(part.Min.X-blend.At.X, y-blend.At.Y), ready)
			copy(dst[end:], base[end:])
			return false
		}
	}, needs
}
