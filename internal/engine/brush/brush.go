// Package brush paints round strokes with a soft edge, at 8 or 16 bits. Its
// arithmetic is integer, but for roots and quotients, which every processor rounds alike.
package brush

import (
	"encoding/binary"
	"errors"
	"image"
	"math"
	"slices"
	"sync"

	"github.com/pixcl/pixcl/internal/engine/op"
)

const (
	// unit is a pixel. Products of two lengths fit in 64 bits.
	unit = 64
	// farthest is how many pixels from the corner a stroke can go.
	farthest = 1 << 23
	// mostWork is the pixels that may be visited, and rowWork what a row counts as.
	mostWork, rowWork = 1 << 31, 32
)

// ErrTooMuch refuses strokes that would take many seconds.
var ErrTooMuch = errors.New("the strokes go over the picture too many times; use fewer, or a smaller radius")

type vector struct{ x, y int64 }

func (v vector) minus(w vector) vector { return vector{v.x - w.x, v.y - w.y} }
func (v vector) dot(w vector) int64    { return v.x*w.x + v.y*w.y }
func (v vector) length() int64         { return int64(math.Round(math.Sqrt(float64(v.dot(v))))) }

// A side keeps the points p for which (p - origin)·normal ≥ least.
type side struct {
	normal vector
	least  int64
}

// A piece is the points that may be nearest to one segment or one corner of a stroke.
// Pieces of a smooth stroke hardly overlap, so it costs its area however many they are.
type piece struct {
	origin vector
	// across is at right angles to a segment, and as long. It is zero for a corner.
	across vector
	sides  []side
	bounds image.Rectangle
}

type painter struct {
	// The paint is full up to inner from a stroke, and ends at outer.
	inner, outer int64
	size         image.Point
	pieces       []piece
}

// Paint returns the smoothstep, across feather pixels, of how far each pixel's centre is
// within radius of the nearest stroke. It covers only the box that has paint. The channels
// of each of its pixels, which are op.RGBA8 or op.Deep, are four rows of that box.
func Paint(strokes [][][2]float64, radius, feather float64, size image.Point, format op.Format) (paint *op.Node, box image.Rectangle, err error) {
	p := painter{inner: fixed(radius - float64(feather/2)), outer: fixed(radius + float64(feather/2)), size: size}
	for _, stroke := range strokes {
		p.addStroke(stroke)
	}
	for _, piece := range p.pieces {
		box = box.Union(piece.bounds)
	}
	if p.tooMuch() {
		return nil, box, ErrTooMuch
	}
	box.Min.Y, box.Max.Y = box.Min.Y/4*4, (box.Max.Y+3)/4*4
	img := &image.NRGBA{Stride: format.Bytes() * box.Dx(), Rect: image.Rect(0, 0, box.Dx(), box.Dy()/4)}
	if format != op.Deep {
		img.Pix = painted(&p, box, shallowFade())
		return op.Constant(img), box, nil
	}
	levels := painted(&p, box, deepFade())
	img.Pix, err = binary.Append(nil, binary.BigEndian, levels)
	return op.DeepConstant(img), box, err
}

// A level is an amount of paint.
type level interface{ uint8 | uint16 }

// painted returns the box's levels, with each four rows interleaved.
func painted[T level](p *painter, box image.Rectangle, fade []T) []T {
	n := box.Dx()
	if n == 0 {
		return nil
	}
	levels, rows := make([]T, n*box.Dy()), make([]T, 4*n)
	for _, piece := range p.pieces {
		piece.eachRow(func(y, from, to int) {
			paintRow(p, levels[(y-box.Min.Y)*n+from-box.Min.X:][:to-from], fade, &piece, centre(from, y))
		})
	}
	for group := range slices.Chunk(levels, 4*n) {
		copy(rows, group)
		first, second, third, fourth := rows[:n], rows[n:][:n], rows[2*n:][:n], rows[3*n:][:n]
		for x := range first {
			*(*[4]T)(group[4*x:]) = [4]T{first[x], second[x], third[x], fourth[x]}
		}
	}
	return levels
}

// tooMuch counts the pixels only if the pieces' bounds leave a doubt.
func (p *painter) tooMuch() bool {
	var work, inBounds int64
	for _, piece := range p.pieces {
		rows := int64(piece.bounds.Dy())
		work, inBounds = work+rowWork*rows, inBounds+rows*int64(piece.bounds.Dx())
	}
	if work+inBounds <= mostWork {
		return false
	}
	for i := 0; i < len(p.pieces) && work <= mostWork; i++ {
		p.pieces[i].eachRow(func(_, from, to int) { work += int64(to - from) })
	}
	return work > mostWork
}

func fixed(pixels float64) int64 {
	return int64(math.Round(min(max(pixels, -farthest), farthest) * unit))
}

func centre(x, y int) vector { return vector{int64(x)*unit + unit/2, int64(y)*unit + unit/2} }

func (p *painter) addStroke(points [][2]float64) {
	at := vector{fixed(points[0][0]), fixed(points[0][1])}
	var past []side // the end of the segment before
	for _, point := range points[1:] {
		next := vector{fixed(point[0]), fixed(point[1])}
		if next == at {
			continue
		}
		along, back := next.minus(at), at.minus(next)
		across, reach := vector{-along.y, along.x}, p.outer*along.length()
		p.add(at, at, vector{}, append(past, side{back, 0}))
		p.add(at, next, across, []side{{along, 0}, {back, -along.dot(along)}, {across, -reach}, {vector{-across.x, -across.y}, -reach}})
		at, past = next, []side{{along, 0}}
	}
	p.add(at, at, vector{}, past)
}

func (p *painter) add(from, to, across vector, sides []side) {
	pixel := func(v int64) int { return int(floorDiv(v, unit)) }
	bounds := image.Rect(pixel(min(from.x, to.x)-p.outer), pixel(min(from.y, to.y)-p.outer), pixel(max(from.x, to.x)+p.outer)+1, pixel(max(from.y, to.y)+p.outer)+1)
	if bounds = bounds.Intersect(image.Rectangle{Max: p.size}); !bounds.Empty() {
		p.pieces = append(p.pieces, piece{from, across, sides, bounds})
	}
}

func floorDiv(a, positive int64) int64 {
	if a < 0 {
		a -= positive - 1
	}
	return a / positive
}

// eachRow visits the columns of each row that are on the kept side of every side.
func (p *piece) eachRow(visit func(y, from, to int)) {
	for y := p.bounds.Min.Y; y < p.bounds.Max.Y; y++ {
		from, to := int64(p.bounds.Min.X), int64(p.bounds.Max.X)
		for _, s := range p.sides {
			switch spare, step := centre(0, y).minus(p.origin).dot(s.normal)-s.least, s.normal.x*unit; {
			case step > 0:
				from = max(from, -floorDiv(spare, step))
			case step < 0:
				to = min(to, floorDiv(spare, -step)+1)
			case spare < 0:
				to = from
			}
			if from >= to {
				break
			}
		}
		if from < to {
			visit(y, int(from), int(to))
		}
	}
}

func paintRow[T level](p *painter, row, fade []T, piece *piece, first vector) {
	offset := first.minus(piece.origin)
	const gainBits, stepBits = 24, 24
	steps := int64(len(fade) - 1)
	gain := steps << gainBits / (p.outer - p.inner)
	paint := func(i int, distance int64) {
		row[i] = max(row[i], fade[min(max(p.outer-distance, 0)*gain>>gainBits, steps)])
	}
	if piece.across == (vector{}) {
		for i := range row {
			if row[i] < ^T(0) {
				paint(i, vector{offset.x + int64(i)*unit, offset.y}.length())
			}
		}
		return
	}
	// Beside a segment, the distance changes evenly along the row.
	length := math.Sqrt(float64(piece.across.dot(piece.across)))
	distance := int64(float64(offset.dot(piece.across)) / length * (1 << stepBits))
	step := int64(float64(piece.across.x) / length * (unit << stepBits))
	for i := range row {
		paint(i, (max(distance, -distance)+1<<(stepBits-1))>>stepBits)
		distance += step
	}
}

var (
	shallowFade = sync.OnceValue(func() []uint8 { return smoothstep[uint8](12) })
	deepFade    = sync.OnceValue(func() []uint16 { return smoothstep[uint16](15) })
)

// smoothstep rises through all levels in 2^bits steps.
func smoothstep[T level](bits int) []T {
	levels := make([]T, 1<<bits+1)
	for i := range levels {
		t := int64(i)
		levels[i] = T((int64(^T(0))*t*t*(3<<bits-2*t) + 1<<(3*bits-1)) >> (3 * bits))
	}
	return levels
}
