package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"github.com/pixcl/pixcl/internal/engine/rows/gen/network"
)

func medianKernels() {
	kernel("transposeBytes", "(dst, src *[4][]uint8, n int) bool", transposeBytes)
	for radius := network.FirstRadius; radius <= network.LastRadius; radius++ {
		kernel(fmt.Sprint("median", 2*radius+1), "(first []uint8, stride int, state []uint8, ahead *[8][]uint8, from int)", func() {
			compiledMedian(network.Median(radius))
		})
	}
}

func transposeBytes() {
	var dst, src [4]Register
	to, from := Load(Param("dst"), GP64()), Load(Param("src"), GP64())
	for k := range dst {
		dst[k], src[k] = clone(Mem{Base: to, Disp: k * sliceHeader}), clone(Mem{Base: from, Disp: k * sliceHeader})
	}
	odd, all := load(words(0xff00)), load(bytes(255))
	blocks(Load(Param("n"), GP64()), 8, func(i Register) {
		var v [4]VecVirtual
		for k := range v {
			v[k] = load(at(src[k], i, 4))
		}
		for k := range 2 {
			low, high := YMM(), YMM()
			VPBLENDW(U8(0xaa), do(VPSLLD, U8(16), v[k+2]), v[k], low)
			VPBLENDW(U8(0xaa), v[k+2], do(VPSRLD, U8(16), v[k]), high)
			v[k], v[k+2] = low, high
		}
		for k := 0; k < 4; k += 2 {
			low, high := YMM(), YMM()
			VPBLENDVB(odd, do(VPSLLW, U8(8), v[k+1]), v[k], low)
			VPBLENDVB(odd, v[k+1], do(VPSRLW, U8(8), v[k]), high)
			v[k], v[k+1] = low, high
		}
		for k := range v {
			VMOVDQU(v[k], at(dst[k], i, 4))
		}
		VPAND(v[3], all, all)
	})
	returnAllSet(bytes(255), all)
}

func pickByte(greater bool) instruction {
	if greater {
		return VPMAXUB
	}
	return VPMINUB
}

func compiledMedian(n *network.Network) {
	rows, stride := []Register{base("first")}, Load(Param("stride"), GP64())
	for k := 1; k < n.Rows; k++ {
		rows = append(rows, clone(rows[k-1]))
		ADDQ(stride, rows[k])
	}
	state, fetched := base("state"), Load(Param("from"), GP64())
	// An offset within 128 bytes makes an instruction shorter, and so quicker to decode.
	var spills [5]Register
	spills[0] = GP64()
	LEAQ(AllocLocal(0).Offset(128+31), spills[0])
	ANDQ(I8(-32), spills[0])
	for k := 1; k < len(spills); k++ {
		spills[k] = GP64()
		LEAQ(Mem{Base: spills[0], Disp: 256 * k}, spills[k])
	}
	address := func(p network.Place) Mem {
		switch p.Area {
		case network.Row:
			return Mem{Base: rows[p.Index], Disp: 4 * p.Pixel}
		case network.State:
			return Mem{Base: state, Disp: 32 * p.Index}
		}
		near := min(p.Index/8, len(spills)-1)
		return Mem{Base: spills[near], Disp: 32*p.Index - 256*near - 128}
	}
	y := []VecPhysical{Y0, Y1, Y2, Y3, Y4, Y5, Y6, Y7, Y8, Y9, Y10, Y11, Y12, Y13, Y14, Y15}
	repeat(count("first", 5), func() {
		for k := range 2 * n.Rows {
			row := Load(Param("ahead"), GP64())
			MOVQ(Mem{Base: row, Disp: k * sliceHeader}, row)
			PREFETCHT1(at(row, fetched, 1))
		}
		spilled := n.Compile(network.Target{
			Registers: len(y),
			Load:      func(r int, p network.Place) { VMOVDQU(address(p), y[r]) },
			Store:     func(r int, p network.Place) { VMOVDQU(y[r], address(p)) },
			Pick: func(greater bool, to, a, b int) {
				pickByte(greater)(y[min(a, b)], y[max(a, b)], y[to]) // a low first operand saves a byte
			},
			PickFrom: func(greater bool, to, a int, b network.Place) { pickByte(greater)(address(b), y[a], y[to]) },
		})
		AllocLocal(32 * (spilled + 1))
		for _, row := range rows {
			ADDQ(U8(32), row)
		}
		ADDQ(U32(32*n.States), state)
		ADDQ(U8(43), fetched) // three channels fetch the pixels' four
	})
}
