package main

// blend follows op.Blend's formulas, a colour of 16 pixels at a time.
func blend() {
	dst, below, above, mix := base("dst"), base("base"), base("overlay"), param("mix")
	opacity, full, ones := broadcast(H, param("opacity")), constant(B, 255), constant(B, 1)
	by255 := constant(S, 1<<38/255)
	nearest255th := func(v vec) vec { return do(RSHRN, S, do(SQDMULH, S, v, by255), 7) } // below 2²⁴
	either("normal", func(normal bool) {
		blocks(count("dst", 2), 16, func(i *register) {
			b, t := loadChannels(B, at(below, i, 2)), loadChannels(B, at(above, i, 2))
			top := do(RSHRN, S, do(UMULL, H, joinBytes(t[3:], t[3:]), opacity), 15)
			entries := func(c int) vec {
				if normal {
					return do(UMULL, B, t.one(c), full)
				}
				return lookUpMix(mix, joinBytes(t.one(c), b.one(c)))
			}
			weighted := func(c int, mixed, under vec) vec {
				sums := do(UMULL, H, top, mixed)
				into(UMLAL, H, sums, under, do(UMULL, B, b.one(c), full))
				return sums
			}
			choose(leastByte(do(CMEQ, B, b[3:], full)), func() {
				// 65535 and 255 are odd, so rounding after each is the same as rounding once.
				under := do(EOR, B, top, full)
				for c := range 3 {
					sums := weighted(c, entries(c), under)
					into(URSRA, S, sums, sums, 16)
					levels := do(RSHRN, S, sums, 16)
					into(URSRA, H, levels, levels, 8)
					into(RSHRN, H, b.one(c), levels, 8)
				}
			}, func() {
				under := nearest255th(do(UMULL, H, do(EOR, B, top, full), extend(B, b[3:])))
				// Where neither shows, the least weight keeps the colour below.
				update(UMAX, H, under, do(UQSUB, H, do(USHR, H, ones, 8), top))
				for c := range 3 {
					mixed := entries(c)
					if !normal {
						sums := do(UMULL, H, mixed, extend(B, b[3:]))
						into(UMLAL, H, sums, do(UMULL, B, t.one(c), do(EOR, B, b[3:], full)), extend(B, full))
						mixed = nearest255th(sums)
					}
					sums := weighted(c, mixed, under)
					into(UQXTN, H, b.one(c), nearestQuotients(sums, do(ADD, H, top, under), do(USHR, H, full, 8)))
				}
				total := do(ADD, H, top, under)
				into(RSHRN, H, b[3:], do(SUB, H, total, do(URSHR, H, total, 8)), 8) // divides by 257
			})
			storeChannels(B, at(dst, i, 2), b, 16)
		})
	})
}

// joinBytes makes 16-bit lanes from their low bytes and their high ones.
func joinBytes(low, high vec) vec { return append(do(ZIP1, B, low, high), do(ZIP2, B, low, high)...) }

func lookUpMix(mix *register, indices vec) vec {
	return gather(newVec(len(indices)), H, func(k int) []*register {
		entries := scatter(indices, H, k)
		for _, entry := range entries {
			ins("MOVHU", indexed(mix, shifted(entry, 1)), entry)
		}
		return entries
	})
}

// nearestQuotients divides 32-bit sums by the products of 16-bit lanes. A float gives the
// quotient or one more, and the sign of the remainder says which.
func nearestQuotients(sums, divisors, factor vec) (quotients vec) {
	for k := range divisors {
		dividend, whole := sums.part(k, 2), do(UMULL, H, divisors.one(k), factor)
		into(USRA, S, dividend, whole, 1)
		quotient := do(UCVTF, F, dividend)
		update(FDIV, F, quotient, do(UCVTF, F, whole))
		update(FCVTNU, F, quotient)
		into(MLS, S, dividend, quotient, whole)
		update(USHR, S, dividend, 31)
		update(SUB, S, quotient, dividend)
		quotients = append(quotients, lowHalves(S, quotient)...)
	}
	return quotients
}
