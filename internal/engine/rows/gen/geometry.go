package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

func geometryKernels() {
	kernel("mirror", "(dst, src []uint8, stream, deep bool)", func() {
		either("deep", func(deep bool) { either("stream", func(stream bool) { mirror(stream, deep) }) })
	})
	kernel("transpose", "(dst [][]uint8, src []uint8, indices []int32, origin, step int, deep bool)", func() { either("deep", transposeRows) })
}

// mirror reads forwards, so that its fetching runs on into the next row.
func mirror(stream, deep bool) {
	order := words(7, 0, 6, 0, 5, 0, 4, 0, 3, 0, 2, 0, 1, 0, 0, 0)
	if deep {
		order = words(6, 0, 7, 0, 4, 0, 5, 0, 2, 0, 3, 0, 0, 0, 1, 0)
	}
	end, src, backwards := base("dst"), base("src"), load(order)
	ADDQ(length("dst"), end)
	put := two(VMOVDQU)
	if stream {
		put = two(VMOVNTDQ)
	}
	blocks(count("dst", 2), 16, func(i Register) {
		fetchAhead(16, at(src, i, 4))
		back := clone(i)
		NEGQ(back)
		for offset := 0; offset < 64; offset += 32 {
			put(do(VPERMD, at(src, i, 4).Offset(offset), backwards), at(end, back, 4).Offset(-32-offset))
		}
	})
	if stream {
		SFENCE()
	}
}

// transposeRows walks along eight rows of src, four of them in each lane.
func transposeRows(deep bool) {
	blocks(length("indices"), 8, func(i Register) {
		var from [8]Register
		indices := base("indices")
		for k := range from {
			from[k] = GP64()
			MOVLQSX(at(indices, i, 4).Offset(4*k), from[k])
			SUBQ(Load(Param("origin"), GP64()), from[k])
			IMULQ(Load(Param("step"), GP64()), from[k])
			ADDQ(base("src"), from[k])
		}
		rows, x := base("dst"), GP64()
		XORQ(x, x)
		if deep {
			repeat(count("dst", 1), func() { transposePairs(rows, i, x, from) })
			return
		}
		repeat(count("dst", 2), func() {
			var v [4]VecVirtual
			for k := range v {
				v[k] = do(two(VBROADCASTI128), at(from[k], x, 1))
				VINSERTI128(U8(1), at(from[k+4], x, 1), v[k], v[k])
			}
			for k, pixels := range transpose(v) {
				VMOVDQU(pixels, at(clone(Mem{Base: rows, Disp: k * sliceHeader}), i, 4))
			}
			ADDQ(U8(4*sliceHeader), rows)
			ADDQ(U8(16), x)
		})
	})
}

// transposePairs is a step of transposeRows where a lane has two pixels, for two rows.
func transposePairs(rows, i, x Register, from [8]Register) {
	for half := range 2 {
		var v [2]VecVirtual
		for k := range v {
			v[k] = do(two(VBROADCASTI128), at(from[4*half+k], x, 1))
			VINSERTI128(U8(1), at(from[4*half+k+2], x, 1), v[k], v[k])
		}
		for k, unpack := range []instruction{VPUNPCKLQDQ, VPUNPCKHQDQ} {
			VMOVDQU(do(unpack, v[1], v[0]), at(clone(Mem{Base: rows, Disp: k * sliceHeader}), i, 8).Offset(vectorBytes*half))
		}
	}
	ADDQ(U8(2*sliceHeader), rows)
	ADDQ(U8(16), x)
}
