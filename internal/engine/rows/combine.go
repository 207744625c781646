package rows

import (
	"slices"

	"github.com/pixcl/pixcl/internal/engine/op"
)

func unsharp(dst, sharp, soft []uint8, amount int16, threshold uint8) {
	out := pixels(dst)
	in, blurred := pixels(sharp)[:len(out)], pixels(soft)[:len(out)]
	for i := range out {
		for c, v := range in[i][:3] {
			d := int32(v) - int32(blurred[i][c])
			if abs(d) < int32(threshold) {
				d = 0
			}
			out[i][c] = clamp8(int32(v) + (d*int32(amount)+128)>>8)
		}
		out[i][3] = in[i][3]
	}
}

// Blend is an op.Blend made ready for the kernels.
type Blend struct {
	op.Blend
	// normal is set if Mix only gives the colour on top, and so need not be read.
	normal bool
}

// NewBlend prepares b.
func NewBlend(b op.Blend) *Blend {
	var onTop [256]uint16
	for t := range onTop {
		onTop[t] = uint16(255 * t)
	}
	return &Blend{b, !slices.ContainsFunc(b.Mix[:], func(row [256]uint16) bool { return row != onTop })}
}

func blend(dst, base, overlay []uint8, blend *Blend) {
	out := pixels(dst)
	below, above := pixels(base)[:len(out)], pixels(overlay)[:len(out)]
	for i := range out {
		b, t, o := &below[i], &above[i], &out[i]
		top, alpha := (257*uint32(t[3])*uint32(blend.Opacity)+1<<14)>>15, uint32(b[3])
		switch {
		case top == 0:
			*o = *b
		case alpha == 255: // the divisor is then a constant
			const whole = 255 * 65535
			for c, v := range b[:3] {
				o[c] = uint8((top*uint32(blend.Mix[v][t[c]]) + 255*(65535-top)*uint32(v) + whole/2) / whole)
			}
			o[3] = 255
		default:
			under := (alpha*(65535-top) + 127) / 255
			whole := 255 * (top + under)
			for c, v := range b[:3] {
				mixed := (255*(255-alpha)*uint32(t[c]) + alpha*uint32(blend.Mix[v][t[c]]) + 127) / 255
				o[c] = uint8((top*mixed + 255*under*uint32(v) + whole/2) / whole)
			}
			o[3] = uint8((top + under + 128) / 257)
		}
	}
}
