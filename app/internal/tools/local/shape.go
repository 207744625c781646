package local

import (
	"cmp"
	"math"

	"github.com/pixcl/pixcl/app/internal/edit"
	"github.com/pixcl/pixcl/filters"
)

// shape is a linear or a radial mask, in pixels of the picture that it is given.
type shape struct {
	linear bool
	centre edit.Point
	// angle is the bearing of an ellipse's top, or of the side of the line that is selected.
	angle float64
	// height and width are an ellipse's radii. A line's height is half its fade.
	height, width float64
	// softness is the width of an ellipse's edge, in heights.
	softness float64
}

// smallest keeps a shape's handles apart, in pixels.
const smallest = 2

func shapeOf(mask filters.Filter, space edit.Space) (s shape, found bool) {
	px := mask.InPixels(space.Size)
	s = shape{centre: edit.Point{X: px.Float("x"), Y: px.Float("y")}, angle: px.Float("angle")}
	switch mask.Name() {
	case "linear-mask":
		s.linear, s.height = true, max(px.Float("feather")/2, smallest)
	case "radial-mask":
		s.height = max(px.Float("radius"), smallest)
		s.width, s.softness = s.height*cmp.Or(px.Float("aspect"), 1), px.Float("feather")/s.height
	default:
		return s, false
	}
	return s, true
}

// into returns mask with this shape, in shares.
func (s shape) into(mask filters.Filter, space edit.Space) filters.Filter {
	length := func(pixels float64) string { return edit.Percent(pixels / space.Shorter()) }
	centre := space.Share(s.centre)
	mask = mask.With("x", edit.Percent(centre.X)).With("y", edit.Percent(centre.Y)).With("angle", edit.Snap(math.Remainder(s.angle, 360), 0.1))
	if s.linear {
		return mask.With("feather", length(2*s.height))
	}
	aspect := min(max(edit.Snap(s.width/s.height, 0.001), 0.01), 100)
	return mask.With("radius", length(s.height)).With("feather", length(s.height*s.softness)).With("aspect", aspect)
}

// spanning returns the shape that a drag draws: a fade from full to nothing, or an ellipse from its centre.
func (s shape) spanning(from, to edit.Point) shape {
	reach := max(to.Sub(from).Length(), smallest)
	if s.linear {
		s.centre, s.angle, s.height = from.Add(to).Times(0.5), edit.Bearing(from.Sub(to)), max(reach/2, smallest)
		return s
	}
	s.centre, s.height, s.width = from, reach, reach*s.width/s.height
	return s
}

// at returns the point that is so many widths across and heights up.
func (s shape) at(across, up float64) edit.Point {
	return s.centre.Add(edit.Towards(s.angle+90, across*s.width)).Add(edit.Towards(s.angle, up*s.height))
}

// handles has the centre first, and then goes clockwise from the top.
func (s shape) handles() []edit.Point {
	if s.linear {
		return []edit.Point{s.centre, s.at(0, 1), s.at(0, -1)}
	}
	return []edit.Point{s.centre, s.at(0, 1), s.at(1, 0), s.at(0, -1), s.at(-1, 0)}
}

// dragged returns the shape with a handle at another place.
func (s shape) dragged(handle int, to edit.Point) shape {
	arm := to.Sub(s.centre)
	switch {
	case handle == 0:
		s.centre = to
	case s.linear && handle == 1:
		s = s.spanning(to, s.at(0, -1))
	case s.linear:
		s = s.spanning(s.at(0, 1), to)
	case handle%2 == 1:
		s.angle, s.height = edit.Bearing(arm)-90*float64(handle-1), max(arm.Length(), smallest)
	default:
		s.angle, s.width = edit.Bearing(arm)-90*float64(handle-1), max(arm.Length(), smallest)
	}
	return s
}

func (s shape) holds(p edit.Point) bool {
	arm := p.Sub(s.centre)
	turned := edit.Towards(edit.Bearing(arm)-s.angle, arm.Length())
	if s.linear {
		return math.Abs(turned.Y) <= s.height
	}
	return math.Hypot(turned.X/s.width, turned.Y/s.height) <= 1
}

// outlines are lines through points, in steps so short that a part can be left out.
func (s shape) outlines(space edit.Space) [][]edit.Point {
	trace := func(steps int, point func(along float64) edit.Point) (line []edit.Point) {
		for i := range steps + 1 {
			line = append(line, point(float64(i)/float64(steps)))
		}
		return line
	}
	if !s.linear {
		return [][]edit.Point{trace(64, func(along float64) edit.Point { return s.at(math.Sincos(2 * math.Pi * along)) })}
	}
	s.width = space.Pixel(edit.Point{X: 1, Y: 1}).Length()
	var lines [][]edit.Point
	for _, up := range []float64{-1, 0, 1} {
		lines = append(lines, trace(500, func(along float64) edit.Point { return s.at(2*along-1, up) }))
	}
	return lines
}
