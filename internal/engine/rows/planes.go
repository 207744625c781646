package rows

import "github.com/pixcl/pixcl/internal/engine/op"

func split(dst, src []uint8) bool {
	in, plane := pixels(src), len(dst)/3
	red, green, blue := dst[:len(in)], dst[plane:][:len(in)], dst[2*plane:][:len(in)]
	all := uint8(255)
	for i := range in {
		p := &in[i]
		red[i], green[i], blue[i], all = p[0], p[1], p[2], all&p[3]
	}
	return all == 255
}

func fold(dst []uint8, rows [][]uint8, half []int16) {
	const bias = wideBias << op.WeightBits
	radius := len(rows) / 2
	out := widePixels(dst)
	for i := range out {
		p, w := &pixels(rows[radius])[i], int32(half[radius])
		a, b, c, d := w*int32(p[0]), w*int32(p[1]), w*int32(p[2]), w*int32(p[3])
		for k, weight := range half[:radius] {
			p, q, w := &pixels(rows[k])[i], &pixels(rows[2*radius-k])[i], int32(weight)
			a, b = a+w*(int32(p[0])+int32(q[0])), b+w*(int32(p[1])+int32(q[1]))
			c, d = c+w*(int32(p[2])+int32(q[2])), d+w*(int32(p[3])+int32(q[3]))
		}
		o := &out[i]
		o[0], o[1], o[2], o[3] = roundWide(a<<8-bias), roundWide(b<<8-bias), roundWide(c<<8-bias), roundWide(d<<8-bias)
	}
}

func convolvePlanes(dst, src []uint8, padded []int16, _ []uint8, grey bool) {
	in, weights := Words(src), padded[1:len(padded)-1]
	plane := len(in) / 3
	if grey {
		plane = 0
	}
	for i := range len(dst) / 4 {
		red, green, blue := in[i:][:len(weights)], in[plane+i:][:len(weights)], in[2*plane+i:][:len(weights)]
		var r, g, b int32
		for k, w := range weights {
			r, g, b = r+int32(w)*int32(red[k]), g+int32(w)*int32(green[k]), b+int32(w)*int32(blue[k])
		}
		putSums(dst, i, true, r, g, b, 0)
	}
}
