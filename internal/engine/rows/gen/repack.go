package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

func repackKernels() {
	const signature = "(dst, src []uint8)"
	kernel("swapRedBlue", signature, func() {
		repack(false, func(p VecVirtual) VecVirtual {
			return do(VPSHUFB, bytes(2, 1, 0, 3, 6, 5, 4, 7, 10, 9, 8, 11, 14, 13, 12, 15), p)
		})
	})
	kernel("premultiply", signature, func() { repack(true, premultiplied) })
	kernel("unpremultiply", signature, func() { repack(true, unpremultiplied) })
}

// repack stores what change makes of each eight pixels.
func repack(keepsOpaque bool, change func(pixels VecVirtual) VecVirtual) {
	dst, src := base("dst"), base("src")
	blocks(count("dst", 2), 16, func(i Register) {
		fetchAhead(16, at(src, i, 4), at(dst, i, 4))
		v, done := [2]VecVirtual{load(at(src, i, 4)), load(at(src, i, 4).Offset(vectorBytes))}, newLabel("done")
		if keepsOpaque {
			VPTEST(alphaMask(), do(three(VPAND), v[0], v[1]))
			JCS(done)
		}
		for _, pixels := range v {
			VMOVDQU(change(pixels), pixels)
		}
		place(done)
		for k, pixels := range v {
			VMOVDQU(pixels, at(dst, i, 4).Offset(vectorBytes*k))
		}
	})
}

// premultiplied divides by 255 as ((n + 128)·257) >> 16. Alpha is multiplied by 255.
func premultiplied(p VecVirtual) VecVirtual {
	alpha := do(VPSHUFB, bytes(3, none, 3, none, 7, none, 7, none, 11, none, 11, none, 15, none, 15, none), p)
	weigh := func(v VecVirtual) VecVirtual {
		return do(VPMULHUW, words(257), do(VPADDW, words(128), do(VPMULLW, alpha, v)))
	}
	redBlue, greenAlpha := weigh(do(three(VPAND), words(255), p)), weigh(do(VPSRLW, U8(8), do(three(VPOR), alphaMask(), p)))
	return do(three(VPOR), redBlue, do(VPSLLW, U8(8), greenAlpha))
}

// unpremultiplied divides in floats, where so small a quotient never rounds up to a whole number.
// Dividing by zero converts to the least integer, which packs to 0.
func unpremultiplied(p VecVirtual) VecVirtual {
	alpha := channel(p, 3)
	divisor, half := do(VCVTDQ2PS, alpha), do(VPSRLD, U8(1), alpha)
	straight := func(c uint8) VecVirtual {
		n := do(VPADDD, half, do(VPMULLW, dwords(255), channel(p, c)))
		return do(VCVTTPS2DQ, do(VDIVPS, divisor, do(VCVTDQ2PS, n)))
	}
	return packChannels(straight(0), straight(1), straight(2), alpha)
}
