package reframe

import (
	"image"
	"math"
	"slices"

	"github.com/pixcl/pixcl/internal/engine/detmath"
	"github.com/pixcl/pixcl/internal/engine/op"
)

// Through returns in after the passes, in Wide pixels under a curve, which may be nil.
// With no passes it returns in.
func Through[Pass op.Op](in *op.Node, curve *op.Curve, passes ...Pass) *op.Node {
	if len(passes) == 0 {
		return in
	}
	return Widely(in, curve, func(n *op.Node, _ bool) *op.Node {
		for _, p := range passes {
			n = n.Then(p)
		}
		return n
	})
}

// Widely returns an RGBA8 or Deep picture after mix, which averages Wide pixels. Those
// hold light if there is a curve, though for a Deep picture mix is given its levels too.
func Widely(in *op.Node, curve *op.Curve, mix func(wide *op.Node, isLight bool) *op.Node) *op.Node {
	deeply := func(in *op.Node, isLight bool) *op.Node { return mix(in.Widened(), isLight).Narrowed(op.Deep) }
	switch {
	case in.Format != op.Deep:
		return mix(in.Then(op.Widen{Curve: curve}), curve != nil).Then(op.Narrow{Curve: curve})
	case curve != nil:
		return in.InLight(curve.Deep(), deeply)
	}
	return deeply(in, false)
}

// resampleKernel weighs an input pixel at a distance from an output's centre.
// Both functions work in input pixels, and take the outputs' spacing.
type resampleKernel struct {
	reach  func(step float64) float64
	weight func(distance, step float64) float64
}

// stretched widens a kernel when shrinking, which is what antialiases.
func stretched(radius float64, at func(x float64) float64) resampleKernel {
	return resampleKernel{
		reach:  func(step float64) float64 { return radius * max(step, 1) },
		weight: func(distance, step float64) float64 { return at(distance / max(step, 1)) },
	}
}

var resampleKernels = map[string]resampleKernel{
	"box": { // the area that the two pixels share
		reach:  func(step float64) float64 { return (step + 1) / 2 },
		weight: func(distance, step float64) float64 { return min(float64((step+1)/2)-distance, step, 1) },
	},
	"linear": stretched(1, func(x float64) float64 { return 1 - x }),
	"catmull-rom": stretched(2, func(x float64) float64 {
		if x < 1 {
			return (1 - x) * (1 + x - float64(1.5*x*x))
		}
		return (1 - x) * (2 - x) * (2 - x) / 2
	}),
	"mitchell": stretched(2, func(x float64) float64 {
		if x < 1 {
			return (float64((float64(21*x)-36)*x*x) + 16) / 18
		}
		return (2 - x) * (2 - x) * (8 - float64(7*x)) / 18
	}),
	"lanczos": stretched(3, func(x float64) float64 {
		if x < 1e-9 {
			return 1
		}
		third, _ := detmath.SinCosPi(x / 3)
		whole := third * (3 - float64(4*third*third))
		return 3 * whole * third / (math.Pi * math.Pi * x * x)
	}),
}

// sampling lays outputs along one axis of an input, whose pixel i spans i to i+1.
type sampling struct {
	axis            op.Axis
	inputs, outputs int
	// Output i spans step, from start + i·step.
	start, step float64
	// whole is what all the outputs span, unless they are narrowed.
	whole float64
}

func along(axis op.Axis, in image.Point, view op.View) sampling {
	outputs, whole := axis.Of(view.Size), view.Span[axis]
	return sampling{axis: axis, inputs: axis.Of(in), outputs: outputs, start: view.Corner[axis], step: whole / float64(outputs), whole: whole}
}

// around narrows the sampling to a smaller step, with a share of the whole as near
// to its middle as can be.
func (s sampling) around(focus, step float64) sampling {
	span := float64(step * float64(s.outputs))
	s.step, s.start = step, s.start+min(max(float64(focus*s.whole)-float64(span/2), 0), s.whole-span)
	return s
}

func (s sampling) centre(i int) float64 { return s.start + float64((float64(i)+0.5)*s.step) }

func (s sampling) nearest() []int32 {
	return Indices(s.outputs, func(i int) int { return min(max(int(s.centre(i)), 0), s.inputs-1) })
}

const (
	// longestWindow is the most taps at which 14-bit weights are precise enough.
	longestWindow = 192
	// largestPreShrink is the largest factor whose tent has exact weights.
	largestPreShrink = 64
)

// passes returns the resampling. Taps beyond the picture are dropped, and the
// rest renormalised.
func (s sampling) passes(k resampleKernel) (passes []op.Op) {
	if s.inputs == s.outputs && s.step == 1 {
		return nil
	}
	// Sample j lies at j·spacing + ½, and stands for mass[j] input pixels.
	spacing, mass := 1.0, slices.Repeat([]float64{1}, s.inputs)
	reach := k.reach(s.step)
	for 2*reach/spacing > longestWindow {
		factor := 2
		for factor < largestPreShrink && 2*reach/(spacing*float64(factor)) > longestWindow {
			factor *= 2
		}
		var p op.Pass
		p, mass = preShrink(s.axis, mass, factor)
		passes, spacing = append(passes, p), spacing*float64(factor)
	}

	p := op.Pass{Axis: s.axis, Starts: make([]int32, s.outputs)}
	for i := range p.Starts {
		// A tap at the very end of the reach has no weight.
		first := int(math.Floor((s.centre(i)-0.5-reach)/spacing+1e-9)) + 1
		end := int(math.Ceil((s.centre(i)-0.5+reach)/spacing - 1e-9))
		p.Starts[i], p.Taps = int32(first), max(p.Taps, end-first)
	}
	fillWeights(&p, mass, func(i, j int) float64 {
		if distance := math.Abs(float64(float64(j)*spacing) + 0.5 - s.centre(i)); distance < reach {
			return k.weight(distance, s.step)
		}
		return 0
	})
	return append(passes, p)
}

// preShrink averages under tents. Weighing the results by their masses is the
// same as weighing the inputs by a kernel interpolated linearly, borders included.
func preShrink(axis op.Axis, mass []float64, factor int) (p op.Pass, shrunkMass []float64) {
	outputs := (len(mass)-1+factor-1)/factor + 1
	p = op.Pass{Axis: axis, Taps: 2*factor - 1, Starts: Indices(outputs, func(i int) int { return (i-1)*factor + 1 })}
	shrunkMass = fillWeights(&p, mass, func(i, j int) float64 { return float64(factor - max(j-i*factor, i*factor-j)) })
	return p, shrunkMass
}

// fillWeights gives output i the weight of each input j times its mass, and
// returns each output's total.
func fillWeights(p *op.Pass, mass []float64, weight func(i, j int) float64) (totals []float64) {
	p.Weights, totals = make([]int16, len(p.Starts)*p.Taps), make([]float64, len(p.Starts))
	window := make([]float64, p.Taps)
	for i, start := range p.Starts {
		for tap := range window {
			window[tap] = 0
			if j := int(start) + tap; j >= 0 && j < len(mass) {
				window[tap] = float64(weight(i, j) * mass[j])
			}
			totals[i] += window[tap]
		}
		op.Quantize(p.WeightsAt(i), window)
	}
	return totals
}
