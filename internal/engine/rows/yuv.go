package rows

import "github.com/pixcl/pixcl/internal/engine/op"

// A ChromaForm is how the chroma of a row lies.
type ChromaForm int

const (
	noChroma    ChromaForm = iota
	wholePlanes            // Cb and then Cr, with a byte for each pixel
	halfPlanes             // with a byte for two
	cbCrPairs              // all in the first, with a pair for two
	crCbPairs
)

// place returns where pixel x's chroma starts in a plane's row.
func (f ChromaForm) place(x int) int { return [...]int{0, x, x / 2, x &^ 1, x &^ 1}[f] }

func fromYUV(dst, luma, first, second []uint8, form ChromaForm, w *op.FromWeights) {
	term := func(v uint8, w int16) int32 { return ((int32(v)-128)*int32(w) + 64) >> 7 }
	var red, green, blue int32
	out := pixels(dst)
	for x, y := range luma[:len(out)] {
		if i := form.place(x); form == wholePlanes || form != noChroma && x%2 == 0 {
			var cb, cr uint8
			switch form {
			case cbCrPairs:
				cb, cr = first[i], first[i+1]
			case crCbPairs:
				cr, cb = first[i], first[i+1]
			default:
				cb, cr = first[i], second[i]
			}
			red, green, blue = term(cr, w.RedCr), term(cb, w.GreenCb)+term(cr, w.GreenCr), term(cb, w.BlueCb)
		}
		l := term(y, w.Luma) + int32(w.Bias)
		out[x] = [4]uint8{clamp8((l + red) >> 6), clamp8((l + green) >> 6), clamp8((l + blue) >> 6), 255}
	}
}

func weighed(p *[4]uint8, w *op.SampleWeights) int32 {
	return int32(p[0])*int32(w.Weights[0]) + int32(p[1])*int32(w.Weights[1]) + int32(p[2])*int32(w.Weights[2]) + w.Bias
}

func toSamples(dst, src []uint8, w *op.SampleWeights) {
	in := pixels(src)[:len(dst)]
	for x := range dst {
		dst[x] = clamp8(weighed(&in[x], w) >> op.SampleBits)
	}
}

func toChroma(first, second, above, below []uint8, w *[2]op.SampleWeights) {
	step := 1
	if second == nil {
		second, step = first[1:], 2
	}
	a, b := pixels(above), pixels(below)
	for i, x := 0, 0; i < len(first); i, x = i+step, x+2 {
		sample := func(w *op.SampleWeights) uint8 {
			return clamp8((weighed(&a[x], w) + weighed(&a[x+1], w) + weighed(&b[x], w) + weighed(&b[x+1], w)) >> (op.SampleBits + 2))
		}
		first[i], second[i] = sample(&w[0]), sample(&w[1])
	}
}

// A Decoder is an op.FromYUV made ready for rows.
type Decoder struct {
	yuv     op.YUV
	form    ChromaForm
	weights op.FromWeights
}

// NewDecoder prepares o.
func NewDecoder(o op.FromYUV) *Decoder {
	d := &Decoder{yuv: o.YUV, weights: o.Weights()}
	switch {
	case o.Planes() == 2:
		d.form = wholePlanes + ChromaForm(o.Block.X-1)
	case o.Paired && o.CrFirst:
		d.form = crCbPairs
	case o.Paired:
		d.form = cbCrPairs
	}
	return d
}

// Row fills dst with row y from column x on, where luma starts too. spare is half as long as dst.
func (d *Decoder) Row(k *Kernels, dst, luma []uint8, chroma *op.Chroma, x, y int, spare []uint8) {
	if x%2 == 1 && len(dst) > 4 { // the kernel starts with a block
		d.Row(k, dst[:4], luma, chroma, x, y, spare)
		dst, luma, x = dst[4:], luma[1:], x+1
	}
	var planes [2][]uint8
	for i := range d.yuv.Planes() {
		p := &chroma[i]
		if planes[i] = p.From(d.form.place(x), y/d.yuv.Block.Y); p.Step > 1 {
			planes[i] = Pick(spare[i*len(dst)/4:][:d.form.place(len(dst)/4-1)+1], planes[i], p.Step)
		}
	}
	if d.yuv.CrFirst && !d.yuv.Paired {
		planes[0], planes[1] = planes[1], planes[0]
	}
	k.FromYUV(dst, luma, planes[0], planes[1], d.form, &d.weights)
}

// Pick fills and returns dst, from bytes that are step apart.
func Pick(dst, src []uint8, step int) []uint8 {
	for i := range dst {
		dst[i] = src[i*step]
	}
	return dst
}

// Scatter is the reverse of Pick.
func Scatter(dst, src []uint8, step int) {
	for i, v := range src {
		dst[i*step] = v
	}
}
