package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

func yuvKernels() {
	kernel("fromYUV", "(dst, luma, first, second []uint8, form int, weights *int16)", func() { each("form", chromaForms, fromYUV) })
	kernel("goYCbCr", "(dst, luma, cb, cr []uint8, halved bool)", func() { either("halved", goYCbCr) })
	kernel("toSamples", "(dst, src []uint8, weights *int16)", toSamples)
	kernel("toChroma", "(first, second, above, below []uint8, weights *int16, paired bool)", func() { either("paired", toChroma) })
}

// These are rows.ChromaForm's.
const (
	noChroma = iota
	wholePlanes
	halfPlanes
	cbCrPairs
	crCbPairs
	chromaForms
)

// each emits body for each value of an int parameter, from 0 up to n.
func each(param string, n int, body func(value int)) {
	done := newLabel("done")
	for value := range n {
		next := newLabel("next")
		CMPQ(Load(Param(param), GP64()), U8(value))
		JNE(next)
		body(value)
		JMP(done)
		place(next)
	}
	place(done)
}

func half(i Register) Register {
	h := clone(i)
	SHRQ(U8(1), h)
	return h
}

// fromYUV has a block's even pixels and its odd ones in words, which line up with halved chroma.
// Its inputs are dealt to the lanes by quads, so that the unpacking leaves the pixels in order.
func fromYUV(form int) {
	dst, luma, first, second, weights := base("dst"), base("luma"), base("first"), base("second"), Load(Param("weights"), GP64())
	var w [6]VecVirtual // op.FromWeights
	for k := range w {
		w[k] = do(VPBROADCASTW, Mem{Base: weights, Disp: 2 * k})
	}
	deal := load(words(0, 0, 2, 0, 4, 0, 6, 0, 1, 0, 3, 0, 5, 0, 7, 0))
	centred := func(from Op) VecVirtual { return do(three(VPXOR), bytes(128), do(VPERMD, from, deal)) }
	evens := func(v VecVirtual) VecVirtual { return do(VPSLLW, U8(8), v) }
	odds := func(v VecVirtual) VecVirtual { return do(three(VPAND), bytes(0, 255), v) }
	terms := func(cb, cr VecVirtual) []VecVirtual {
		return []VecVirtual{do(VPMULHRSW, w[2], cr), do(VPADDW, do(VPMULHRSW, w[3], cb), do(VPMULHRSW, w[4], cr)), do(VPMULHRSW, w[5], cb)}
	}
	blocks(count("dst", 2), 32, func(i Register) {
		fetchAhead(32, at(dst, i, 4))
		var chroma [2][]VecVirtual
		switch form {
		case wholePlanes:
			cb, cr := centred(at(first, i, 1)), centred(at(second, i, 1))
			chroma = [2][]VecVirtual{terms(evens(cb), evens(cr)), terms(odds(cb), odds(cr))}
		case halfPlanes:
			h := half(i)
			chroma[0] = terms(evens(centred(do(VPMOVZXBW, at(first, h, 1)))), evens(centred(do(VPMOVZXBW, at(second, h, 1)))))
		case cbCrPairs:
			pairs := centred(at(first, i, 1))
			chroma[0] = terms(evens(pairs), odds(pairs))
		case crCbPairs:
			pairs := centred(at(first, i, 1))
			chroma[0] = terms(odds(pairs), evens(pairs))
		}
		if chroma[1] == nil {
			chroma[1] = chroma[0]
		}
		y := centred(at(luma, i, 1))
		lumas := [2]VecVirtual{do(VPADDW, w[1], do(VPMULHRSW, w[0], evens(y))), do(VPADDW, w[1], do(VPMULHRSW, w[0], odds(y)))}
		var colours [3]VecVirtual
		for c := range colours {
			if form == noChroma && c > 0 {
				colours[c] = colours[0]
				continue
			}
			levels := lumas
			for k, level := range levels {
				if form != noChroma {
					level = do(VPADDSW, chroma[k][c], level) // what saturates is far above 255
				}
				levels[k] = do(VPSRAW, U8(6), level)
			}
			colours[c] = do(VPSHUFB, bytes(0, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15), do(VPACKUSWB, levels[1], levels[0]))
		}
		for k, unpack := range []instruction{VPUNPCKLBW, VPUNPCKHBW} {
			storePixels(do(unpack, colours[1], colours[0]), do(unpack, bytes(255), colours[2]), at(dst, i, 4).Offset(64*k))
		}
	})
}

func storePixels(redGreen, blueAlpha VecVirtual, to Mem) {
	VMOVDQU(do(VPUNPCKLWD, blueAlpha, redGreen), to)
	VMOVDQU(do(VPUNPCKHWD, blueAlpha, redGreen), to.Offset(vectorBytes))
}

// goYCbCr is laid out as fromYUV is, but color.YCbCrToRGB needs dwords.
func goYCbCr(halved bool) {
	dst, luma, cbs, crs := base("dst"), base("luma"), base("cb"), base("cr")
	// take returns the block's even samples, from the first that it is given.
	take := func(v VecVirtual, first, apart uint8) VecVirtual {
		var order []uint8
		for _, k := range []uint8{0, 1, 4, 5, 2, 3, 6, 7} {
			order = append(order, first+k*apart, none, none, none)
		}
		return do(VPSHUFB, bytes(order...), v)
	}
	times := func(v VecVirtual, weight int) VecVirtual { return do(VPMULLD, dwords(weight), v) }
	terms := func(cb, cr VecVirtual) [3]VecVirtual {
		cb, cr = do(VPSUBD, dwords(128), cb), do(VPSUBD, dwords(128), cr)
		return [3]VecVirtual{times(cr, 91881), do(VPADDD, times(cb, -22554), times(cr, -46802)), times(cb, 116130)}
	}
	blocks(count("dst", 2), 16, func(i Register) {
		fetchAhead(16, at(dst, i, 4))
		var even, odd [3]VecVirtual
		if halved {
			h := half(i)
			even = terms(take(do(VPBROADCASTQ, at(cbs, h, 1)), 0, 1), take(do(VPBROADCASTQ, at(crs, h, 1)), 0, 1))
			odd = even
		} else {
			cb, cr := do(two(VBROADCASTI128), at(cbs, i, 1)), do(two(VBROADCASTI128), at(crs, i, 1))
			even, odd = terms(take(cb, 0, 2), take(cr, 0, 2)), terms(take(cb, 1, 2), take(cr, 1, 2))
		}
		y := do(two(VBROADCASTI128), at(luma, i, 1))
		evenLuma, oddLuma := times(take(y, 0, 2), 0x10101), times(take(y, 1, 2), 0x10101)
		level := func(c int) VecVirtual { return highWords(do(VPADDD, even[c], evenLuma), do(VPADDD, odd[c], oddLuma)) }
		redBlue, greenAlpha := do(VPACKUSWB, level(2), level(0)), do(VPACKUSWB, words(255), level(1))
		storePixels(do(VPUNPCKLBW, greenAlpha, redBlue), do(VPUNPCKHBW, greenAlpha, redBlue), at(dst, i, 4))
	})
}

// sampleWeightsBytes is the size of op.SampleWeights, whose bias is at sampleBias.
const sampleWeightsBytes, sampleBias, sampleBits = 12, 8, 15

// quadsInOrder undoes the lane interleaving of two packs.
func quadsInOrder() VecVirtual { return load(words(0, 0, 4, 0, 1, 0, 5, 0, 2, 0, 6, 0, 3, 0, 7, 0)) }

// channelWeights returns the weights of red and blue, and of green and alpha, in each dword.
func channelWeights(weights Mem) (redBlue, greenAlpha VecVirtual) {
	all := do(VPBROADCASTQ, weights)
	return do(VPSHUFB, bytes(0, 1, 4, 5), all), do(VPSHUFB, bytes(2, 3, 6, 7), all)
}

func toSamples() {
	dst, src, weights, order := base("dst"), base("src"), Mem{Base: Load(Param("weights"), GP64())}, quadsInOrder()
	redBlue, greenAlpha := channelWeights(weights)
	bias, low := do(VPBROADCASTD, weights.Offset(sampleBias)), load(words(255))
	blocks(length("dst"), 32, func(i Register) {
		fetchAhead(32, at(src, i, 4))
		fetchAhead(8, at(dst, i, 1))
		var v [4]VecVirtual
		for k := range v {
			p := load(at(src, i, 4).Offset(vectorBytes * k))
			sum := do(VPADDD, do(VPMADDWD, redBlue, do(three(VPAND), low, p)), do(VPMADDWD, greenAlpha, do(VPSRLW, U8(8), p)))
			v[k] = do(VPSRAD, U8(sampleBits), do(VPADDD, bias, sum))
		}
		VMOVDQU(do(VPERMD, do(VPACKUSWB, do(VPACKSSDW, v[3], v[2]), do(VPACKSSDW, v[1], v[0])), order), at(dst, i, 1))
	})
}

// toChroma sums each block to words of red, blue, green and alpha. Swapping its two dwords lets
// two multiplies give both samples.
func toChroma(paired bool) {
	first, second, above, below := base("first"), base("second"), base("above"), base("below")
	weights := Mem{Base: Load(Param("weights"), GP64())}
	redBlue, greenAlpha := channelWeights(weights)
	otherRedBlue, otherGreenAlpha := channelWeights(weights.Offset(sampleWeightsBytes))
	straight, swapped := do(VPUNPCKLDQ, otherGreenAlpha, redBlue), do(VPUNPCKLDQ, otherRedBlue, greenAlpha)
	bias := do(VPSLLD, U8(2), do(VPBROADCASTD, weights.Offset(sampleBias))) // which both have
	beside, ones, order := load(bytes(0, 4, 2, 6, 1, 5, 3, 7, 8, 12, 10, 14, 9, 13, 11, 15)), load(bytes(1)), quadsInOrder()
	n := length("first")
	if !paired {
		ADDQ(n, n)
	}
	blocks(n, 32, func(i Register) {
		fetchAhead(32, at(below, i, 4))
		var v [4]VecVirtual
		for k := range v {
			along := func(row Register) VecVirtual {
				return do(VPMADDUBSW, ones, do(VPSHUFB, beside, load(at(row, i, 4).Offset(vectorBytes*k))))
			}
			sum := do(VPADDW, along(above), along(below))
			sum = do(VPADDD, do(VPMADDWD, straight, sum), do(VPMADDWD, swapped, do(VPSHUFD, U8(0xb1), sum)))
			v[k] = do(VPSRAD, U8(sampleBits+2), do(VPADDD, bias, sum))
		}
		pairs := do(VPERMD, do(VPACKUSWB, do(VPACKSSDW, v[3], v[2]), do(VPACKSSDW, v[1], v[0])), order)
		if paired {
			VMOVDQU(pairs, at(first, i, 1))
			return
		}
		planes, h := do(VPERMQ, inOrder, do(VPSHUFB, bytes(0, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15), pairs)), half(i)
		VMOVDQU(planes.AsX(), at(first, h, 1))
		VEXTRACTI128(U8(1), planes, at(second, h, 1))
	})
}
