package rows

import (
	"image/color"

	"github.com/pixcl/pixcl/internal/engine/op"
)

// Repack returns the kernel for o.
func (k *Kernels) Repack(o op.Repack) func(dst, src []uint8) {
	return [...]func(dst, src []uint8){op.SwapRedBlue: k.SwapRedBlue, op.Premultiply: k.Premultiply, op.Unpremultiply: k.Unpremultiply}[o]
}

func swapRedBlue(dst, src []uint8) {
	out := pixels(dst)
	for i, p := range pixels(src)[:len(out)] {
		out[i] = [4]uint8{p[2], p[1], p[0], p[3]}
	}
}

func premultiply(dst, src []uint8) {
	out := pixels(dst)
	for i, p := range pixels(src)[:len(out)] {
		weigh := func(c uint8) uint8 { return uint8((uint32(c)*uint32(p[3]) + 127) / 255) }
		out[i] = [4]uint8{weigh(p[0]), weigh(p[1]), weigh(p[2]), p[3]}
	}
}

func unpremultiply(dst, src []uint8) {
	out := pixels(dst)
	for i, p := range pixels(src)[:len(out)] {
		switch a := uint32(p[3]); a {
		case 0:
			out[i] = [4]uint8{}
		case 255:
			out[i] = p
		default:
			straight := func(c uint8) uint8 { return uint8(min((255*uint32(c)+a/2)/a, 255)) }
			out[i] = [4]uint8{straight(p[0]), straight(p[1]), straight(p[2]), p[3]}
		}
	}
}

func goYCbCr(dst, luma, cb, cr []uint8, halved bool) {
	shift, out := 0, pixels(dst)
	if halved {
		shift = 1
	}
	for x, y := range luma[:len(out)] {
		r, g, b := color.YCbCrToRGB(y, cb[x>>shift], cr[x>>shift])
		out[x] = [4]uint8{r, g, b, 255}
	}
}
