package main

// repack lets change work on the channels of each 16 pixels.
func repack(change func(channels vec)) {
	dst, src := base("dst"), base("src")
	blocks(count("dst", 2), 16, func(i *register) {
		channels := loadChannels(B, at(src, i, 2))
		change(channels)
		storeChannels(B, at(dst, i, 2), channels, 16)
	})
}

func swapRedBlue() {
	repack(func(channels vec) {
		red := move(newVec(1), channels[:1])
		move(channels[:1], channels[2:])
		move(channels[2:3], red)
	})
}

func premultiply() {
	repack(func(channels vec) {
		products := do(UMULL, B, channels[:3], channels[3:])
		into(URSRA, H, products, products, 8)
		into(RSHRN, H, channels[:3], products, 8)
	})
}

// unpremultiply divides in floats, where so small a quotient never rounds up to a whole number.
func unpremultiply() {
	full := constant(B, 255)
	repack(func(channels vec) {
		alpha := channels[3:]
		choose(get("SUB", 255, leastByte(alpha)), func() {
			divisor, half := do(UCVTF, F, extend(H, extend(B, alpha))), do(USHR, B, alpha, 1)
			for c := range 3 {
				n := do(UMULL, B, channels.one(c), full)
				update(UADDW, B, n, half)
				v := extend(H, n)
				update(UCVTF, F, v)
				update(FDIV, F, v, divisor)
				update(FCVTZU, F, v)
				into(UQXTN, H, channels.one(c), do(UQXTN, S, v))
			}
			update(AND, B, channels[:3], do(CMTST, B, alpha, alpha))
		}, func() {})
	})
}
