package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

func planeKernels() {
	kernel("split", "(dst, src []uint8) bool", split)
	kernel("fold", "(dst []uint8, rows [][]uint8, half []int16)", fold)
	kernel("convolvePlanes", "(dst, src []uint8, padded []int16, ahead []uint8, grey bool)", func() { either("grey", convolvePlanes) })
}

// planes returns the three planes, of which the parameter is the first.
func planes(slice string) (p [3]Register) {
	p[0] = base(slice)
	for c := 1; c < 3; c++ {
		p[c] = length(slice)
		ADDQ(p[c-1], p[c])
	}
	return p
}

func split() {
	dst, src, order, all := planes("dst"), base("src"), load(byChannel()), load(bytes(255))
	blocks(count("src", 2), 32, func(i Register) {
		var v [4]VecVirtual
		for k := range v { // the first 16 pixels go to the low lanes
			p, pixels := at(src, i, 4).Offset(16*k), YMM()
			VINSERTI128(U8(1), p.Offset(64), do(two(VBROADCASTI128), p), pixels)
			v[k] = do(VPSHUFB, order, pixels)
		}
		v = transpose(v)
		for c, plane := range dst {
			VMOVDQU(v[c], at(plane, i, 1))
		}
		VPAND(v[3], all, all)
	})
	returnAllSet(bytes(255), all)
}

// fold adds the two rows that share a weight before it multiplies. It works from the
// centre outwards, two such pairs at a time.
func fold() {
	dst, ones, radius := base("dst"), load(bytes(1)), count("rows", 1)
	centre, lastWeights := GP64(), base("half")
	IMUL3Q(U8(sliceHeader), radius, centre)
	ADDQ(base("rows"), centre)
	LEAQ(at(lastWeights, radius, 2).Offset(-2), lastWeights)
	blocks(count("dst", 1), 2*vectorBytes, func(i Register) {
		var s sums
		for k := range s {
			s[k] = YMM()
		}
		upper, lower, weights := clone(centre), clone(centre), clone(lastWeights)
		type rowWords = func(offset int, unpack instruction) VecVirtual
		folded := func(k int) rowWords {
			a, b := clone(Mem{Base: upper, Disp: -k * sliceHeader}), rowAt(Mem{Base: lower, Disp: k * sliceHeader}, i)
			fetchNext(2*vectorBytes, at(a, i, 1), b)
			var v VecVirtual
			loaded := -1
			return func(offset int, unpack instruction) VecVirtual {
				if offset != loaded {
					v, loaded = load(at(a, i, 1).Offset(offset)), offset
				}
				return do(VPMADDUBSW, ones, do(unpack, b.Offset(offset), v))
			}
		}
		// weigh gives put each of the products with its sum.
		weigh := func(first, second rowWords, w VecVirtual, put func(product func(...Op), sum VecVirtual)) {
			for k := range 4 {
				offset, unpack := k/2*vectorBytes, []instruction{VPUNPCKLBW, VPUNPCKHBW}[k%2]
				a, b := first(offset, unpack), second(offset, unpack)
				for j, pair := range []instruction{VPUNPCKLWD, VPUNPCKHWD} {
					put(func(to ...Op) { VPMADDWD(w, do(pair, b, a), to[0]) }, s[2*k+j])
				}
			}
		}
		outwards := func(pairs int) {
			SUBQ(U8(pairs*sliceHeader), upper)
			ADDQ(U8(pairs*sliceHeader), lower)
			SUBQ(U8(2*pairs), weights)
		}

		middle := clone(Mem{Base: centre})
		fetchNext(2*vectorBytes, at(middle, i, 1))
		single := func(offset int, unpack instruction) VecVirtual {
			return do(unpack, bytes(0), load(at(middle, i, 1).Offset(offset)))
		}
		alone, rest, done := newLabel("alone"), newLabel("rest"), newLabel("done")
		TESTQ(U32(1), radius)
		JZ(alone)
		weigh(folded(1), single, do(VPBROADCASTD, Mem{Base: weights}), func(product func(...Op), sum VecVirtual) {
			VPADDD(dwords(opaqueStart), do(product), sum)
		})
		outwards(1)
		JMP(rest)
		place(alone) // the centre's partner is then opaqueStart, as 257 times -8160
		factor := load(words(257))
		w := do(VPADDW, words(0, -8160), do(VPBROADCASTD, Mem{Base: weights, Disp: 2}))
		weigh(single, func(int, instruction) VecVirtual { return factor }, w, func(product func(...Op), sum VecVirtual) { product(sum) })

		place(rest)
		fours := count("rows", 2)
		JZ(done)
		repeat(fours, func() {
			weigh(folded(2), folded(1), do(VPBROADCASTD, Mem{Base: weights, Disp: -2}), func(product func(...Op), sum VecVirtual) {
				VPADDD(do(product), sum, sum)
			})
			outwards(2)
		})
		place(done)
		for half := range 2 {
			storeLanes(s.pack(4*half, 6), s.pack(4*half+2, 6), at(dst, i, 2).Offset(2*half*vectorBytes))
		}
	})
}

// convolvePlanes multiplies neighbours as they lie in a plane: each load serves
// the even outputs and, with the weights one place on, the odd ones.
func convolvePlanes(grey bool) {
	dst, ahead, all := base("dst"), base("ahead"), planes("src")
	src := all[:]
	if grey {
		src = all[:1]
	}
	blocks(count("dst", 2), vectorBytes, func(i Register) {
		for offset := 0; offset < 4*vectorBytes; offset += 64 {
			PREFETCHT0(at(ahead, i, 4).Offset(offset))
		}
		fetchAhead(vectorBytes, at(dst, i, 4))
		var s [2]sums // of half the pixels each
		x, end, weights := clone(i), length("padded"), base("padded")
		LEAQ(at(end, i, 1).Offset(-1), end)
		SUBQ(i, weights)
		SUBQ(i, weights)
		twoTaps := func(first bool) {
			w := [2]VecVirtual{do(VPBROADCASTD, at(weights, x, 2).Offset(2)), do(VPBROADCASTD, at(weights, x, 2))}
			for c, plane := range src {
				for half := range s {
					pairs := load(at(plane, x, 2).Offset(vectorBytes * half))
					for odd := range w {
						if first {
							s[half][2*c+odd] = do(VPADDD, narrowStart(), do(VPMADDWD, w[odd], pairs))
						} else {
							s[half].add(2*c+odd, pairs, w[odd])
						}
					}
				}
			}
			ADDQ(U8(2), x)
			CMPQ(x, end)
		}
		more, done := newLabel("taps"), newLabel("done")
		twoTaps(true)
		JGE(done)
		place(more)
		twoTaps(false)
		JLT(more)
		place(done)
		for half, v := range s {
			var levels []VecVirtual
			for c := range src {
				levels = append(levels, do(VPSRAW, U8(6), highWords(v[2*c], v[2*c+1])))
			}
			rb, ga := do(VPACKUSWB, levels[2%len(src)], levels[0]), do(VPACKUSWB, words(255), levels[1%len(src)])
			rg, ba := do(VPUNPCKLBW, ga, rb), do(VPUNPCKHBW, ga, rb)
			storeLanes(do(VPUNPCKLWD, ba, rg), do(VPUNPCKHWD, ba, rg), at(dst, i, 4).Offset(2*half*vectorBytes))
		}
	})
}
