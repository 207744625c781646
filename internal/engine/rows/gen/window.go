package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

func windowKernels() {
	kernel("gradient", "(dst, src []uint8, above, level, below []int16)", gradient)
	kernel("stencil", "(dst, src []uint8, rows [][]uint8, weights []int16, bias, shift int32, abs bool)", func() { either("abs", stencil) })
	kernel("bilateral", "(dst []uint8, rows [][]uint8, space []int32, near *[766]int32)", bilateral)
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

func bilateral() {
	dst, near, radius, centres := base("dst"), Load(Param("near"), GP64()), count("rows", 1), GP64()
	IMUL3Q(U8(sliceHeader), radius, centres)
	MOVQ(at(base("rows"), centres, 1), centres)
	LEAQ(at(centres, radius, 4), centres)
	blocks(count("dst", 2), 8, func(i Register) {
		centre, total, sums := load(at(centres, i, 4)), zero(), [3]VecVirtual{zero(), zero(), zero()}
		rows, space := base("rows"), base("space")
		repeat(length("rows"), func() {
			p := clone(Mem{Base: rows})
			repeat(length("rows"), func() {
				v := load(at(p, i, 4))
				apart := do(three(VPOR), do(VPSUBUSB, v, centre), do(VPSUBUSB, centre, v))
				w := gather(near, 0, do(VPMADDWD, words(1), do(VPMADDUBSW, bytes(1, 1, 1, 0), apart)), 4)
				// Every factor fits in 15 bits, so word multiplies serve.
				w = do(VPSRLD, U8(14), do(VPADDD, dwords(1<<13), do(VPMADDWD, do(VPBROADCASTD, Mem{Base: space}), w)))
				w = do(VPSRLD, U8(8), do(VPMADDWD, w, do(VPADDD, do(VPSRLD, U8(24), v), do(VPSRLD, U8(31), v))))
				VPADDD(w, total, total)
				for c := range uint8(3) {
					VPADDD(do(VPMADDWD, w, channel(v, c)), sums[c], sums[c])
				}
				ADDQ(U8(4), p)
				ADDQ(U8(4), space)
			})
			ADDQ(U8(sliceHeader), rows)
		})
		// The float quotient is within one, and the remainder corrects it.
		halfTotal, divisor := do(VPSRLD, U8(1), total), do(VCVTDQ2PS, total)
		for c := range sums {
			n := do(VPADDD, halfTotal, sums[c])
			halved := do(VDIVPS, divisor, do(VCVTDQ2PS, do(VPSRLD, U8(1), n)))
			q := do(VCVTTPS2DQ, do(VADDPS, halved, halved))
			rest := do(VPSUBD, do(VPMULLD, q, total), n)
			sums[c] = do(VPADDD, do(VPADDD, dwords(1), q), do(VPADDD, do(VPCMPGTD, rest, total), do(VPSRAD, U8(31), rest)))
		}
		keep, out := do(three(VPOR), alphaMask(), do(VPCMPEQD, zero(), total)), YMM()
		VPBLENDVB(keep, centre, packChannels(sums[0], sums[1], sums[2], sums[2]), out)
		VMOVDQU(out, at(dst, i, 4))
	})
}
