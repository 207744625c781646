package main

// eachWhileChecking writes what convert makes of each block, and returns whether all
// that it gave to check had a full alpha.
func eachWhileChecking(convert func(v vec) (out, check vec)) {
	dst, src, all := base("dst"), base("src"), fill(newVec(4), 255)
	blocks(count("dst", 3), 8, func(i *register) {
		out, check := convert(load(at(src, i, 3), 0, 4))
		update(AND, B, all, check)
		store(at(dst, i, 3), out)
	})
	returnAllSet(do(ORR, B, all, broadcast(D, get("MOVD", 1<<48-1))))
}

func widenDeep() {
	half, bias := constant(H, 128), constant(H, wideBias)
	eachWhileChecking(func(in vec) (out, check vec) {
		v := do(REV16, B, in)
		raised := do(UQADD, H, v, half)
		excess := do(USHR, H, do(SUB, H, raised, do(USHR, H, raised, 8)), 8)
		return do(EOR, B, do(SUB, H, v, excess), bias), v
	})
}

func deepTable() {
	dst, src, tables := base("dst"), base("src"), []*register{param("red"), param("green"), param("blue")}
	blocks(count("dst", 3), 4, func(i *register) {
		in, out := at(src, i, 3), at(dst, i, 3)
		for k := range 4 {
			pixel := get("REV16", get("MOVD", mem(in, 8*k)))
			ins("MOVD", get("REV16", lookUpColours(get("LSL", 48, get("LSR", 48, pixel)), 16, func(c int) *register {
				return get("MOVHU", indexed(tables[c], shifted(get("UBFX", 16*c, pixel, 16), 1)))
			})), mem(out, 8*k))
		}
	})
}

func narrowDeep() {
	one, bias, nothing := constant(H, wideOne), constant(H, wideBias), zeros(1)
	eachWhileChecking(func(in vec) (out, check vec) {
		v := do(EOR, B, in, bias)
		return do(REV16, B, do(UQADD, H, v, do(URSHR, H, v, 8))), do(ORR, B, do(CMEQ, H, v, one), do(CMEQ, D, v, nothing))
	})
}
