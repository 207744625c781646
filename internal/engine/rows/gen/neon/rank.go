package main

func order(a, b vec) (less, more vec) { return do(UMIN, B, a, b), do(UMAX, B, a, b) }

// between returns the middle one of three values, of which two are in order.
func between(s size, less, more, v vec) vec { return do(UMAX, s, less, do(UMIN, s, more, v)) }

// median3 deals pixels out to four registers, so that neighbours share a lane.
// Each column is then sorted once, and two outputs share two columns.
func median3() {
	dst, rows := base("dst"), []*register{base("above"), base("level"), base("below")}
	blocks(count("dst", 2), 16, func(i *register) {
		var in [3]vec
		for k, row := range rows {
			p := at(row, i, 2)
			in[k] = append(loadChannels(S, p), loadLow("FMOVS", mem(p, 64))[0], loadLow("FMOVS", mem(p, 68))[0])
		}
		for _, v := range in {
			for x := range 2 {
				ins("VEXT", 4, lanes(v[4+x], B), lanes(v[x], B), lanes(v[4+x], B))
			}
		}
		less, more := order(in[0], in[1])
		lows := do(UMIN, B, less, in[2])
		update(UMAX, B, less, in[2])
		middles, highs := order(less, more)

		out := newGroup()
		for x := 0; x < 4; x += 2 {
			own := func(v vec) vec { return vec{v[x], v[x+3]} }
			low := do(UMAX, B, own(lows), do(UMAX, B, lows.one(x+1), lows.one(x+2)))
			high := do(UMIN, B, own(highs), do(UMIN, B, highs.one(x+1), highs.one(x+2)))
			less, more := order(middles.one(x+1), middles.one(x+2))
			middle := between(B, less, more, own(middles))
			less, more = order(low, high)
			into(UMAX, B, out[x:x+2], less, do(UMIN, B, more, middle))
		}
		storeChannels(S, at(dst, i, 2), out, 4)
	})
}

func extreme(maximum bool) {
	dst, a, b, c, pick := base("dst"), base("a"), base("b"), base("c"), UMIN
	if maximum {
		pick = UMAX
	}
	blocks(count("dst", 2), 32, func(i *register) {
		row := func(p *register) vec { return load(at(p, i, 2), 0, 8) }
		store(at(dst, i, 2), do(pick, B, do(pick, B, row(a), row(b)), row(c)))
	})
}

const tallyShift, tallyBytes = 4, 16

func tally(p *register) vec { return load(p, 0, 1) }

// countColumns adds a row's values to the columns, or takes them out.
func countColumns(row string, change instruction) {
	src, coarse, oneValue, n := base(row), param("columns"), param("oneValue"), param("n")
	repeat(n, func() {
		value := get("MOVBU.P", mem(src, 4))
		top, bottom := get("LSR", 4, value), get("AND", 15, value)
		fine := at(coarse, get("MUL", n, get("ADD", 1, top)), tallyShift)
		ones := append(tally(at(oneValue, top, tallyShift)), tally(at(oneValue, bottom, tallyShift))...)
		changed := do(change, B, append(tally(coarse), tally(fine)...), ones)
		store(coarse, changed.one(0))
		store(fine, changed.one(1))
		ins("ADD", tallyBytes, coarse)
	})
}

// countSet returns the number of 16-bit lanes that a comparison set.
func countSet(mask vec) *register {
	return extract(do(ADDV, B, do(USHR, B, lowHalves(H, mask), 7)), B, 0)
}

// medianColumns follows its Go twin, but keeps only the last fine totals, in registers.
func medianColumns() {
	countColumns("entering", ADD)
	dst, first, last, side, n := base("dst"), param("columns"), param("columns"), param("side"), param("n")
	rank, before := broadcast(H, get("LSR", 1, get("MUL", side, side))), get("SUB", 1, side)
	coarse, fine, lastTop := zeros(2), zeros(2), get("MOVD", -1)
	sumUp := func(totals vec, p *register) {
		repeat(before, func() {
			update(UADDW, B, totals, tally(p))
			ins("ADD", tallyBytes, p)
		})
	}
	sumUp(coarse, last)
	repeat(get("SUB", before, n), func() {
		update(UADDW, B, coarse, tally(last))
		under := do(CMHS, H, rank, coarse)
		top, passed := countSet(under), do(UMAXV, H, reduce(UMAX, H, do(AND, B, under, coarse)))
		ins("VDUP", element(passed[0], H, 0), lanes(passed[0], H))
		update(SUB, H, coarse, extend(B, tally(first)))

		plane := get("MUL", n, get("ADD", 1, top))
		choose(get("SUB", top, lastTop), func() {
			ins("MOVD", top, lastTop)
			sumUp(fill(fine, 0), at(first, plane, tallyShift))
		}, func() {})
		update(UADDW, B, fine, tally(at(last, plane, tallyShift)))
		ins("MOVB.P", at(countSet(do(CMHS, H, do(SUB, H, rank, passed), fine)), top, 4), mem(dst, 4))
		update(SUB, H, fine, extend(B, tally(at(first, plane, tallyShift))))
		ins("ADD", tallyBytes, first)
		ins("ADD", tallyBytes, last)
	})
	countColumns("leaving", SUB)
}
