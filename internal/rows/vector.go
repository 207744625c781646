//go:build amd64 && !noasm

package rows

import (
	"unsafe"

	"github.com/pixcl/pixcl/internal/op"
)

// The assembly ends a row with a block that overlaps the one before, so it needs
// a whole block: shorter rows go to the Go twin.
const (
	minPixels = 32
	minRGBA8  = 4 * minPixels
	minWide   = 8 * minPixels
)

func pick[F any](long bool, vector, twin F) F {
	if long {
		return vector
	}
	return twin
}

func vectorKernels(name string) *Kernels {
	return &Kernels{
		Name:   name,
		Opaque: func(src []uint8) bool { return pick(len(src) >= minRGBA8, opaqueVector, opaque)(src) },
		XOR:    func(dst, src []uint8, mask uint8) { pick(len(dst) >= minRGBA8, xorVector, xor)(dst, src, mask) },
		Stream: streamLines,
		Table:  func(dst, src []uint8, t *Table) { pick(len(dst) >= minRGBA8, tableVector, table)(dst, src, t) },
		Matrix: func(dst, src []uint8, m *op.Matrix) {
			if len(dst) < minRGBA8 {
				matrix(dst, src, m)
				return
			}
			matrixVector(dst, src, &m.Weights, &m.Offsets)
		},
		Luma:   func(dst, src []uint8) { pick(len(dst) >= minRGBA8, lumaVector, luma)(dst, src) },
		Widen:  func(dst, src []uint8) { pick(len(dst) >= minWide, widenVector, widen)(dst, src) },
		Narrow: func(dst, src []uint8) { pick(len(dst) >= minRGBA8, narrowVector, narrow)(dst, src) },
		SumOpaque: func(dst []uint8, rows [][]uint8, weights []int16, ahead int) {
			pick(len(dst) >= minWide, sumOpaqueVector, sumOpaque)(dst, rows, weights, ahead)
		},
		Fold: func(dst []uint8, rows [][]uint8, half []int16) {
			pick(len(dst) >= minWide, foldVector, fold)(dst, rows, half)
		},
		Sum: func(dst []uint8, rows [][]uint8, weights []int16, narrow bool) {
			pick(width(dst, narrow) >= minPixels, sumVector, sum)(dst, rows, weights, narrow)
		},
		Convolve: func(dst, src []uint8, padded []int16, narrow bool) {
			pick(width(dst, narrow) >= minPixels, convolveVector, convolve)(dst, src, padded, narrow)
		},
		Resample: func(dst, src []uint8, starts []int32, origin int, weights []int16, taps int) {
			pick(len(dst) >= minWide, resampleVector, resample)(dst, src, starts, origin, weights, taps)
		},
		Split: func(dst, src []uint8) bool {
			if len(src) < minRGBA8 {
				return split(dst, src)
			}
			return splitVector(dst[:len(dst)/3], src)
		},
		ConvolvePlanes: func(dst, src []uint8, padded []int16, ahead []uint8) {
			if len(dst) < minRGBA8 {
				convolvePlanes(dst, src, padded, ahead)
				return
			}
			convolvePlanesVector(dst, src[:len(src)/3], padded, ahead)
		},
		LumaPlane: func(dst []int16, src []uint8) { pick(len(dst) >= minPixels, lumaPlaneVector, lumaPlane)(dst, src) },
		Gradient: func(dst, src []uint8, above, level, below []int16) {
			pick(len(dst) >= minRGBA8, gradientVector, gradient)(dst, src, above, level, below)
		},
		Stencil: func(dst, src []uint8, rows [][]uint8, weights []int16, s *op.Stencil) {
			if len(dst) < minRGBA8 {
				stencil(dst, src, rows, weights, s)
				return
			}
			stencilVector(dst, src, rows, weights, s.Bias, int32(s.Shift), s.Abs)
		},
		Median3: func(dst, above, level, below []uint8) {
			pick(len(dst) >= minRGBA8, median3Vector, median3)(dst, above, level, below)
		},
		Select: func(dst []uint8, rows [][]uint8) { pick(len(dst) >= minRGBA8, selectVector, selectMedian)(dst, rows) },
		Extreme: func(dst, a, b, c []uint8, maximum bool) {
			pick(len(dst) >= minRGBA8, extremeVector, extreme)(dst, a, b, c, maximum)
		},
		Unsharp: func(dst, sharp, soft []uint8, amount int16, threshold uint8) {
			pick(len(dst) >= minRGBA8, unsharpVector, unsharp)(dst, sharp, soft, amount, threshold)
		},
	}
}

// streamLines streams the whole cache lines of dst. A part of one would have to
// be fetched anyway.
func streamLines(dst, src []uint8, mask uint8) {
	const line = 64
	start := int(-uintptr(unsafe.Pointer(unsafe.SliceData(dst))) % line)
	if start%4 != 0 || len(dst) < start+line {
		xor(dst, src, mask)
		return
	}
	end := start + (len(dst)-start)/line*line
	xor(dst[:start], src, mask)
	streamVector(dst[start:end], src[start:], mask)
	xor(dst[end:], src[end:], mask)
}

//go:noescape
func streamVector(dst, src []uint8, mask uint8)

// splitVector is given the red plane; the others follow it.
//
//go:noescape
func splitVector(dst, src []uint8) bool

// convolvePlanesVector is given the red plane; the others follow it.
//
//go:noescape
func convolvePlanesVector(dst, src []uint8, padded []int16, ahead []uint8)

//go:noescape
func opaqueVector(src []uint8) bool

//go:noescape
func xorVector(dst, src []uint8, mask uint8)

//go:noescape
func tableVector(dst, src []uint8, t *Table)

//go:noescape
func matrixVector(dst, src []uint8, weights *[4][4]int16, offsets *[4]int32)

//go:noescape
func lumaVector(dst, src []uint8)

//go:noescape
func lumaPlaneVector(dst []int16, src []uint8)

//go:noescape
func unsharpVector(dst, sharp, soft []uint8, amount int16, threshold uint8)

//go:noescape
func median3Vector(dst, above, level, below []uint8)

//go:noescape
func selectVector(dst []uint8, rows [][]uint8)

//go:noescape
func extremeVector(dst, a, b, c []uint8, maximum bool)

//go:noescape
func widenVector(dst, src []uint8)

//go:noescape
func narrowVector(dst, src []uint8)

//go:noescape
func sumOpaqueVector(dst []uint8, rows [][]uint8, weights []int16, ahead int)

//go:noescape
func foldVector(dst []uint8, rows [][]uint8, half []int16)

//go:noescape
func sumVector(dst []uint8, rows [][]uint8, weights []int16, narrow bool)

//go:noescape
func convolveVector(dst, src []uint8, padded []int16, narrow bool)

//go:noescape
func resampleVector(dst, src []uint8, starts []int32, origin int, weights []int16, taps int)

//go:noescape
func gradientVector(dst, src []uint8, above, level, below []int16)

//go:noescape
func stencilVector(dst, src []uint8, rows [][]uint8, weights []int16, bias, shift int32, abs bool)
