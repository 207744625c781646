package cpubackend

import (
	"bytes"
	"image"
	"math"

	"github.com/pixcl/pixcl/internal/engine/op"
)

// leastPatience keeps small the cost of telling idle stages how far the rows have come.
const leastPatience = 4

// patchKernel pulls its second input only within the box, and there only for rows
// that the guide marks.
func patchKernel(patch op.Patch) func(*stage) rowFunc {
	return func(s *stage) rowFunc {
		changed := s.in[1]
		// Starting a window afresh costs as much as moving it by its own height, so
		// shorter gaps are computed.
		patience := max(s.in[0].from.window, leastPatience)
		var idle int
		return func(dst []uint8, y int) bool {
			if !s.follows(y) {
				idle = patience
			}
			copy(dst, s.in[0].row(s.rect.Min.X, y))
			part := patch.Box.Intersect(image.Rect(s.rect.Min.X, y, s.rect.Max.X, y+1))
			switch {
			case y >= patch.Box.Max.Y:
				for _, e := range s.in[1:] {
					e.abandon(noMoreRows)
				}
			case part.Empty():
			case len(s.in) > 2 && isZero(s.in[2].row(part.Min.X, y)[:part.Dx()*s.in[2].from.pixelBytes]):
				if idle++; idle%patience == 0 {
					changed.abandon(y + 1)
				}
			default:
				if idle < patience {
					changed.from.reach(y)
				}
				idle = 0
				copy(s.columns(dst, part), changed.row(part.Min.X, y))
			}
			return false
		}
	}
}

// isZero compares the row with itself, a byte on.
func isZero(row []uint8) bool { return row[0] == 0 && bytes.Equal(row[1:], row[:len(row)-1]) }

// noMoreRows is the lowest row of an edge that will not be read.
const noMoreRows = math.MaxInt

// abandon gives up the rows above y, for the stages behind the edge too. Otherwise
// one that is not pulled would have a shared input keep every row for it.
func (e *edge) abandon(y int) {
	if y <= e.lowest {
		return
	}
	e.lowest = y
	s := e.from
	rest := s.rect
	if rest.Min.Y = s.wanted(noMoreRows); rest.Min.Y <= s.next {
		return // its kernel may carry on from the last row
	}
	for i, in := range s.in {
		from := noMoreRows
		if !rest.Empty() {
			if reads := s.needs(rest, i); !reads.Empty() {
				from = in.clamp(reads.Min.Y)
			}
		}
		in.abandon(from)
	}
}

// focus returns the part of a step's picture in which all its inputs are read.
func (st *step) focus() image.Rectangle {
	if patch, ok := st.node.Op.(op.Patch); ok {
		return patch.Box
	}
	return st.node.Bounds()
}

// mostScratch returns what a tile of the given size takes in the middle of an area,
// or over a patch if that is more.
func (s *sweep) mostScratch(rects []image.Rectangle, area image.Rectangle, tile image.Point) (most int64) {
	places := []image.Rectangle{area}
	for _, st := range s.steps {
		if box, size := st.focus(), s.output().Size; box != st.node.Bounds() {
			// A resize may lie between the patch and the output.
			at := func(v, from, to int) int { return int(int64(v) * int64(to) / int64(2*from)) }
			twice := box.Min.Add(box.Max)
			middle := image.Pt(at(twice.X, st.node.Size.X, size.X), at(twice.Y, st.node.Size.Y, size.Y))
			places = append(places, image.Rectangle{Min: middle.Sub(tile), Max: middle.Add(tile)}.Intersect(area))
		}
	}
	for _, place := range places {
		s.demand(rects, centre(place, tile))
		var scratch int64
		for i := range s.steps {
			scratch += s.stageBytes(rects, i)
		}
		most = max(most, scratch)
	}
	return most
}
