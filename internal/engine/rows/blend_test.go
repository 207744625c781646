package rows

import (
	"bytes"
	"math/rand/v2"
	"sort"
	"testing"

	"github.com/pixcl/pixcl/internal/engine/op"
)

func mixOf(entry func(b, t int) int) *[256][256]uint16 {
	mix := new([256][256]uint16)
	for i := range 1 << 16 {
		mix[i>>8][i&255] = uint16(entry(i>>8, i&255))
	}
	return mix
}

var mixes = []*[256][256]uint16{
	mixOf(func(_, t int) int { return 255 * t }),
	mixOf(func(b, t int) int { return min(int(uint32(b<<8|t)*0x9e3779b9>>16), 255*255) }),
}

// Random pixels seldom come near a half. Here each entry is the last before the result
// steps, or the first after.
func TestBlendRoundsRightWhereALevelSteps(t *testing.T) {
	const n = 256
	r, b := rand.New(rand.NewPCG(1, 2)), &Blend{Blend: op.Blend{Mix: new([256][256]uint16)}}
	base, overlay, got, want := make([]uint8, 4*n), make([]uint8, 4*n), make([]uint8, 4*n), make([]uint8, 4*n)
	for round := range 600 {
		b.Opacity = 1 + r.IntN(op.BlendOpaque)
		level, alpha := uint8(r.Uint32()), uint8(r.Uint32())|uint8(255*(round%2))
		for i := range n {
			pixels(base)[i], pixels(overlay)[i] = [4]uint8{level, level, level, alpha}, [4]uint8{uint8(i), uint8(i), uint8(i), uint8(r.Uint32())}
			result := func(entry int) uint8 {
				b.Mix[level][i] = uint16(entry)
				blend(want[:4], base[4*i:], overlay[4*i:], b)
				return want[0]
			}
			step := result(r.IntN(255 * 255))
			result(max(sort.Search(255*255, func(entry int) bool { return result(entry) >= step })-i%2, 0))
		}
		Best.Blend(got, base, overlay, b)
		if blend(want, base, overlay, b); !bytes.Equal(got, want) {
			t.Fatalf("opacity %d over level %d with alpha %d:\n got %v\nwant %v", b.Opacity, level, alpha, got, want)
		}
	}
}
