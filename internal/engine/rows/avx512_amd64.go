//go:build !noasm

package rows

//go:generate go run -C gen . -out ../avx512_amd64.s avx512

// withAVX512 returns the AVX2 kernels with the passes of blur and resize twice as
// wide. Rows shorter than their longest block stay with AVX2.
func withAVX512(avx2 *Kernels) *Kernels {
	k := *avx2
	k.Name = "AVX-512"
	k.SumOpaque = func(dst []uint8, rows [][]uint8, weights []int16, fresh, ahead int) {
		pick(len(dst) >= 2*minWide, sumOpaqueAVX512, avx2.SumOpaque)(dst, rows, weights, fresh, ahead)
	}
	k.Sum = func(dst []uint8, rows [][]uint8, weights []int16, narrow bool) {
		pick(width(dst, narrow) >= minPixels, sumAVX512, avx2.Sum)(dst, rows, weights, narrow)
	}
	k.Convolve = func(dst, src []uint8, padded []int16, narrow bool) {
		pick(width(dst, narrow) >= minPixels, convolveAVX512, avx2.Convolve)(dst, src, padded, narrow)
	}
	k.Fold = func(dst []uint8, rows [][]uint8, half []int16) {
		pick(len(dst) >= minWide, foldAVX512, avx2.Fold)(dst, rows, half)
	}
	k.ConvolvePlanes = func(dst, src []uint8, padded []int16, ahead []uint8) {
		if len(dst) < 2*minRGBA8 {
			avx2.ConvolvePlanes(dst, src, padded, ahead)
			return
		}
		convolvePlanesAVX512(dst, src[:len(src)/3], padded, ahead)
	}
	return &k
}

//go:noescape
func sumOpaqueAVX512(dst []uint8, rows [][]uint8, weights []int16, fresh, ahead int)

//go:noescape
func sumAVX512(dst []uint8, rows [][]uint8, weights []int16, narrow bool)

//go:noescape
func convolveAVX512(dst, src []uint8, padded []int16, narrow bool)

//go:noescape
func foldAVX512(dst []uint8, rows [][]uint8, half []int16)

//go:noescape
func convolvePlanesAVX512(dst, src []uint8, padded []int16, ahead []uint8)
