package cpubackend

import (
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/rows"
)

// chooseBox gives s the kernel for the Box at n, with the Narrow after a horizontal
// one if narrow is set, and returns the node that the kernel reads.
func (b *builder) chooseBox(s *step, n *op.Node, narrow bool) []*op.Node {
	k, box, in := b.kernels, n.Op.(op.Box), n.Inputs[0]
	if s.needs = box.Needs; box.Axis == op.Horizontal {
		s.kernel = boxAlongKernel(k, box, narrow)
		return n.Inputs
	}
	// A window of Wide rows would soon be out of the cache, so each is widened as
	// it enters and again as it leaves.
	if bytes := b.beforeWiden(in); bytes != nil {
		s.name, in = "widen, "+s.name, bytes
	}
	s.kernel = boxDownKernel(k, box)
	return []*op.Node{in}
}

func boxAlongKernel(k *rows.Kernels, box op.Box, narrow bool) func(*stage) rowFunc {
	return func(s *stage) rowFunc {
		return func(dst []uint8, y int) bool {
			src, opaque := s.in[0].row(s.rect.Min.X-box.Radius, y), s.in[0].opaque(y, y)
			s.viaWide(dst, narrow && !opaque, func(out []uint8) {
				k.BoxAlong(out, src, box.Radius, rows.BoxStart(box), box.Reciprocal(), narrow && opaque)
			})
			return opaque
		}
	}
}

// boxDownKernel reads Wide rows, or widens those that are not.
func boxDownKernel(k *rows.Kernels, box op.Box) func(*stage) rowFunc {
	return func(s *stage) rowFunc {
		in := s.in[0]
		isWide := in.from.node.Format == op.Wide
		opaqueFrom := 0 // the rows that have entered are opaque from this one on
		enter := func(y int) {
			if !in.opaque(y, y) {
				opaqueFrom = in.clamp(y) + 1
			}
		}
		return func(dst []uint8, y int) bool {
			x, top, bottom, n := s.rect.Min.X, y-box.Radius, y+box.Radius, len(dst)
			in.open(top, bottom)
			state := s.scratch(4 * n)
			sums, entering, leaving := rows.Sums(state[:2*n]), state[2*n:3*n], state[3*n:]
			wide := func(room []uint8, y int) []uint8 {
				if isWide {
					return in.at(x, y)
				}
				k.Widen(room, in.at(x, y))
				return room
			}
			if !s.follows(y) {
				for i := range sums {
					sums[i] = rows.BoxStart(box)
				}
				clear(leaving)
				opaqueFrom = 0
				in.eachDistinct(top, bottom, func(row, times int) {
					if enter(row); times > 1 {
						rows.BoxAdd(sums, wide(entering, row), int32(times))
					} else { // the vector kernel adds faster, though its averages go unused
						k.BoxDown(dst, sums, wide(entering, row), leaving, box.Reciprocal())
					}
				})
			}
			enter(bottom)
			opaque := opaqueFrom <= in.clamp(top)
			if opaque && !isWide {
				k.BoxDownOpaque(dst, sums, in.at(x, bottom), in.at(x, top), box.Reciprocal())
			} else {
				k.BoxDown(dst, sums, wide(entering, bottom), wide(leaving, top), box.Reciprocal())
			}
			return opaque
		}
	}
}
