//go:build unix

package rows

import (
	"image"
	"math/rand/v2"
	"slices"

	"github.com/pixcl/pixcl/internal/base/testenv"
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/op/sample"
)

// inputs makes a kernel's arguments. Each row touches memory that faults, at its
// start or at its end.
type inputs struct {
	*rand.Rand
	guard *testenv.Guarded
	n     int // pixels in the output
}

func (in inputs) row(size int) []uint8 {
	row := in.guard.Take(size, in.IntN(4) > 0)
	extremes := in.IntN(3) == 0
	for i := range row {
		if row[i] = uint8(in.Uint32()); extremes {
			row[i] = []uint8{0, 127, 128, 255}[row[i]&3]
		}
	}
	return row
}

func (in inputs) rgba(pixels int) []uint8 { return in.row(4 * pixels) }

func (in inputs) opaque(n int) []uint8 {
	row := in.rgba(n)
	for i := range n {
		row[4*i+3] = 255
	}
	return row
}

// wide returns Wide pixels, all opaque or with only runs that are.
func (in inputs) wide(n int, opaque bool) []uint8 {
	row := in.row(8 * n)
	for i := range n {
		switch p := &widePixels(row)[i]; {
		case opaque || i/19%3 == 1:
			p[3] = op.WideOne - wideBias
		case i%5 == 0:
			p[3] = int16(in.IntN(600) - wideBias)
		}
	}
	return row
}

func (in inputs) rows(count int, row func() []uint8) [][]uint8 {
	rows := make([][]uint8, count)
	for i := range rows {
		rows[i] = row()
	}
	return rows
}

func (in inputs) floats(n int) []float64 {
	values := make([]float64, n)
	for i := range values {
		if values[i] = 0.5 + in.Float64(); i%4 == 3 {
			values[i] = -0.2 * values[i]
		}
	}
	return values
}

func (in inputs) weights(n int) []int16 {
	weights := Words(in.row(2 * n))
	op.Quantize(weights, in.floats(n))
	return weights
}

func (in inputs) words(values []int16) []int16 {
	return append(Words(in.row(2 * len(values)))[:0], values...)
}

func (in inputs) resampling() (starts []int32, origin int, weights []int16, taps int) {
	taps, origin = 4+4*in.IntN(7), in.IntN(100)-50
	starts, weights = Sums(in.row(4*in.n)), Words(in.row(2*in.n*taps))
	start := origin
	for i := range starts {
		start += min(i, in.IntN(5))
		starts[i] = int32(start)
		op.Quantize(weights[i*taps:], in.floats(taps))
	}
	return starts, origin, weights, taps
}

// lumas returns three rows, with one more value at each end.
func (in inputs) lumas() (planes [3][]int16) {
	mask := int16(255 >> in.IntN(4))
	for p := range planes {
		planes[p] = Words(in.row(2*in.n + 4))
		for i := range planes[p] {
			planes[p][i] &= mask
		}
	}
	return planes
}

// narrowOrNot returns a kernel's narrow argument and its output's pixel size.
func (in inputs) narrowOrNot() (bool, int) {
	if in.IntN(2) == 0 {
		return true, 4
	}
	return false, 8
}

type call func(k *Kernels, dst []uint8)

type boxDownFunc = func(dst []uint8, sums []int32, entering, leaving []uint8, reciprocal uint32)

// boxDown mixes the sums that a kernel leaves into its output.
func (in inputs) boxDown(entering, leaving []uint8, kernel func(*Kernels) boxDownFunc) (int, call) {
	box := op.Box{Radius: 1 + in.IntN(op.MaxBoxRadius)}
	others, sums := in.wide(in.n, false), Sums(in.row(16*in.n))
	return 8, func(k *Kernels, dst []uint8) {
		for i, v := range Words(others) {
			sums[i] = BoxStart(box) + int32(2*box.Radius)*int32(v)
		}
		kernel(k)(dst, sums, entering, leaving, box.Reciprocal())
		for i, sum := range sums {
			Words(dst)[i] += int16(sum ^ sum>>16)
		}
	}
}

// cases has, for each kernel, the size of an output pixel and a call.
var cases = map[string]func(in inputs) (int, call){
	"Opaque": func(in inputs) (int, call) {
		src := in.opaque(in.n)
		src[4*in.IntN(in.n)+3] -= uint8(in.IntN(2))
		return 1, func(k *Kernels, dst []uint8) {
			if clear(dst); k.Opaque(src) {
				dst[0] = 1
			}
		}
	},
	"XOR": func(in inputs) (int, call) {
		src, mask := in.rgba(in.n), uint8(in.Uint32())
		return 4, func(k *Kernels, dst []uint8) { k.XOR(dst, src, mask) }
	},
	"Threshold": func(in inputs) (int, call) {
		src, level := in.rgba(in.n), in.row(1)[0]
		return 4, func(k *Kernels, dst []uint8) { k.Threshold(dst, src, level) }
	},
	"Stream": func(in inputs) (int, call) {
		src, mask := in.rgba(in.n), uint8(in.Uint32())
		return 4, func(k *Kernels, dst []uint8) { k.Stream(dst, src, mask) }
	},
	"Split": func(in inputs) (int, call) {
		src := in.opaque(in.n)
		src[4*in.IntN(in.n)+3] -= uint8(in.IntN(2))
		return 3, func(k *Kernels, dst []uint8) {
			if k.Split(dst, src) {
				dst[0]++
			}
		}
	},
	"ConvolvePlanes": func(in inputs) (int, call) {
		pass := op.Convolution(op.Horizontal, in.floats(1+in.IntN(14)))
		planes := 1 + 2*in.IntN(2)
		src, padded := in.row(2*planes*(in.n+pass.Taps-1+in.IntN(2))), in.words(slices.Concat([]int16{0}, pass.Weights, []int16{0}))
		return 4, func(k *Kernels, dst []uint8) { k.ConvolvePlanes(dst, src, padded, dst, planes == 1) }
	},
	"Table": func(in inputs) (int, call) {
		src, t := in.rgba(in.n), NewTable(op.NewTable(func(int, uint8) uint8 { return uint8(in.Uint32()) }))
		return 4, func(k *Kernels, dst []uint8) { k.Table(dst, src, t) }
	},
	"Matrix": func(in inputs) (int, call) {
		src, m, shift := in.rgba(in.n), new(op.Matrix), in.IntN(5)
		for i := range 16 {
			m.Weights[i/4][i%4], m.Offsets[i/4] = int16(in.Uint32())>>shift, int32(in.Uint32())>>(7+shift)
		}
		return 4, func(k *Kernels, dst []uint8) { k.Matrix(dst, src, m) }
	},
	"Luma": func(in inputs) (int, call) {
		src := in.rgba(in.n)
		return 4, func(k *Kernels, dst []uint8) { k.Luma(dst, src) }
	},
	"Widen": func(in inputs) (int, call) {
		src := in.rgba(in.n)
		return 8, func(k *Kernels, dst []uint8) { k.Widen(dst, src) }
	},
	"Narrow": func(in inputs) (int, call) {
		src := in.wide(in.n, false)
		return 4, func(k *Kernels, dst []uint8) { k.Narrow(dst, src) }
	},
	"WidenDeep": func(in inputs) (int, call) {
		src := sample.DeepPicture(in.Rand, image.Pt(in.n, 1), sample.Opaque).Pix
		return deepCase(in, src, func(k *Kernels) func(dst, src []uint8) bool { return k.WidenDeep })
	},
	"NarrowDeep": func(in inputs) (int, call) {
		return deepCase(in, in.wide(in.n, true), func(k *Kernels) func(dst, src []uint8) bool { return k.NarrowDeep })
	},
	"WidenLight": func(in inputs) (int, call) {
		src, curve := in.opaque(in.n), sample.Curve(in.Rand)
		for range in.IntN(4) {
			src[4*in.IntN(in.n)+3] = uint8(in.Uint32())
		}
		return 8, func(k *Kernels, dst []uint8) {
			if k.WidenLight(dst, src, curve, src) {
				dst[0]++
			}
		}
	},
	"NarrowLight": func(in inputs) (int, call) {
		src, curve := in.wide(in.n, true), sample.Curve(in.Rand)
		for range in.IntN(4) {
			widePixels(src)[in.IntN(in.n)][3] = int16(in.Uint32())
		}
		return 4, func(k *Kernels, dst []uint8) { k.NarrowLight(dst, src, curve) }
	},
	"SumOpaque": func(in inputs) (int, call) {
		rows := in.rows(2+2*in.IntN(13), func() []uint8 { return in.opaque(in.n) })
		weights := in.weights(len(rows))
		return 8, func(k *Kernels, dst []uint8) { k.SumOpaque(dst, rows, weights, in.IntN(len(rows)+1), 1<<20) }
	},
	"Fold": func(in inputs) (int, call) {
		pass := op.Convolution(op.Vertical, in.floats(1+in.IntN(14)))
		rows := in.rows(pass.Taps, func() []uint8 { return in.rgba(in.n) })
		half := in.words(append(pass.Weights[:pass.Taps/2+1], 0))
		return 8, func(k *Kernels, dst []uint8) { k.Fold(dst, rows, half) }
	},
	"Sum": func(in inputs) (int, call) {
		narrow, size := in.narrowOrNot()
		rows := in.rows(2+2*in.IntN(13), func() []uint8 { return in.wide(in.n, narrow) })
		weights := in.weights(len(rows))
		return size, func(k *Kernels, dst []uint8) { k.Sum(dst, rows, weights, narrow) }
	},
	"Convolve": func(in inputs) (int, call) {
		narrow, size := in.narrowOrNot()
		pass := op.Convolution(op.Horizontal, in.floats(1+in.IntN(14)))
		src, padded := in.wide(in.n+pass.Taps-1, narrow), in.words(slices.Concat([]int16{0}, pass.Weights, []int16{0}))
		return size, func(k *Kernels, dst []uint8) { k.Convolve(dst, src, padded, narrow) }
	},
	"Resample": func(in inputs) (int, call) {
		starts, origin, weights, taps := in.resampling()
		src := in.wide(int(starts[in.n-1])-origin+taps, false)
		return 8, func(k *Kernels, dst []uint8) { k.Resample(dst, src, starts, origin, weights, taps) }
	},
	"LumaPlane": func(in inputs) (int, call) {
		src := in.rgba(in.n)
		return 2, func(k *Kernels, dst []uint8) { k.LumaPlane(Words(dst), src) }
	},
	"Ink": func(in inputs) (int, call) {
		src, bits := in.rgba(in.n), in.row((in.n+7)/8)
		return 4, func(k *Kernels, dst []uint8) { k.Ink(dst, src, bits) }
	},
	"Slopes": func(in inputs) (int, call) {
		planes := in.lumas()
		return 4, func(k *Kernels, dst []uint8) { k.Slopes(Sums(dst), planes[0], planes[1], planes[2]) }
	},
	"Ridges": func(in inputs) (int, call) {
		var slopes [3][]int32
		most := int32(op.MaxSlope >> in.IntN(21))
		for p := range slopes {
			slopes[p] = Sums(in.row(4 * (op.RidgeRun*in.n + 2)))
			for i := range slopes[p] {
				slopes[p][i] &= 4*most - 1
			}
		}
		low, high := most-in.Int32N(most)>>in.IntN(5), most-in.Int32N(most+1)>>in.IntN(5)
		return 4, func(k *Kernels, dst []uint8) { k.Ridges(dst, slopes[0], slopes[1], slopes[2], low, high) }
	},
	"Gradient": func(in inputs) (int, call) {
		src, planes := in.rgba(in.n), in.lumas()
		return 4, func(k *Kernels, dst []uint8) { k.Gradient(dst, src, planes[0], planes[1], planes[2]) }
	},
	"Stencil": func(in inputs) (int, call) {
		src, rows := in.rgba(in.n), in.rows(2+2*in.IntN(13), func() []uint8 { return in.rgba(in.n) })
		weights := Words(in.row(2 * len(rows)))
		s := &op.Stencil{Bias: int32(in.Uint32()) >> 8, Shift: 12 + in.IntN(8), Abs: in.IntN(2) == 0}
		return 4, func(k *Kernels, dst []uint8) { k.Stencil(dst, src, rows, weights, s) }
	},
	"BoxDown": func(in inputs) (int, call) {
		return in.boxDown(in.wide(in.n, false), in.wide(in.n, false), func(k *Kernels) boxDownFunc { return k.BoxDown })
	},
	"BoxDownOpaque": func(in inputs) (int, call) {
		return in.boxDown(in.opaque(in.n), in.opaque(in.n), func(k *Kernels) boxDownFunc { return k.BoxDownOpaque })
	},
	"BoxAlong": func(in inputs) (int, call) {
		narrow, size := in.narrowOrNot()
		box := op.Box{Radius: 1 + in.IntN(op.MaxBoxRadius)>>in.IntN(9)}
		src := in.wide(in.n+2*box.Radius, narrow)
		return size, func(k *Kernels, dst []uint8) {
			k.BoxAlong(dst, src, box.Radius, BoxStart(box), box.Reciprocal(), narrow)
		}
	},
	"Mirror": mirrorCase(4), "MirrorDeep": mirrorCase(8), "Transpose": transposeCase(4), "TransposeDeep": transposeCase(8),
	"DeepTable": func(in inputs) (int, call) {
		src, table := in.row(8*in.n), new(op.DeepTable)
		for c := range table {
			table[c] = (*op.DeepLevels)(someLevels[c*in.IntN(1000):])
		}
		return 8, func(k *Kernels, dst []uint8) { k.DeepTable(dst, src, table) }
	},
	"MedianColumns": func(in inputs) (int, call) {
		side := 3 + 2*in.IntN(15)
		rows := in.rows(side+1, func() []uint8 { return in.rgba(in.n + side - 1) })
		columns := Columns(in.row((in.n + side - 1) * ColumnBytes))
		return 4, func(k *Kernels, dst []uint8) {
			clear(dst)
			clear(columns)
			for _, row := range rows[:side-1] {
				CountColumns(columns, row)
			}
			k.MedianColumns(dst, columns, rows[side-1], rows[0], side)
			k.MedianColumns(dst[3:], columns, rows[side], rows[1], side)
		}
	},
	"Cube": func(in inputs) (int, call) {
		src, c := in.rgba(in.n), &op.Cube{Side: 2 + in.IntN(20)}
		c.Entries = view[[4]uint16](in.row(8 * c.Side * c.Side * c.Side))
		c.Scale = op.CubeScale{Black: uint16(in.IntN(1 << 16)), Headroom: uint8(in.IntN(1 + in.IntN(9)))}
		for i, top := 0, (c.Side-1)<<op.CubeBits; i < 3*256; i++ {
			c.Positions[i/256][i%256] = int32(min(in.IntN(top*9/8), top))
		}
		return 4, func(k *Kernels, dst []uint8) { k.Cube(dst, src, NewCube(c)) }
	},
	"Blend": func(in inputs) (int, call) {
		row := func() []uint8 { return []func(int) []uint8{in.rgba, in.opaque}[in.IntN(2)](in.n) }
		base, overlay := row(), row()
		clear(overlay[:4*in.IntN(in.n)>>in.IntN(4)])
		b := NewBlend(op.Blend{Opacity: min(in.IntN(2*op.BlendOpaque)>>in.IntN(1+in.IntN(16)), op.BlendOpaque), Mix: mixes[in.IntN(len(mixes))]})
		return 4, func(k *Kernels, dst []uint8) { k.Blend(dst, base, overlay, b) }
	},
	"Warp": func(in inputs) (int, call) {
		size, corner := image.Pt(1+in.IntN(9), 1+in.IntN(9)), image.Pt(in.IntN(3), in.IntN(3))
		src := &image.NRGBA{Pix: in.rgba(size.X * size.Y), Stride: 4 * size.X, Rect: image.Rectangle{Max: size}.Add(corner)}
		if in.IntN(2) == 0 {
			src.Pix = in.opaque(size.X * size.Y)
		}
		columns, background := view[[2]int32](in.row(8*in.n)), [4]uint8(in.rgba(1))
		for i := range columns {
			columns[i] = [2]int32{in.Int32N(14 << op.WarpBits), in.Int32N(14 << op.WarpBits)}
		}
		return 4, func(k *Kernels, dst []uint8) { k.Warp(dst, src, columns, [2]int32{-2100, -2001}, background) }
	},
	"Median3": func(in inputs) (int, call) {
		rows := in.rows(3, func() []uint8 { return in.rgba(in.n + 2) })
		return 4, func(k *Kernels, dst []uint8) { k.Median3(dst, rows[0], rows[1], rows[2], dst) }
	},
	"TransposeBytes": transposeBytesCase, "MedianTurn": medianTurnCase,
	"Likeness": likenessCase, "Bilateral": bilateralCase,
	"Extreme": func(in inputs) (int, call) {
		rows, maximum := in.rows(3, func() []uint8 { return in.rgba(in.n) }), in.IntN(2) == 0
		return 4, func(k *Kernels, dst []uint8) { k.Extreme(dst, rows[0], rows[1], rows[2], maximum) }
	},
	"Unsharp": func(in inputs) (int, call) {
		sharp, soft := in.rgba(in.n), in.rgba(in.n)
		amount, threshold := int16(in.Uint32())>>in.IntN(10)|1, uint8(in.IntN(1<<in.IntN(9)))
		return 4, func(k *Kernels, dst []uint8) { k.Unsharp(dst, sharp, soft, amount, threshold) }
	},
}

// deepCase may clear a pixel, or nearly, and spoil an alpha, and shows in dst whether the kernel noticed.
func deepCase(in inputs, pixels []uint8, kernel func(*Kernels) func(dst, src []uint8) bool) (int, call) {
	src := in.wide(in.n, true)
	copy(src, pixels)
	if in.IntN(3) == 0 {
		copy(src[8*in.IntN(in.n):], WidePixel([4]uint16{uint16(in.IntN(2))}))
	}
	if in.IntN(2) == 0 {
		src[8*in.IntN(in.n)+6+in.IntN(2)] ^= 1 << in.IntN(8)
	}
	return 8, func(k *Kernels, dst []uint8) {
		if kernel(k)(dst, src) {
			dst[0]++
		}
	}
}

var someLevels = func() (levels []uint16) {
	for v := range 1<<16 + 2000 {
		levels = append(levels, uint16(v*40503))
	}
	return levels
}()

func mirrorCase(size int) func(inputs) (int, call) {
	return func(in inputs) (int, call) {
		src, stream := in.row(size*in.n), in.IntN(2) == 0
		return size, func(k *Kernels, dst []uint8) { pickBySize(size, k.Mirror, k.MirrorDeep)(dst, src, stream) }
	}
}

func transposeCase(size int) func(inputs) (int, call) {
	return func(in inputs) (int, call) {
		band, height, origin := 4+4*in.IntN(8), 1+in.IntN(20), in.IntN(100)
		src, indices := in.row(size*((band+1)*height-1)), Sums(in.row(4*in.n))
		for i := range indices {
			indices[i] = int32(origin + in.IntN(height))
		}
		return size * band, func(k *Kernels, dst []uint8) {
			pickBySize(size, k.Transpose, k.TransposeDeep)(slices.Collect(slices.Chunk(dst, size*in.n)), src, indices, origin, size*(band+1))
		}
	}
}

func pickBySize[F any](size int, four, eight F) F { return map[int]F{4: four, 8: eight}[size] }
