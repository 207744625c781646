package main

// cube finds four pixels' corners and weights as its Go twin does, then mixes
// each pixel's colours in one register.
func cube() {
	dst, src, entries, side := base("dst"), base("src"), param("entries"), param("side")
	positions := []*register{param("positions"), get("ADD", 1024, param("positions")), get("ADD", 2048, param("positions"))}
	strides := vec{constant(S, 1)[0], broadcast(S, side)[0], broadcast(S, get("MUL", side, side))[0]}
	lastCell, one := broadcast(S, get("SUB", 2, side)), constant(S, 1<<12)
	strideMask, alphas := constant(S, 0xffff), constant(S, alphaMask)
	blocks(count("dst", 2), 4, func(i *register) {
		p := at(src, i, 2)
		position := gather(newVec(3), S, func(k int) []*register {
			c, first := k/2, k%2*8
			return lookUp(positions[c], []*register{get("MOVBU", mem(p, first+c)), get("MOVBU", mem(p, first+4+c))}, 2)
		})
		cells := do(UMIN, S, do(USHR, S, position, 12), lastCell)
		keys := do(ORR, B, do(SHL, S, do(SUB, S, position, do(SHL, S, cells, 12)), 16), strides)
		for c := 1; c < 3; c++ {
			into(MLA, S, cells.one(0), cells.one(c), strides.one(c))
		}
		less, more := do(UMIN, S, keys.one(0), keys.one(1)), do(UMAX, S, keys.one(0), keys.one(1))
		sorted := vec{do(UMAX, S, more, keys[2:])[0], between(S, less, more, keys[2:])[0], do(UMIN, S, less, keys[2:])[0]}
		fractions, steps := do(USHR, S, sorted, 16), do(AND, B, sorted, strideMask)
		weights := append(do(SUB, S, vec{one[0], fractions[0], fractions[1]}, fractions), fractions[2])

		corner, sums := cells.one(0), newVec(4)
		for k, multiply := range []instruction{UMULL, UMLAL, UMLAL, UMLAL} {
			var colours vec
			for _, index := range append(scatter(corner, S, 0), scatter(corner, S, 1)...) {
				colours = append(colours, loadLow("FMOVD", indexed(entries, shifted(index, 3)))...)
			}
			if k < 3 {
				update(ADD, S, corner, steps.one(k))
			}
			for j := range sums {
				into(multiply, H, sums.one(j), colours.one(j), weights.one(k).lane(2*j))
			}
		}
		out := do(RSHRN, H, highHalves(S, sums), 4)
		into(BIT, B, out, load(p, 0, 1), alphas)
		store(at(dst, i, 2), out)
	})
}

// warp does eight pixels at a time. For a neighbour that is outside it reads
// src's first pixel, and puts the background in its place.
func warp() {
	dst, src, columns, settings := base("dst"), base("src"), param("columns"), param("settings")
	ins("CMP", 0, length("src"))
	ins("CSEL", "EQ", settings, src, src) // anything that can be read
	setting := func(k int) vec { return next(S, get("ADD", 4*k, settings)) }
	lowByte, unweigh := constant(H, 255), unweigher()
	blocks(count("dst", 2), 8, func(i *register) {
		xy := load(at(columns, i, 3), 0, 4)
		var coordinates, fractions [2]vec
		for axis, pick := range []func(size, vec) vec{lowHalves, highHalves} {
			q := do(ADD, S, pick(D, xy), setting(axis))
			coordinates[axis], fractions[axis] = do(SSHR, S, q, 10), do(AND, B, do(SHRN, S, q, 2), lowByte)
		}
		// neighbour returns a coordinate, whether it is inside, and its weight.
		neighbour := func(axis, by int) (coordinate, inside, weight vec) {
			coordinate, weight = coordinates[axis], fractions[axis]
			if by == 1 {
				coordinate = do(ADD, S, coordinate, constant(S, 1))
			} else {
				weight = do(SUB, H, constant(H, 256), weight)
			}
			return coordinate, do(CMHI, S, setting(2+axis), coordinate), weight
		}
		var sums vec
		for dy := range 2 {
			y, rowInside, rowWeight := neighbour(1, dy)
			row := do(MUL, S, y, setting(4))
			for dx := range 2 {
				x, inside, weight := neighbour(0, dx)
				update(AND, B, inside, rowInside)
				offsets := do(AND, B, do(ADD, S, do(SHL, S, x, 2), row), inside)
				pixels := gather(newVec(2), S, func(k int) []*register { return lookUp(src, scatter(offsets, S, k), 0) })
				into(BIF, B, pixels, setting(5), inside)
				sums = mix(sums, widenPixels(pixels, lowByte), do(MUL, H, weight, rowWeight))
			}
		}
		unweigh(at(dst, i, 2), do(RSHRN, S, sums, 16))
	})
}

// widenPixels returns eight pixels' Wide channels, without their offset.
func widenPixels(pixels, lowByte vec) vec {
	pairs := append(lowHalves(S, pixels), highHalves(S, pixels)...)
	redBlue, greenAlpha := do(AND, B, pairs, lowByte), do(USHR, H, pairs, 8)
	colours, alpha := vec{redBlue[0], greenAlpha[0], redBlue[1]}, greenAlpha[1:]
	update(MUL, H, colours, alpha)
	return append(weigh(colours), do(SHL, H, alpha, 8)...)
}

// mix adds weighted values to sums, or starts them. The first weight is from 1
// to 2¹⁶, so it is what it lacks of 2¹⁶ that fits a lane.
func mix(sums, values, weight vec) vec {
	if sums != nil {
		into(UMLAL, H, sums, values, weight)
		return sums
	}
	sums = do(SHLL, H, values, 16)
	into(UMLSL, H, sums, values, do(NEG, H, weight))
	return sums
}
