package rows

import (
	"encoding/binary"

	"github.com/pixcl/pixcl/internal/engine/op"
)

// deepValues views a Deep row as its channels' bytes.
func deepValues(row []uint8) [][2]uint8 { return view[[2]uint8](row) }

func widenDeep(dst, src []uint8) (opaque bool) {
	out, alpha := Words(dst), uint32(op.DeepOne)
	for i, bytes := range deepValues(src)[:len(out)] {
		v := uint32(binary.BigEndian.Uint16(bytes[:]))
		if out[i] = int16(v - (v+128)/257 - wideBias); i%4 == 3 {
			alpha &= v
		}
	}
	return alpha == op.DeepOne
}

func narrowDeep(dst, src []uint8) (plain bool) {
	out, plain := deepValues(dst), true
	for i, p := range widePixels(src)[:len(dst)/8] {
		for c, biased := range p {
			v := uint32(uint16(biased) ^ wideBias)
			binary.BigEndian.PutUint16(out[4*i+c][:], uint16(min(v+(v+128)>>8, op.DeepOne)))
		}
		plain = plain && (p[3] == op.WideOne-wideBias || p == [4]int16{-wideBias, -wideBias, -wideBias, -wideBias})
	}
	return plain
}

func deepTable(dst, src []uint8, t *op.DeepTable) {
	red, green, blue, out := t[0], t[1], t[2], view[[8]uint8](dst)
	_, _, _ = red[0], green[0], blue[0]
	in := view[[8]uint8](src)[:len(out)]
	for i := range out {
		p := binary.BigEndian.Uint64(in[i][:])
		binary.BigEndian.PutUint64(out[i][:], uint64(red[p>>48])<<48|uint64(green[uint16(p>>32)])<<32|uint64(blue[uint16(p>>16)])<<16|p&op.DeepOne)
	}
}
