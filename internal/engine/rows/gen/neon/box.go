package main

// averager returns the function that averages a box's sums. Sums and reciprocal
// are both below 2³¹, so a signed multiply serves; it doubles.
func averager() func(sums vec) vec {
	reciprocal := broadcast(S, param("reciprocal"))
	return func(sums vec) vec { return do(SHRN, S, do(SQDMULH, S, sums, reciprocal), 1) }
}

// boxDown makes Wide values of opaque bytes first.
func boxDown(opaque bool) {
	dst, sums, entering, leaving := base("dst"), base("sums"), base("entering"), base("leaving")
	average, bias := averager(), constant(H, wideBias)
	blocks(count("dst", 1), 16, func(i *register) {
		wide := func(row *register) vec {
			if opaque {
				return do(EOR, B, do(SHLL, B, load(at(row, i, 0), 0, 1), 8), bias)
			}
			return load(at(row, i, 1), 0, 2)
		}
		p := at(sums, i, 2)
		totals := do(SADDW, H, load(p, 0, 4), wide(entering))
		store(p, do(SSUBW, H, totals, wide(leaving)))
		store(at(dst, i, 1), do(EOR, B, average(totals), bias))
	})
}

// boxAlong has a pixel to a register. After the first it adds differences, so
// that each pixel waits for only one addition.
func boxAlong(narrow bool) {
	dst, leaving, entering := base("dst"), base("src"), base("src")
	sum, average, bias := broadcast(S, param("start")), averager(), constant(H, wideBias)
	finish, storeOne, shift := func(sums vec) vec { return do(EOR, B, average(sums), bias) }, "FMOVD.P", 3
	if narrow {
		finish, storeOne, shift = func(sums vec) vec { return do(UQRSHRN, H, average(sums), 8) }, "FMOVS.P", 2
	}
	pixel := func(p *register) vec { return loadLow("FMOVD.P", mem(p, 8)) }
	put := func() { ins(storeOne, floating{finish(sum)[0]}, mem(dst, 1<<shift)) }
	repeat(at(get("MOVD", 1), param("radius"), 1), func() { update(SADDW, H, sum, pixel(entering)) })
	put()

	rest := get("SUB", 1, count("dst", shift))
	repeatIfAny(get("LSR", 2, rest), func() {
		sums := do(SSUBL, H, load(entering, 0, 2), load(leaving, 0, 2))
		before := sum
		for k := range sums {
			update(ADD, S, sums.one(k), before)
			before = sums.one(k)
		}
		move(sum, before)
		store(dst, finish(sums))
		ins("ADD", 4<<shift, dst)
		ins("ADD", 32, entering)
		ins("ADD", 32, leaving)
	})
	repeatIfAny(get("AND", 3, rest), func() {
		update(SADDW, H, sum, pixel(entering))
		update(SSUBW, H, sum, pixel(leaving))
		put()
	})
}
