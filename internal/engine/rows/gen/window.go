package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

func windowKernels() {
	kernel("gradient", "(dst, src []uint8, above, level, below []int16)", gradient)
	kernel("stencil", "(dst, src []uint8, rows [][]uint8, weights []int16, bias, shift int32, abs bool)", func() { either("abs", stencil) })
}

// sobel is given lumas of the rows above, at and below, from the pixel to the left.
func sobel(a, l, b Mem) (gx, gy VecVirtual) {
	minus := func(x, y Mem) VecVirtual { return do(VPSUBW, y, load(x)) }
	twice := func(v VecVirtual) VecVirtual { return do(VPADDW, v, v) }
	falling, rising := minus(b.Offset(4), a), minus(a.Offset(4), b)
	gx = do(VPADDW, do(VPADDW, rising, falling), twice(minus(l.Offset(4), l)))
	gy = do(VPADDW, do(VPSUBW, rising, falling), twice(minus(b.Offset(2), a.Offset(2))))
	return gx, gy
}

func gradient() {
	dst, src, above, level, below := base("dst"), base("src"), base("above"), base("level"), base("below")
	full := load(words(255))
	blocks(count("dst", 2), 16, func(i Register) {
		fetchAhead(16, at(dst, i, 4))
		gx, gy := sobel(at(above, i, 2), at(level, i, 2), at(below, i, 2))
		var roots [2]VecVirtual
		for k, unpack := range []instruction{VPUNPCKLWD, VPUNPCKHWD} {
			g := do(unpack, gy, gx)
			roots[k] = do(VCVTPS2DQ, do(VSQRTPS, do(VCVTDQ2PS, do(VPMADDWD, g, g))))
		}
		levels := do(VPMINSW, full, do(VPACKSSDW, roots[1], roots[0]))
		putGreys(at(dst, i, 4), at(src, i, 4), do(VPERMQ, inOrder, levels))
	})
}

func stencil(abs bool) {
	dst, src, zeros := base("dst"), base("src"), zero()
	blocks(count("dst", 2), 16, func(i Register) {
		fetchAhead(16, at(dst, i, 4))
		s := newSums(zeros)
		s.addBytes(i, zeros)
		bias, shift := broadcast(VPBROADCASTD, "bias"), broadcast(VPBROADCASTD, "shift")
		for k := range s {
			if abs {
				VPABSD(s[k], s[k])
			}
			s[k] = do(VPSRAVD, shift, do(VPADDD, bias, s[k]))
		}
		for half := range 2 {
			v := s[4*half:]
			pixels := do(VPACKUSWB, do(VPACKSSDW, v[3], v[2]), do(VPACKSSDW, v[1], v[0]))
			VMOVDQU(withAlpha(pixels, at(src, i, 4).Offset(32*half)), at(dst, i, 4).Offset(32*half))
		}
	})
}
