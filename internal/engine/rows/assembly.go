//go:build (amd64 || arm64) && !noasm

package rows

//go:generate go run -C gen ./neon -in ../assembly.go -out ../neon_arm64.s

// Each of these is the Kernels field of the same name, as vector.go calls it.

//go:noescape
func streamVector(dst, src []uint8, mask uint8)

// splitVector is given the red plane; the others follow it.
//
//go:noescape
func splitVector(dst, src []uint8) bool

// convolvePlanesVector is given the red plane; unless grey is set, the others follow it.
//
//go:noescape
func convolvePlanesVector(dst, src []uint8, padded []int16, ahead []uint8, grey bool)

//go:noescape
func opaqueVector(src []uint8) bool

//go:noescape
func xorVector(dst, src []uint8, mask uint8)

//go:noescape
func thresholdVector(dst, src []uint8, level uint8)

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
func blendVector(dst, base, overlay []uint8, mix *[256][256]uint16, opacity int32, normal bool)

//go:noescape
func median3Vector(dst, above, level, below, ahead []uint8)

//go:noescape
func extremeVector(dst, a, b, c []uint8, maximum bool)

//go:noescape
func widenVector(dst, src []uint8)

//go:noescape
func narrowVector(dst, src []uint8)

//go:noescape
func sumOpaqueVector(dst []uint8, rows [][]uint8, weights []int16, fresh, ahead int)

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
func slopesVector(dst []int32, above, level, below []int16)

//go:noescape
func ridgesVector(dst []uint8, above, level, below []int32, low, high int32)

// inkVector is given a multiple of 16 pixels.
//
//go:noescape
func inkVector(dst, src, bits []uint8)

//go:noescape
func stencilVector(dst, src []uint8, rows [][]uint8, weights []int16, bias, shift int32, abs bool)

// boxDownVector and boxDownOpaqueVector are given a multiple of boxBytes.
//
//go:noescape
func boxDownVector(dst []uint8, sums []int32, entering, leaving []uint8, reciprocal uint32)

//go:noescape
func boxDownOpaqueVector(dst []uint8, sums []int32, entering, leaving []uint8, reciprocal uint32)

//go:noescape
func boxAlongVector(dst, src []uint8, radius int, start int32, reciprocal uint32, narrow bool)

// mirrorVector streams only whole cache lines.
//
//go:noescape
func mirrorVector(dst, src []uint8, stream, deep bool)

//go:noescape
func transposeVector(dst [][]uint8, src []uint8, indices []int32, origin, step int, deep bool)

// slideDownVector and runningSumVector are given a multiple of slideBytes.
//
//go:noescape
func slideDownVector(dst []uint8, sums []int32, entering, leaving []uint8)

//go:noescape
func runningSumVector(dst, entering, leaving []uint8, sum int32)

//go:noescape
func weighRowsVector(dst []uint8, rows [][]uint8, weights []int16)

//go:noescape
func weighAlongVector(dst, src []uint8, starts []int32, origin int, weights []int16, taps int)

//go:noescape
func morphVector(dst []uint8, rows [][]uint8, maximum, cleared bool, source, result []uint8, pace int)

//go:noescape
func patchColumnsVector(columns, entering, enteringOther, leaving, leavingOther []uint8, shift int32)

//go:noescape
func patchMeansVector(sums []uint8, columns [][]uint8, planes []uint8, side int, curves *[6]int32)

//go:noescape
func likenessVector(dst []int16, a, b []uint8, near *[766]int32)

//go:noescape
func bilateralVector(dst, src []uint8, taps *int32, pairs int, memory []int16, plane int)

//go:noescape
func medianColumnsVector(dst []uint8, columns *uint64, n int, entering, leaving []uint8, side int, oneValue *uint64)

//go:noescape
func cubeVector(dst, src []uint8, positions *[3][256]int32, entries *uint16, side, bias, shift int32, even bool)

// warpVector's settings are the row's x and y from src's corner with their
// rounding, src's width, height and stride, and the background.
//
//go:noescape
func warpVector(dst, src []uint8, columns *int32, settings *[6]int32)

// placeVector is given n positions, and a Placing.
//
//go:noescape
func placeVector(dst, base, slope *int32, n int, placing *int32)

// bicubicVector stops at a pixel whose window leaves src or whose alpha overshoots,
// and says how many are done. Its settings are what takes x and y to the window's
// corner in src, the bounds of that corner's x and y, and src's stride.
//
//go:noescape
func bicubicVector(dst, src []uint8, positions *int32, weights *int16, settings *int64, done *int, wide bool)

// bilinearVector is as bicubicVector, for Wide pixels.
//
//go:noescape
func bilinearVector(dst, src []uint8, positions, weights *int32, settings *int64, done *int)

// widenLightVector and narrowLightVector stop at the first block that is not opaque, and
// set done to the number of pixels before it.
//
//go:noescape
func widenLightVector(dst, src []uint8, lights *[256]uint16, ahead []uint8, done *int)

//go:noescape
func narrowLightVector(dst, src []uint8, levels *[65536]uint8, done *int)

//go:noescape
func widenDeepVector(dst, src []uint8) bool

//go:noescape
func narrowDeepVector(dst, src []uint8) bool

// Each weights is the start of what the Kernels field is given.
//
//go:noescape
func fromYUVVector(dst, luma, first, second []uint8, form int, weights *int16)

//go:noescape
func goYCbCrVector(dst, luma, cb, cr []uint8, halved bool)

//go:noescape
func toSamplesVector(dst, src []uint8, weights *int16)

//go:noescape
func toChromaVector(first, second, above, below []uint8, weights *int16, paired bool)

//go:noescape
func swapRedBlueVector(dst, src []uint8)

//go:noescape
func premultiplyVector(dst, src []uint8)

//go:noescape
func unpremultiplyVector(dst, src []uint8)

//go:noescape
func deepTableVector(dst, src []uint8, red, green, blue *[65536]uint16)
