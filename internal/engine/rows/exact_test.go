package rows

import (
	"bytes"
	"testing"

	"github.com/pixcl/pixcl/internal/engine/op"
)

func TestLumaIsExactForEveryColour(t *testing.T) {
	src, dst := make([]uint8, 4*256), make([]int16, 256)
	for r := range 256 {
		for g := range 256 {
			for b := range 256 {
				pixels(src)[b] = [4]uint8{uint8(r), uint8(g), uint8(b)}
			}
			Best.LumaPlane(dst, src)
			for b, got := range dst {
				if want := (299*r + 587*g + 114*b + 500) / 1000; int(got) != want {
					t.Fatalf("luma of %d, %d, %d is %d, want %d", r, g, b, got, want)
				}
			}
		}
	}
}

func TestWideningLosesNoVisibleColour(t *testing.T) {
	src, wide, back := make([]uint8, 4*256), make([]uint8, 8*256), make([]uint8, 4*256)
	for alpha := 1; alpha < 256; alpha++ {
		for c := range 256 {
			pixels(src)[c] = [4]uint8{uint8(c), uint8(255 - c), uint8(c * 7), uint8(alpha)}
		}
		Best.Widen(wide, src)
		if Best.Narrow(back, wide); !bytes.Equal(back, src) {
			t.Fatalf("alpha %d: got %v", alpha, back)
		}
	}
}

// A division that is not exact fails first where the quotient is about to step.
func TestNarrowRoundsRightAtEveryAlpha(t *testing.T) {
	wide, got := make([]uint8, 8*64), make([]uint8, 4*64)
	for alpha := 128; alpha < 1<<16; alpha++ {
		for i := range 64 {
			step := ((255-i)*alpha - alpha/2) / 255
			widePixels(wide)[i] = [4]int16{int16(step - 1 - wideBias), int16(step - wideBias), int16(step + 1 - wideBias), int16(alpha - wideBias)}
		}
		Best.Narrow(got, wide)
		for i, p := range widePixels(wide) {
			for c, v := range p[:3] {
				if want := min((255*(int(v)+wideBias)+alpha/2)/alpha, 255); int(got[4*i+c]) != want {
					t.Fatalf("%d at alpha %d is %d, want %d", int(v)+wideBias, alpha, got[4*i+c], want)
				}
			}
		}
	}
}

// Only the last two planes are filled, so that the table takes little memory.
func TestTheLargestCubeIsSteppedThrough(t *testing.T) {
	const side = op.MaxCubeSide
	c := &op.Cube{Side: side, Entries: make([][4]uint16, side*side*side)}
	for i := (side - 2) * side * side; i < len(c.Entries); i++ {
		c.Entries[i] = [4]uint16{uint16(i%side) << 8, uint16(i/side%side) << 8, uint16(i/side/side) << 8}
	}
	var src []uint8
	for v := range 256 {
		c.Positions[0][v], c.Positions[1][v], c.Positions[2][v] = int32(v<<op.CubeBits), int32(v<<op.CubeBits), int32(v<<op.CubeBits)
		src = append(src, uint8(v), uint8(7*v), uint8(254+v%2), uint8(v))
	}
	for _, k := range []*Kernels{Portable, Best} {
		got := make([]uint8, len(src))
		if k.Cube(got, src, NewCube(c)); !bytes.Equal(got, src) {
			t.Errorf("%s changes pixels through the identity", k.Name)
		}
	}
}

// The entries make each colour its fraction, of which a scale shows 256 values.
func TestEvenCubesPlaceEveryLevelAsTheirTablesDo(t *testing.T) {
	src, got, want := make([]uint8, 4*256), make([]uint8, 4*256), make([]uint8, 4*256)
	for v := range 256 {
		pixels(src)[v] = [4]uint8{uint8(v), uint8(7 * v), uint8(255 - v), uint8(v)}
	}
	for side := 2; side <= 65; side += 1 + side/33*31 {
		even := evenPositions(side)
		c := &op.Cube{Side: side, Positions: [3][256]int32{even, even, even}, Entries: make([][4]uint16, side*side*side)}
		for i := range c.Entries {
			c.Entries[i] = [4]uint16{uint16(i % side % 2 << 12), uint16(i / side % side % 2 << 12), uint16(i / side / side % 2 << 12)}
		}
		ready := NewCube(c)
		for black := 0; black < 1<<12; black += 255 {
			c.Scale = op.CubeScale{Black: uint16(black), Headroom: 8}
			Best.Cube(got, src, ready)
			if cube(want, src, ready); !ready.even || !bytes.Equal(got, want) {
				t.Fatalf("side %d, taken for even: %v\n got %v\nwant %v", side, ready.even, got, want)
			}
		}
	}
}
