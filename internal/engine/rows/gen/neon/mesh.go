package main

func placePositions() {
	dst, from, slope, placing := param("dst"), param("base"), param("slope"), param("placing")
	low, high := next(D, placing), next(D, placing)
	row, rounding, cut := next(S, placing), next(S, placing), next(S, placing)
	blocks(param("n"), 8, func(i *register) {
		p := do(MUL, S, load(at(slope, i, 3), 0, 4), row)
		update(SSHR, S, p, 5)
		update(ADD, S, p, load(at(from, i, 3), 0, 4))
		update(SMAX, S, p, low)
		update(SMIN, S, p, high)
		update(ADD, S, p, rounding)
		update(AND, B, p, cut)
		store(at(dst, i, 3), p)
	})
}

// A meshWindow is the pixels around one position, and the weights for its fractions.
type meshWindow struct {
	top, stride *register
	taps        [2]vec
}

// eachWindow stores what pixel returns for one window at a time, until a window is not
// inside the picture, or with rings set, until an alpha is the largest.
func eachWindow(pixelShift int, rings bool, pixel func(w meshWindow) vec) {
	dst, src, n := base("dst"), base("src"), count("dst", 3)
	positions, weights, settings := param("positions"), param("weights"), param("settings")
	var setting [5]*register
	for k := range setting {
		setting[k] = get("MOVD", mem(settings, 8*k))
	}
	i, stop := get("MOVD", 0), newLabel("stop")
	loop(func(again string) {
		var corner [2]*register
		w := meshWindow{stride: setting[4]}
		for axis := range corner {
			q := get("ADD", setting[axis], get("MOVW", mem(at(positions, i, 3), 4*axis)))
			corner[axis] = get("ASR", 10, q)
			ins("CMP", setting[2+axis], corner[axis])
			ins("BHS", stop)
			w.taps[axis] = loadLow("FMOVD", mem(at(weights, get("UBFX", 2, q, 8), 3), 0))
		}
		w.top = get("ADD", get("MUL", w.stride, corner[1]), at(src, corner[0], pixelShift))
		out := pixel(w)
		ins("FMOVD", floating{out[0]}, mem(at(dst, i, 3), 0))
		if rings {
			ins("CMP", wideBias-1, extract(out, H, 3))
			ins("BEQ", stop)
		}
		ins("ADD", 1, i)
		ins("CMP", n, i)
		ins("BLT", again)
	})
	place(stop)
	ins("MOVD", i, mem(param("done"), 0))
}

// rows reads so many rows, each into n registers.
func (w meshWindow) rows(count, n int) (rows vec) {
	for range count {
		rows = append(rows, load(w.top, 0, n)...)
		ins("ADD", w.stride, w.top)
	}
	return rows
}

// bilinear mixes each column, and then moves from the left one towards the right.
func bilinear() {
	eachWindow(3, false, func(w meshWindow) vec {
		rows := w.rows(2, 1)
		columns := do(SMULL, H, rows[:1], w.taps[1].lane(0))
		into(SMLAL, H, columns, rows[1:], w.taps[1].lane(1))
		sum := do(SHL, S, columns[:1], 8)
		into(MLA, S, sum, do(SUB, S, columns[1:], columns[:1]), broadcast(S, extract(w.taps[0], S, 1)))
		return do(RSHRN, S, sum, 16)
	})
}

// bicubic has a row of its window in each two registers.
func bicubic(wide bool) {
	pixelShift, read := 3, func(w meshWindow) vec { return w.rows(4, 2) }
	if !wide {
		pixelShift, read = 2, rowsOfBytes()
	}
	eachWindow(pixelShift, true, func(w meshWindow) vec {
		rows := read(w)
		columns := do(SMULL, H, rows[:2], w.taps[1].lane(0))
		for j := 1; j < 4; j++ {
			into(SMLAL, H, columns, rows.part(j, 2), w.taps[1].lane(j))
		}
		halved, sum := do(SQRSHRN, S, columns, 15), newVec(1)
		word(SMULL, H, 0, sum[0], halved[0], w.taps[0].lane(0))
		for k := 1; k < 4; k++ {
			word(SMLAL, H, k%2, sum[0], halved[k/2], w.taps[0].lane(k))
		}
		return do(SQRSHRN, S, sum, 13)
	})
}

// rowsOfBytes returns the function that widens a window of RGBA8 pixels.
func rowsOfBytes() func(meshWindow) vec {
	bias, alphas, spread := constant(H, wideBias), constant(S, -1<<24), constant(B, 1)
	return func(w meshWindow) vec {
		rows := w.rows(4, 1)
		wide := do(SHLL, B, rows, 8)
		opaque := newLabel("opaque")
		ins("CMP", 255, leastByte(do(ORR, B, reduce(AND, B, rows), do(USHR, S, do(CMEQ, B, alphas, alphas), 8))))
		ins("BEQ", opaque)
		move(wide, weigh(do(UMULL, B, do(ORR, B, rows, alphas), do(MUL, S, do(USHR, S, rows, 24), spread))))
		place(opaque)
		update(EOR, B, wide, bias)
		return wide
	}
}
