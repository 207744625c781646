package main

import (
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// colourWords has eight pixels in words: red with blue, and green with alpha.
type colourWords [2]VecVirtual

func wordsOf(pixels VecVirtual) colourWords {
	return colourWords{do(three(VPAND), words(255), pixels), do(VPSRLW, U8(8), pixels)}
}

func (w colourWords) times255() colourWords {
	return colourWords{do(VPMULLW, words(255), w[0]), do(VPMULLW, words(255), w[1])}
}

// colour returns red, green or blue as dwords.
func (w colourWords) colour(c int) VecVirtual {
	if c == 2 {
		return do(VPSRLD, U8(16), w[0])
	}
	return do(three(VPAND), dwords(0xffff), w[c])
}

// inBothWords repeats each dword's low word.
func inBothWords(v VecVirtual) VecVirtual {
	return do(VPSHUFB, bytes(0, 1, 0, 1, 4, 5, 4, 5, 8, 9, 8, 9, 12, 13, 12, 13), v)
}

// nearest255th divides words of up to 255², and rounds.
func nearest255th(v VecVirtual) VecVirtual {
	return do(VPMULHUW, words(257), do(VPADDW, words(128), v))
}

func blend() {
	dst, below, above, mix := base("dst"), base("base"), base("overlay"), Load(Param("mix"), GP64())
	opacity, eachEight := do(VPMULLD, dwords(257), broadcast(VPBROADCASTD, "opacity")), stages(64)
	either("normal", func(normal bool) {
		blocks(count("dst", 2), stagedPixels, func(i Register) {
			if !normal {
				eachEight(i, func(pixel Register, entries Mem) {
					b, t := load(at(below, pixel, 4)), load(at(above, pixel, 4))
					VMOVDQU(do(three(VPOR), do(VPSLLW, U8(8), b), do(three(VPAND), words(255), t)), entries)
					VMOVDQU(do(three(VPOR), do(three(VPAND), words(0xff00), b), do(VPSRLW, U8(8), t)), entries.Offset(32))
				})
				eachEight(i, func(_ Register, entries Mem) { lookUpMix(mix, entries) })
			}
			eachEight(i, func(pixel Register, entries Mem) {
				fetchAhead(8, at(below, pixel, 4), at(above, pixel, 4), at(dst, pixel, 4))
				out, t := load(at(below, pixel, 4)), load(at(above, pixel, 4))
				top := do(VPSRLD, U8(15), do(VPADDD, dwords(1<<14), do(VPMULLD, opacity, do(VPSRLD, U8(24), t))))
				var mixed colourWords
				if normal {
					mixed = wordsOf(t).times255()
				} else {
					mixed = colourWords{load(entries), load(entries.Offset(32))}
				}
				translucent, done := newLabel("translucent"), newLabel("done")
				VPTEST(alphaMask(), out)
				JCC(translucent)
				layOnOpaque(out, mixed, top)
				JMP(done)
				place(translucent)
				if !normal {
					mixed = mixByAlpha(mixed, wordsOf(t), inBothWords(do(VPSRLD, U8(24), out)))
				}
				layOnAny(out, mixed, top)
				place(done)
				VMOVDQU(out, at(dst, pixel, 4))
			})
		})
	})
}

// lookUpMix replaces the indices in colourWords by their entries, but for alpha's. Single
// loads are much faster than a gather where microcode guards that.
func lookUpMix(mix Register, entries Mem) {
	for word := 0; word < 32; word += 1 + word/16 {
		entry := GP64()
		MOVWLZX(entries.Offset(2*word), entry.As32())
		MOVWLZX(at(mix, entry, 2), entry.As32())
		MOVW(entry.As16(), entries.Offset(2*word))
	}
}

// layOnOpaque moves each colour b by top·|mixed - 255·b| / 65535 / 255, rounded twice. Both
// divisors are odd, so that is the same as rounding once, in either direction.
func layOnOpaque(pixels VecVirtual, mixed colourWords, top VecVirtual) {
	top = inBothWords(top)
	var moves colourWords
	for k, b := range wordsOf(pixels).times255() {
		most := do(VPMAXUW, b, mixed[k])
		down, distance := do(VPCMPEQW, b, most), do(VPSUBW, do(VPMINUW, b, mixed[k]), most)
		// The product is 65535·high + high + low, and that sum rounds to 1 from 32768 and to 2 from 98303.
		high, low := do(VPMULHUW, top, distance), do(VPMULLW, top, distance)
		one := do(VPSRLW, U8(15), do(VPADDUSW, high, low))
		another := do(VPSRLW, U8(15), do(VPSUBUSW, words(1<<14), do(VPAVGW, high, low)))
		move := nearest255th(do(VPADDW, high, do(VPADDW, one, another)))
		moves[k] = do(VPSUBW, down, do(three(VPXOR), down, move))
	}
	VPADDB(do(three(VPAND), words(255), moves[0]), pixels, pixels)
	VPADDB(do(VPSLLW, U8(8), moves[1]), pixels, pixels)
	VPOR(alphaMask(), pixels, pixels)
}

// mixByAlpha is op.Blend's mixed. It stays in words by taking the whole 255ths of an entry apart.
func mixByAlpha(entries, t colourWords, alpha VecVirtual) (mixed colourWords) {
	for k, entry := range entries {
		whole := do(VPMULHUW, words(257), entry) // one less for a multiple, which leaves 255 over
		over := do(VPSUBW, do(VPMULLW, words(255), whole), entry)
		own := do(VPMULLW, do(three(VPXOR), words(255), alpha), t[k])
		mixed[k] = do(VPADDW, do(VPADDW, own, do(VPMULLW, alpha, whole)), nearest255th(do(VPMULLW, alpha, over)))
	}
	return mixed
}

// layOnAny moves each colour b by (top·(mixed - 255·b) + whole/2) / whole. A float gives
// that or one more, and the sign of the remainder says which.
func layOnAny(pixels VecVirtual, mixed colourWords, top VecVirtual) {
	float := func(v Op) VecVirtual { return do(VCVTDQ2PS, v) }
	shown := do(VPMULLD, do(VPSRLD, U8(24), pixels), do(three(VPXOR), dwords(65535), top))
	// The dividend is below 2²⁴, so the quotient cannot round up to a whole number.
	total := do(VPADDD, top, do(VCVTTPS2DQ, do(VDIVPS, floats(255), float(do(VPADDD, dwords(127), shown)))))
	whole := do(VPMAXSD, dwords(1), do(VPSUBD, total, do(VPSLLD, U8(8), total)))
	share, half := do(VDIVPS, float(whole), float(top)), do(VPSRLD, U8(1), whole)
	b := wordsOf(pixels).times255()
	VPAND(dwords(1<<24-1), pixels, pixels)
	VPADDD(dwords(128), total, total)
	alpha := do(VPSRLD, U8(8), do(VPSUBD, do(VPSRLD, U8(8), total), total)) // divides by 257
	VPADDD(do(VPSLLD, U8(24), alpha), pixels, pixels)
	for c := range 3 {
		distance := do(VPSUBD, b.colour(c), mixed.colour(c))
		move := do(VCVTPS2DQ, do(VADDPS, floats(0.25), do(VMULPS, share, float(distance))))
		remainder := do(VPSUBD, do(VPMULLD, whole, move), do(VPADDD, half, do(VPMULLD, top, distance)))
		if VPADDD(do(VPSRAD, U8(31), remainder), move, move); c > 0 {
			VPSLLD(U8(8*c), move, move)
		}
		VPADDD(move, pixels, pixels)
	}
}

func floats(v float32) Mem { return dwords(int(math.Float32bits(v))) }
