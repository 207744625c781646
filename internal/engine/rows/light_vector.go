//go:build (amd64 || arm64) && !noasm

package rows

import "github.com/pixcl/pixcl/internal/engine/op"

func widenLightRow(dst, src []uint8, c *op.Curve, ahead []uint8) (opaque bool) {
	return inOpaqueRuns(len(dst)/8, func(from int) (done int) {
		widenLightVector(dst[8*from:], src[4*from:], &c.Light, ahead[4*from:], &done)
		return done
	}, func(from, to int) bool { return widenLight(dst[8*from:8*to], src[4*from:], c, nil) })
}

func narrowLightRow(dst, src []uint8, c *op.Curve) {
	inOpaqueRuns(len(dst)/4, func(from int) (done int) {
		narrowLightVector(dst[4*from:], src[8*from:], &c.Level, &done)
		return done
	}, func(from, to int) bool {
		narrowLight(dst[4*from:4*to], src[8*from:], c)
		return false
	})
}

// inOpaqueRuns gives n pixels to vector, and wherever that stops at a block that is not
// opaque, a few to twin. It reports whether twin found all of those opaque.
func inOpaqueRuns(n int, vector func(from int) (done int), twin func(from, to int) (opaque bool)) bool {
	opaque := true
	for i := 0; i < n; i += minPixels {
		if n-i >= minPixels {
			i += vector(i)
		}
		opaque = twin(i, min(i+minPixels, n)) && opaque
	}
	return opaque
}
