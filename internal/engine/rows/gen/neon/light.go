package main

const lightBlock = 8

// whileOpaque runs body for blocks of n pixels until it branches to stop, and sets done
// to how far it came.
func whileOpaque(n *register, body func(i *register, stop string)) {
	done, stop := mem(param("done"), 0), newLabel("stop")
	blocks(n, lightBlock, func(i *register) {
		ins("MOVD", i, done)
		body(i, stop)
	})
	ins("MOVD", n, done)
	place(stop)
}

// lookUpColours returns a pixel whose channels have so many bits: alpha, and an entry
// for each colour.
func lookUpColours(alpha *register, bits int, entry func(c int) *register) *register {
	pixel := get("ORR", entry(0), alpha)
	for c := 1; c < 3; c++ {
		ins("ORR", shifted(entry(c), c*bits), pixel)
	}
	return pixel
}

func widenLight() {
	dst, src, lights := base("dst"), base("src"), param("lights")
	alpha, bias := get("LSL", 48, get("MOVD", wideOne)), extract(constant(H, wideBias), D, 0)
	colours := constant(S, 1<<24-1)
	whileOpaque(count("dst", 3), func(i *register, stop string) {
		in, out := at(src, i, 2), at(dst, i, 3)
		ins("CMP", 255, leastByte(do(ORR, B, load(in, 0, lightBlock/4), colours)))
		ins("BNE", stop)
		for k := range lightBlock {
			pixel := lookUpColours(alpha, 16, func(c int) *register {
				return get("MOVHU", indexed(lights, shifted(get("MOVBU", mem(in, 4*k+c)), 1)))
			})
			ins("MOVD", get("EOR", bias, pixel), mem(out, 8*k))
		}
	})
}

func narrowLight() {
	dst, src, levels := base("dst"), base("src"), get("ADD", wideBias, param("levels"))
	alpha, one := get("MOVD", alphaMask), constant(H, wideOne-wideBias)
	whileOpaque(count("dst", 2), func(i *register, stop string) {
		in, out := at(src, i, 3), at(dst, i, 2)
		ins("CBZ", leastByte(do(CMEQ, H, loadChannels(H, in)[3:], one)), stop)
		for k := range lightBlock {
			ins("MOVW", lookUpColours(alpha, 8, func(c int) *register {
				return get("MOVBU", indexed(levels, get("MOVH", mem(in, 8*k+2*c))))
			}), mem(out, 4*k))
		}
	})
}
