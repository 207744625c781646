package filters

import (
	"math"

	"github.com/pixcl/pixcl/filters/graph"
	"github.com/pixcl/pixcl/internal/engine/op"
)

// Sobel shows edges as the magnitude of the gradient of luma.
func Sobel() Filter { return sobel.New() }

var sobel = Definition{
	Name: "sobel", Group: groupNeighbourhood, deep: true, Gain: "gain",
	Keywords: []string{"outline", "edge", "edges", "find edges", "sketch"},
	Doc:      "Edges, as the grey magnitude of the Sobel gradient.",
	Params: []Param{
		number("gain", 1, 0, 32, "Multiplies the magnitude.").slider(0, 32).added(),
		choice("direction", "The change to measure. Along x shows upright edges.", "both", "x", "y").added(),
		choice("kernel", "Scharr's weights, 3, 10 and 3, treat all angles more alike. They are divided by 4 to match Sobel's.", "sobel", "scharr").added(),
	},
	lower: func(f Filter, in *op.Node) (*op.Node, error) {
		p := graph.Of(in)
		if f.Float("gain") == 1 && f.Text("direction") == "both" && f.Text("kernel") == "sobel" {
			if in.Format == op.Deep {
				return inGrey(p, plainDeepGradient(p.Luma().Stored())).Node(), nil
			}
			return in.Then(op.Gradient{}), nil
		}
		return inGrey(p, gradientMagnitude(f, p.Luma().Stored(), p.White())).Node(), nil
	},
}

func gradientMagnitude(f Filter, luma graph.Value, white int) graph.Value {
	// Slopes have 14 or 15 bits, so that two squares fit.
	fraction := 6
	if white == op.DeepOne {
		fraction = -1
	}
	side, middle := 4, 8
	if f.Text("kernel") == "scharr" {
		side, middle = 3, 10
	}
	slope := func(dx, dy int) graph.Value {
		across := func(k int) graph.Value { return luma.Shifted(dx+k*dy, dy+k*dx).Sub(luma.Shifted(k*dy-dx, k*dx-dy)) }
		sum := across(-1).Add(across(1)).Times(side).Add(across(0).Times(middle))
		return sum.Abs().Scale(math.Ldexp(f.Float("gain"), fraction-2)).Min(graph.Const(int(math.Ldexp(float64(white), fraction))))
	}
	x, y := slope(1, 0), slope(0, 1)
	magnitude := map[string]graph.Value{"x": x, "y": y, "both": x.Mul(x).Add(y.Mul(y)).Sqrt()}[f.Text("direction")]
	if white == op.DeepOne {
		return fromHalves(magnitude)
	}
	return magnitude.Round(fraction)
}

// plainDeepGradient is gradientMagnitude for the defaults, whose slopes share the diagonals.
func plainDeepGradient(luma graph.Value) graph.Value {
	rise := func(dx, dy int) graph.Value { return luma.Shifted(dx, dy).Sub(luma.Shifted(-dx, -dy)) }
	square := func(diagonals, straight graph.Value) graph.Value {
		half := atMost(diagonals.Shr(1).Add(straight).Abs(), op.DeepOne/2)
		return half.Mul(half)
	}
	falling, rising := rise(1, 1), rise(1, -1)
	return fromHalves(square(falling.Add(rising), rise(1, 0)).Add(square(falling.Sub(rising), rise(0, 1))).Sqrt())
}

// fromHalves takes 15 bits to 16, and keeps black and white.
func fromHalves(v graph.Value) graph.Value { return v.Shl(1).Add(v.Shr(14)) }

// Laplacian shows fine detail as the magnitude of the second derivative.
func Laplacian() Filter { return laplacian.New() }

var laplacian = Definition{
	Name: "laplacian", Group: groupNeighbourhood, Example: "gain=4", Gain: "gain",
	Keywords: []string{"outline"},
	Doc:      "Fine detail, as the magnitude of each colour's second derivative.",
	Params:   []Param{number("gain", 1, 0, 32, "Multiplies the magnitude of the kernel 0,1,0, 1,-4,1, 0,1,0.").slider(0, 32)},
	lower: func(f Filter, in *op.Node) (*op.Node, error) {
		g := f.Float("gain")
		return stencil(in, []float64{0, g, 0, g, -4 * g, g, 0, g, 0}, 0, true), nil
	},
}

// Emboss raises the picture into relief; an amount of 1 is the usual kernel.
func Emboss(amount float64) Filter { return emboss.New(amount) }

var emboss = Definition{
	Name: "emboss", Group: groupNeighbourhood,
	Keywords: []string{"relief", "engrave"},
	Neutral:  "amount=0",
	Doc:      "Relief, lit from the top left, in the picture's own colours.",
	Params:   []Param{number("amount", 1, 0, 10, "How many times the kernel -2,-1,0, -1,0,1, 0,1,2 is added.").slider(0, 3)},
	lower: func(f Filter, in *op.Node) (*op.Node, error) {
		a := f.Float("amount")
		return stencil(in, []float64{-2 * a, -a, 0, -a, 1, a, 0, a, 2 * a}, 0, false), nil
	},
}
