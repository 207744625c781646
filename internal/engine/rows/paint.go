package rows

import (
	"bytes"

	"github.com/pixcl/pixcl/internal/engine/op"
)

// longRun is the number of pixels from which a run repays making its Matrix.
const longRun = 16

// Paint is op.Paint for the pixels from x on, whose runs are given. Its vector code
// is Matrix's, since only the pixels of an edge are in short runs.
func (k *Kernels) Paint(dst, src []uint8, runs []op.Run, x int, erase bool) {
	place := func(i int) int {
		if i == len(runs) {
			return len(dst)
		}
		return min(4*max(int(runs[i].X)-x, 0), len(dst))
	}
	copy(dst[:place(0)], src)
	var m op.Matrix
	for i := 0; place(i) < len(dst); i++ {
		run, out, in := runs[i], dst[place(i):place(i+1)], src[place(i):place(i+1)]
		switch c := run.Colour; {
		case c.A == 0:
			copy(out, in)
		case erase && c.A == 255:
			clear(out)
		case erase:
			erased(out, in, run.Opacity())
		case len(out) >= 4*longRun && (c.A == 255 || k.Opaque(in)):
			top := int32(run.Opacity())
			for j, level := range [4]uint8{c.R, c.G, c.B, 255} {
				m.Weights[j][j], m.Offsets[j] = int16(1<<op.PaintBits-top), top*int32(level)
			}
			k.Matrix(out, in, &m)
		case len(out) >= 4*longRun && bytes.Equal(in[4:], in[:len(in)-4]): // as a clear canvas is
			painted(out[:4], in, run)
			Repeat(out[4:], out[:4])
		default:
			painted(out, in, run)
		}
	}
}

const halfPaint = 1 << (op.PaintBits - 1)

func erased(dst, src []uint8, top uint32) {
	out := pixels(dst)
	for i, p := range pixels(src)[:len(out)] {
		if p[3] = uint8((uint32(p[3])*(1<<op.PaintBits-top) + halfPaint) >> op.PaintBits); p[3] == 0 {
			p = [4]uint8{}
		}
		out[i] = p
	}
}

func painted(dst, src []uint8, run op.Run) {
	top, out := run.Opacity(), pixels(dst)
	r, g, b := 255*top*uint32(run.Colour.R), 255*top*uint32(run.Colour.G), 255*top*uint32(run.Colour.B)
	for i, p := range pixels(src)[:len(out)] {
		under := uint32(p[3]) * (1<<op.PaintBits - top)
		whole := 255*top + under
		mix := func(above uint32, below uint8) uint8 { return uint8((above + under*uint32(below) + whole/2) / whole) }
		out[i] = [4]uint8{mix(r, p[0]), mix(g, p[1]), mix(b, p[2]), uint8((whole + halfPaint) >> op.PaintBits)}
	}
}
