package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

func deepKernels() {
	kernel("widenDeep", "(dst, src []uint8) bool", widenDeep)
	kernel("narrowDeep", "(dst, src []uint8) bool", narrowDeep)
}

const deepBlock = 16

func byteSwap() VecVirtual { return load(bytes(1, 0, 3, 2, 5, 4, 7, 6, 9, 8, 11, 10, 13, 12, 15, 14)) }

// eachWhileChecking writes what convert makes of each vector, and returns whether all
// that it gave to check had a full alpha.
func eachWhileChecking(far string, convert func(v Mem) (out, check VecVirtual)) {
	dst, src, fetched, all := base("dst"), base("src"), base(far), load(bytes(255))
	blocks(count("dst", 3), deepBlock, func(i Register) {
		fetchAhead(2*deepBlock, at(fetched, i, 8))
		for k := range deepBlock / 4 {
			out, check := convert(at(src, i, 8).Offset(vectorBytes * k))
			VPAND(check, all, all)
			VMOVDQU(out, at(dst, i, 8).Offset(vectorBytes*k))
		}
	})
	returnAllSet(words(0, 0, 0, -1), all)
}

func widenDeep() {
	swap, half, by257, bias := byteSwap(), load(words(128)), load(words(65281)), load(words(wideBias))
	eachWhileChecking("src", func(m Mem) (out, check VecVirtual) {
		v := do(VPSHUFB, swap, load(m))
		excess := do(VPSRLW, U8(8), do(VPMULHUW, by257, do(VPADDUSW, half, v)))
		return do(three(VPXOR), bias, do(VPSUBW, excess, v)), v
	})
}

func narrowDeep() {
	swap, half, one, bias := byteSwap(), load(words(128)), load(words(255<<8)), load(words(wideBias))
	eachWhileChecking("dst", func(m Mem) (out, check VecVirtual) {
		v := do(three(VPXOR), m, bias)
		return do(VPSHUFB, swap, do(VPADDUSW, do(VPSRLW, U8(8), do(VPADDUSW, half, v)), v)), do(VPCMPEQW, one, v)
	})
}
