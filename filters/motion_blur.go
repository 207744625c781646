package filters

import (
	"image"
	"math"

	"github.com/pixcl/pixcl/internal/engine/detmath"
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/reframe"
)

var motionBlur = Definition{
	Name: "motion-blur", Group: groupNeighbourhood, deep: true, Example: "length=20,angle=20",
	Neutral: "length=0", Keywords: []string{"streak", "speed", "directional", "shake"},
	Doc: "Smear each pixel along a line, weighted by alpha.",
	Params: []Param{
		number("length", 15, 0, 2000, "Length of the line, which is centred on the pixel.").slider(0, 200).in(UnitPixels),
		number("angle", 0, -360, 360, "Clockwise from level.").slider(-90, 90).in(degrees),
		lightParam(),
	},
	lower: func(f Filter, in *op.Node) (*op.Node, error) {
		sin, cos := detmath.SinCosPi(f.Float("angle") / 180)
		line := streak{op.Horizontal, sin / cos}
		if math.Abs(sin) > math.Abs(cos) {
			line = streak{op.Vertical, cos / sin}
		}
		steps := float64(f.Float("length") * max(math.Abs(sin), math.Abs(cos)))
		if steps <= 1 {
			return in, nil
		}
		return reframe.Widely(in, f.curve(), func(wide *op.Node, _ bool) *op.Node { return line.blur(wide, steps) }), nil
	},
}

// A streak is a line that moves by slope, at most 1, for each step along its axis.
type streak struct {
	axis  op.Axis
	slope float64
}

// longestDirectStreak is the most steps that are taken one by one.
const longestDirectStreak = 40

// draw shares a step's weight between the two pixels that the line passes between.
func (l streak) draw(s *spread, step int, weight float64) {
	across := float64(l.slope * float64(step))
	below := math.Floor(across)
	for i, share := range []float64{1 - (across - below), across - below} {
		side := int(below) + i
		s.add(l.axis.With(image.Pt(side, side), step), weight*share)
	}
}

// blur averages a short run of a long line once, and repeats that. So the cost grows
// with the root of the length.
func (l streak) blur(wide *op.Node, steps float64) *op.Node {
	single, runs, covered := spread{of: wide}, spread{}, -1
	if steps > longestDirectStreak {
		run, short := int(math.Sqrt(steps/2))|1, spread{of: wide}
		for step := -run / 2; step <= run/2; step++ {
			l.draw(&short, step, 1)
		}
		side := int(math.Ceil(math.Abs(l.slope) * float64(run/2)))
		runs = short.padded(l.axis.With(image.Pt(side, side), run/2))
		each := int((steps/float64(run) - 1) / 2)
		for i := -each; i <= each; i++ {
			l.draw(&runs, i*run, float64(run))
		}
		covered = each*run + run/2
	}
	for step, last := -int(steps/2)-1, int(steps/2)+1; step <= last; step++ {
		if distance := max(step, -step); distance > covered {
			l.draw(&single, step, min((steps+1-float64(2*distance))/2, 1))
		}
	}
	return weightedMean(wide.Size, single, runs)
}
