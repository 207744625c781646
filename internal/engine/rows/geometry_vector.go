//go:build (amd64 || arm64) && !noasm

package rows

func mirrorRow[P Pixel](dst, src []uint8, stream bool) {
	size := len(*new(P))
	start, end := wholeLines(dst)
	switch {
	case stream && start != end && start%size == 0:
		mirror[P](dst[end:], src, false)
		mirrorVector(dst[start:end], src[len(dst)-end:], true, size == 8)
		mirror[P](dst[:start], src[len(dst)-start:], false)
	case len(dst) >= minRGBA8:
		mirrorVector(dst, src, false, size == 8)
	default:
		mirror[P](dst, src, false)
	}
}

func transposeRows[P Pixel](dst [][]uint8, src []uint8, indices []int32, origin, step int) {
	if len(indices) < minPixels {
		transpose[P](dst, src, indices, origin, step)
		return
	}
	transposeVector(dst, src, indices, origin, step, len(*new(P)) == 8)
}
