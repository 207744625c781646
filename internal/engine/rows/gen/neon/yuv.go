package main

import "maps"

func init() {
	maps.Copy(kernels, map[string]func(){
		"fromYUV": func() { each("form", chromaForms, fromYUV) }, "goYCbCr": func() { either("halved", goYCbCr) },
		"toSamples": toSamples, "toChroma": func() { either("paired", toChroma) },
		"swapRedBlue": swapRedBlue, "premultiply": premultiply, "unpremultiply": unpremultiply,
	})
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
func each(name string, n int, body func(value int)) {
	for value := range n {
		choose(get("SUB", value, param(name)), func() {}, func() { body(value) })
	}
}

func atHalf(row, i *register) *register { return get("ADD", format("%v>>1", i), row) }

// twice repeats each lane.
func twice(s size, v vec) (both vec) {
	for k := range v {
		both = append(both, do(ZIP1, s, v.one(k), v.one(k))[0], do(ZIP2, s, v.one(k), v.one(k))[0])
	}
	return both
}

func fromYUV(form int) {
	dst, luma, first, second, p := base("dst"), base("luma"), base("first"), base("second"), param("weights")
	var w [6]vec // op.FromWeights
	for k := range w {
		w[k] = next(H, p)
	}
	middle, odd, out := constant(B, 128), constant(H, 0xff00), newGroup()
	fill(out[3:], 255)
	centred := func(v vec) vec { return do(SHLL, B, do(EOR, B, v, middle), 8) }
	blocks(count("dst", 2), 16, func(i *register) {
		var cb, cr vec
		switch form {
		case wholePlanes:
			cb, cr = centred(load(at(first, i, 0), 0, 1)), centred(load(at(second, i, 0), 0, 1))
		case halfPlanes:
			both := centred(do(ZIP1, D, loadLow("FMOVD", mem(atHalf(first, i), 0)), loadLow("FMOVD", mem(atHalf(second, i), 0))))
			cb, cr = both[:1], both[1:]
		case cbCrPairs, crCbPairs:
			pairs := do(EOR, B, load(at(first, i, 0), 0, 1), middle)
			if cb, cr = do(SHL, H, pairs, 8), do(AND, B, pairs, odd); form == crCbPairs {
				cb, cr = cr, cb
			}
		}
		lumas := do(ADD, H, do(SQRDMULH, H, centred(load(at(luma, i, 0), 0, 1)), w[0]), w[1])
		if form == noChroma {
			into(SQSHRUN, H, out[:1], lumas, 6)
			storeGreys(at(dst, i, 2), out)
			return
		}
		green := do(ADD, H, do(SQRDMULH, H, cb, w[3]), do(SQRDMULH, H, cr, w[4]))
		for c, term := range []vec{do(SQRDMULH, H, cr, w[2]), green, do(SQRDMULH, H, cb, w[5])} {
			if form != wholePlanes {
				term = twice(H, term)
			}
			into(SQSHRUN, H, out.one(c), do(SQADD, H, lumas, term), 6)
		}
		storeChannels(B, at(dst, i, 2), out, 16)
	})
}

// goYCbCr is color.YCbCrToRGB. Each weight is some 65536s, which are added as levels, and a rest of 16 bits.
func goYCbCr(halved bool) {
	dst, luma, cbs, crs := base("dst"), base("luma"), base("cb"), base("cr")
	rests := constants(1, func(k int) int { return [8]int{0x101, 91881 - 1<<16, -22554, 1<<16 - 46802, 116130 - 2<<16}[k] })
	middle, out := constant(B, 128), newGroup()
	fill(out[3:], 255)
	blocks(count("dst", 2), 16, func(i *register) {
		centred := func(row *register) vec {
			if !halved {
				return do(USUBL, B, load(at(row, i, 0), 0, 1), middle)
			}
			v := loadLow("FMOVD", mem(atHalf(row, i), 0))
			return do(USUBL, B, do(ZIP1, B, v, v), middle)
		}
		y, cb, cr := extend(B, load(at(luma, i, 0), 0, 1)), centred(cbs), centred(crs)
		lumas := do(SMULL, H, y, rests.lane(0))
		level := func(c int, whole, rest vec) {
			sum := newVec(2)
			into(ADDHN, S, sum, lumas, rest)
			into(SQXTUN, H, out.one(c), do(ADD, H, sum, whole))
		}
		level(0, do(ADD, H, y, cr), do(SMULL, H, cr, rests.lane(1)))
		green := do(SMULL, H, cb, rests.lane(2))
		into(SMLAL, H, green, cr, rests.lane(3))
		level(1, do(SUB, H, y, cr), green)
		level(2, do(ADD, H, do(ADD, H, y, cb), cb), do(SMULL, H, cb, rests.lane(4)))
		storeChannels(B, at(dst, i, 2), out, 16)
	})
}

// sampleWeightsBytes is the size of op.SampleWeights, whose bias is at sampleBias.
const sampleWeightsBytes, sampleBias, sampleBits = 12, 8, 15

// sampler returns the function that weighs words of red, green and blue, each the sum of
// 1<<shift pixels, into words.
func sampler(p *register, shift int) func(channels vec) vec {
	weights, bias := loadLow("FMOVD", mem(p, 0)), do(SHL, S, next(S, get("ADD", sampleBias, p)), shift)
	return func(channels vec) vec {
		n := len(channels) / 3
		sums := move(newVec(2*n), bias)
		for c := range 3 {
			into(SMLAL, H, sums, channels.part(c, n), weights.lane(c))
		}
		if shift > 0 { // a narrowing shifts by at most 16
			update(SSHR, S, sums, shift)
		}
		return do(SHRN, S, sums, sampleBits)
	}
}

func toSamples() {
	dst, src, sample := base("dst"), base("src"), sampler(param("weights"), 0)
	blocks(length("dst"), 16, func(i *register) {
		store(at(dst, i, 0), do(UQXTN, H, sample(extend(B, loadChannels(B, at(src, i, 2))[:3]))))
	})
}

func toChroma(paired bool) {
	first, second, above, below, p := base("first"), base("second"), base("above"), base("below"), param("weights")
	one, other, n := sampler(p, 2), sampler(get("ADD", sampleWeightsBytes, p), 2), length("first")
	if !paired {
		ins("ADD", n, n)
	}
	blocks(n, 16, func(i *register) {
		down := do(UADDL, B, loadChannels(B, at(above, i, 2))[:3], loadChannels(B, at(below, i, 2))[:3])
		sums := do(ADD, H, lowHalves(S, down), highHalves(S, down))
		a, b := do(UQXTN, H, one(sums)), do(UQXTN, H, other(sums))
		if paired {
			store(at(first, i, 0), do(ZIP1, B, a, b))
			return
		}
		ins("FMOVD", floating{a[0]}, mem(atHalf(first, i), 0))
		ins("FMOVD", floating{b[0]}, mem(atHalf(second, i), 0))
	})
}
