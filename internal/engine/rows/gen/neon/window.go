package main

// sobel is given lumas of the rows above, at and below, from the pixel to the left.
func sobel(a, l, b *register) (gx, gy vec) {
	column := func(row *register, x int) vec { return load(row, 2*x, 2) }
	falling, rising := do(SUB, H, column(b, 2), column(a, 0)), do(SUB, H, column(a, 2), column(b, 0))
	along, down := do(SUB, H, column(l, 2), column(l, 0)), do(SUB, H, column(b, 1), column(a, 1))
	gx = do(ADD, H, do(ADD, H, falling, rising), do(ADD, H, along, along))
	gy = do(ADD, H, do(SUB, H, falling, rising), do(ADD, H, down, down))
	return gx, gy
}

func gradient() {
	dst, src, above, level, below := base("dst"), base("src"), base("above"), base("level"), base("below")
	blocks(count("dst", 2), 16, func(i *register) {
		gx, gy := sobel(at(above, i, 1), at(level, i, 1), at(below, i, 1))
		squares := do(SMULL, H, gx, gx)
		into(SMLAL, H, squares, gy, gy)
		roots := do(FCVTNU, F, do(FSQRT, F, do(UCVTF, F, squares)))
		channels := loadChannels(B, at(src, i, 2))
		into(UQXTN, H, channels.one(0), lowHalves(S, roots))
		storeGreys(at(dst, i, 2), channels)
	})
}

func stencil(abs bool) {
	dst, src := base("dst"), base("src")
	bias, shift := broadcast(S, param("bias")), broadcast(S, get("NEG", param("shift")))
	blocks(count("dst", 2), 16, func(i *register) {
		sums := sumColours(i)
		channels := loadChannels(B, at(src, i, 2))
		if abs {
			update(ABS, S, sums)
		}
		update(ADD, S, sums, bias)
		update(SSHL, S, sums, shift)
		into(UQXTN, H, channels[:3], do(SQXTUN, S, sums))
		storeChannels(B, at(dst, i, 2), channels, 16)
	})
}
