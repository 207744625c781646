package filters

import (
	"sort"

	"github.com/pixcl/pixcl/internal/engine/detmath"
	"github.com/pixcl/pixcl/internal/engine/op"
)

// Curves maps levels through a smooth curve that passes through the points, each
// an input and an output level from 0 to 255.
func Curves(points ...[2]float64) Filter { return curves.New(points) }

var curves = Definition{
	Name: "curves", Group: groupColour, deep: true, Example: "points=0/0,64/40,192/220,255/255",
	PerColour: true, Neutral: "points=0/0,255/255", Keywords: []string{"tone"},
	Doc: "Reshape tones along a smooth curve that never overshoots its points.",
	Params: []Param{
		curveParam("points", "Input/output levels for all colours, applied after their own curves."),
		curveParam("red", "The curve for red."),
		curveParam("green", "The curve for green."),
		curveParam("blue", "The curve for blue."),
	},
	lower: func(f Filter, in *op.Node) (*op.Node, error) {
		var splines [4]spline
		for i, name := range []string{"red", "green", "blue", "points"} {
			splines[i] = f.held(name).([][2]float64)
		}
		return mapLevels(in, func(c int, v float64) float64 { return splines[3].at(splines[c].at(v)) }), nil
	},
}

func curveParam(name, doc string) Param {
	return Param{Name: name, Doc: doc, Kind: Points, Max: 255, SliderMax: 255, Default: [][2]float64{{0, 0}, {255, 255}}}
}

// CurveLevels returns what [Curves] makes of each level, for drawing its graph.
// Points that Curves would reject give the straight line.
func CurveLevels(points [][2]float64) (levels [256]uint8) {
	p := curves.Params[0]
	valid, ok := p.asPoints(points)
	if !ok {
		valid = p.Default.([][2]float64)
	}
	for v := range levels {
		levels[v] = toLevel(spline(valid).at(float64(v)))
	}
	return levels
}

// spline is a monotone cubic Hermite curve, level beyond its first and last point.
type spline [][2]float64

func (s spline) width(i int) float64 { return s[i+1][0] - s[i][0] }

// secant treats points closer than any level could tell as a step.
func (s spline) secant(i int) float64 { return (s[i+1][1] - s[i][1]) / max(s.width(i), 1e-9) }

// slope is Fritsch and Butland's weighted harmonic mean of the secants.
func (s spline) slope(i int) float64 {
	if i == 0 || i == len(s)-1 {
		return s.secant(max(i-1, 0))
	}
	before, after := s.secant(i-1), s.secant(i)
	if before*after <= 0 {
		return 0
	}
	span := s.width(i-1) + s.width(i)
	return 3 * span / ((span+s.width(i))/before + (span+s.width(i-1))/after)
}

func (s spline) at(x float64) float64 {
	i := sort.Search(len(s), func(i int) bool { return s[i][0] > x }) - 1
	if i < 0 || i == len(s)-1 {
		return s[max(i, 0)][1]
	}
	// The same cubic as a Bézier curve, by repeated interpolation.
	t := (x - s[i][0]) / s.width(i)
	control := [4]float64{s[i][1], s[i][1] + s.slope(i)*s.width(i)/3, s[i+1][1] - s.slope(i+1)*s.width(i)/3, s[i+1][1]}
	for n := 3; n > 0; n-- {
		for k := range n {
			control[k] = detmath.Lerp(control[k], control[k+1], t)
		}
	}
	return control[0]
}
