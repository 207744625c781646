//go:build (amd64 || arm64) && !noasm

package rows

// Sums change in place, so blocks may not overlap: Go takes what is left of a row.
const boxBytes = 64

func boxDownRow(dst []uint8, sums []int32, entering, leaving []uint8, reciprocal uint32) {
	whole := len(dst) &^ (boxBytes - 1)
	if whole > 0 {
		boxDownVector(dst[:whole], sums, entering, leaving, reciprocal)
	}
	boxDown(dst[whole:], sums[whole/2:], entering[whole:], leaving[whole:], reciprocal)
}

func boxDownOpaqueRow(dst []uint8, sums []int32, entering, leaving []uint8, reciprocal uint32) {
	whole := len(dst) &^ (boxBytes - 1)
	if whole > 0 {
		boxDownOpaqueVector(dst[:whole], sums, entering, leaving, reciprocal)
	}
	boxDownOpaque(dst[whole:], sums[whole/2:], entering[whole/2:], leaving[whole/2:], reciprocal)
}
