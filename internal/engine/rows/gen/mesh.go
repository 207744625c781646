package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

func meshKernels() {
	kernel("place", "(dst, base, slope *int32, n int, placing *int32)", placePositions)
	kernel("bicubic", "(dst, src []uint8, positions *int32, weights *int16, settings *int64, done *int, wide bool)", func() { either("wide", bicubic) })
	kernel("bilinear", "(dst, src []uint8, positions, weights *int32, settings *int64, done *int)", bilinear)
}

func placePositions() {
	dst, from, slope := Load(Param("dst"), GP64()), Load(Param("base"), GP64()), Load(Param("slope"), GP64())
	placing := Mem{Base: Load(Param("placing"), GP64())}
	low, high := do(VPBROADCASTQ, placing), do(VPBROADCASTQ, placing.Offset(8))
	row, rounding, cut := do(VPBROADCASTD, placing.Offset(16)), do(VPBROADCASTD, placing.Offset(20)), do(VPBROADCASTD, placing.Offset(24))
	blocks(Load(Param("n"), GP64()), 8, func(i Register) {
		for half := 0; half < 64; half += 32 {
			p := do(VPADDD, at(from, i, 8).Offset(half), do(VPSRAD, U8(5), do(VPMULLD, at(slope, i, 8).Offset(half), row)))
			p = do(VPADDD, rounding, do(VPMINSD, high, do(VPMAXSD, low, p)))
			VMOVDQU(do(three(VPAND), cut, p), at(dst, i, 8).Offset(half))
		}
	})
}

// A meshWindow is the pixels around one position.
type meshWindow struct {
	top, stride Register
	fractions   [2]GPVirtual
	out         Mem
	stop        LabelRef
}

// eachWindow runs body for a pixel at a time, until a window is not inside the picture.
func eachWindow(pixelBytes uint8, body func(w meshWindow)) {
	dst, src, n := base("dst"), base("src"), count("dst", 3)
	positions, settings := Load(Param("positions"), GP64()), Mem{Base: Load(Param("settings"), GP64())}
	w, i, next := meshWindow{stride: clone(settings.Offset(32)), stop: newLabel("stop")}, GP64(), newLabel("pixel")
	XORQ(i, i)
	place(next)
	var corner [2]GPVirtual
	for axis := range corner {
		q, fraction := GP64(), GP64()
		MOVLQSX(at(positions, i, 8).Offset(4*axis), q)
		ADDQ(settings.Offset(8*axis), q)
		SARQ(U8(2), q)
		MOVBQZX(q.As8(), fraction)
		SARQ(U8(8), q)
		CMPQ(q, settings.Offset(16+8*axis))
		JCC(w.stop)
		corner[axis], w.fractions[axis] = q, fraction
	}
	w.top, w.out = corner[1], at(dst, i, 8)
	IMULQ(w.stride, w.top)
	LEAQ(at(w.top, corner[0], pixelBytes), w.top)
	ADDQ(src, w.top)
	PREFETCHT0(at(w.top, w.stride, 8))
	body(w)
	INCQ(i)
	CMPQ(i, n)
	JLT(next)
	place(w.stop)
	MOVQ(i, Mem{Base: Load(Param("done"), GP64())})
}

// bilinear mixes each column, and then moves from the left one towards the right.
func bilinear() {
	weights, half := Load(Param("weights"), GP64()), load(dwords(1<<15)).AsX()
	short := func(f instruction, operands ...Op) VecVirtual {
		v := XMM()
		f(append(operands, v)...)
		return v
	}
	eachWindow(8, func(w meshWindow) {
		upper, lower := short(two(VMOVDQU), Mem{Base: w.top}), short(two(VMOVDQU), at(w.top, w.stride, 1))
		down, across := short(VPBROADCASTD, at(weights, w.fractions[1], 8)), short(VPBROADCASTD, at(weights, w.fractions[0], 8).Offset(4))
		left, right := short(VPMADDWD, down, short(VPUNPCKLWD, lower, upper)), short(VPMADDWD, down, short(VPUNPCKHWD, lower, upper))
		sum := short(VPADDD, short(VPADDD, half, short(VPSLLD, U8(8), left)), short(VPMULLD, across, short(VPSUBD, left, right)))
		VMOVQ(short(VPSHUFB, bytes(2, 3, 6, 7, 10, 11, 14, 15), sum), w.out)
	})
}

// bicubic has a row of its window in each register.
func bicubic(wide bool) {
	weights, half := Load(Param("weights"), GP64()), load(dwords(1<<14))
	pixelBytes, read := uint8(8), func(w meshWindow) [4]VecVirtual { return w.rows(two(VMOVDQU)) }
	if !wide {
		pixelBytes, read = 4, rowsOfBytes()
	}
	eachWindow(pixelBytes, func(w meshWindow) {
		rows := read(w)
		pair := func(axis, k int) VecVirtual { return do(VPBROADCASTD, at(weights, w.fractions[axis], 8).Offset(4*k)) }
		upper, lower := pair(1, 0), pair(1, 1)
		var columns [2]VecVirtual // the even ones and the odd
		for k, unpack := range []instruction{VPUNPCKLWD, VPUNPCKHWD} {
			sum := do(VPADDD, do(VPMADDWD, upper, do(unpack, rows[1], rows[0])), do(VPMADDWD, lower, do(unpack, rows[3], rows[2])))
			columns[k] = do(VPADDD, half, sum)
		}
		both, along := YMM(), YMM()
		VPBLENDW(U8(0xaa), do(VPSLLD, U8(1), columns[1]), do(VPSRAD, U8(15), columns[0]), both)
		VPBLENDD(U8(0xf0), pair(0, 1), pair(0, 0), along)
		sums, out := do(VPMADDWD, along, both), XMM()
		VEXTRACTI128(U8(1), sums, out)
		VPADDD(sums.AsX(), out, out)
		VPADDD(dwords(1<<12), out, out)
		VPSRAD(U8(13), out, out)
		VPACKSSDW(out, out, out)
		VMOVQ(out, w.out)
		alpha := GP32()
		VPEXTRW(U8(3), out, alpha)
		CMPL(alpha, U32(wideBias-1))
		JEQ(w.stop)
	})
}

func (w meshWindow) rows(read instruction) (rows [4]VecVirtual) {
	for j := range rows {
		rows[j] = do(read, Mem{Base: w.top})
		ADDQ(w.stride, w.top)
	}
	return rows
}

// rowsOfBytes returns the function that widens a window of RGBA8 pixels.
func rowsOfBytes() func(meshWindow) [4]VecVirtual {
	bias, alphas := load(words(wideBias)), load(words(0, 0, 0, 255))
	return func(w meshWindow) [4]VecVirtual {
		rows := w.rows(VPMOVZXBW)
		opaque, widened := newLabel("opaque"), newLabel("widened")
		VPTEST(alphas, do(three(VPAND), do(three(VPAND), rows[0], rows[1]), do(three(VPAND), rows[2], rows[3])))
		JCS(opaque)
		for _, row := range rows {
			alpha := do(VPSHUFB, bytes(6, 7, 6, 7, 6, 7, 6, 7, 14, 15, 14, 15, 14, 15, 14, 15), row)
			t := do(VPMULLW, alpha, do(three(VPOR), alphas, row))
			VPADDW(t, do(VPMULHUW, words(257), do(VPADDW, words(128), t)), row)
		}
		JMP(widened)
		place(opaque)
		for _, row := range rows {
			VPSLLW(U8(8), row, row)
		}
		place(widened)
		for _, row := range rows {
			VPXOR(bias, row, row)
		}
		return rows
	}
}
