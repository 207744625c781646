package edit

import (
	"cmp"
	"image"
	"math"
	"strconv"

	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/pipeline"
)

// Point is a place or a distance.
type Point struct{ X, Y float64 }

// Add returns p+q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub returns p-q.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Times returns p scaled.
func (p Point) Times(k float64) Point { return Point{p.X * k, p.Y * k} }

// Length returns the distance from the origin.
func (p Point) Length() float64 { return math.Hypot(p.X, p.Y) }

// Bearing returns p's direction, in degrees clockwise from straight up.
func Bearing(p Point) float64 { return math.Atan2(p.X, -p.Y) * 180 / math.Pi }

// Towards returns the point at a bearing and a distance from the origin.
func Towards(bearing, distance float64) Point {
	sin, cos := math.Sincos(bearing * math.Pi / 180)
	return Point{sin * distance, -cos * distance}
}

// Space is the picture as it is at one place in a chain.
type Space struct {
	Size image.Point
	// Lost counts the steps so far that moved pixels in a way that cannot be
	// followed. They are taken to have moved none.
	Lost int
	// fromSource leads from shares of the source to shares of this picture.
	fromSource projection
}

// Spaces returns the picture that each step is given, and then the result.
func (c Chain) Spaces(source image.Point) []Space {
	spaces := []Space{{Size: source, fromSource: projection{1, 0, 0, 0, 1, 0, 0, 0, 1}}}
	for i, s := range c {
		next := spaces[i]
		if s.Runs() && reframes(s) {
			next = next.after(*s.Filter)
			next.Size = cmp.Or(s.measured, next.Size)
		}
		spaces = append(spaces, next)
	}
	return spaces
}

func (s Space) after(f filters.Filter) Space {
	if f.Name() == "perspective" && f.Err() == nil {
		corners := f.InPixels(s.Size).Value("corners").([][2]float64)
		var quad [4]Point
		for i, corner := range corners {
			quad[i] = s.Share(Point{corner[0], corner[1]})
		}
		s.fromSource = s.fromSource.then(ontoQuad(quad).inverse())
		if f.Text("width") != "100%" || f.Text("height") != "100%" { // asking lays the whole mesh
			s.Size = sizeAfter(f, s.Size)
		}
		return s
	}
	if m := pipeline.New(f).Movement(s.Size); m[0]*m[4] != m[1]*m[3] {
		s.fromSource = s.fromSource.then(projection{m[0], m[1], m[2], m[3], m[4], m[5], 0, 0, 1})
	} else {
		s.Lost++
	}
	s.Size = sizeAfter(f, s.Size)
	return s
}

// sizeAfter takes a filter that cannot say its size to keep it.
func sizeAfter(f filters.Filter, size image.Point) image.Point {
	if after, err := pipeline.New(f).Size(size); err == nil {
		return after
	}
	return size
}

// To returns where a point of this picture is in another, both in pixels.
func (s Space) To(other Space, at Point) Point {
	return other.Pixel(s.fromSource.inverse().then(other.fromSource).apply(s.Share(at)))
}

// ScaleTo returns by how much a small length at a point grows in another picture.
func (s Space) ScaleTo(other Space, at Point) float64 {
	here := s.To(other, at)
	across, down := s.To(other, at.Add(Point{X: 1})).Sub(here), s.To(other, at.Add(Point{Y: 1})).Sub(here)
	return math.Sqrt(math.Abs(across.X*down.Y - across.Y*down.X))
}

// Share returns a point in shares of the width and the height.
func (s Space) Share(at Point) Point {
	return Point{at.X / float64(s.Size.X), at.Y / float64(s.Size.Y)}
}

// Pixel undoes Share.
func (s Space) Pixel(share Point) Point {
	return Point{share.X * float64(s.Size.X), share.Y * float64(s.Size.Y)}
}

// Shorter returns the shorter side, of which other lengths are shares.
func (s Space) Shorter() float64 { return float64(min(s.Size.X, s.Size.Y)) }

// Kept returns the rectangle that a crop keeps of this picture.
func (s Space) Kept(crop filters.Filter) image.Rectangle { return cropRect(crop, s.Size) }

// Percent writes a share as a length, to well within a pixel of any picture.
func Percent(share float64) string {
	return strconv.FormatFloat(math.Round(share*1e6)/1e4+0, 'f', -1, 64) + "%"
}

// Position writes a point that is in shares.
func Position(share Point) string { return Percent(share.X) + "/" + Percent(share.Y) }

// projection is a 3 by 3 matrix, row by row, whose scale does not matter.
type projection [9]float64

func (m projection) apply(p Point) Point {
	depth := m[6]*p.X + m[7]*p.Y + m[8]
	return Point{(m[0]*p.X + m[1]*p.Y + m[2]) / depth, (m[3]*p.X + m[4]*p.Y + m[5]) / depth}
}

func (m projection) then(next projection) (both projection) {
	for i := range both {
		for k := range 3 {
			both[i] += next[i/3*3+k] * m[3*k+i%3]
		}
	}
	return both
}

func (m projection) inverse() (adjugate projection) {
	at := func(row, column int) float64 { return m[row%3*3+column%3] }
	for i := range adjugate {
		row, column := i%3, i/3
		adjugate[i] = at(row+1, column+1)*at(row+2, column+2) - at(row+1, column+2)*at(row+2, column+1)
	}
	return adjugate
}

// ontoQuad takes the unit square's corners to q's, clockwise from the top left.
func ontoQuad(q [4]Point) projection {
	cross := func(a, b Point) float64 { return a.X*b.Y - a.Y*b.X }
	right, bottom, skew := q[1].Sub(q[2]), q[3].Sub(q[2]), q[0].Sub(q[1]).Add(q[2]).Sub(q[3])
	g, h := cross(skew, bottom)/cross(right, bottom), cross(right, skew)/cross(right, bottom)
	across, down := q[1].Times(1+g).Sub(q[0]), q[3].Times(1+h).Sub(q[0])
	return projection{across.X, down.X, q[0].X, across.Y, down.Y, q[0].Y, g, h, 1}
}
