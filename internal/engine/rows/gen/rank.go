package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

func rankKernels() {
	kernel("median3", "(dst, above, level, below, ahead []uint8)", median3)
	kernel("medianColumns", "(dst []uint8, columns *uint64, n int, entering, leaving []uint8, side int, oneValue *uint64)", medianColumns)
	kernel("extreme", "(dst, a, b, c []uint8, maximum bool)", func() { either("maximum", extreme) })
}

// median3 sorts each column once, and shuffles to reach its neighbours.
func median3() {
	const vectors = 4
	dst, rows, ahead := base("dst"), []Register{base("above"), base("level"), base("below")}, base("ahead")
	middle := func(a, b, c VecVirtual) VecVirtual {
		return do(VPMAXUB, do(VPMINUB, a, b), do(VPMINUB, do(VPMAXUB, a, b), c))
	}
	blocks(count("dst", 2), 8*vectors, func(i Register) {
		sorted := func(k int) [3]VecVirtual {
			var v [3]VecVirtual
			for y, row := range rows {
				if k < vectors {
					v[y] = load(at(row, i, 4).Offset(32 * k))
				} else { // only two pixels are left
					v[y] = do(VPBROADCASTQ, at(row, i, 4).Offset(32*k))
				}
			}
			less, more := do(VPMINUB, v[0], v[1]), do(VPMAXUB, v[0], v[1])
			return [3]VecVirtual{do(VPMINUB, less, v[2]), do(VPMAXUB, less, do(VPMINUB, more, v[2])), do(VPMAXUB, more, v[2])}
		}
		own := sorted(0)
		for k := range vectors {
			if k%2 == 0 {
				PREFETCHT1(at(ahead, i, 4).Offset(32 * k))
				fetchAhead(16, at(dst, i, 4).Offset(32*k))
			}
			next := sorted(k + 1)
			across := func(rank int) (a, b, c VecVirtual) {
				between, b, c := YMM(), YMM(), YMM()
				VPERM2I128(U8(0x21), next[rank], own[rank], between)
				VPALIGNR(U8(4), own[rank], between, b)
				VPALIGNR(U8(8), own[rank], between, c)
				return own[rank], b, c
			}
			extreme := func(pick instruction, rank int) VecVirtual {
				a, b, c := across(rank)
				return do(pick, a, do(pick, b, c))
			}
			VMOVDQU(middle(extreme(VPMAXUB, 0), extreme(VPMINUB, 2), middle(across(1))), at(dst, i, 4).Offset(32*k))
			own = next
		}
	})
}

func extreme(maximum bool) {
	dst, a, b, c, pick := base("dst"), base("a"), base("b"), base("c"), VPMINUB
	if maximum {
		pick = VPMAXUB
	}
	blocks(count("dst", 2), 16, func(i Register) {
		fetchAhead(16, at(c, i, 4), at(dst, i, 4))
		for offset := 0; offset < 64; offset += 32 {
			v := do(pick, at(b, i, 4).Offset(offset), load(at(a, i, 4).Offset(offset)))
			VMOVDQU(do(pick, at(c, i, 4).Offset(offset), v), at(dst, i, 4).Offset(offset))
		}
	})
}

const tallyBytes = 16

// countColumns adds a row's values to the columns, or takes them out.
func countColumns(row string, change instruction) {
	src, coarse, oneValue, n := base(row), Load(Param("columns"), GP64()), Load(Param("oneValue"), GP64()), Load(Param("n"), GP64())
	fines := clone(n)
	SHLQ(U8(4), fines)
	ADDQ(coarse, fines)
	repeat(clone(n), func() {
		top, bottom := GP64(), GP64()
		MOVBQZX(Mem{Base: src}, top)
		LEAQ(at(top, top, 1), bottom)
		ANDL(U32(0xf0), top.As32())
		ANDL(U8(0x1e), bottom.As32())
		apply := func(tally, one Mem) {
			v := XMM()
			VMOVDQU(tally, v)
			change(one, v, v)
			VMOVDQU(v, tally)
		}
		apply(Mem{Base: coarse}, at(oneValue, top, 1))
		IMULQ(n, top)
		apply(at(fines, top, 1), at(oneValue, bottom, 8))
		ADDQ(U8(4), src)
		ADDQ(U8(tallyBytes), coarse)
		ADDQ(U8(tallyBytes), fines)
	})
}

// find returns twice the number of totals that are below limit.
func find(totals, limit VecVirtual) Register {
	n := GP64()
	VPMOVMSKB(do(VPCMPGTW, totals, limit), n.As32())
	POPCNTQ(n, n)
	return n
}

// medianColumns follows its Go twin, but keeps only the last fine totals, in a register.
func medianColumns() {
	countColumns("entering", VPADDB)
	kept := AllocLocal(64).Offset(32)
	dst, first, side := base("dst"), Load(Param("columns"), GP64()), Load(Param("side"), GP64())
	coarse, fine, limit, rank := zero(), zero(), YMM(), clone(side)
	VMOVDQU(coarse, kept.Offset(-32))
	IMULQ(side, rank)
	SHRQ(U8(1), rank)
	INCQ(rank)
	VMOVQ(rank, limit.AsX())
	VPBROADCASTW(limit.AsX(), limit)
	widened := func(m Mem) VecVirtual { return do(VPMOVZXBW, m) }

	last, outputs := clone(first), Load(Param("n"), GP64())
	DECQ(side)
	SUBQ(side, outputs)
	repeat(side, func() {
		VPADDW(widened(Mem{Base: last}), coarse, coarse)
		ADDQ(U8(tallyBytes), last)
	})
	lastTop, plane := GP64(), GP64()
	MOVQ(I32(-1), lastTop)
	XORQ(plane, plane)
	repeat(outputs, func() {
		VPADDW(widened(Mem{Base: last}), coarse, coarse)
		VMOVDQU(coarse, kept)
		top := find(coarse, limit) // doubled
		rest := do(VPSUBW, do(VPBROADCASTW, kept.Idx(top, 1).Offset(-2)), limit)
		VPSUBW(widened(Mem{Base: first}), coarse, coarse)

		ready, sumUp := newLabel("ready"), newLabel("sumUp")
		CMPQ(top, lastTop)
		JEQ(ready)
		MOVQ(top, lastTop)
		IMUL3Q(U8(tallyBytes/2), top, plane)
		ADDQ(U8(tallyBytes), plane)
		IMULQ(Load(Param("n"), GP64()), plane)
		VPXOR(fine, fine, fine)
		p := clone(first)
		place(sumUp)
		two := XMM() // a column counts at most 31
		VMOVDQU(at(p, plane, 1), two)
		VPADDB(at(p, plane, 1).Offset(tallyBytes), two, two)
		VPADDW(do(VPMOVZXBW, two), fine, fine)
		ADDQ(U8(2*tallyBytes), p)
		CMPQ(p, last)
		JNE(sumUp)

		place(ready)
		VPADDW(widened(at(last, plane, 1)), fine, fine)
		value := GP64()
		LEAQ(at(find(fine, rest), top, 8), value)
		LEAQ(at(value, top, 8), value)
		SHRQ(U8(1), value)
		MOVB(value.As8(), Mem{Base: dst})
		VPSUBW(widened(at(first, plane, 1)), fine, fine)
		ADDQ(U8(4), dst)
		ADDQ(U8(tallyBytes), first)
		ADDQ(U8(tallyBytes), last)
	})
	countColumns("leaving", VPSUBB)
}
