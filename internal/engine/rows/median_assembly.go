//go:build (amd64 || arm64) && !noasm

package rows

//go:generate go run -C gen . -out ../median_amd64.s median
//go:generate go run -C gen ./neon -in ../median_assembly.go -out ../median_arm64.s

//go:noescape
func transposeBytesVector(dst, src *[4][]uint8, n int) bool

// These are MedianTurn for each side of the square, given its first row without the halo.

//go:noescape
func median5Vector(first []uint8, stride int, state []uint8, ahead *[8][]uint8, from int)

//go:noescape
func median7Vector(first []uint8, stride int, state []uint8, ahead *[8][]uint8, from int)

//go:noescape
func median9Vector(first []uint8, stride int, state []uint8, ahead *[8][]uint8, from int)

//go:noescape
func median11Vector(first []uint8, stride int, state []uint8, ahead *[8][]uint8, from int)

//go:noescape
func median13Vector(first []uint8, stride int, state []uint8, ahead *[8][]uint8, from int)

//go:noescape
func median15Vector(first []uint8, stride int, state []uint8, ahead *[8][]uint8, from int)
