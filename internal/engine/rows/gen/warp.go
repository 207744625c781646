package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

func warpKernels() {
	kernel("warp", "(dst, src []uint8, columns *int32, settings *[6]int32)", warp)
}

// Where the opaque mixer gives up, warp gathers only the pixels that are inside; the rest stay background.
func warp() {
	dst, src := base("dst"), base("src")
	columns, settings := Load(Param("columns"), GP64()), Load(Param("settings"), GP64())
	setting := func(k int) VecVirtual { return do(VPBROADCASTD, Mem{Base: settings, Disp: 4 * k}) }
	opaque := newOpaqueMixer(src, settings)
	blocks(count("dst", 2), 8, func(i Register) {
		fetchAhead(8, at(dst, i, 4))
		row := do(VPBROADCASTQ, Mem{Base: settings})
		front, back := do(VPADDD, at(columns, i, 8), row), do(VPADDD, at(columns, i, 8).Offset(32), row)
		var q [2]VecVirtual // for the pixels 0, 1, 4, 5, 2, 3, 6 and 7
		for axis, pick := range []U8{0x88, 0xdd} {
			q[axis] = do(VPSRAD, U8(2), do(VSHUFPS, pick, back, front))
		}
		put := func(pixels VecVirtual) { VMOVDQU(do(VPERMQ, inOrder, pixels), at(dst, i, 4)) }
		otherwise, done := newLabel("otherwise"), newLabel("done")
		put(opaque.mix(q, do(VPMAXUD, front, back), otherwise))
		JMP(done)
		place(otherwise)
		// step returns a neighbour's coordinate, whether it is inside, and its weight.
		step := func(axis, by int) (coordinate, inside, weight VecVirtual) {
			coordinate, weight = do(VPADDD, dwords(by), do(VPSRAD, U8(8), q[axis])), do(three(VPAND), dwords(255), q[axis])
			if by == 0 {
				weight = do(VPSUBD, weight, load(dwords(256)))
			}
			return coordinate, do(three(VPANDN), do(VPCMPGTD, coordinate, setting(2+axis)), coordinate), weight
		}
		var sums [4]VecVirtual
		for c := range sums {
			sums[c] = load(dwords(1 << 15))
		}
		for dy := range 2 {
			y, rowInside, rowWeight := step(1, dy)
			row := do(VPMULLD, setting(4), y)
			for dx := range 2 {
				x, inside, weight := step(0, dx)
				pixels := setting(5)
				VPGATHERDD(do(three(VPAND), rowInside, inside), Mem{Base: src, Index: do(VPADDD, row, do(VPSLLD, U8(2), x)), Scale: 1}, pixels)
				weight = do(VPMADDWD, rowWeight, weight)
				alpha := channel(pixels, 3)
				VPADDD(do(VPMULLD, weight, do(VPSLLD, U8(8), alpha)), sums[3], sums[3])
				for c := range uint8(3) {
					t := do(VPMULLW, alpha, channel(pixels, c))
					wide := do(VPADDW, t, do(VPMULHUW, dwords(257), do(VPADDW, dwords(128), t)))
					VPADDD(do(VPMULLD, weight, wide), sums[c], sums[c])
				}
			}
		}
		for c := range sums {
			VPSRLD(U8(16), sums[c], sums[c])
		}
		put(unweigh(sums[0], sums[1], sums[2], sums[3]))
		place(done)
	})
}

// An opaqueMixer interpolates pixels whose neighbours are all inside and opaque.
type opaqueMixer struct {
	src, below, ahead Register
	stride            Mem
	bounds, offsets   Mem // the first x and y with a neighbour outside; scratch
}

func newOpaqueMixer(src, settings Register) opaqueMixer {
	m := opaqueMixer{src, GP64(), GP64(), Mem{Base: settings, Disp: 16}, AllocLocal(8), AllocLocal(32)}
	MOVLQSX(m.stride, m.below)
	LEAQ(at(src, m.below, 4), m.ahead) // a later row of the output will want the picture further down
	ADDQ(src, m.below)
	last := do(VPSUBD, dwords(1), do(VPMAXSD, dwords(1), do(VPBROADCASTQ, Mem{Base: settings, Disp: 8})))
	VMOVQ(do(VPSLLD, U8(10), last).AsX(), m.bounds)
	return m
}

// mix returns eight pixels, or gives up. furthest has the greatest of their x and y,
// without sign.
func (m opaqueMixer) mix(q [2]VecVirtual, furthest VecVirtual, otherwise LabelRef) VecVirtual {
	outside := GP32()
	VMOVMSKPS(do(VPCMPEQD, furthest, do(VPMAXUD, furthest, do(VPBROADCASTQ, m.bounds))), outside)
	TESTL(outside, outside)
	JNZ(otherwise)
	channels := m.neighbours(do(VPSRLD, U8(8), q[0]), do(VPSRLD, U8(8), q[1]))
	VPTEST(bytes(255), channels[3])
	JCC(otherwise)

	// 256 - fx is too much for a byte, so the left pixel has 255 - fx and is added once more.
	along := do(three(VPXOR), bytes(255, 0), do(VPSHUFB, bytes(0, 0, 0, 0, 4, 4, 4, 4, 8, 8, 8, 8, 12, 12, 12, 12), q[0]))
	fy := do(VPSHUFB, bytes(0, none, 0, none, 4, none, 4, none, 8, none, 8, none, 12, none, 12, none), q[1])
	down := do(VPADDW, words(1, 0), do(three(VPXOR), words(255, 0), fy))
	level := func(c, alpha int) VecVirtual { // in the third byte
		signed := do(three(VPXOR), bytes(128), channels[c])
		rows := do(VPADDW, do(three(VPAND), words(255), channels[c]), do(VPMADDUBSW, signed, along))
		return do(VPADDD, dwords(alpha<<24+255*128<<8+1<<15+128), do(VPMADDWD, down, rows))
	}
	green := do(VPSHUFB, bytes(none, 2, none, none, none, 6, none, none, none, 10, none, none, none, 14, none, none), level(1, 0))
	out := do(three(VPOR), green, do(VPSRLD, U8(16), level(0, 0)))
	VPBLENDW(U8(0xaa), level(2, 255), out, out)
	return out
}

// neighbours returns, channel by channel, the four bytes around each position. It reads
// two pixels at once, with loads that are cheaper than a gather.
func (m opaqueMixer) neighbours(x, y VecVirtual) (channels [4]VecVirtual) {
	VMOVDQU(do(VPADDD, do(VPMULLD, do(VPBROADCASTD, m.stride), y), do(VPSLLD, U8(2), x)), m.offsets)
	for k := range channels {
		for lane := range 2 {
			offset := GP64()
			MOVL(m.offsets.Offset(4*(4*lane+k)), offset.As32())
			if k+lane == 0 {
				PREFETCHT0(at(m.ahead, offset, 1))
			}
			for row, from := range []Register{m.src, m.below} {
				pair := do(VPBROADCASTQ, at(from, offset, 1))
				if slot := 2*lane + row; slot == 0 {
					channels[k] = pair
				} else {
					VPBLENDD(U8(3<<(2*slot)), pair, channels[k], channels[k])
				}
			}
		}
		channels[k] = do(VPSHUFB, byChannel(), channels[k])
	}
	return transpose(channels)
}
