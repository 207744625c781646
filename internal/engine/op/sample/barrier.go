package sample

import (
	"context"
	"encoding/binary"
	"image"
	"math/rand/v2"

	"github.com/pixcl/pixcl/internal/engine/op"
)

func adapt(_ *rand.Rand, in *op.Node) *op.Node {
	return in.Reduce(in, op.Reduce{
		Sequel: op.Sequel{Name: "histogram, then table", KeepsOpaque: true},
		Then: func(counts *op.Counts) *op.Node {
			h := counts.Histogram()
			return in.Map(op.NewTable(func(c int, v uint8) uint8 { return v + uint8(h[c][v]+3*h[3][v]) }))
		},
	})
}

// Reductions returns one of each kind, by tile, and of another picture than it changes.
func Reductions(r *rand.Rand, in *op.Node) (graphs []*op.Node) {
	for _, of := range []op.Counted{op.Levels, op.Lumas, op.Values} {
		counted := in.Map(randomMatrix(r))
		if of == op.Values {
			counted = fixedPlane(r, in.Size)
		}
		// The counts stay within 8 KB, so that a self-test asks little of a device.
		tile := image.Pt(1+in.Size.X/3+r.IntN(in.Size.X)/2, 1+in.Size.Y/2+r.IntN(in.Size.Y)/2)
		if of == op.Levels {
			tile.X = in.Size.X
		}
		graphs = append(graphs, in.Reduce(counted, op.Reduce{
			Sequel: op.Sequel{Name: "checksum", KeepsOpaque: true}, Tally: op.Tally{Of: of, Bins: 1 + r.IntN(300), Tile: tile},
			Then: func(counts *op.Counts) *op.Node { return in.Map(scramble(counts.Bins)) },
		}))
	}
	return graphs
}

// fixedPlane returns values from -255 to 255 in memory, so that a driver's self-test
// builds no program to make them.
func fixedPlane(r *rand.Rand, size image.Point) *op.Node {
	values := image.NewNRGBA(image.Rectangle{Max: size})
	for i := 0; i < len(values.Pix); i += 4 {
		binary.LittleEndian.PutUint32(values.Pix[i:], uint32(r.Int32N(511)-255))
	}
	n := op.Constant(values)
	n.Format = op.Plane
	return n
}

// difference returns the plane of red less green.
func difference(in *op.Node) *op.Node {
	level := op.Range{High: 255}
	return in.Then(op.Expr{Format: op.Plane, Results: []int{2}, Code: []op.Instruction{
		{Opcode: op.Load, Range: level},
		{Opcode: op.Load, Range: level, Channel: 1},
		{Opcode: op.Sub, Range: op.Range{Low: -255, High: 255}, Operands: [3]int{0, 1}},
	}})
}

func randomReduce(r *rand.Rand, in *op.Node) *op.Node {
	graphs := Reductions(r, in)
	return graphs[r.IntN(len(graphs))]
}

// scramble returns a table that any change in the values is all but sure to change.
func scramble[T uint8 | uint32](values []T) *op.Table {
	var sum uint64
	for _, v := range values {
		sum = sum*1099511628211 + uint64(v) + 1
	}
	r := rand.New(rand.NewPCG(sum, 0))
	return op.NewTable(func(_ int, v uint8) uint8 { return v + uint8(r.Uint32()) })
}

// look sees one row, and goes on to another barrier.
func look(r *rand.Rand, in *op.Node) *op.Node {
	row := in.Then(op.Remap{X: ints(r, 9, in.Size.X), Y: ints(r, 1, in.Size.Y)})
	if r.IntN(2) == 0 {
		row = difference(row)
	}
	return in.Look(row, op.Look{
		Sequel: op.Sequel{Name: "checksum", KeepsOpaque: true},
		Then: func(_ context.Context, seen *image.NRGBA) (*op.Node, error) {
			return adapt(nil, in.Map(scramble(seen.Pix[:4*row.Size.X]))), nil
		},
		Typical: func() *op.Node { return adapt(nil, in.Map(op.Luma{})) },
	})
}

func host(_ *rand.Rand, in *op.Node) *op.Node {
	return in.Host(op.Host{Name: "running sum", KeepsOpaque: true, Run: func(_ context.Context, dst, src *image.NRGBA) error {
		var sum uint8
		for y := range src.Rect.Dy() {
			for x := range src.Rect.Dx() {
				c := src.NRGBAAt(x, y)
				sum += c.G
				c.R = sum
				dst.SetNRGBA(x, y, c)
			}
		}
		return nil
	}})
}
