package main

import (
	"fmt"

	"github.com/pixcl/pixcl/internal/engine/rows/gen/network"
)

func init() {
	kernels["transposeBytes"] = transposeBytes
	for radius := network.FirstRadius; radius <= network.LastRadius; radius++ {
		kernels[fmt.Sprint("median", 2*radius+1)] = compiledMedian(radius)
	}
}

func transposeBytes() {
	var dst, src [4]*register
	to, from, all := param("dst"), param("src"), constant(B, 255)
	for k := range dst {
		dst[k], src[k] = get("MOVD", mem(to, k*sliceHeader)), get("MOVD", mem(from, k*sliceHeader))
	}
	blocks(param("n"), 8, func(i *register) {
		var v [4]vec
		for k := range v {
			v[k] = load(at(src[k], i, 2), 0, 2)
		}
		for k := range 2 {
			v[k], v[k+2] = do(TRN1, H, v[k], v[k+2]), do(TRN2, H, v[k], v[k+2])
		}
		for k := 0; k < 4; k += 2 {
			v[k], v[k+1] = do(TRN1, B, v[k], v[k+1]), do(TRN2, B, v[k], v[k+1])
		}
		for k := range v {
			store(at(dst[k], i, 2), v[k])
		}
		update(AND, B, all, reduce(AND, B, v[3]))
	})
	ins("CMP", 255, leastByte(all))
	move, result := argument("ret")
	ins(move, get("CSET", "EQ"), result)
}

func compiledMedian(radius int) func() {
	return func() {
		n, rows, stride := network.Median(radius), []*register{base("first")}, param("stride")
		for k := 1; k < n.Rows; k++ {
			rows = append(rows, get("ADD", stride, rows[k-1]))
		}
		v, state, spills := newVec(32), base("state"), newRegister(general)
		address := func(p network.Place) operand {
			switch p.Area {
			case network.Row:
				return mem(rows[p.Index], 4*p.Pixel)
			case network.State:
				return mem(state, 16*p.Index)
			}
			return mem(spills, 16*p.Index)
		}
		f := fn // its frame's size is known only at the end
		emit(func() string { return fmt.Sprintf("\tMOVD    $local-%d(SP), %v", f.frameBytes, spills) }, spills)
		repeat(count("first", 4), func() {
			f.frameBytes = 16 + 16*n.Compile(network.Target{
				Registers: len(v),
				Load:      func(r int, p network.Place) { ins("FMOVQ", address(p), floating{v[r]}) },
				Store:     func(r int, p network.Place) { ins("FMOVQ", floating{v[r]}, address(p)) },
				Pick: func(greater bool, to, a, b int) {
					ins(map[bool]string{false: "VUMIN", true: "VUMAX"}[greater], lanes(v[a], B), lanes(v[b], B), lanes(v[to], B))
				},
			})
			for _, row := range rows {
				ins("ADD", 16, row)
			}
			ins("ADD", 16*n.States, state)
		})
	}
}
