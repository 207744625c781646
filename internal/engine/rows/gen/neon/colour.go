package main

const alphaMask = 255 << 24

func opaque() {
	src, all := base("src"), fill(newVec(4), 255)
	blocks(count("src", 2), 32, func(i *register) {
		v := load(at(src, i, 2), 0, 8)
		update(AND, B, all, do(AND, B, v[:4], v[4:]))
	})
	returnAllSet(do(ORR, B, all, constant(S, 1<<24-1)))
}

func returnAllSet(v vec) {
	ins("CMP", 255, leastByte(v))
	move, result := argument("ret")
	ins(move, get("CSET", "EQ"), result)
}

// xor also serves for streaming: Arm cores notice whole lines being written, and
// then do not fetch them.
func xor(pixels int) {
	dst, src, mask := base("dst"), base("src"), do(USHR, S, broadcast(B, param("mask")), 8)
	blocks(count("dst", 2), pixels, func(i *register) {
		store(at(dst, i, 2), do(EOR, B, load(at(src, i, 2), 0, pixels/4), mask))
	})
}

func threshold() {
	level := broadcast(B, param("level"))
	repack(func(channels vec) { update(CMHS, B, channels[:3], level) })
}

// table looks up 64 entries at a time. TBX skips an index that is out of range.
func table() {
	dst, src, t, quarter := base("dst"), base("src"), param("t"), constant(B, 64)
	blocks(count("dst", 2), 32, func(i *register) {
		from, to, next := at(src, i, 2), at(dst, i, 2), get("MOVD", t)
		front, back := loadChannels(B, from), loadChannels(B, get("ADD", 64, from))
		for c := range 3 {
			levels := vec{front[c], back[c]}
			indices := move(newVec(2), levels)
			for k, mnemonic := range []string{"VTBL", "VTBX", "VTBX", "VTBX"} {
				entries := list(newGroup(), B, 16)
				ins("VLD1.P", mem(next, 64), entries)
				if k > 0 {
					update(SUB, B, indices, quarter)
				}
				for j, level := range levels {
					ins(mnemonic, lanes(indices[j], B), entries, lanes(level, B))
				}
			}
		}
		storeChannels(B, to, front, 16)
		storeChannels(B, get("ADD", 64, to), back, 16)
	})
}

func matrix() {
	dst, src, weights, p := base("dst"), base("src"), load(param("weights"), 0, 2), param("offsets")
	offsets := []vec{next(S, p), next(S, p), next(S, p), next(S, p)}
	blocks(count("dst", 2), 16, func(i *register) {
		in, out := extend(B, loadChannels(B, at(src, i, 2))), newGroup()
		for c := range out {
			sums := move(newVec(4), offsets[c])
			for j := range 4 {
				into(SMLAL, H, sums, in.part(j, 2), weights.lane(4*c+j))
			}
			into(UQXTN, H, out.one(c), do(SQRSHRUN, S, sums, 12))
		}
		storeChannels(B, at(dst, i, 2), out, 16)
	})
}

// lumas returns the function that makes 16 pixels' lumas, with 7 fraction bits
// that round to the exact value. It never leaves 16-bit lanes.
func lumas() func(channels vec) vec {
	// 299 R + 587 G + 114 B = 8 (32 R + 64 G) + 43 R + 75 G + 114 B
	coarse, fine := []vec{constant(B, 32), constant(B, 64)}, []vec{constant(B, 43), constant(B, 75), constant(B, 114)}
	// 1 + 786/2¹⁵ is near enough to 128/125 that no rounding changes.
	excess := constant(H, 786)
	return func(channels vec) vec {
		dot := func(weights []vec) vec {
			sums := do(UMULL, B, channels.one(0), weights[0])
			for c := 1; c < len(weights); c++ {
				into(UMLAL, B, sums, channels.one(c), weights[c])
			}
			return sums
		}
		rest, eighths := dot(fine), dot(coarse)
		into(URSRA, H, eighths, rest, 3)
		return do(ADD, H, eighths, do(SQDMULH, H, eighths, excess))
	}
}

// storeGreys writes 16 pixels whose level is in the first channel.
func storeGreys(p *register, channels vec) {
	move(channels[1:3], channels.one(0))
	storeChannels(B, p, channels, 16)
}

func luma() {
	dst, src, lumasOf := base("dst"), base("src"), lumas()
	blocks(count("dst", 2), 16, func(i *register) {
		channels := loadChannels(B, at(src, i, 2))
		into(RSHRN, H, channels.one(0), lumasOf(channels), 7)
		storeGreys(at(dst, i, 2), channels)
	})
}

func lumaPlane() {
	dst, src, lumasOf := base("dst"), base("src"), lumas()
	blocks(length("dst"), 16, func(i *register) {
		store(at(dst, i, 1), do(URSHR, H, lumasOf(loadChannels(B, at(src, i, 2))), 7))
	})
}

func unsharp() {
	dst, sharp, soft := base("dst"), base("sharp"), base("soft")
	amount, threshold := broadcast(H, param("amount")), broadcast(B, param("threshold"))
	blocks(count("dst", 2), 16, func(i *register) {
		channels := loadChannels(B, at(sharp, i, 2))
		first, second := channels[:3], loadChannels(B, at(soft, i, 2))[:3]
		into(BIT, B, second, first, do(CMHI, B, threshold, do(UABD, B, first, second)))
		push := do(SQRDMULH, H, do(SHL, H, do(USUBL, B, first, second), 7), amount)
		into(SQXTUN, H, first, do(SQADD, H, extend(B, first), push))
		storeChannels(B, at(dst, i, 2), channels, 16)
	})
}
