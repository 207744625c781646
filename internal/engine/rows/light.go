package rows

import "github.com/pixcl/pixcl/internal/engine/op"

func widenLight(dst, src []uint8, c *op.Curve, _ []uint8) (opaque bool) {
	out, all := widePixels(dst), uint32(255)
	in := pixels(src)[:len(out)]
	for i := range out {
		p, o := &in[i], &out[i]
		r, g, b, a := uint32(c.Light[p[0]]), uint32(c.Light[p[1]]), uint32(c.Light[p[2]]), uint32(p[3])
		if a != 255 {
			r, g, b, all = (r*a+127)/255, (g*a+127)/255, (b*a+127)/255, a
		}
		o[0], o[1], o[2], o[3] = int16(r-wideBias), int16(g-wideBias), int16(b-wideBias), int16(a<<8-wideBias)
	}
	return all == 255
}

func narrowLight(dst, src []uint8, c *op.Curve) {
	out := pixels(dst)
	in := widePixels(src)[:len(out)]
	for i := range out {
		p, o := &in[i], &out[i]
		r, g, b, a := uint16(p[0])^wideBias, uint16(p[1])^wideBias, uint16(p[2])^wideBias, uint32(uint16(p[3])^wideBias)
		if a < 128 {
			*o = [4]uint8{}
			continue
		}
		if a != op.WideOne {
			r, g, b = unweighLight(r, a), unweighLight(g, a), unweighLight(b, a)
		}
		o[0], o[1], o[2], o[3] = c.Level[r], c.Level[g], c.Level[b], uint8(min((a+128)>>8, 255))
	}
}

func unweighLight(light uint16, alpha uint32) uint16 {
	return uint16(min((op.WideOne*uint32(light)+alpha/2)/alpha, 65535))
}
