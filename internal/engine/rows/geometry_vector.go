//go:build (amd64 || arm64) && !noasm

package rows

func mirrorRow(dst, src []uint8, stream bool) {
	start, end := wholeLines(dst)
	if !stream || start == end {
		pick(len(dst) >= minRGBA8, mirrorVector, mirror)(dst, src, false)
		return
	}
	mirror(dst[end:], src, false)
	mirrorVector(dst[start:end], src[len(dst)-end:], true)
	mirror(dst[:start], src[len(dst)-start:], false)
}

func transposeRows(dst [][]uint8, src []uint8, indices []int32, origin, step int) {
	pick(len(indices) >= minPixels, transposeVector, transpose)(dst, src, indices, origin, step)
}
