package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// These look each value up with a load of its own, which is quicker than gathers and no
// slower than shuffles.
func lightKernels() {
	kernel("widenLight", "(dst, src []uint8, lights *[256]uint16, ahead []uint8, done *int)", widenLight)
	kernel("narrowLight", "(dst, src []uint8, levels *[65536]uint8, done *int)", narrowLight)
}

const lightBlock = 16

// whileOpaque runs body for blocks of n pixels until it jumps to stop, and sets done to
// how far it came.
func whileOpaque(n Register, body func(i Register, stop LabelRef)) {
	done, stop := Mem{Base: Load(Param("done"), GP64())}, newLabel("stop")
	blocks(n, lightBlock, func(i Register) {
		MOVQ(i, done)
		body(i, stop)
	})
	MOVQ(n, done)
	place(stop)
}

// lookUpColours returns so many pixels, with alpha from the given ones. insert puts in
// the colour with a place among the pixels' channels.
func lookUpColours(pixels int, alpha VecVirtual, insert func(place int, from, to Op)) VecVirtual {
	v, from := XMM(), alpha.AsX()
	for place := range 4 * pixels {
		if place%4 < 3 {
			insert(place, from, v)
			from = v
		}
	}
	return v
}

func widenLight() {
	dst, src, ahead, lights := base("dst"), base("src"), base("ahead"), Load(Param("lights"), GP64())
	alpha, bias := load(words(255<<8)), load(words(wideBias)).AsX()
	whileOpaque(count("dst", 3), func(i Register, stop LabelRef) {
		PREFETCHT0(at(ahead, i, 4))
		in, out := Mem{Base: GP64()}, Mem{Base: GP64()}
		LEAQ(at(src, i, 4), in.Base)
		LEAQ(at(dst, i, 8), out.Base)
		VPTEST(alphaMask(), do(three(VPAND), in.Offset(32), load(in)))
		JCC(stop)
		for pair := range lightBlock / 2 {
			v := lookUpColours(2, alpha, func(place int, from, to Op) {
				level := GP64()
				MOVBLZX(in.Offset(8*pair+place), level.As32())
				VPINSRW(U8(place), at(lights, level, 2), from, to)
			})
			VPXOR(bias, v, v)
			VMOVDQU(v, out.Offset(16*pair))
		}
	})
}

func narrowLight() {
	dst, src, levels := base("dst"), base("src"), Load(Param("levels"), GP64())
	alpha, one := load(bytes(255)), load(words(255<<8-wideBias))
	whileOpaque(count("dst", 2), func(i Register, stop LabelRef) {
		in, out, differs := Mem{Base: GP64()}, Mem{Base: GP64()}, zero()
		LEAQ(at(src, i, 8), in.Base)
		LEAQ(at(dst, i, 4), out.Base)
		fetchAhead(lightBlock, out)
		for k := range lightBlock / 4 {
			VPOR(do(three(VPXOR), in.Offset(32*k), one), differs, differs)
		}
		VPTEST(words(0, 0, 0, -1), differs)
		JNZ(stop)
		for quad := range lightBlock / 4 {
			VMOVDQU(lookUpColours(4, alpha, func(place int, from, to Op) {
				light := GP64()
				MOVWQSX(in.Offset(32*quad+2*place), light)
				VPINSRB(U8(place), at(levels, light, 1).Offset(wideBias), from, to)
			}), out.Offset(16*quad))
		}
	})
}
