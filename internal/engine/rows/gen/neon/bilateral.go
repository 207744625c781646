package main

func likeness() {
	dst, a, b, near := base("dst"), base("a"), base("b"), param("near")
	blocks(length("dst"), 16, func(i *register) {
		apart := do(UABD, B, loadChannels(B, at(a, i, 2))[:3], loadChannels(B, at(b, i, 2))[:3])
		distance := do(UADDL, B, apart.one(0), apart.one(1))
		update(UADDW, B, distance, apart.one(2))
		store(at(dst, i, 1), do(NEG, H, gather(newVec(2), H, func(k int) []*register { return lookUp(near, scatter(distance, H, k), 2) })))
	})
}

func bilateral() {
	dst, src, plane, tapCount := base("dst"), base("src"), param("plane"), get("LSL", 1, param("pairs"))
	blocks(count("dst", 2), 16, func(i *register) {
		total, sums, taps, memory := zeros(4), zeros(12), param("taps"), at(base("memory"), i, 1)
		repeat(tapCount, func() {
			row := func() *register { return at(memory, get("MOVWU.P", mem(taps, 4)), 1) }
			w, planes := load(row(), 0, 2), []*register{row()}
			for c := range 3 {
				planes = append(planes, at(planes[c], plane, 1))
			}
			update(SQRDMULH, H, w, next(S, taps))
			into(SHRN, S, w, do(UMULL, H, w, load(planes[3], 0, 2)), 15)
			update(UADDW, H, total, w)
			for c := range 3 {
				into(UMLAL, H, sums.part(c, 4), load(planes[c], 0, 2), w)
			}
		})
		out := loadChannels(B, at(src, i, 2))
		weighted := lowHalves(H, lowHalves(S, do(CMTST, S, total, total)))
		for c := range 3 {
			into(BIT, B, out.one(c), lowHalves(H, lowHalves(S, divideRounding(sums.part(c, 4), total))), weighted)
		}
		storeChannels(B, at(dst, i, 2), out, 16)
	})
}

// divideRounding returns (n + d/2) / d, for quotients of a few bits, and uses n
// up. The float quotient of n alone is that or one less, as the remainder tells.
func divideRounding(n, d vec) vec {
	q := do(UCVTF, F, n)
	for k := range q {
		update(FDIV, F, q.one(k), do(UCVTF, F, d.one(k)))
	}
	update(FCVTZU, F, q)
	into(USRA, S, n, d, 1)
	into(MLS, S, n, q, d)
	update(CMHS, S, n, d)
	update(SUB, S, q, n)
	return q
}
