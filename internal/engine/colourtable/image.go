package colourtable

import (
	"encoding/binary"
	"fmt"
	"image"
	"math"
	"sync"

	"github.com/pixcl/pixcl/internal/engine/op"
)

// Image is a square of n³ pixels a side that lists a cube of n² a side. Its size
// does not tell in which order. It may also be a stack, n wide and n² high, of a
// cube of n a side, for which the orders are the same. Each order is read once, when it is asked for.
type Image struct {
	// Hald lists the cube row by row, red changing fastest and blue slowest.
	Hald func() *Table
	// Tiles has a square of red by green for each blue, n to a row.
	Tiles func() *Table
	// Likely is the one that the pixels speak for.
	Likely func() *Table
}

// A layout returns where the run of entries with a green and a blue starts.
type layout func(g, b int) image.Point

// FromImage checks the size of img, which is op.RGBA8 or op.Deep and must not change afterwards.
func FromImage(img *image.NRGBA, format op.Format) (*Image, error) {
	size := img.Rect.Size()
	if side := size.X; size.Y == side*side && side >= 2 && side <= op.MaxCubeSide {
		stack := sync.OnceValue(func() *Table {
			return listing{img, format.Bytes(), side}.table(func(g, b int) image.Point { return image.Pt(0, b*side+g) })
		})
		return &Image{Hald: stack, Tiles: stack, Likely: stack}, nil
	}
	level := int(math.Round(math.Cbrt(float64(size.X))))
	if size.X != size.Y || level*level*level != size.X || level < 2 {
		return nil, fmt.Errorf("a Hald or tiled image is a square whose side is a cube, such as 512x512, "+
			"and a stack is n by n² for n up to %d, not %dx%d", op.MaxCubeSide, size.X, size.Y)
	}
	side := level * level
	if side > op.MaxCubeSide {
		return nil, fmt.Errorf("an image of level %d is a cube of %d a side; the limit is %d", level, side, op.MaxCubeSide)
	}
	l := listing{img, format.Bytes(), side}
	hald := func(g, b int) image.Point { return image.Pt(g%level*side, b*level+g/level) }
	tiles := func(g, b int) image.Point { return image.Pt(b%level*side, b/level*side+g) }
	tables := &Image{
		Hald:  sync.OnceValue(func() *Table { return l.table(hald) }),
		Tiles: sync.OnceValue(func() *Table { return l.table(tiles) }),
	}
	// A grade is smooth, and in the wrong order it jumps. Doubt goes to Hald.
	if tables.Likely = tables.Hald; 2*l.roughness(tiles) < l.roughness(hald) {
		tables.Likely = tables.Tiles
	}
	return tables, nil
}

type listing struct {
	img              *image.NRGBA
	pixelBytes, side int
}

func (l listing) run(start image.Point) []uint8 {
	return l.img.Pix[start.Y*l.img.Stride+start.X*l.pixelBytes:][:l.pixelBytes*l.side]
}

// wide returns a channel of a run's pixel in an entry's units.
func (l listing) wide(run []uint8, pixel, c int) uint16 {
	if l.pixelBytes == 4 {
		return uint16(run[4*pixel+c]) << 8
	}
	v := int(binary.BigEndian.Uint16(run[8*pixel+2*c:]))
	return uint16(v - (v+128)/257)
}

func (l listing) table(at layout) *Table {
	entries := make([][4]uint16, 0, l.side*l.side*l.side)
	for i := range l.side * l.side {
		run := l.run(at(i%l.side, i/l.side))
		for r := range l.side {
			entries = append(entries, [4]uint16{l.wide(run, r, 0), l.wide(run, r, 1), l.wide(run, r, 2)})
		}
	}
	return &Table{Side: l.side, Entries: entries}
}

// roughness sums the squares of the steps along green and blue, at some reds.
func (l listing) roughness(at layout) (sum int64) {
	add := func(from, to []uint8) {
		for r := 0; r < l.side; r += 1 + l.side/16 {
			for c := range 3 {
				step := int64(l.wide(from, r, c)) - int64(l.wide(to, r, c))
				sum += step * step
			}
		}
	}
	for i := range l.side {
		for j := range l.side - 1 {
			add(l.run(at(j, i)), l.run(at(j+1, i)))
			add(l.run(at(i, j)), l.run(at(i, j+1)))
		}
	}
	return sum
}
