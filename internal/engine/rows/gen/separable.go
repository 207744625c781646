package main

import (
	"math"
	"slices"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

const (
	wideBias    = 1 << 15
	sliceHeader = 24
)

func separableKernels() {
	kernel("widen", "(dst, src []uint8)", widen)
	kernel("narrow", "(dst, src []uint8)", narrow)
	widePasses()
	kernel("resample", "(dst, src []uint8, starts []int32, origin int, weights []int16, taps int)", resample)
}

func widePasses() {
	kernel("sumOpaque", "(dst []uint8, rows [][]uint8, weights []int16, fresh, ahead int)", sumOpaque)
	kernel("sum", "(dst []uint8, rows [][]uint8, weights []int16, narrow bool)", func() { either("narrow", sum) })
	kernel("convolve", "(dst, src []uint8, padded []int16, narrow bool)", func() { either("narrow", convolve) })
}

// widen makes t = c·a, with 255 as alpha's c, then adds t/255 rounded.
func widen() {
	dst, src := base("dst"), base("src")
	alphas := load(bytes(6, 7, 6, 7, 6, 7, 6, 7, 14, 15, 14, 15, 14, 15, 14, 15))
	full, half, by255, bias := load(words(0, 0, 0, 255)), load(words(128)), load(words(257)), load(words(wideBias))
	blocks(count("dst", 3), 16, func(i Register) {
		for k := range 4 {
			v := do(VPMOVZXBW, at(src, i, 4).Offset(16*k))
			t := do(VPMULLW, do(VPSHUFB, alphas, v), do(three(VPOR), full, v))
			rest := do(VPMULHUW, by255, do(VPADDW, half, t))
			VMOVDQU(do(VPADDW, rest, do(three(VPXOR), bias, t)), at(dst, i, 8).Offset(32*k))
		}
	})
}

// unweigh is op.Narrow on dwords. It divides in float32: with a dividend below
// 2²⁴, the rounded quotient never reaches the next whole number.
func unweigh(r, g, b, alpha VecVirtual) VecVirtual {
	alpha8 := do(VPSRLD, U8(8), do(VPADDD, dwords(128), alpha))
	divisor, rounding := do(VCVTDQ2PS, alpha), do(VCVTDQ2PS, do(VPSRLD, U8(1), alpha))
	straight := func(c VecVirtual) VecVirtual {
		dividend := do(VADDPS, rounding, do(VMULPS, dwords(int(math.Float32bits(255))), do(VCVTDQ2PS, c)))
		return do(three(VPSIGND), alpha8, do(VCVTTPS2DQ, do(VDIVPS, divisor, dividend)))
	}
	return packChannels(straight(r), straight(g), straight(b), alpha8)
}

func narrow() {
	dst, src := base("dst"), base("src")
	bias, one, half := load(words(wideBias)), load(words(255<<8)), load(words(128))
	low := load(dwords(0xffff))
	blocks(count("dst", 2), 8, func(i Register) {
		fetchAhead(8, at(dst, i, 4))
		a, b := do(three(VPXOR), at(src, i, 8), bias), do(three(VPXOR), at(src, i, 8).Offset(32), bias)
		divide, store, out := newLabel("divide"), newLabel("store"), YMM()
		VPTEST(words(0, 0, 0, -1), do(three(VPOR), do(three(VPXOR), one, a), do(three(VPXOR), one, b)))
		JNZ(divide)
		VPACKUSWB(do(VPSRLW, U8(8), do(VPADDUSW, half, b)), do(VPSRLW, U8(8), do(VPADDUSW, half, a)), out)
		JMP(store)

		place(divide)
		rg, ba := do(VSHUFPS, U8(0x88), b, a), do(VSHUFPS, U8(0xdd), b, a)
		VMOVDQA(unweigh(do(three(VPAND), low, rg), do(VPSRLD, U8(16), rg), do(three(VPAND), low, ba), do(VPSRLD, U8(16), ba)), out)

		place(store)
		VMOVDQU(do(VPERMQ, inOrder, out), at(dst, i, 4))
	})
}

// sums has the 32-bit sums of a block of pixels, one to a lane.
type sums [8]VecVirtual

func newSums(start Op) (s sums) {
	for k := range s {
		s[k] = load(start)
	}
	return s
}

func (s sums) add(k int, pairs, weights VecVirtual) { VPADDD(do(VPMADDWD, weights, pairs), s[k], s[k]) }

// addWords adds two rows' words, with a weight each, to sums k and k+1.
func (s sums) addWords(k int, first VecVirtual, second Op, weights VecVirtual) {
	s.add(k, do(VPUNPCKLWD, second, first), weights)
	s.add(k+1, do(VPUNPCKHWD, second, first), weights)
}

// pack shifts and saturates sums k and k+1 into words.
func (s sums) pack(k int, shift uint8) VecVirtual {
	return do(VPACKSSDW, do(VPSRAD, U8(shift), s[k+1]), do(VPSRAD, U8(shift), s[k]))
}

// rowAt addresses so many bytes into the row whose header is given. It uses no index,
// with which an instruction that also computes would count as two.
func rowAt(header Mem, bytes Register) Mem {
	p := clone(header)
	ADDQ(bytes, p)
	return Mem{Base: p}
}

// fetchNext brings the next block of each row to the first cache. The processor's own
// prefetcher cannot follow an instruction that goes from row to row.
func fetchNext(blockBytes int, rows ...Mem) {
	for _, row := range rows {
		for line := 0; line < blockBytes; line += 64 {
			PREFETCHT0(row.Offset(blockBytes + line))
		}
	}
}

// rowPairs runs body for each two rows, at pixel i, with their two weights.
func rowPairs(i Register, pixelBytes uint8, body func(first, second Mem, weights VecVirtual)) {
	rows, weights := base("rows"), base("weights")
	repeat(count("rows", 1), func() {
		first, second := clone(Mem{Base: rows}), clone(Mem{Base: rows, Disp: sliceHeader})
		body(at(first, i, pixelBytes), at(second, i, pixelBytes), do(VPBROADCASTD, Mem{Base: weights}))
		ADDQ(U8(2*sliceHeader), rows)
		ADDQ(U8(4), weights)
	})
}

// addBytes adds the weighted sum of RGBA8 rows. Register k gets pixels k and k+4
// of the first eight.
func (s sums) addBytes(i Register, zeros VecVirtual) {
	rowPairs(i, 4, func(first, second Mem, weights VecVirtual) {
		for half := range 2 {
			a, b := load(first.Offset(32*half)), load(second.Offset(32*half))
			for k, unpack := range []instruction{VPUNPCKLBW, VPUNPCKHBW} {
				pairs := do(unpack, b, a)
				s.add(4*half+2*k, do(VPUNPCKLBW, zeros, pairs), weights)
				s.add(4*half+2*k+1, do(VPUNPCKHBW, zeros, pairs), weights)
			}
		}
	})
}

// An opaque Wide value is its byte shifted by 8, which leaves a shift of 6.
const opaqueStart = 1<<5 - wideBias<<6

// sumOpaque leaves out alpha: for each four pixels of a lane it sums red and blue of the
// first two, those of the others, and green.
func sumOpaque() {
	dst := base("dst")
	blocks(count("dst", 3), vectorBytes, func(i Register) {
		offset := clone(i)
		SHLQ(U8(2), offset)
		fetchRows(offset)
		var s [4]sums
		for k := range 12 {
			s[k/3][k%3] = load(dwords(opaqueStart))
		}
		rowPairs(offset, 1, func(first, second Mem, weights VecVirtual) {
			ADDQ(offset, second.Base)
			fetchNext(4*vectorBytes, first, Mem{Base: second.Base})
			for k, s := range s {
				a, b := load(first.Offset(k*vectorBytes)), Mem{Base: second.Base, Disp: k * vectorBytes}
				front, back := do(VPUNPCKLWD, b, a), do(VPUNPCKHWD, b, a)
				s.add(2, do(VPSRLW, U8(8), do(VSHUFPS, U8(0x88), back, front)), weights)
				s.add(0, do(VANDPS, words(255), front), weights)
				s.add(1, do(VANDPS, words(255), back), weights)
			}
		})
		for k, s := range s {
			redBlue, green := s.pack(0, 6), do(VPSRAD, U8(6), s[2])
			greenAlpha := do(VPUNPCKLWD, words(255<<8-wideBias), do(VPACKSSDW, green, green))
			storeLanes(do(VPUNPCKLWD, greenAlpha, redBlue), do(VPUNPCKHWD, greenAlpha, redBlue), at(dst, i, 8).Offset(2*k*vectorBytes))
		}
	})
}

// fetchRows prefetches sumOpaque's block, ahead bytes on, in the last fresh rows.
func fetchRows(offset Register) {
	fresh, ahead, header, done := Load(Param("fresh"), GP64()), Load(Param("ahead"), GP64()), length("rows"), newLabel("done")
	TESTQ(fresh, fresh)
	JZ(done)
	ADDQ(offset, ahead)
	IMUL3Q(U8(sliceHeader), header, header)
	ADDQ(base("rows"), header)
	repeat(fresh, func() {
		SUBQ(U8(sliceHeader), header)
		row := rowAt(Mem{Base: header}, ahead)
		for line := 0; line < 4*vectorBytes; line += 64 {
			PREFETCHT1(row.Offset(line))
		}
	})
	place(done)
}

// narrowStart rounds a sum to a Wide value, and that to a byte.
func narrowStart() Mem { return dwords(1<<13 + (wideBias+128)<<14) }

// wideBlocks runs accumulate for each four vectors of Wide pixels and stores them.
// Registers 2k and 2k+1 have the even and the odd pixels of the kth.
func wideBlocks(narrow bool, accumulate func(s sums, i Register)) {
	dst := base("dst")
	if !narrow {
		blocks(count("dst", 3), vectorBytes/2, func(i Register) {
			s := newSums(dwords(1 << 13))
			accumulate(s, i)
			for k := range 4 {
				VMOVDQU(s.pack(2*k, 14), at(dst, i, 8).Offset(vectorBytes*k))
			}
		})
		return
	}
	blocks(count("dst", 2), vectorBytes/2, func(i Register) {
		fetchAhead(vectorBytes/2, at(dst, i, 4))
		s := newSums(narrowStart())
		accumulate(s, i)
		for k := range 2 {
			VMOVDQU(do(VPERMQ, inOrder, do(VPACKUSWB, s.pack(4*k+2, 22), s.pack(4*k, 22))), at(dst, i, 4).Offset(vectorBytes*k))
		}
	})
}

func sum(narrow bool) {
	wideBlocks(narrow, func(s sums, i Register) {
		rowPairs(i, 8, func(first, second Mem, weights VecVirtual) {
			fetchNext(4*vectorBytes, first, second)
			for k := range 4 {
				s.addWords(2*k, load(first.Offset(vectorBytes*k)), load(second.Offset(vectorBytes*k)), weights)
			}
		})
	})
}

// pairUp interleaves the channels of each lane's two Wide pixels.
func pairUp() Mem { return bytes(0, 1, 8, 9, 2, 3, 10, 11, 4, 5, 12, 13, 6, 7, 14, 15) }

// convolve uses each pair of pixels twice: for an even output, and with the
// weights one place on, for the odd output after it.
func convolve(narrow bool) {
	src, order := base("src"), load(pairUp())
	wideBlocks(narrow, func(s sums, i Register) {
		p, weights := GP64(), base("padded")
		LEAQ(at(src, i, 8), p)
		repeat(count("padded", 1), func() {
			odd, even := do(VPBROADCASTD, Mem{Base: weights}), do(VPBROADCASTD, Mem{Base: weights, Disp: 2})
			for k := range 4 {
				pairs := do(VPSHUFB, order, load(Mem{Base: p, Disp: vectorBytes * k}))
				s.add(2*k, pairs, even)
				s.add(2*k+1, pairs, odd)
			}
			ADDQ(U8(16), p)
			ADDQ(U8(4), weights)
		})
	})
}

// tapPairs makes VPSHUFB repeat the weights a and b in the low lane, and c and d in the high.
func tapPairs(a, b, c, d int) VecVirtual {
	word := func(k int) int { return 0x100 + 0x202*k }
	return load(words(append(slices.Repeat([]int{word(a), word(b)}, 4), slices.Repeat([]int{word(c), word(d)}, 4)...)...))
}

// resample makes four outputs at once, with half of their taps in each lane. It takes
// any odd four taps first, and then eight at a time.
func resample() {
	src, origin, stride := base("src"), Load(Param("origin"), GP64()), Load(Param("taps"), GP64())
	SHLQ(U8(3), origin)
	SUBQ(origin, src)
	ADDQ(stride, stride)
	order, half := load(pairUp()), load(dwords(1<<13))
	four, even, odd := tapPairs(0, 1, 2, 3), tapPairs(0, 4, 2, 6), tapPairs(1, 5, 3, 7)
	blocks(count("dst", 3), 4, func(i Register) {
		var s sums
		var inputs [4]Register
		starts := base("starts")
		for k := range inputs {
			s[k], inputs[k] = zero(), GP64()
			MOVLQSX(at(starts, i, 4).Offset(4*k), inputs[k])
			LEAQ(at(src, inputs[k], 8), inputs[k])
		}
		front, back := clone(i), GP64()
		IMULQ(stride, front)
		ADDQ(base("weights"), front)
		LEAQ(at(front, stride, 2), back)
		weights := []Mem{{Base: front}, at(front, stride, 1), {Base: back}, at(back, stride, 1)}
		advance := func(taps int) {
			for _, p := range inputs {
				ADDQ(U8(8*taps), p)
			}
			ADDQ(U8(2*taps), front)
			ADDQ(U8(2*taps), back)
		}
		eights, whole, done := clone(stride), newLabel("eights"), newLabel("done")
		SHRQ(U8(4), eights)
		JCC(whole)
		for k, w := range weights {
			s.add(k, do(VPSHUFB, order, load(Mem{Base: inputs[k]})), do(VPSHUFB, four, do(VPBROADCASTQ, w)))
		}
		advance(4)
		place(whole)
		TESTQ(eights, eights)
		JZ(done)
		repeat(eights, func() {
			for k, w := range weights {
				p := Mem{Base: inputs[k]}
				first, all := load(p), do(two(VBROADCASTI128), w)
				s.add(k, do(VPUNPCKLWD, p.Offset(32), first), do(VPSHUFB, even, all))
				s.add(k, do(VPUNPCKHWD, p.Offset(32), first), do(VPSHUFB, odd, all))
			}
			advance(8)
		})
		place(done)
		for k := range 2 {
			low, high := halves(s[k], s[k+2])
			s[k] = do(VPADDD, half, do(VPADDD, low, high))
		}
		VMOVDQU(s.pack(0, 14), at(base("dst"), i, 8))
	})
}
