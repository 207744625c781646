package cpubackend

import (
	"image"

	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/rows"
)

// padKernel also returns its needs, which leave out the margins.
func padKernel(pad op.Pad, in *op.Node) (func(*stage) rowFunc, func(image.Rectangle, int) image.Rectangle) {
	needs := func(out image.Rectangle, _ int) image.Rectangle { return in.Clamp(pad.Needs(out, 0)) }
	covered, b := in.Bounds().Add(pad.At), pad.Background
	background := []uint8{b.R, b.G, b.B, b.A}
	if in.Format == op.Deep {
		background = []uint8{b.R, b.R, b.G, b.G, b.B, b.B, b.A, b.A}
	}
	return func(s *stage) rowFunc {
		return func(dst []uint8, y int) bool {
			part := covered.Intersect(image.Rect(s.rect.Min.X, y, s.rect.Max.X, y+1))
			if part.Empty() {
				rows.Repeat(dst, background)
				return false
			}
			start, end := s.pixelBytes*(part.Min.X-s.rect.Min.X), s.pixelBytes*(part.Max.X-s.rect.Min.X)
			rows.Repeat(dst[:start], background)
			copy(dst[start:end], s.in[0].row(part.Min.X-pad.At.X, y-pad.At.Y))
			rows.Repeat(dst[end:], background)
			return false
		}
	}, needs
}
