//go:build unix

package rows

import (
	"bytes"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/pixcl/pixcl/internal/op"
)

// inputs makes a kernel's arguments. Each row touches memory that faults, at its
// start or at its end.
type inputs struct {
	*rand.Rand
	guard *guarded
	n     int // pixels in the output
}

func (in inputs) row(size int) []uint8 {
	row := in.guard.take(size, in.IntN(4) > 0)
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

// narrowOrNot returns a kernel's narrow argument and its output's pixel size.
func (in inputs) narrowOrNot() (bool, int) {
	if in.IntN(2) == 0 {
		return true, 4
	}
	return false, 8
}

type call func(k *Kernels, dst []uint8)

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
		src, padded := in.row(6*(in.n+pass.Taps-1+in.IntN(2))), in.words(slices.Concat([]int16{0}, pass.Weights, []int16{0}))
		return 4, func(k *Kernels, dst []uint8) { k.ConvolvePlanes(dst, src, padded, dst) }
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
	"SumOpaque": func(in inputs) (int, call) {
		rows := in.rows(2+2*in.IntN(13), func() []uint8 { return in.opaque(in.n) })
		weights := in.weights(len(rows))
		return 8, func(k *Kernels, dst []uint8) { k.SumOpaque(dst, rows, weights, 1<<20) }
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
		taps, origin := 4+4*in.IntN(7), in.IntN(100)-50
		starts, weights := Sums(in.row(4*in.n)), Words(in.row(2*in.n*taps))
		start := origin
		for i := range starts {
			start += min(i, in.IntN(5))
			starts[i] = int32(start)
			op.Quantize(weights[i*taps:], in.floats(taps))
		}
		src := in.wide(start-origin+taps, false)
		return 8, func(k *Kernels, dst []uint8) { k.Resample(dst, src, starts, origin, weights, taps) }
	},
	"LumaPlane": func(in inputs) (int, call) {
		src := in.rgba(in.n)
		return 2, func(k *Kernels, dst []uint8) { k.LumaPlane(Words(dst), src) }
	},
	"Gradient": func(in inputs) (int, call) {
		src, mask := in.rgba(in.n), int16(255>>in.IntN(4))
		var planes [3][]int16
		for p := range planes {
			planes[p] = Words(in.row(2*in.n + 4))
			for i := range planes[p] {
				planes[p][i] &= mask
			}
		}
		return 4, func(k *Kernels, dst []uint8) { k.Gradient(dst, src, planes[0], planes[1], planes[2]) }
	},
	"Stencil": func(in inputs) (int, call) {
		src, rows := in.rgba(in.n), in.rows(2+2*in.IntN(13), func() []uint8 { return in.rgba(in.n) })
		weights := Words(in.row(2 * len(rows)))
		s := &op.Stencil{Bias: int32(in.Uint32()) >> 8, Shift: 12 + in.IntN(8), Abs: in.IntN(2) == 0}
		return 4, func(k *Kernels, dst []uint8) { k.Stencil(dst, src, rows, weights, s) }
	},
	"Median3": func(in inputs) (int, call) {
		rows := in.rows(3, func() []uint8 { return in.rgba(in.n + 2) })
		return 4, func(k *Kernels, dst []uint8) { k.Median3(dst, rows[0], rows[1], rows[2]) }
	},
	"Select": func(in inputs) (int, call) {
		rows := in.rows([]int{1, 9, 25, 49, 225}[in.IntN(5)], func() []uint8 { return in.rgba(in.n) })
		return 4, func(k *Kernels, dst []uint8) { k.Select(dst, rows) }
	},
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

func TestVectorKernelsEqualTheirGoTwins(t *testing.T) {
	if Best == Portable {
		t.Skip("no vector kernels for this processor")
	}
	t.Log("testing", Best.Name)
	guard := newGuarded(t)
	for field := range reflect.TypeFor[Kernels]().Fields() {
		if field.Type.Kind() != reflect.Func {
			continue
		}
		prepare, ok := cases[field.Name]
		if !ok {
			t.Fatalf("%s has no case", field.Name)
		}
		t.Run(field.Name, rapid.MakeCheck(func(t *rapid.T) {
			guard.reset()
			r := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
			in := inputs{r, guard, 1 + r.IntN(140)}
			size, call := prepare(in)
			got, want := in.row(size*in.n), in.row(size*in.n)
			call(Best, got)
			call(Portable, want)
			if !bytes.Equal(got, want) {
				t.Fatalf("%d pixels:\n got %v\nwant %v", in.n, got, want)
			}
		}))
	}
}

func TestLumaIsExactForEveryColour(t *testing.T) {
	src, dst := make([]uint8, 4*256), make([]int16, 256)
	for r := range 256 {
		for g := range 256 {
			for b := range 256 {
				pixels(src)[b] = [4]uint8{uint8(r), uint8(g), uint8(b)}
			}
			Best.LumaPlane(dst, src)
			for b, got := range dst {
				if want := (299*r + 587*g + 114*b + 500) / 1000; int(got) != want {
					t.Fatalf("luma of %d, %d, %d is %d, want %d", r, g, b, got, want)
				}
			}
		}
	}
}

func TestWideningLosesNoVisibleColour(t *testing.T) {
	src, wide, back := make([]uint8, 4*256), make([]uint8, 8*256), make([]uint8, 4*256)
	for alpha := 1; alpha < 256; alpha++ {
		for c := range 256 {
			pixels(src)[c] = [4]uint8{uint8(c), uint8(255 - c), uint8(c * 7), uint8(alpha)}
		}
		Best.Widen(wide, src)
		if Best.Narrow(back, wide); !bytes.Equal(back, src) {
			t.Fatalf("alpha %d: got %v", alpha, back)
		}
	}
}

// A division that is not exact fails first where the quotient is about to step.
func TestNarrowRoundsRightAtEveryAlpha(t *testing.T) {
	wide, got := make([]uint8, 8*64), make([]uint8, 4*64)
	for alpha := 128; alpha < 1<<16; alpha++ {
		for i := range 64 {
			step := ((255-i)*alpha - alpha/2) / 255
			widePixels(wide)[i] = [4]int16{int16(step - 1 - wideBias), int16(step - wideBias), int16(step + 1 - wideBias), int16(alpha - wideBias)}
		}
		Best.Narrow(got, wide)
		for i, p := range widePixels(wide) {
			for c, v := range p[:3] {
				if want := min((255*(int(v)+wideBias)+alpha/2)/alpha, 255); int(got[4*i+c]) != want {
					t.Fatalf("%d at alpha %d is %d, want %d", int(v)+wideBias, alpha, got[4*i+c], want)
				}
			}
		}
	}
}
