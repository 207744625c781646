package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

const vectorBytes = 32

// halves returns the low lanes of a and b, and their high lanes.
func halves(a, b VecVirtual) (low, high VecVirtual) {
	low, high = YMM(), YMM()
	VPERM2I128(U8(0x20), b, a, low)
	VPERM2I128(U8(0x31), b, a, high)
	return low, high
}

// storeLanes writes two vectors, with the lanes of a and b in turn.
func storeLanes(a, b VecVirtual, to Mem) {
	low, high := halves(a, b)
	VMOVDQU(low, to)
	VMOVDQU(high, to.Offset(vectorBytes))
}

// highWords returns the high halves of even's and odd's dwords, in turn.
func highWords(even, odd VecVirtual) VecVirtual {
	v := do(VPSRLD, U8(16), even)
	VPBLENDW(U8(0xaa), odd, v, v)
	return v
}
