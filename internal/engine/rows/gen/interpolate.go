package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

func interpolationKernels() {
	kernel("warp", "(dst, src []uint8, columns *int32, settings *[6]int32)", warp)
	meshKernels()
}

// Where mixOpaque gives up, warp gathers only the pixels that are inside; the rest stay background.
func warp() {
	dst, src := base("dst"), base("src")
	columns, settings := Load(Param("columns"), GP64()), Load(Param("settings"), GP64())
	setting := func(k int) VecVirtual { return do(VPBROADCASTD, Mem{Base: settings, Disp: 4 * k}) }
	offsets, below := AllocLocal(32), GP64()
	MOVLQSX(Mem{Base: settings, Disp: 16}, below)
	ADDQ(src, below)
	blocks(count("dst", 2), 8, func(i Register) {
		fetchAhead(8, at(dst, i, 4))
		var q [2]VecVirtual
		for axis, pick := range []U8{0x88, 0xdd} {
			column := do(VPERMQ, inOrder, do(VSHUFPS, pick, at(columns, i, 8).Offset(32), load(at(columns, i, 8))))
			q[axis] = do(VPSRAD, U8(2), do(VPADDD, setting(axis), column))
		}
		otherwise, done := newLabel("otherwise"), newLabel("done")
		VMOVDQU(mixOpaque(src, q, setting, offsets, below, otherwise), at(dst, i, 4))
		JMP(done)
		place(otherwise)
		// step returns a neighbour's coordinate, whether it is inside, and its weight.
		step := func(axis, by int) (coordinate, inside, weight VecVirtual) {
			coordinate, weight = do(VPADDD, dwords(by), do(VPSRAD, U8(8), q[axis])), do(three(VPAND), dwords(255), q[axis])
			if by == 0 {
				weight = do(VPSUBD, weight, load(dwords(256)))
			}
			return coordinate, do(three(VPANDN), do(VPCMPGTD, coordinate, setting(2+axis)), coordinate), weight
		}
		var sums [4]VecVirtual
		for c := range sums {
			sums[c] = load(dwords(1 << 15))
		}
		for dy := range 2 {
			y, rowInside, rowWeight := step(1, dy)
			row := do(VPMULLD, setting(4), y)
			for dx := range 2 {
				x, inside, weight := step(0, dx)
				pixels := setting(5)
				VPGATHERDD(do(three(VPAND), rowInside, inside), Mem{Base: src, Index: do(VPADDD, row, do(VPSLLD, U8(2), x)), Scale: 1}, pixels)
				weight = do(VPMADDWD, rowWeight, weight)
				alpha := channel(pixels, 3)
				VPADDD(do(VPMULLD, weight, do(VPSLLD, U8(8), alpha)), sums[3], sums[3])
				for c := range uint8(3) {
					t := do(VPMULLW, alpha, channel(pixels, c))
					wide := do(VPADDW, t, do(VPMULHUW, dwords(257), do(VPADDW, dwords(128), t)))
					VPADDD(do(VPMULLD, weight, wide), sums[c], sums[c])
				}
			}
		}
		for c := range sums {
			VPSRLD(U8(16), sums[c], sums[c])
		}
		VMOVDQU(unweigh(sums[0], sums[1], sums[2], sums[3]), at(dst, i, 4))
		place(done)
	})
}

// mixOpaque returns eight pixels, unless a neighbour is outside or not opaque. It
// reads two neighbours at once, with loads that are cheaper than a gather.
func mixOpaque(src Register, q [2]VecVirtual, setting func(int) VecVirtual, offsets Mem, below Register, otherwise LabelRef) VecVirtual {
	var whole, outside [2]VecVirtual
	for axis := range q {
		whole[axis] = do(VPSRAD, U8(8), q[axis])
		room := do(VPSUBD, whole[axis], do(VPSUBD, dwords(2), setting(2+axis)))
		outside[axis] = do(three(VPOR), room, whole[axis])
	}
	signs := GP32()
	VMOVMSKPS(do(three(VPOR), outside[0], outside[1]), signs)
	TESTL(signs, signs)
	JNZ(otherwise)

	VMOVDQU(do(VPADDD, do(VPMULLD, setting(4), whole[1]), do(VPSLLD, U8(2), whole[0])), offsets)
	var pairs [2][2]VecVirtual // by row, for the pixels 0, 1, 4 and 5 and for the rest
	for half := range 2 {
		for slot, pixel := range []int{0, 1, 4, 5} {
			offset := GP64()
			MOVL(offsets.Offset(4*(2*half+pixel)), offset.As32())
			for row, from := range []Register{src, below} {
				pair := do(VPBROADCASTQ, at(from, offset, 1))
				if slot == 0 {
					pairs[row][half] = pair
				} else {
					VPBLENDD(U8(3<<(2*slot)), pair, pairs[row][half], pairs[row][half])
				}
			}
			if half+slot == 0 { // a later row of the output will want the picture further down
				ahead := clone(below)
				SUBQ(src, ahead)
				ADDQ(src, offset)
				PREFETCHT0(at(offset, ahead, 4))
			}
		}
	}
	VPTEST(alphaMask(), do(three(VPAND), do(three(VPAND), pairs[0][0], pairs[0][1]), do(three(VPAND), pairs[1][0], pairs[1][1])))
	JCC(otherwise)

	twice := bytes(0, none, 0, none, 4, none, 4, none, 8, none, 8, none, 12, none, 12, none) // each fraction
	fy := do(VPSHUFB, twice, q[1])
	rest := do(VPSUBW, fy, load(words(256)))
	var redBlue, greenAlpha [2]VecVirtual // of the left column and the right
	for column, pick := range []U8{0x88, 0xdd} {
		upper, lower := do(VSHUFPS, pick, pairs[0][1], pairs[0][0]), do(VSHUFPS, pick, pairs[1][1], pairs[1][0])
		down := func(take func(VecVirtual) VecVirtual) VecVirtual {
			return do(three(VPXOR), words(wideBias), do(VPADDW, do(VPMULLW, rest, take(upper)), do(VPMULLW, fy, take(lower))))
		}
		redBlue[column] = down(func(v VecVirtual) VecVirtual { return do(three(VPAND), words(255), v) })
		greenAlpha[column] = down(func(v VecVirtual) VecVirtual { return do(VPSRLW, U8(8), v) })
	}
	// Flipping fx's bits and adding one gives 256 - fx.
	weights := do(VPADDW, words(1, 0), do(three(VPXOR), words(255, 0), do(VPSHUFB, twice, q[0])))
	along := func(low, high VecVirtual) VecVirtual { // leaves the level in the third byte
		both := YMM()
		VPBLENDW(U8(0xaa), high, low, both)
		return do(VPADDD, dwords(wideBias<<8+1<<15+128), do(VPMADDWD, weights, both))
	}
	red := do(VPSRLD, U8(16), along(redBlue[0], do(VPSLLD, U8(16), redBlue[1])))
	green := do(three(VPAND), dwords(0xff00), do(VPSRLD, U8(8), along(greenAlpha[0], do(VPSLLD, U8(16), greenAlpha[1]))))
	blue := do(three(VPAND), dwords(0xff0000), along(do(VPSRLD, U8(16), redBlue[0]), redBlue[1]))
	return do(three(VPOR), do(three(VPOR), red, green), do(three(VPOR), alphaMask(), blue))
}
