package engine

import (
	"encoding/binary"
	"image"
	"math/rand/v2"
	"slices"

	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/op/sample"
)

// fused is the part of a graph that a generated program was first made for.
type fused struct {
	root     *op.Node
	inputs   []*op.Node
	coloured bool // by steps after the root
}

// testGraph returns the same nodes over random inputs. They are no larger, since
// ranges were proved for their size. A Plane's values compare as four bytes.
func (f *fused) testGraph(r *rand.Rand, source *op.Node) *op.Node {
	size := image.Pt(min(source.Size.X, f.root.Size.X), min(source.Size.Y, f.root.Size.Y))
	copies := map[*op.Node]*op.Node{}
	var remake func(n *op.Node, read op.Range) *op.Node
	remake = func(n *op.Node, read op.Range) *op.Node {
		if copies[n] != nil {
			return copies[n]
		}
		if slices.Contains(f.inputs, n) {
			copies[n] = randomInput(r, size, n.Format, read)
			return copies[n]
		}
		made := &op.Node{Op: n.Op, Size: size, Format: n.Format}
		for i, in := range n.Inputs {
			if read, isRead := rangeRead(n, i); isRead {
				made.Inputs = append(made.Inputs, remake(in, read))
			} else {
				made.Inputs = append(made.Inputs, source)
			}
		}
		copies[n] = made
		return made
	}
	out := remake(f.root, op.Range{})
	if out.Format == op.Wide {
		return out.Then(op.Narrow{})
	}
	return out
}

// rangeRead returns what n takes the values of an input to be, if it reads any.
func rangeRead(n *op.Node, input int) (r op.Range, isRead bool) {
	e, ok := n.Op.(op.Expr)
	for _, in := range e.Code {
		if in.Opcode == op.Load && in.Input == input {
			return in.Range, true
		}
	}
	return r, !ok
}

func randomInput(r *rand.Rand, size image.Point, format op.Format, values op.Range) *op.Node {
	if format == op.Deep {
		return sample.DeepConstant(r, size, sample.Noisy)
	}
	picture := sample.Picture(r, size, sample.Noisy)
	n := op.Constant(picture)
	switch format {
	case op.Wide:
		return n.Then(op.Widen{})
	case op.Plane:
		n.Format = op.Plane
		for i := 0; i < len(picture.Pix); i += 4 {
			binary.LittleEndian.PutUint32(picture.Pix[i:], uint32(int64(values.Low)+r.Int64N(int64(values.High)-int64(values.Low)+1)))
		}
	}
	return n
}
