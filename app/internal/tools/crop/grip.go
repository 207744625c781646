package crop

import (
	"image"
	"math"
)

// grip is where a rectangle is held. On each axis, -1 is the low edge, 1 the
// high edge and 0 neither; held by no edge, the rectangle moves whole.
type grip struct{ X, Y int }

// gripAt returns the grip at a point, given how near to an edge counts as on it.
func gripAt(r image.Rectangle, at image.Point, reach int) (held grip, found bool) {
	edge := func(at, low, high int) int {
		inward := min(reach, (high-low)/3) // a small rectangle keeps a middle
		switch {
		case at <= low+inward:
			return -1
		case at >= high-inward:
			return 1
		}
		return 0
	}
	return grip{edge(at.X, r.Min.X, r.Max.X), edge(at.Y, r.Min.Y, r.Max.Y)}, at.In(r.Inset(-reach))
}

// drag returns r after the grip has moved, within a picture of the given size.
// An aspect (width over height) other than 0 is kept.
func (g grip) drag(r image.Rectangle, by, size image.Point, aspect float64) image.Rectangle {
	if g == (grip{}) {
		return r.Add(image.Pt(min(max(by.X, -r.Min.X), size.X-r.Max.X), min(max(by.Y, -r.Min.Y), size.Y-r.Max.Y)))
	}
	x, y := span{r.Min.X, r.Max.X, size.X, g.X}, span{r.Min.Y, r.Max.Y, size.Y, g.Y}
	width, height := float64(r.Dx()+g.X*by.X), float64(r.Dy()+g.Y*by.Y)
	if aspect > 0 {
		switch {
		case g.X == 0:
			width = height * aspect
		case g.Y != 0:
			width = (width + height*aspect) / 2
		}
		width = min(width, float64(x.room()), float64(y.room())*aspect)
		height = width / aspect
	}
	r.Min.X, r.Max.X = x.resized(width)
	r.Min.Y, r.Max.Y = y.resized(height)
	return r
}

// span is one axis of a rectangle that is being dragged.
type span struct{ low, high, limit, held int }

func (s span) room() int {
	switch s.held {
	case -1:
		return s.high
	case 1:
		return s.limit - s.low
	}
	return s.limit
}

// resized keeps the edge that is not held in place, or else the middle.
func (s span) resized(length float64) (low, high int) {
	n := min(max(int(math.Round(length)), 1), s.room())
	switch s.held {
	case -1:
		low = s.high - n
	case 1:
		low = s.low
	default:
		low = min(max((s.low+s.high-n)/2, 0), s.limit-n)
	}
	return low, low + n
}

// withAspect returns the largest rectangle of an aspect that fits a picture of
// the given size, as near to r's middle as it can be.
func withAspect(r image.Rectangle, size image.Point, aspect float64) image.Rectangle {
	width := min(float64(size.X), float64(size.Y)*aspect)
	r.Min.X, r.Max.X = span{r.Min.X, r.Max.X, size.X, 0}.resized(width)
	r.Min.Y, r.Max.Y = span{r.Min.Y, r.Max.Y, size.Y, 0}.resized(width / aspect)
	return r
}
