package rows

// A Tap is one place of op.Bilateral's square, for a row of results.
type Tap struct {
	// Likeness and Pixels are where its rows start in the kernel's memory: one from
	// Kernels.Likeness, and the first of SplitWords' planes.
	Likeness, Pixels int32
	space            [2]int16
}

// NewTap returns a tap with an entry of op.Bilateral's Space. A rounding multiply
// shifts by 15, and twice 2¹⁴ fits 16 bits only when negative. So both factors are.
func NewTap(space int32) Tap { return Tap{space: [2]int16{int16(-2 * space), int16(-2 * space)}} }

// SplitWords writes planes of red, green, blue and alpha's weight, each a quarter of
// dst. The weight is unsigned, and 2¹⁵ when opaque.
func SplitWords(dst []int16, src []uint8) {
	in, plane := pixels(src), len(dst)/4
	r, g, b, a := dst[:len(in)], dst[plane:][:len(in)], dst[2*plane:][:len(in)], dst[3*plane:][:len(in)]
	for i := range in {
		p := &in[i]
		r[i], g[i], b[i], a[i] = int16(p[0]), int16(p[1]), int16(p[2]), (int16(p[3])+int16(p[3]>>7))<<7
	}
}

func likenesses(dst []int16, a, b []uint8, near *[766]int32) {
	these, those := pixels(a)[:len(dst)], pixels(b)[:len(dst)]
	for i := range dst {
		p, q := &these[i], &those[i]
		dst[i] = int16(-near[abs(int32(p[0])-int32(q[0]))+abs(int32(p[1])-int32(q[1]))+abs(int32(p[2])-int32(q[2]))])
	}
}

func bilateral(dst, src []uint8, taps []Tap, memory []int16, plane int) {
	const run = 64
	out, in := pixels(dst), pixels(src)
	for start := 0; start < len(out); start += run {
		var all [run]struct{ redGreen, blueTotal uint64 }
		sums := all[:min(run, len(out)-start)]
		for _, tap := range taps {
			like, p := memory[int(tap.Likeness)+start:][:len(sums)], memory[int(tap.Pixels)+start:]
			r, g, b, a := p[:len(sums)], p[plane:][:len(sums)], p[2*plane:][:len(sums)], p[3*plane:][:len(sums)]
			for i := range sums {
				w := uint64(uint32(int32(tap.space[0])*int32(like[i])+1<<14) >> 15 * uint32(uint16(a[i])) >> 15)
				sums[i].redGreen += w * (uint64(r[i]) | uint64(g[i])<<32)
				sums[i].blueTotal += w * (uint64(b[i]) | 1<<32)
			}
		}
		for i, s := range sums {
			o, total := &out[start+i], uint32(s.blueTotal>>32)
			if *o = in[start+i]; total != 0 {
				mean := func(sum uint64) uint8 { return uint8((uint32(sum) + total/2) / total) }
				o[0], o[1], o[2] = mean(s.redGreen), mean(s.redGreen>>32), mean(s.blueTotal)
			}
		}
	}
}
