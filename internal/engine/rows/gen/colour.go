package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

func colourKernels() {
	kernel("opaque", "(src []uint8) bool", opaque)
	kernel("xor", "(dst, src []uint8, mask uint8)", xor)
	kernel("stream", "(dst, src []uint8, mask uint8)", stream)
	kernel("threshold", "(dst, src []uint8, level uint8)", threshold)
	kernel("table", "(dst, src []uint8, t *[2][3][256]uint8)", table)
	kernel("matrix", "(dst, src []uint8, weights *[4][4]int16, offsets *[4]int32)", matrix)
	kernel("cube", "(dst, src []uint8, positions *[3][256]int32, entries *uint16, side, bias, shift int32, even bool)", cube)
	kernel("blend", "(dst, base, overlay []uint8, mix *[256][256]uint16, opacity int32, normal bool)", blend)
	kernel("luma", "(dst, src []uint8)", luma)
	kernel("lumaPlane", "(dst []int16, src []uint8)", lumaPlane)
	kernel("unsharp", "(dst, sharp, soft []uint8, amount int16, threshold uint8)", unsharp)
}

func opaque() {
	src, all := base("src"), load(alphaMask())
	blocks(count("src", 2), 32, func(i Register) {
		p := at(src, i, 4)
		fetchAhead(32, p)
		front, back := do(three(VPAND), p.Offset(32), load(p)), do(three(VPAND), p.Offset(96), load(p.Offset(64)))
		VPAND(do(three(VPAND), front, back), all, all)
	})
	returnAllSet(alphaMask(), all)
}

func returnAllSet(mask Mem, v VecVirtual) {
	result := GP8()
	VPTEST(mask, v)
	SETCS(result)
	Store(result, ReturnIndex(0))
}

func xor() {
	dst, src := base("dst"), base("src")
	mask := do(VPSRLD, U8(8), broadcast(VPBROADCASTB, "mask"))
	blocks(count("dst", 2), 32, func(i Register) {
		fetchAhead(32, at(src, i, 4))
		for offset := 0; offset < 128; offset += 32 {
			VMOVDQU(do(three(VPXOR), at(src, i, 4).Offset(offset), mask), at(dst, i, 4).Offset(offset))
		}
	})
}

func stream() {
	dst, src := base("dst"), base("src")
	mask := do(VPSRLD, U8(8), broadcast(VPBROADCASTB, "mask"))
	blocks(count("dst", 2), 16, func(i Register) {
		fetchAhead(16, at(src, i, 4))
		for offset := 0; offset < 64; offset += 32 {
			VMOVNTDQ(do(three(VPXOR), at(src, i, 4).Offset(offset), mask), at(dst, i, 4).Offset(offset))
		}
	})
	SFENCE()
}

// threshold compares alpha with 0, and then masks the 255 that that gives.
func threshold() {
	dst, src := base("dst"), base("src")
	levels, colours := do(VPSRLD, U8(8), broadcast(VPBROADCASTB, "level")), load(bytes(255, 255, 255, 0))
	blocks(count("dst", 2), 32, func(i Register) {
		fetchAhead(32, at(src, i, 4), at(dst, i, 4))
		for offset := 0; offset < 128; offset += 32 {
			p := load(at(src, i, 4).Offset(offset))
			reached := do(VPCMPEQB, p, do(VPMAXUB, levels, p))
			VMOVDQU(do(three(VPAND), reached, do(three(VPOR), colours, p)), at(dst, i, 4).Offset(offset))
		}
	})
}

// transpose swaps rows and columns of each lane's 4x4 dwords.
func transpose(v [4]VecVirtual) [4]VecVirtual {
	a, b := do(VPUNPCKLDQ, v[1], v[0]), do(VPUNPCKHDQ, v[1], v[0])
	c, d := do(VPUNPCKLDQ, v[3], v[2]), do(VPUNPCKHDQ, v[3], v[2])
	return [4]VecVirtual{do(VPUNPCKLQDQ, c, a), do(VPUNPCKHQDQ, c, a), do(VPUNPCKLQDQ, d, b), do(VPUNPCKHQDQ, d, b)}
}

// table looks up both halves of a channel's table by the low seven bits. Each
// shuffle adds its 16 deltas until the index runs negative.
func table() {
	dst, src, t := base("dst"), base("src"), Load(Param("t"), GP64())
	order, sixteen := load(byChannel()), load(bytes(16))
	blocks(count("dst", 2), 32, func(i Register) {
		fetchAhead(32, at(src, i, 4), at(dst, i, 4))
		var v [4]VecVirtual
		for k := range v {
			v[k] = do(VPSHUFB, order, load(at(src, i, 4).Offset(32*k)))
		}
		v = transpose(v)
		for c := range 3 {
			index := do(three(VPAND), bytes(127), v[c])
			var found [2]VecVirtual
			for run := range 8 {
				if run > 0 {
					VPSUBB(sixteen, index, index)
				}
				for half := range found {
					deltas := do(two(VBROADCASTI128), Mem{Base: t, Disp: 768 + 256*c + 128*half + 16*run})
					if delta := do(VPSHUFB, index, deltas); run == 0 {
						found[half] = delta
					} else {
						VPXOR(delta, found[half], found[half])
					}
				}
			}
			VPBLENDVB(v[c], found[1], found[0], v[c])
		}
		for k, pixels := range transpose(v) {
			VMOVDQU(do(VPSHUFB, order, pixels), at(dst, i, 4).Offset(32*k))
		}
	})
}

// packChannels saturates four vectors of dwords into pixels.
func packChannels(r, g, b, a VecVirtual) VecVirtual {
	return do(VPSHUFB, byChannel(), do(VPACKUSWB, do(VPACKSSDW, a, b), do(VPACKSSDW, g, r)))
}

func matrix() {
	dst, src := base("dst"), base("src")
	weights, offsets := Load(Param("weights"), GP64()), Load(Param("offsets"), GP64())
	var rounded [4]VecVirtual
	for c := range rounded {
		rounded[c] = do(VPADDD, dwords(1<<11), do(VPBROADCASTD, Mem{Base: offsets, Disp: 4 * c}))
	}
	blocks(count("dst", 2), 8, func(i Register) {
		fetchAhead(8, at(src, i, 4), at(dst, i, 4))
		v := load(at(src, i, 4))
		rg := do(VPSHUFB, bytes(0, none, 1, none, 4, none, 5, none, 8, none, 9, none, 12, none, 13, none), v)
		ba := do(VPSHUFB, bytes(2, none, 3, none, 6, none, 7, none, 10, none, 11, none, 14, none, 15, none), v)
		var out [4]VecVirtual
		for c := range out {
			first := do(VPMADDWD, do(VPBROADCASTD, Mem{Base: weights, Disp: 8 * c}), rg)
			second := do(VPMADDWD, do(VPBROADCASTD, Mem{Base: weights, Disp: 8*c + 4}), ba)
			out[c] = do(VPSRAD, U8(12), do(VPADDD, rounded[c], do(VPADDD, first, second)))
		}
		VMOVDQU(packChannels(out[0], out[1], out[2], out[3]), at(dst, i, 4))
	})
}

// lumas returns the function that makes 16 pixels' lumas, as a pack orders them.
func lumas() func(src Mem) VecVirtual {
	// 299 R + 587 G + 114 B = 23 (13 R + 9 G) + 19 (6 B + 20 G)
	rgbg := load(bytes(0, 1, 2, 1, 4, 5, 6, 5, 8, 9, 10, 9, 12, 13, 14, 13))
	inner, outer, half := load(bytes(13, 9, 6, 20)), load(words(23, 19)), load(dwords(500))
	// Dividing by 8 leaves 15 bits, for which 33555 / 2²² divides by 125 exactly.
	by125 := load(words(33555))
	return func(src Mem) VecVirtual {
		var eighths [2]VecVirtual
		for k := range eighths {
			sum := do(VPMADDWD, outer, do(VPMADDUBSW, inner, do(VPSHUFB, rgbg, load(src.Offset(32*k)))))
			eighths[k] = do(VPSRLD, U8(3), do(VPADDD, half, sum))
		}
		return do(VPSRLW, U8(6), do(VPMULHUW, by125, do(VPACKUSDW, eighths[1], eighths[0])))
	}
}

// putGreys stores 16 levels, words as a pack orders them, with src's alpha.
func putGreys(dst, src Mem, levels VecVirtual) {
	for k := range 2 {
		var spread []uint8
		for p := range uint8(4) {
			b := 8*uint8(k) + 2*p
			spread = append(spread, b, b, b, none)
		}
		alpha := do(three(VPAND), alphaMask(), load(src.Offset(32*k)))
		VMOVDQU(do(three(VPOR), alpha, do(VPSHUFB, bytes(spread...), levels)), dst.Offset(32*k))
	}
}

func luma() {
	dst, src, lumasAt := base("dst"), base("src"), lumas()
	blocks(count("dst", 2), 16, func(i Register) {
		fetchAhead(16, at(src, i, 4), at(dst, i, 4))
		putGreys(at(dst, i, 4), at(src, i, 4), lumasAt(at(src, i, 4)))
	})
}

func lumaPlane() {
	dst, src, lumasAt := base("dst"), base("src"), lumas()
	blocks(length("dst"), 16, func(i Register) {
		fetchAhead(16, at(src, i, 4))
		VMOVDQU(do(VPERMQ, inOrder, lumasAt(at(src, i, 4))), at(dst, i, 2))
	})
}

func unsharp() {
	dst, sharp, soft, zeros := base("dst"), base("sharp"), base("soft"), zero()
	amount := do(VPSRLQ, U8(16), broadcast(VPBROADCASTW, "amount")) // none for alpha
	threshold := do(VPSRLW, U8(8), broadcast(VPBROADCASTB, "threshold"))
	blocks(count("dst", 2), 8, func(i Register) {
		fetchAhead(8, at(dst, i, 4))
		first, second := load(at(sharp, i, 4)), load(at(soft, i, 4))
		var out [2]VecVirtual
		for k, unpack := range []instruction{VPUNPCKLBW, VPUNPCKHBW} {
			v := do(unpack, zeros, first)
			d := do(VPSUBW, do(unpack, zeros, second), v)
			d = do(three(VPANDN), d, do(VPCMPGTW, do(VPABSW, d), threshold))
			out[k] = do(VPADDSW, v, do(VPMULHRSW, amount, do(VPSLLW, U8(7), d)))
		}
		VMOVDQU(do(VPACKUSWB, out[1], out[0]), at(dst, i, 4))
	})
}
