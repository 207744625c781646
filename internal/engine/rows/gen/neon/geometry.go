package main

// mirror has no use for stream, as NEON's Stream is an ordinary store too.
func mirror(deep bool) {
	end, src := at(base("dst"), length("dst"), 0), base("src")
	blocks(count("dst", 2), 16, func(i *register) {
		v := load(at(src, i, 2), 0, 4)
		if !deep {
			v = do(REV64, S, v)
		}
		for _, r := range v {
			ins("VEXT", 8, lanes(r, B), lanes(r, B), lanes(r, B))
		}
		store(get("SUB", 64, get("SUB", shifted(i, 2), end)), vec{v[3], v[2], v[1], v[0]})
	})
}

// transposeRows walks along four rows of src.
func transposeRows(deep bool) {
	src, indices, origin, step := base("src"), base("indices"), param("origin"), param("step")
	blocks(length("indices"), 4, func(i *register) {
		var from [4]*register
		index, rows := at(indices, i, 2), base("dst")
		for k := range from {
			from[k] = at(src, get("MUL", step, get("SUB", origin, get("MOVW", mem(index, 4*k)))), 0)
		}
		repeat(count("dst", map[bool]int{false: 2, true: 1}[deep]), func() {
			var v vec
			for _, p := range from {
				v = append(v, loadLow("FMOVQ.P", mem(p, 16))...)
			}
			if deep { // a vector has two pixels, for two rows
				for _, zip := range []instruction{ZIP1, ZIP2} {
					store(rowAt(rows, 1, i, 3), do(zip, D, vec{v[0], v[2]}, vec{v[1], v[3]}))
				}
				return
			}
			for range 2 {
				low, high := do(ZIP1, S, v[:2], v[2:]), do(ZIP2, S, v[:2], v[2:])
				v = vec{low[0], high[0], low[1], high[1]}
			}
			for k := range v {
				store(rowAt(rows, 1, i, 2), v.one(k))
			}
		})
	})
}
