package filters

import (
	"github.com/pixcl/pixcl/internal/engine/op"
)

// Median takes each channel's median over the square that reaches radius pixels
// each way.
func Median(radius int) Filter { return median.New(radius) }

var median = Definition{
	Name: "median", Group: groupNeighbourhood, Example: "radius=4",
	Neutral: "radius=0", Keywords: []string{"denoise", "despeckle"},
	Doc:    "Remove specks: the median of a square, in each channel and alpha.",
	Params: []Param{radiusParam(1, 15, 15)},
	lower: func(f Filter, in *op.Node) (*op.Node, error) {
		if f.Int("radius") == 0 {
			return in, nil
		}
		return in.Then(op.Median{Radius: f.Int("radius")}), nil
	},
}

// Erode takes each channel's minimum over the square that reaches radius pixels
// each way.
func Erode(radius int) Filter { return erode.New(radius) }

var erode = morphology("erode", "Grow dark areas: the minimum of a square, in each channel and alpha.", false)

// Dilate takes each channel's maximum over the square that reaches radius pixels
// each way.
func Dilate(radius int) Filter { return dilate.New(radius) }

var dilate = morphology("dilate", "Grow light areas: the maximum of a square, in each channel and alpha.", true)

func morphology(name, doc string, takeMax bool) Definition {
	return Definition{
		Name: name, Group: groupNeighbourhood, Doc: doc, Example: "radius=2", Neutral: "radius=0", Keywords: []string{"thicken", "thin"},
		Params: []Param{radiusParam(1, 1000, 30)},
		lower: func(f Filter, n *op.Node) (*op.Node, error) {
			for _, axis := range []op.Axis{op.Vertical, op.Horizontal} {
				radius := min(f.Int("radius"), axis.Of(n.Size)-1)
				for covered := 0; covered < radius; {
					step := min(2*covered+1, radius-covered)
					n = n.Then(op.Extreme{Axis: axis, Step: step, Max: takeMax})
					covered += step
				}
			}
			return n, nil
		},
	}
}
