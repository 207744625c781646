package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// vectorBytes is 32, or 64 while avx512Kernels runs. A kernel that is written with it
// and with the helpers here comes in both widths.
var vectorBytes = 32

func avx512Kernels() {
	vectorBytes, kernelSuffix = 64, "AVX512"
	widePasses()
	planePasses()
}

func newVector() VecVirtual {
	if vectorBytes == 64 {
		return ZMM()
	}
	return YMM()
}

// store is any unaligned move.
func store(from, to Op) {
	if vectorBytes == 64 {
		VMOVDQU64(from, to)
	} else {
		VMOVDQU(from, to)
	}
}

func qwords(values ...int) Mem {
	var pattern []int
	for _, v := range values {
		pattern = append(pattern, v, 0, 0, 0)
	}
	return words(pattern...)
}

// storeLanes writes two vectors, with the lanes of a and b in turn.
func storeLanes(a, b VecVirtual, to Mem) {
	var low, high VecVirtual
	if vectorBytes == 64 {
		low, high = load(qwords(0, 1, 8, 9, 2, 3, 10, 11)), load(qwords(4, 5, 12, 13, 6, 7, 14, 15))
		VPERMI2Q(b, a, low)
		VPERMI2Q(b, a, high)
	} else {
		low, high = halves(a, b)
	}
	store(low, to)
	store(high, to.Offset(vectorBytes))
}

// unlace undoes the lane interleaving of a pack.
func unlace(v VecVirtual) VecVirtual {
	if vectorBytes == 64 {
		return do(VPERMQ, v, load(qwords(0, 2, 4, 6, 1, 3, 5, 7)))
	}
	return do(VPERMQ, inOrder, v)
}

// highWords returns the high halves of even's and odd's dwords, in turn.
func highWords(even, odd VecVirtual) VecVirtual {
	v := do(VPSRLD, U8(16), even)
	if vectorBytes == 64 {
		VPTERNLOGD(U8(0xf8), words(0, -1), odd, v) // v | odd & mask
	} else {
		VPBLENDW(U8(0xaa), odd, v, v)
	}
	return v
}
