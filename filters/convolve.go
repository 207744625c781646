package filters

import (
	"fmt"
	"math"
	"slices"

	"github.com/pixcl/pixcl/filters/graph"
	"github.com/pixcl/pixcl/internal/engine/op"
)

// Convolve applies a square kernel, given row by row and divided by its sum.
func Convolve(kernel ...float64) Filter { return convolve.New(kernel) }

const (
	maxKernelSide = 15
	// maxKernelWeight leaves a Stencil's weights at least 5 fraction bits.
	maxKernelWeight = 1000
	// maxStencilShift keeps a Stencil's sum in 31 bits with any bias.
	maxStencilShift = 19
)

var convolve = Definition{
	Name: "convolve", Group: groupNeighbourhood, Example: "kernel=0,-1,0,-1,5,-1,0,-1,0",
	Keywords: []string{"custom kernel"},
	Neutral:  "kernel=1",
	Doc:      "Apply a kernel of your own, up to 15×15, to the colours.",
	Params: []Param{
		{
			Name: "kernel", Kind: List, Min: -1e9, Max: 1e9, SliderMin: -10, SliderMax: 10,
			Default: []float64{0, 0, 0, 0, 1, 0, 0, 0, 0},
			Doc:     "Weights row by row, laid on the picture as written and centred at half the width and height.",
		},
		integer("width", 0, 0, maxKernelSide, "Weights in a row; 0 for a square."),
		number("divisor", 0, -1e12, 1e12, "Divides the weights; 0 uses their sum, or 1 if that is 0.").slider(0, 256),
		integer("bias", 0, -255, 255, "Levels added to the result."),
		toggle("abs", false, "Take the sum's magnitude before adding the bias."),
		toggle("opacity", false, "Apply the kernel to opacity too, as to a colour.").added(),
	},
	check: func(f Filter) error {
		_, err := squareKernel(f)
		return err
	},
	lower: func(f Filter, in *op.Node) (*op.Node, error) {
		weights, err := squareKernel(f)
		if err != nil {
			return nil, err
		}
		convolved := func(n *op.Node) *op.Node { return stencil(n, weights, f.Int("bias"), f.held("abs").(bool)) }
		if !f.held("opacity").(bool) {
			return convolved(in), nil
		}
		// A Stencil keeps alpha, so that goes through it as a grey picture.
		_, _, _, a := graph.Of(in).RGBA()
		a, _, _, _ = graph.Of(convolved(graph.Join(a, a, a, graph.Const(255)).Node())).RGBA()
		r, g, b, _ := graph.Of(convolved(in)).RGBA()
		return graph.Join(r, g, b, a).Node(), nil
	},
}

// squareKernel returns a convolve's weights, divided, and padded to an odd square.
func squareKernel(f Filter) ([]float64, error) {
	list, width := f.held("kernel").([]float64), f.Int("width")
	if width == 0 {
		if width = int(math.Sqrt(float64(len(list)))); width == 0 || width*width != len(list) {
			return nil, fmt.Errorf("kernel has %d numbers, which is not a square; give its width", len(list))
		}
	}
	height := len(list) / width
	if width*height != len(list) || height == 0 {
		return nil, fmt.Errorf("kernel has %d numbers, which do not fill rows of width %d", len(list), width)
	}
	if max(width, height) > maxKernelSide {
		return nil, fmt.Errorf("kernel is %dx%d; the limit is %dx%[3]d", width, height, maxKernelSide)
	}
	divisor := f.Float("divisor")
	if divisor == 0 {
		divisor = sumOrOne(list)
	}
	radius := max(width, height) / 2
	side := 2*radius + 1
	square := make([]float64, side*side)
	for i, w := range list {
		if w /= divisor; math.Abs(w) > maxKernelWeight {
			return nil, fmt.Errorf("kernel has a weight of %.4g after the divisor; the limit is %d", w, maxKernelWeight)
		}
		square[(i/width-height/2+radius)*side+i%width-width/2+radius] = w
	}
	return square, nil
}

func sumOrOne(weights []float64) float64 {
	var sum, size float64
	for _, w := range weights {
		sum, size = sum+w, size+math.Abs(w)
	}
	// Decimals such as 0.1, 0.2 and -0.3 do not cancel exactly.
	if math.Abs(sum) <= 1e-9*size {
		return 1
	}
	return sum
}

// stencil applies an odd square of weights with as many fraction bits as fit.
func stencil(in *op.Node, weights []float64, bias int, abs bool) *op.Node {
	identity := make([]float64, len(weights))
	identity[len(identity)/2] = 1
	if bias == 0 && slices.Equal(weights, identity) {
		return in
	}
	s := op.Stencil{Radius: int(math.Sqrt(float64(len(weights)))) / 2, Weights: make([]int16, len(weights)), Shift: maxStencilShift, Abs: abs}
	for largest := max(slices.Max(weights), -slices.Min(weights)); math.Ldexp(largest, s.Shift) >= math.MaxInt16-1; {
		s.Shift--
	}
	quantize(s.Weights, weights, s.Shift)
	s.Bias = int32(bias<<s.Shift + 1<<s.Shift/2)
	return in.Then(s)
}
