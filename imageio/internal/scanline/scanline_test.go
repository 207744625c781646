//go:build unix

package scanline

import (
	"bytes"
	"encoding/binary"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/pixcl/pixcl/internal/base/testenv"
)

// withBoth runs a test with the vector kernels, and without.
func withBoth(t *testing.T, test func(t *testing.T)) {
	best := vector
	defer func() { vector = best }()
	if best != nil {
		t.Log("testing", best.name)
		t.Run(best.name, test)
	}
	vector = nil
	t.Run("Go", test)
}

// A kernelCase takes random rows, and returns the result's size and how to make it.
type kernelCase func(random *rand.Rand, row func(size int) []byte) (size int, fill func(dst []byte))

var kernelCases = map[string]kernelCase{
	"Apply": func(random *rand.Rand, row func(int) []byte) (int, func([]byte)) {
		f, size, n := Filter(random.IntN(int(Filters))), 1+random.IntN(8), random.IntN(100)
		current, above := row(size+n), row(size+n)
		return n, func(dst []byte) { f.Apply(dst, current, above, size) }
	},
	"Undo": func(random *rand.Rand, row func(int) []byte) (int, func([]byte)) {
		f, size := Filter(random.IntN(int(Filters))), 1+random.IntN(8)
		n := size * random.IntN(40)
		residuals, above := row(n), row(size+n)
		return size + n, func(dst []byte) { f.Undo(dst, residuals, above, size) }
	},
	"Swizzle": func(random *rand.Rand, row func(int) []byte) (int, func([]byte)) {
		from, picks, n := 1+random.IntN(8), make([]byte, 1+random.IntN(8)), random.IntN(50)
		for i := range picks {
			if picks[i] = byte(random.IntN(from + 1)); int(picks[i]) == from {
				picks[i] = Full
			}
		}
		src := row(n * from)
		return n * len(picks), func(dst []byte) { NewSwizzle(from, picks...).Apply(dst, src) }
	},
	"Narrow": func(random *rand.Rand, row func(int) []byte) (int, func([]byte)) {
		n, order := random.IntN(70), []binary.ByteOrder{binary.BigEndian, binary.LittleEndian}[random.IntN(2)]
		src := row(2 * n)
		return n, func(dst []byte) { Narrow(dst, src, order) }
	},
	"Transpose": func(random *rand.Rand, row func(int) []byte) (int, func([]byte)) {
		width, height := 1+random.IntN(150), 1+random.IntN(14)
		grid := func(width, height int) (Grid, int) {
			step := 4 * (width + random.IntN(3))
			size := (height-1)*step + 4*width
			if random.IntN(2) == 0 {
				return Grid{First: (height - 1) * step, Step: -step}, size
			}
			return Grid{Step: step}, size
		}
		src, size := grid(height, width)
		src.Pix = row(size)
		dst, size := grid(width, height)
		return size, func(pix []byte) { Transpose(Grid{pix, dst.First, dst.Step}, src, width, height) }
	},
}

func TestVectorKernelsEqualGo(t *testing.T) {
	best := vector
	if best == nil {
		t.Skip("no vector kernels for this processor")
	}
	defer func() { vector = best }()
	guard, random := testenv.NewGuarded(t), rand.New(rand.NewPCG(1, 2))
	row := func(size int) []byte {
		row := guard.Take(size, random.IntN(4) > 0)
		for i := range row {
			row[i] = byte(random.Uint32())
		}
		return row
	}
	for name, newCase := range kernelCases {
		for range 1000 {
			guard.Reset()
			size, fill := newCase(random, row)
			got := row(size)
			want := slices.Clone(got)
			vector = best
			fill(got)
			vector = nil
			if fill(want); !bytes.Equal(got, want) {
				t.Fatalf("%s:\n got %v\nwant %v", name, got, want)
			}
		}
	}
}

func TestPaethIsThatOfTheSpecification(t *testing.T) {
	withBoth(t, func(t *testing.T) {
		row, above, residuals := make([]byte, 513), make([]byte, 513), make([]byte, 512)
		for i := range row {
			row[i] = byte(i / 2)
		}
		distance := func(a, b int) int { return max(a-b, b-a) }
		for pair := 0; pair < 1<<16; pair += map[bool]int{false: 1, true: 13}[testing.Short()] {
			b, c := pair>>8, pair&255
			for i := range above {
				above[i] = byte([2]int{c, b}[i%2])
			}
			Paeth.Apply(residuals, row, above, 1)
			for a := range 256 {
				want, estimate := a, a+b-c
				for _, other := range [...]int{b, c} {
					if distance(other, estimate) < distance(want, estimate) {
						want = other
					}
				}
				if got := row[2*a+1] - residuals[2*a]; int(got) != want {
					t.Fatalf("%d, %d and %d predict %d, want %d", a, b, c, got, want)
				}
			}
		}
	})
}

func TestNarrowRoundsEverySample(t *testing.T) {
	var src []byte
	for sample := range 1 << 16 {
		src = binary.BigEndian.AppendUint16(src, uint16(sample))
	}
	withBoth(t, func(t *testing.T) {
		dst := make([]byte, 1<<16)
		Narrow(dst, src, binary.BigEndian)
		for sample, got := range dst {
			if off := sample - 257*int(got); max(off, -off) > 128 {
				t.Fatalf("%d becomes %d", sample, got)
			}
		}
	})
}
