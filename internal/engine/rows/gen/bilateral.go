package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

func bilateralKernels() {
	kernel("likeness", "(dst []int16, a, b []uint8, near *[766]int32)", likeness)
	kernel("bilateral", "(dst, src []uint8, taps *int32, pairs int, memory []int16, plane int)", bilateral)
}

// likeness looks up one value at a time. On some processors a gather is several times slower.
func likeness() {
	dst, a, b, near := base("dst"), base("a"), base("b"), Load(Param("near"), GP64())
	colours, ones, zeros, distances := load(bytes(1, 1, 1, 0)), load(words(1)), zero(), GP64()
	LEAQ(AllocLocal(128).Offset(63), distances)
	ANDQ(I8(-64), distances)
	blocks(length("dst"), 16, func(i Register) {
		var found [2]VecVirtual
		for k := range found {
			p, q := load(at(a, i, 4).Offset(32*k)), load(at(b, i, 4).Offset(32*k))
			apart := do(three(VPOR), do(VPSUBUSB, p, q), do(VPSUBUSB, q, p))
			VMOVDQU(do(VPMADDWD, ones, do(VPMADDUBSW, colours, apart)), Mem{Base: distances, Disp: 32 * k})
		}
		for k := range found {
			found[k] = XMM()
			for lane := range 8 {
				d := GP64()
				if MOVL(Mem{Base: distances, Disp: 32*k + 4*lane}, d.As32()); lane == 0 {
					VMOVD(at(near, d, 4), found[k])
				} else {
					VPINSRW(U8(lane), at(near, d, 4), found[k], found[k])
				}
			}
			VPSUBW(found[k], zeros.AsX(), found[k])
			VMOVDQU(found[k], at(dst, i, 2).Offset(16*k))
		}
	})
}

const tapBytes = 12

// bilateral interleaves two taps, so that one instruction multiplies and adds both.
func bilateral() {
	dst, src, plane, ones := base("dst"), base("src"), Load(Param("plane"), GP64()), load(words(1))
	unpacks := []instruction{VPUNPCKLWD, VPUNPCKHWD}
	blocks(count("dst", 2), 16, func(i Register) {
		fetchAhead(16, at(dst, i, 4))
		var planes [4]Register
		var sums [2][4]VecVirtual // the last of each is the weights'
		for c := range planes {
			planes[c], sums[0][c], sums[1][c] = GP64(), zero(), zero()
			if c == 0 {
				LEAQ(at(base("memory"), i, 2), planes[c])
			} else {
				LEAQ(at(planes[c-1], plane, 2), planes[c])
			}
		}
		taps := Load(Param("taps"), GP64())
		repeat(Load(Param("pairs"), GP64()), func() {
			var w [2]VecVirtual
			var pixels [2]Register
			for k := range w {
				like, pixel, tap := GP64(), GP64(), Mem{Base: taps, Disp: k * tapBytes}
				MOVL(tap, like.As32())
				MOVL(tap.Offset(4), pixel.As32())
				near := do(VPMULHRSW, at(planes[0], like, 2), do(VPBROADCASTD, tap.Offset(8)))
				w[k], pixels[k] = do(VPMULHUW, at(planes[3], pixel, 2), do(VPADDW, near, near)), pixel
			}
			w = [2]VecVirtual{do(unpacks[0], w[1], w[0]), do(unpacks[1], w[1], w[0])}
			for c := range 3 {
				a, b := load(at(planes[c], pixels[0], 2)), load(at(planes[c], pixels[1], 2))
				for half, unpack := range unpacks {
					VPADDD(do(VPMADDWD, w[half], do(unpack, b, a)), sums[half][c], sums[half][c])
				}
			}
			for half := range w {
				VPADDD(do(VPMADDWD, w[half], ones), sums[half][3], sums[half][3])
			}
			ADDQ(U8(2*tapBytes), taps)
		})
		for c := range 4 {
			sums[0][c], sums[1][c] = halves(sums[0][c], sums[1][c])
		}
		for half, s := range sums {
			keep, out := do(three(VPOR), alphaMask(), do(VPCMPEQD, zero(), s[3])), YMM()
			divideRounding(s[:3], s[3])
			VPBLENDVB(keep, at(src, i, 4).Offset(32*half), packChannels(s[0], s[1], s[2], s[2]), out)
			VMOVDQU(out, at(dst, i, 4).Offset(32*half))
		}
	})
}

// divideRounding makes each sum (sum + total/2) / total, which is a few bits. The
// float quotient is within one, and the remainder corrects it.
func divideRounding(sums []VecVirtual, total VecVirtual) {
	halfTotal, divisor := do(VPSRLD, U8(1), total), do(VCVTDQ2PS, total)
	for c := range sums {
		n := do(VPADDD, halfTotal, sums[c])
		halved := do(VDIVPS, divisor, do(VCVTDQ2PS, do(VPSRLD, U8(1), n)))
		q := do(VCVTTPS2DQ, do(VADDPS, halved, halved))
		rest := do(VPSUBD, do(VPMULLD, q, total), n)
		sums[c] = do(VPADDD, do(VPADDD, dwords(1), q), do(VPADDD, do(VPCMPGTD, rest, total), do(VPSRAD, U8(31), rest)))
	}
}
