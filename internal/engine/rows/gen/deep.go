package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

func deepKernels() {
	kernel("widenDeep", "(dst, src []uint8) bool", widenDeep)
	kernel("narrowDeep", "(dst, src []uint8) bool", narrowDeep)
	kernel("deepTable", "(dst, src []uint8, red, green, blue *[65536]uint16)", deepTable)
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

// deepTable turns a block's values round on the stack, and looks each up with a load of its own.
func deepTable() {
	dst, src, swap, values := base("dst"), base("src"), byteSwap(), AllocLocal(8*deepBlock)
	tables := []Register{Load(Param("red"), GP64()), Load(Param("green"), GP64()), Load(Param("blue"), GP64())}
	blocks(count("dst", 3), deepBlock, func(i Register) {
		fetchAhead(2*deepBlock, at(src, i, 8), at(dst, i, 8))
		for offset := 0; offset < 8*deepBlock; offset += vectorBytes {
			VMOVDQU(do(VPSHUFB, swap, load(at(src, i, 8).Offset(offset))), values.Offset(offset))
		}
		for offset := 0; offset < 8*deepBlock; offset += 16 {
			pair := XMM()
			VMOVDQU(values.Offset(offset), pair)
			v := lookUpColours(2, pair, func(place int, from, to Op) {
				value := GP64()
				MOVWLZX(values.Offset(offset+2*place), value.As32())
				VPINSRW(U8(place), at(tables[place%4], value, 2), from, to)
			})
			VPSHUFB(swap.AsX(), v, v)
			VMOVDQU(v, at(dst, i, 8).Offset(offset))
		}
	})
}

func narrowDeep() {
	swap, half, one, bias := byteSwap(), load(words(128)), load(words(255<<8)), load(words(wideBias))
	nothing := zero()
	eachWhileChecking("dst", func(m Mem) (out, check VecVirtual) {
		v := do(three(VPXOR), m, bias)
		return do(VPSHUFB, swap, do(VPADDUSW, do(VPSRLW, U8(8), do(VPADDUSW, half, v)), v)), do(three(VPOR), do(VPCMPEQW, one, v), do(VPCMPEQQ, nothing, v))
	})
}
