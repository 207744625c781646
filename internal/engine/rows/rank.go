package rows

func middle(a, b, c int32) int32 { return max(min(a, b), min(max(a, b), c)) }

// median3 sorts each column; the median is then the middle of the highest low,
// the middle middle and the lowest high.
func median3(dst, above, level, below, _ []uint8) {
	for c := range 4 {
		var low0, low1, mid0, mid1, high0, high1 int32
		for i := c; i < len(dst)+8; i += 4 {
			a, l, b := int32(above[i]), int32(level[i]), int32(below[i])
			low, mid, high := min(a, l, b), middle(a, l, b), max(a, l, b)
			if i >= 8 {
				dst[i-8] = uint8(middle(max(low0, low1, low), middle(mid0, mid1, mid), min(high0, high1, high)))
			}
			low0, low1, mid0, mid1, high0, high1 = low1, low, mid1, mid, high1, high
		}
	}
}

func extreme(dst, a, b, c []uint8, maximum bool) {
	var flip int32 // the maximum is the minimum of the negative
	if maximum {
		flip = 255
	}
	a, b, c = a[:len(dst)], b[:len(dst)], c[:len(dst)]
	for i := range dst {
		dst[i] = uint8(min(int32(a[i])^flip, int32(b[i])^flip, int32(c[i])^flip) ^ flip)
	}
}
