package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

func boxKernels() {
	const down = "(dst []uint8, sums []int32, entering, leaving []uint8, reciprocal uint32)"
	kernel("boxDown", down, boxDown)
	kernel("boxDownOpaque", down, boxDownOpaque)
	kernel("boxAlong", "(dst, src []uint8, radius int, start int32, reciprocal uint32, narrow bool)", func() { either("narrow", boxAlong) })
}

// averages returns the high half of each sum times the reciprocal, packed into words.
func averages(a, b, reciprocal VecVirtual) VecVirtual {
	highHalves := func(a, b VecVirtual) VecVirtual {
		return do(VSHUFPS, U8(0xdd), do(VPMULUDQ, reciprocal, b), do(VPMULUDQ, reciprocal, a))
	}
	odd := highHalves(do(VPSRLQ, U8(32), a), do(VPSRLQ, U8(32), b))
	return do(three(VPOR), highHalves(a, b), do(VPSLLD, U8(16), odd))
}

// boxBlocks stores the averages of the sums that total returns for each two pixels.
// It is given their place as pixel i plus so many.
func boxBlocks(total func(sums Mem, i Register, pixel int) VecVirtual) {
	dst, sums := base("dst"), base("sums")
	reciprocal, bias := broadcast(VPBROADCASTD, "reciprocal"), load(words(wideBias))
	blocks(count("dst", 3), 8, func(i Register) {
		for pixel := 0; pixel < 8; pixel += 4 {
			a, b := total(Mem{Base: sums, Disp: 16 * pixel}, i, pixel), total(Mem{Base: sums, Disp: 16*pixel + 32}, i, pixel+2)
			VMOVDQU(do(three(VPXOR), bias, do(VPERMQ, inOrder, averages(a, b, reciprocal))), at(dst, i, 8).Offset(8*pixel))
		}
		SUBQ(I8(-128), sums)
	})
}

func boxDown() {
	entering, leaving := base("entering"), base("leaving")
	boxBlocks(func(sums Mem, i Register, pixel int) VecVirtual {
		sum := do(VPADDD, sums, do(VPMOVSXWD, at(entering, i, 8).Offset(8*pixel)))
		VMOVDQU(do(VPSUBD, do(VPMOVSXWD, at(leaving, i, 8).Offset(8*pixel)), sum), sums)
		return sum
	})
}

func boxDownOpaque() {
	entering, leaving, bias := base("entering"), base("leaving"), load(dwords(wideBias))
	var order []uint8
	for k := range uint8(8) {
		order = append(order, none, k, none, none)
	}
	shifted := load(bytes(order...))
	boxBlocks(func(sums Mem, i Register, pixel int) VecVirtual {
		wide := func(row Register) VecVirtual {
			return do(VPSHUFB, shifted, do(VPBROADCASTQ, at(row, i, 4).Offset(4*pixel)))
		}
		sum := do(VPADDD, sums, wide(entering))
		VMOVDQU(do(VPSUBD, wide(leaving), sum), sums)
		return do(VPSUBD, bias, sum)
	})
}

// boxAlong has two pixels in each lane, and moves each lane's sum on by four. That
// reads one pixel past the window, so the last few go one at a time.
func boxAlong(narrow bool) {
	dst, leaving, entering := base("dst"), base("src"), base("src")
	sum, reciprocal, signs := broadcast(VPBROADCASTD, "start"), broadcast(VPBROADCASTD, "reciprocal"), load(words(1, -1))
	next := func(p Register) VecVirtual {
		v := do(VPMOVSXWD, do(VPBROADCASTQ, Mem{Base: p}).AsX())
		ADDQ(U8(8), p)
		return v
	}
	finish := func(v VecVirtual) VecVirtual {
		if narrow {
			return do(VPSRLW, U8(8), do(VPADDUSW, words(128), v))
		}
		return do(three(VPXOR), words(wideBias), v)
	}
	side := Load(Param("radius"), GP64())
	LEAQ(at(side, side, 1).Offset(1), side)
	repeat(side, func() { VPADDD(next(entering), sum, sum) })

	shift := map[bool]uint8{true: 2, false: 3}[narrow]
	rest, few, done := count("dst", shift), newLabel("few"), newLabel("done")
	DECQ(rest)
	eights, before := clone(rest), zero()
	SHRQ(U8(3), eights)
	JZ(few)
	repeat(eights, func() {
		var out [2]VecVirtual
		for k := range out {
			in, old := load(Mem{Base: entering, Disp: 32 * k}), Mem{Base: leaving, Disp: 32 * k}
			first := do(VPMADDWD, signs, do(VPUNPCKLWD, old, in))
			both, between := do(VPADDD, first, do(VPMADDWD, signs, do(VPUNPCKHWD, old, in))), YMM()
			VPERM2I128(U8(0x21), both, before, between)
			even := do(VPADDD, between, sum)
			VPADDD(both, even, sum)
			VMOVDQA(both, before)
			out[k] = finish(averages(even, do(VPADDD, first, even), reciprocal))
		}
		if narrow {
			fetchAhead(8, Mem{Base: dst})
			VMOVDQU(do(VPERMQ, inOrder, do(VPACKUSWB, out[1], out[0])), Mem{Base: dst})
		} else {
			VMOVDQU(out[0], Mem{Base: dst})
			VMOVDQU(out[1], Mem{Base: dst, Disp: 32})
		}
		ADDQ(U8(8<<shift), dst)
		ADDQ(U8(64), entering)
		ADDQ(U8(64), leaving)
	})
	VPERM2I128(U8(0x11), sum, sum, sum)

	place(few)
	ANDQ(U8(7), rest)
	pixel := newLabel("pixel")
	place(pixel)
	if out := finish(averages(sum, sum, reciprocal)); narrow {
		VMOVD(do(VPACKUSWB, out, out).AsX(), Mem{Base: dst})
	} else {
		VMOVQ(out.AsX(), Mem{Base: dst})
	}
	DECQ(rest)
	JS(done)
	ADDQ(U8(1<<shift), dst)
	VPADDD(do(VPSUBD, next(leaving), next(entering)), sum, sum)
	JMP(pixel)
	place(done)
}
