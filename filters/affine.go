package filters

import (
	"errors"
	"fmt"
	"image"
	"math"

	"golang.org/x/image/math/f64"

	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/reframe"
)

var affine = Definition{
	Name: "affine", Group: groupGeometry, deep: true, Example: "matrix=1,0.3,0,0.1,1,0,canvas=expand",
	Reframes: true, Neutral: "matrix=1,0,0,0,1,0", Keywords: []string{"shear", "skew", "translate", "move"},
	Doc: "Shear, scale, turn and move the picture by a matrix.",
	Params: withSampling("background",
		Param{
			Name: "matrix", Kind: List, Default: []float64{1, 0, 0, 0, 1, 0}, Min: -op.MaxSide, Max: op.MaxSide, SliderMin: -2, SliderMax: 2,
			Doc: "a,b,c,d,e,f take pixel (x, y) to (ax + by + c, dx + ey + f). The first pixel's centre is (0, 0).",
		},
		choice("canvas", "Keep the picture's size, or hold all of the result, wherever it has moved.", "keep", "expand"),
		widthParam("0 is the canvas's."),
		heightParam("0 is the canvas's."),
		antialiasParam()),
	check: func(f Filter) error {
		m := f.held("matrix").([]float64)
		if len(m) != len(f64.Aff3{}) {
			return fmt.Errorf("matrix has %d numbers; it needs 6, row by row", len(m))
		}
		if math.Abs(cross(m[0], m[1], m[3], m[4])) < 1e-12 {
			return errors.New("matrix flattens the picture to a line or a point")
		}
		return nil
	},
	lower: func(f Filter, in *op.Node) (*op.Node, error) {
		m, size := f64.Aff3(f.held("matrix").([]float64)), in.Size
		// Counted from the picture's corner, the shift is a length that a preview scales.
		x, y := reframe.Apply(m, -0.5, -0.5)
		m[2], m[5] = float64((x+0.5)*f.zoom), float64((y+0.5)*f.zoom)
		if f.Text("canvas") == "expand" {
			size.X, m[2] = heldWhole(m[0], m[1], in.Size)
			size.Y, m[5] = heldWhole(m[3], m[4], in.Size)
		}
		d := cross(m[0], m[1], m[3], m[4])
		back := f64.Aff3{m[4] / d, -m[1] / d, 0, -m[3] / d, m[0] / d, 0}
		back[2], back[5] = reframe.Apply(back, -m[2], -m[5])
		return warpStraight(f, in, reframe.Affine(sizeOr(f, size), back))
	},
}

// heldWhole returns the length that holds ax + by for all of a picture, and the
// shift that centres it there.
func heldWhole(a, b float64, size image.Point) (length int, shift float64) {
	w, h := sides(size)
	across, down := float64(a*w), float64(b*h)
	length = reframe.RoundSide(wholePixels(math.Abs(across) + math.Abs(down)))
	return length, float64((float64(length) - across - down) / 2)
}
