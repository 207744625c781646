package main

// planes returns the three planes, of which the parameter is the first.
func planes(slice string) []*register {
	red, bytes := base(slice), length(slice)
	return []*register{red, at(red, bytes, 0), at(red, bytes, 1)}
}

func split() {
	dst, src, all := planes("dst"), base("src"), constant(B, 255)
	blocks(count("src", 2), 32, func(i *register) {
		p := at(src, i, 2)
		front, back := loadChannels(B, p), loadChannels(B, get("ADD", 64, p))
		for c, plane := range dst {
			store(at(plane, i, 0), vec{front[c], back[c]})
		}
		update(AND, B, all, do(AND, B, front[3:], back[3:]))
	})
	returnAllSet(all)
}

// fold adds the two rows that share a weight before it multiplies. It works from
// the centre outwards.
func fold() {
	dst, bias, radius := base("dst"), constant(H, wideBias), count("rows", 1)
	centre := get("ADD", get("MUL", get("MOVD", sliceHeader), radius), base("rows"))
	lastWeight := at(base("half"), radius, 1)
	blocks(count("dst", 3), 16, func(i *register) {
		upper, lower, weights := get("MOVD", centre), get("ADD", sliceHeader, centre), get("MOVD", lastWeight)
		weight := func() lane { return loadLow("FMOVS.P", mem(weights, -2)).lane(0) } // half ends in a spare zero
		w := weight()
		sums := do(SMULL, H, extend(B, load(rowAt(upper, -1, i, 2), 0, 4)), w)
		repeatIfAny(radius, func() {
			above, below, w := rowAt(upper, -1, i, 2), rowAt(lower, 1, i, 2), weight()
			into(SMLAL, H, sums, do(UADDL, B, load(above, 0, 4), load(below, 0, 4)), w)
		})
		store(at(dst, i, 3), roundBytes(newVec(8), sums, bias))
	})
}

func convolvePlanes(grey bool) {
	dst, src, round, out := base("dst"), planes("src"), opaqueRounder(), newGroup()
	if grey {
		src = src[:1]
	}
	fill(out[3:], 255)
	blocks(count("dst", 2), 16, func(i *register) {
		sums := slide(i, func(x *register) (values vec) {
			for _, plane := range src {
				values = append(values, load(at(plane, x, 1), 0, 2)...)
			}
			return values
		})
		for c := 0; c < 3; c += len(src) {
			round(out[c:][:len(src)], sums)
		}
		storeChannels(B, at(dst, i, 2), out, 16)
	})
}
