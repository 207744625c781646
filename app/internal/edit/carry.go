package edit

import (
	"cmp"
	"image"
	"math"
	"slices"
	"strings"

	"github.com/pixcl/pixcl/filters"
)

// Following returns c, which is an earlier chain with other geometry, with its
// masks and its centred text moved to where they were in the photo. Text at an
// edge or a corner keeps to that.
func (c Chain) Following(earlier Chain, source image.Point) Chain {
	var was, is []Space
	for i, s := range c {
		j := slices.IndexFunc(earlier, func(e Step) bool { return e.Filter == s.Filter })
		if stage := s.Stage(); j < 0 || stage != Masks && stage != Lettering || Framing(earlier[:j]).Equal(Framing(c[:i])) {
			continue
		}
		if was == nil {
			was, is = earlier.Spaces(source), c.Spaces(source)
		}
		if moved := (move{was[j], is[i]}).filter(*s.Filter); moved.Err() == nil {
			c = c.Changed(i, moved)
		}
	}
	return c
}

// move carries filters from one picture to another.
type move struct{ from, to Space }

func (m move) point(at Point) Point { return m.from.To(m.to, at) }

// filter returns f for the other picture, in shares.
func (m move) filter(f filters.Filter) filters.Filter {
	px := f.InPixels(m.from.Size)
	at := Point{px.Float("x"), px.Float("y")}
	switch f.Name() {
	case "local":
		for _, param := range []string{"mask", "filters"} {
			inner := Nested(f, param)
			for i := range inner {
				inner[i] = m.filter(inner[i])
			}
			f = f.With(param, inner)
		}
	case "text":
		if middle := (Point{0.5, 0.5}); f.Text("anchor") == string(filters.Center) {
			at = at.Add(m.from.Pixel(middle))
			f = placed(m.lengths(f, at, "size", "outline", "padding"), m.to.Share(m.point(at)).Sub(middle))
		}
	case "blur", "pixelate":
		if size := f.Definition().Params[0].Name; strings.HasSuffix(f.Text(size), "%") {
			f = m.lengths(f, m.from.Pixel(Point{0.5, 0.5}), size)
		}
	case "radial-mask", "linear-mask":
		// The direction of the line, or of the ellipse's width, is what a skew keeps.
		arm := func(turn float64) Point {
			return m.point(at.Add(Towards(f.Float("angle")+turn, 1))).Sub(m.point(at))
		}
		angle := Bearing(arm(90)) - 90
		if math.Cos((Bearing(arm(0))-angle)*math.Pi/180) < 0 { // mirrored
			angle += 180
		}
		f = placed(m.lengths(f, at, "radius", "feather"), m.to.Share(m.point(at))).With("angle", Snap(angle, 0.01))
	case "rect-mask":
		low, high := Point{math.Inf(1), math.Inf(1)}, Point{math.Inf(-1), math.Inf(-1)}
		for _, corner := range []Point{{0, 0}, {1, 0}, {0, 1}, {1, 1}} {
			p := m.to.Share(m.point(at.Add(Point{corner.X * px.Float("width"), corner.Y * px.Float("height")})))
			low, high = Point{min(low.X, p.X), min(low.Y, p.Y)}, Point{max(high.X, p.X), max(high.Y, p.Y)}
		}
		f = placed(m.lengths(f, at, "feather"), low).With("width", Percent(high.X-low.X)).With("height", Percent(high.Y-low.Y))
	case "brush-mask":
		strokes, _ := px.Value("strokes").([][][2]float64)
		moved := make([][]string, len(strokes))
		for i, stroke := range strokes {
			at, moved[i] = Point{stroke[0][0], stroke[0][1]}, m.positions(stroke)
		}
		f = m.lengths(f, at, "radius", "feather").With("strokes", moved)
	default:
		for _, p := range f.Definition().Params {
			if points, _ := px.Value(p.Name).([][2]float64); p.Kind == filters.Positions {
				f = f.With(p.Name, m.positions(points))
			}
		}
	}
	return f
}

func (m move) positions(points [][2]float64) []string {
	shares := make([]string, len(points))
	for i, p := range points {
		shares[i] = Position(m.to.Share(m.point(Point{p[0], p[1]})))
	}
	return shares
}

// lengths rewrites those of the named lengths that f has, as they are near a point.
func (m move) lengths(f filters.Filter, near Point, names ...string) filters.Filter {
	px, scale := f.InPixels(m.from.Size), cmp.Or(m.from.ScaleTo(m.to, near), 1)
	for _, name := range names {
		if length := px.Float(name); length != 0 {
			f = f.With(name, Percent(length*scale/m.to.Shorter()))
		}
	}
	return f
}

func placed(f filters.Filter, share Point) filters.Filter {
	return f.With("x", Percent(share.X)).With("y", Percent(share.Y))
}
