//go:build (amd64 || arm64) && !noasm

package rows

import (
	"encoding/binary"
	"image"
	"math"
	"unsafe"

	"github.com/pixcl/pixcl/internal/engine/op"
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
		Threshold: func(dst, src []uint8, level uint8) {
			pick(len(dst) >= minRGBA8, thresholdVector, threshold)(dst, src, level)
		},
		Table: func(dst, src []uint8, t *Table) { pick(len(dst) >= minRGBA8, tableVector, table)(dst, src, t) },
		Matrix: func(dst, src []uint8, m *op.Matrix) {
			if len(dst) < minRGBA8 {
				matrix(dst, src, m)
				return
			}
			matrixVector(dst, src, &m.Weights, &m.Offsets)
		},
		Cube: func(dst, src []uint8, c *Cube) {
			if len(dst) < minRGBA8 {
				cube(dst, src, c)
				return
			}
			bias, shift := c.Scale.Rounding()
			cubeVector(dst, src, &c.Positions, &c.Entries[0][0], int32(c.Side), bias, shift, c.even)
		},
		Blend: func(dst, base, overlay []uint8, b *Blend) {
			if len(dst) < minRGBA8 {
				blend(dst, base, overlay, b)
				return
			}
			blendVector(dst, base, overlay, b.Mix, int32(b.Opacity), b.normal)
		},
		SwapRedBlue:   func(dst, src []uint8) { pick(len(dst) >= minRGBA8, swapRedBlueVector, swapRedBlue)(dst, src) },
		Premultiply:   func(dst, src []uint8) { pick(len(dst) >= minRGBA8, premultiplyVector, premultiply)(dst, src) },
		Unpremultiply: func(dst, src []uint8) { pick(len(dst) >= minRGBA8, unpremultiplyVector, unpremultiply)(dst, src) },
		FromYUV:       fromYUVRow, GoYCbCr: goYCbCrRow, ToSamples: toSamplesRow, ToChroma: toChromaRow,
		Place: placeRow, Bicubic: bicubicRow, Interpolate: interpolateRow,
		Warp:       warpRow,
		Luma:       func(dst, src []uint8) { pick(len(dst) >= minRGBA8, lumaVector, luma)(dst, src) },
		Widen:      func(dst, src []uint8) { pick(len(dst) >= minWide, widenVector, widen)(dst, src) },
		Narrow:     func(dst, src []uint8) { pick(len(dst) >= minRGBA8, narrowVector, narrow)(dst, src) },
		WidenLight: widenLightRow, NarrowLight: narrowLightRow,
		WidenDeep:  func(dst, src []uint8) bool { return pick(len(dst) >= minWide, widenDeepVector, widenDeep)(dst, src) },
		NarrowDeep: func(dst, src []uint8) bool { return pick(len(dst) >= minWide, narrowDeepVector, narrowDeep)(dst, src) },
		DeepTable: func(dst, src []uint8, t *op.DeepTable) {
			if len(dst) < minWide {
				deepTable(dst, src, t)
				return
			}
			deepTableVector(dst, src, t[0], t[1], t[2])
		},
		SumOpaque: func(dst []uint8, rows [][]uint8, weights []int16, fresh, ahead int) {
			pick(len(dst) >= minWide, sumOpaqueVector, sumOpaque)(dst, rows, weights, fresh, ahead)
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
		ConvolvePlanes: func(dst, src []uint8, padded []int16, ahead []uint8, grey bool) {
			if len(dst) < minRGBA8 {
				convolvePlanes(dst, src, padded, ahead, grey)
				return
			}
			convolvePlanesVector(dst, src[:len(src)/pick(grey, 1, 3)], padded, ahead, grey)
		},
		LumaPlane: func(dst []int16, src []uint8) { pick(len(dst) >= minPixels, lumaPlaneVector, lumaPlane)(dst, src) },
		Gradient: func(dst, src []uint8, above, level, below []int16) {
			pick(len(dst) >= minRGBA8, gradientVector, gradient)(dst, src, above, level, below)
		},
		Slopes: func(dst []int32, above, level, below []int16) {
			pick(len(dst) >= minPixels, slopesVector, slopes)(dst, above, level, below)
		},
		Ridges: ridgesVector,
		Ink: func(dst, src, bits []uint8) {
			whole := len(dst) &^ 63
			if whole > 0 {
				inkVector(dst[:whole], src, bits)
			}
			ink(dst[whole:], src[whole:], bits[whole/32:])
		},
		Stencil: func(dst, src []uint8, rows [][]uint8, weights []int16, s *op.Stencil) {
			if len(dst) < minRGBA8 {
				stencil(dst, src, rows, weights, s)
				return
			}
			stencilVector(dst, src, rows, weights, s.Bias, int32(s.Shift), s.Abs)
		},
		BoxDown: boxDownRow, BoxDownOpaque: boxDownOpaqueRow, BoxAlong: boxAlongVector,
		Mirror: mirrorRow[[4]uint8], Transpose: transposeRows[[4]uint8], MirrorDeep: mirrorRow[[8]uint8], TransposeDeep: transposeRows[[8]uint8],
		SlideDown: slideDownRow, SlideAlong: slideAlongRow,
		WeighRows: func(dst []uint8, rows [][]uint8, weights []int16) {
			pick(len(dst) >= 2*minRGBA8, weighRowsVector, weighRows)(dst, rows, weights)
		},
		WeighAlong: func(dst, src []uint8, starts []int32, origin int, weights []int16, taps int) {
			pick(len(dst) >= minRGBA8, weighAlongVector, weighAlong)(dst, src, starts, origin, weights, taps)
		},
		Likeness: func(dst []int16, a, b []uint8, near *[766]int32) {
			pick(len(dst) >= minPixels, likenessVector, likenesses)(dst, a, b, near)
		},
		Bilateral: bilateralRow,
		Morph: func(dst []uint8, rows [][]uint8, maximum, cleared bool, source, result []uint8) {
			const block = 2 * minRGBA8
			if len(dst) < block {
				morph(dst, rows, maximum, cleared, source, result)
				return
			}
			morphVector(dst, rows, maximum, cleared, source, result, block*len(source)/len(dst))
		},
		PatchColumns: patchColumnsVector, PatchMeans: patchMeansVector,
		MedianColumns: func(dst []uint8, columns []Tally, entering, leaving []uint8, side int) {
			medianColumnsVector(dst, &columns[0][0], len(columns)/columnTallies, entering, leaving, side, &oneValue[0][0])
		},
		Median3: func(dst, above, level, below, ahead []uint8) {
			pick(len(dst) >= minRGBA8, median3Vector, median3)(dst, above, level, below, ahead)
		},
		TransposeBytes: transposeBytesVector, MedianTurn: medianTurnRows,
		Extreme: func(dst, a, b, c []uint8, maximum bool) {
			pick(len(dst) >= minRGBA8, extremeVector, extreme)(dst, a, b, c, maximum)
		},
		Unsharp: func(dst, sharp, soft []uint8, amount int16, threshold uint8) {
			pick(len(dst) >= minRGBA8, unsharpVector, unsharp)(dst, sharp, soft, amount, threshold)
		},
	}
}

func warpRow(dst []uint8, src *image.NRGBA, columns [][2]int32, row [2]int32, background [4]uint8) {
	if len(dst) < minRGBA8 || int64(len(src.Pix)) > math.MaxInt32 {
		warp(dst, src, columns, row, background)
		return
	}
	corner := src.Rect.Min.Mul(1 << op.WarpBits)
	warpVector(dst, src.Pix, &columns[0][0], &[6]int32{
		row[0] + 2 - int32(corner.X), row[1] + 2 - int32(corner.Y), int32(src.Rect.Dx()), int32(src.Rect.Dy()),
		int32(src.Stride), int32(binary.LittleEndian.Uint32(background[:])),
	})
}

// wholeLines returns the part of dst that is whole cache lines of whole pixels. Only
// that is streamed, since a part of a line would have to be fetched anyway.
func wholeLines(dst []uint8) (start, end int) {
	const line = 64
	start = int(-uintptr(unsafe.Pointer(unsafe.SliceData(dst))) % line)
	if start%4 != 0 || len(dst) < start+line {
		return 0, 0
	}
	return start, start + (len(dst)-start)/line*line
}

func streamLines(dst, src []uint8, mask uint8) {
	start, end := wholeLines(dst)
	if start == end {
		xor(dst, src, mask)
		return
	}
	xor(dst[:start], src, mask)
	streamVector(dst[start:end], src[start:], mask)
	xor(dst[end:], src[end:], mask)
}
