package cpubackend

import (
	"image"

	"github.com/pixcl/pixcl/internal/engine/rows"
)

// A stage is a step at work on one tile. It computes rows from the top down as
// its readers ask for them, and keeps each until all have moved past it.
type stage struct {
	*step
	worker     *worker
	kernels    *rows.Kernels
	pixelBytes int
	in         []*edge
	readers    []*edge
	compute    rowFunc
	picture    *image.NRGBA // instead of compute
	streams    bool         // its rows go to main memory, and are not read soon

	rect image.Rectangle
	// Rows hold the columns from left to right. That is rect's, and copies of the
	// edge pixel for readers that reach outside the picture.
	left, right int
	// Rows from first up to next are in ring, whose length is a power of two.
	first, next int
	ring        []row
	spare       [][]uint8
	// state is the kernel's own memory, and last the row before this one. Both
	// start afresh with each tile.
	state []uint8
	last  int
}

type row struct {
	pixels          []uint8
	checked, opaque bool
}

// noRow is no row's neighbour.
const noRow = -2

func (s *stage) reset(rect image.Rectangle) {
	s.rect, s.left, s.right = rect, rect.Min.X, rect.Max.X
	s.first, s.next = rect.Min.Y, rect.Min.Y
	s.spare, s.state, s.last = s.spare[:0], nil, noRow
}

// scratch returns the kernel's memory, which is the same for all of a tile.
func (s *stage) scratch(bytes int) []uint8 {
	if s.state == nil {
		s.state = s.worker.memory.take(bytes)
	}
	return s.state
}

// follows reports whether y is the row after the last one computed, so that the
// kernel's running state can be carried on.
func (s *stage) follows(y int) bool { return y == s.last+1 }

func (s *stage) computeRow(dst []uint8, y int) (opaque bool) {
	s.worker.checkCancelled()
	if s.picture != nil {
		copy(dst, s.pictureRow(y))
		return false
	}
	opaque = s.compute(dst, y)
	s.last = y
	return opaque
}

func (s *stage) pictureRow(y int) []uint8 {
	return rowOf(s.picture, s.pixelBytes, s.rect, y)
}

// rowOf returns r's columns of a picture's row y. A stored picture may be Wide or Deep.
func rowOf(picture *image.NRGBA, pixelBytes int, r image.Rectangle, y int) []uint8 {
	corner := picture.Rect.Min
	return picture.Pix[(y-corner.Y)*picture.Stride+(r.Min.X-corner.X)*pixelBytes:][:r.Dx()*pixelBytes]
}

// columns returns the part of one of the stage's rows that r spans.
func (s *stage) columns(row []uint8, r image.Rectangle) []uint8 {
	return row[s.pixelBytes*(r.Min.X-s.rect.Min.X):][:s.pixelBytes*r.Dx()]
}

func (s *stage) slot(y int) *row { return &s.ring[y&(len(s.ring)-1)] }

// inPlace reports whether the stage's rows are those of a picture in memory.
func (s *stage) inPlace() bool {
	return s.picture != nil && s.left == s.rect.Min.X && s.right == s.rect.Max.X
}

// distance returns how many bytes on a row lies in memory, if the rows are those
// of a picture and so worth fetching early.
func (s *stage) distance(rows int) int {
	if s.inPlace() {
		return rows * s.picture.Stride
	}
	return 0
}

// wanted returns the first row that a reader may yet read, or y if that is before it.
func (s *stage) wanted(y int) int {
	for _, e := range s.readers {
		y = min(y, e.lowest)
	}
	return y
}

// reach computes the rows up to y that any reader may still want.
func (s *stage) reach(y int) {
	if y < s.next {
		return
	}
	wanted := s.wanted(y)
	for ; s.first < min(wanted, s.next); s.first++ {
		if !s.inPlace() {
			s.spare = append(s.spare, s.slot(s.first).pixels)
		}
	}
	if wanted > s.next {
		s.first, s.next = wanted, wanted
	}
	for ; s.next <= y; s.next++ {
		if s.next-s.first == len(s.ring) {
			s.growRing()
		}
		*s.slot(s.next) = s.newRow(s.next)
	}
}

func (s *stage) growRing() {
	old := s.ring
	s.ring = make([]row, 2*len(old))
	for y := s.first; y < s.next; y++ {
		*s.slot(y) = old[y&(len(old)-1)]
	}
}

func (s *stage) newRow(y int) row {
	if s.inPlace() {
		return row{pixels: s.pictureRow(y), checked: s.pixelBytes != 4}
	}
	var pixels []uint8
	if n := len(s.spare) - 1; n >= 0 {
		pixels, s.spare = s.spare[n], s.spare[:n]
	} else {
		pixels = s.worker.memory.take((s.right - s.left) * s.pixelBytes)
	}
	start, end := (s.rect.Min.X-s.left)*s.pixelBytes, (s.rect.Max.X-s.left)*s.pixelBytes
	opaque := s.computeRow(pixels[start:end:end], y)
	rows.Repeat(pixels[:start], pixels[start:][:s.pixelBytes])
	rows.Repeat(pixels[end:], pixels[end-s.pixelBytes:end])
	return row{pixels: pixels, checked: s.pixelBytes != 4, opaque: opaque}
}

// An edge is one stage's reading of another.
type edge struct {
	from   *stage
	lowest int // the first row that it may yet read
}

// expect makes room for reads within r.
func (e *edge) expect(r image.Rectangle) {
	s := e.from
	// The stage's own pixels start on a cache line, so that no store straddles two.
	line := cacheLine / s.pixelBytes
	s.left, s.right = min(s.left, s.rect.Min.X-ceilDiv(max(s.rect.Min.X-r.Min.X, 0), line)*line), max(s.right, r.Max.X)
	e.lowest = e.clamp(r.Min.Y)
}

func (e *edge) clamp(y int) int { return min(max(y, 0), e.from.node.Size.Y-1) }

// eachDistinct calls f for the rows from top up to end, and for an edge row only once.
func (e *edge) eachDistinct(top, end int, f func(y, times int)) {
	for y, next := top, 0; y < end; y = next {
		e.from.worker.checkCancelled()
		if next = min(max(y, 0)+1, end); y >= e.from.node.Size.Y-1 {
			next = end
		}
		f(y, next-y)
	}
}

// skipTo gives up the rows above y.
func (e *edge) skipTo(y int) { e.lowest = max(e.lowest, e.clamp(y)) }

// bypass is skipTo for a reader that takes the rows from the stage before, so
// that the stage it leaves idle holds none back.
func (e *edge) bypass(y int) {
	e.skipTo(y)
	e.from.in[0].skipTo(e.from.wanted(y)) // it may have other readers
}

// open makes the rows from top to bottom, both included, readable.
func (e *edge) open(top, bottom int) {
	e.skipTo(top)
	e.from.reach(e.clamp(bottom))
}

// at returns an open row from column x on.
func (e *edge) at(x, y int) []uint8 {
	s := e.from
	return s.slot(e.clamp(y)).pixels[(x-s.left)*s.pixelBytes:]
}

// row opens one row and returns it from column x on.
func (e *edge) row(x, y int) []uint8 {
	e.open(y, y)
	return e.at(x, y)
}

// window opens the rows from top and sets window to them, from column x on.
func (e *edge) window(window [][]uint8, x, top int) {
	e.open(top, top+len(window)-1)
	for i := range window {
		window[i] = e.at(x, top+i)
	}
}

// opaque reports whether the open rows from top to bottom are known to be.
func (e *edge) opaque(top, bottom int) bool {
	s := e.from
	for y := e.clamp(bottom); y >= e.clamp(top); y-- {
		r := s.slot(y)
		if !r.checked {
			r.checked, r.opaque = true, s.kernels.Opaque(r.pixels)
		}
		if !r.opaque {
			return false
		}
	}
	return true
}
