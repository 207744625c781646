package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// Eight pixels are located by these vectors, and then mixed.
const (
	firstCorner  = 32 * iota
	secondCorner // an index
	thirdCorner  // an index back from the cell's diagonal
	outerWeights // the words of the first corner and the last
	innerWeights
	locatedBytes
)

// cube follows its Go twin. It reads entries singly, which is much faster than a gather.
func cube() {
	dst, src := base("dst"), base("src")
	positions, entries := Load(Param("positions"), GP64()), Load(Param("entries"), GP64())
	eachEight, opposite := stages(locatedBytes), GP64()
	side := broadcast(VPBROADCASTD, "side")
	square := do(VPMULLD, side, side)
	VMOVD(do(VPADDD, side, square).AsX(), opposite.As32())
	LEAQ(at(entries, opposite, 8).Offset(8), opposite)
	// Entries are made signed, and their weights sum to 2¹².
	bias, shift := do(VPADDD, dwords(wideBias<<12), broadcast(VPBROADCASTD, "bias")), broadcast(VPBROADCASTD, "shift")
	either("even", func(even bool) {
		blocks(count("dst", 2), stagedPixels, func(i Register) {
			eachEight(i, func(pixel Register, located Mem) {
				var cells, fractions [3]VecVirtual
				if even {
					cells, fractions = evenCells(load(at(src, pixel, 4)), side)
				} else {
					cells, fractions = listedCells(at(src, pixel, 4), positions, side)
				}
				locateCorners(located, cells, fractions, side, square)
			})
			eachEight(i, func(pixel Register, located Mem) {
				fetchAhead(8, at(src, pixel, 4), at(dst, pixel, 4))
				VMOVDQU(withAlpha(mixCorners(located, entries, opposite, bias, shift), at(src, pixel, 4)), at(dst, pixel, 4))
			})
		})
	})
}

// evenCells works out the cells, and the fractions shifted left by 17, of an even Cube. A level
// on a cell's border comes out as the end of the cell before, which gives the same colour.
func evenCells(pixels, side VecVirtual) (cells, fractions [3]VecVirtual) {
	last := inBothWords(do(VPSUBD, dwords(1), side))
	var cellWords, fractionWords colourWords
	for k, levels := range wordsOf(pixels) {
		place := do(VPMULLW, last, levels) // in 255ths of a cell
		cellWords[k] = do(VPMULHUW, words(257), place)
		over := do(three(VPAND), words(255), do(VPADDW, cellWords[k], place))
		// 4096/255 is 16 and about 2056/2¹⁵.
		fractionWords[k] = do(VPADDW, do(VPSLLW, U8(4), over), do(VPMULHRSW, words(2056), over))
	}
	fractions = [3]VecVirtual{fractionWords[0], fractionWords[1], fractionWords.colour(2)}
	for c := range cells {
		cells[c], fractions[c] = cellWords.colour(c), do(VPSLLD, U8(17), fractions[c])
	}
	return cells, fractions
}

// listedCells is evenCells for any positions.
func listedCells(pixels Mem, positions Register, side VecVirtual) (cells, fractions [3]VecVirtual) {
	for c := range cells {
		position := YMM()
		for k := range 8 {
			level := GP64()
			MOVBLZX(pixels.Offset(4*k+c), level.As32())
			loadPart(VPBROADCASTD, at(positions, level, 4).Offset(1024*c), position, 1<<k)
		}
		cells[c] = do(VPMINSD, do(VPSUBD, dwords(2), side), do(VPSRLD, U8(12), position))
		fractions[c] = do(VPSLLD, U8(17), do(VPSUBD, do(VPSLLD, U8(12), cells[c]), position))
	}
	return cells, fractions
}

// loadPart fills the dwords of v that a mask has. The lowest part comes first.
func loadPart(repeating instruction, from Mem, v VecVirtual, mask U8) {
	if mask&1 != 0 {
		repeating(from, v)
	} else {
		VPBLENDD(mask, do(repeating, from), v, v)
	}
}

func locateCorners(located Mem, cells, fractions [3]VecVirtual, side, square VecVirtual) {
	// Only blue's stride needs the slower multiply.
	first := do(VPADDD, do(VPADDD, cells[0], do(VPMADDWD, side, cells[1])), do(VPMULLD, square, cells[2]))
	r, g, b := do(three(VPOR), dwords(1), fractions[0]), do(three(VPOR), side, fractions[1]), do(three(VPOR), square, fractions[2])
	more, less := do(VPMAXSD, r, g), do(VPMINSD, r, g)
	most, middle, least := do(VPMAXSD, more, b), do(VPMAXSD, less, do(VPMINSD, more, b)), do(VPMINSD, less, b)
	stride := func(key VecVirtual) VecVirtual { return do(three(VPAND), dwords(1<<17-1), key) }
	VMOVDQU(first, located.Offset(firstCorner))
	VMOVDQU(do(VPADDD, stride(most), first), located.Offset(secondCorner))
	VMOVDQU(do(VPSUBD, stride(least), first), located.Offset(thirdCorner))
	join := func(low, high VecVirtual) VecVirtual {
		v := YMM()
		VPBLENDW(U8(0xaa), high, low, v)
		return v
	}
	both := func(low, high VecVirtual) VecVirtual { return join(do(VPSRLD, U8(17), low), do(VPSRLW, U8(1), high)) }
	upper, lower := both(most, middle), both(middle, least)
	VMOVDQU(join(do(VPSUBW, upper, load(words(1<<12))), lower), located.Offset(outerWeights))
	VMOVDQU(do(VPSUBW, lower, upper), located.Offset(innerWeights))
}

// mixCorners returns eight pixels without their alpha.
func mixCorners(located Mem, entries, opposite Register, bias, shift VecVirtual) VecVirtual {
	var packed [2]VecVirtual
	for half := range packed {
		corners := [4]VecVirtual{YMM(), YMM(), YMM(), YMM()}
		for slot, pixel := range []int{0, 1, 4, 5} {
			index := func(field int) Register {
				r := GP64()
				MOVLQSX(located.Offset(field+4*(2*half+pixel)), r)
				return r
			}
			first := index(firstCorner)
			for k, from := range []Mem{at(entries, first, 8), at(opposite, first, 8), at(entries, index(secondCorner), 8), at(opposite, index(thirdCorner), 8)} {
				loadPart(VPBROADCASTQ, from, corners[k], 3<<(2*slot))
			}
		}
		for _, corner := range corners {
			VPXOR(words(wideBias), corner, corner)
		}
		var levels [2]VecVirtual
		for k, unpack := range []instruction{VPUNPCKLWD, VPUNPCKHWD} {
			weigh := func(field int, a, b VecVirtual) VecVirtual {
				return do(VPMADDWD, do(VPSHUFD, U8(0x55*(2*half+k)), located.Offset(field)), do(unpack, b, a))
			}
			sum := do(VPADDD, weigh(outerWeights, corners[0], corners[1]), weigh(innerWeights, corners[2], corners[3]))
			levels[k] = do(VPSRAVD, shift, do(VPADDD, bias, sum))
		}
		packed[half] = do(VPACKSSDW, levels[1], levels[0])
	}
	return do(VPACKUSWB, packed[1], packed[0])
}
