// Package gauss builds a Gaussian blur of any sigma from passes.
package gauss

import (
	"image"
	"math"
	"math/bits"
	"slices"

	"github.com/pixcl/pixcl/internal/engine/detmath"
	"github.com/pixcl/pixcl/internal/engine/op"
)

const (
	// CoarseFrom is the sigma from which blurring a shrunken picture is cheaper.
	CoarseFrom = 4
	// maxCell is the most that a picture is shrunk by.
	maxCell = 64
	// directTails and coarseTails are the most mass that a kernel's cut may lose.
	directTails = 0.0011
	coarseTails = 0.0001
	// lightTails is directTails under a curve, where so much of white is half of a dark level.
	lightTails = 0.00016
	// deepTails is either of those for a Deep picture: a quarter of a weight's last bit.
	deepTails = 1.0 / (1 << 16)
	// SigmaPerCell is the least sigma, in coarse cells, that keeps aliasing
	// within the accuracy bound.
	SigmaPerCell = 2
)

// Passes returns the blur of a picture of the given size. It is empty if sigma is too
// small to change a pixel.
func Passes(size image.Point, sigma float64) []op.Pass { return passes(size, sigma, directTails) }

// PassesFor is Passes for a node of any format, widened by a curve that may be nil.
func PassesFor(in *op.Node, curve *op.Curve, sigma float64) []op.Pass {
	switch {
	case in.Format == op.Deep:
		return passes(in.Size, sigma, deepTails)
	case curve != nil:
		return passes(in.Size, sigma, lightTails)
	}
	return Passes(in.Size, sigma)
}

func passes(size image.Point, sigma, tails float64) []op.Pass {
	if sigma < CoarseFrom {
		half := gaussianHalf(sigma, tails)
		if len(half) == 1 {
			return nil
		}
		return Convolve(half)
	}
	cell := coarseCell(sigma)
	// Shrinking and enlarging each add a variance of a quarter of a cell squared.
	inCells := sigma / float64(cell)
	half := gaussianHalf(math.Sqrt(float64(inCells*inCells)-0.5), min(tails, coarseTails))
	return slices.Concat(Shrink(size, cell), Convolve(half), Enlarge(size, cell))
}

// Convolve returns both passes of a symmetric kernel, given from its centre outwards.
func Convolve(half []float64) []op.Pass {
	return []op.Pass{op.Convolution(op.Vertical, half), op.Convolution(op.Horizontal, half)}
}

// Shrink returns the passes that make a pixel of each cell of a picture, and of a margin
// around it. A cell is at most maxCell pixels each way.
func Shrink(size image.Point, cell int) []op.Pass {
	return []op.Pass{splineShrink(op.Vertical, size.Y, cell), splineShrink(op.Horizontal, size.X, cell)}
}

// Enlarge returns the passes that bring Shrink's result back to the picture's size.
func Enlarge(size image.Point, cell int) []op.Pass {
	return []op.Pass{splineEnlarge(op.Horizontal, size.X, cell), splineEnlarge(op.Vertical, size.Y, cell)}
}

// Bell returns the curve's height at a distance from its peak of 1.
func Bell(distance, sigma float64) float64 {
	z := distance / sigma
	return detmath.Exp(-z * z / 2)
}

// gaussianHalf returns the shortest kernel, from its centre outwards, that cuts
// off at most tails of the mass. That mass goes to the outermost taps.
func gaussianHalf(sigma, tails float64) []float64 {
	half, total := []float64{1}, 1.0
	for x := 1.0; x <= 7*sigma; x++ {
		w := Bell(x, sigma)
		half, total = append(half, w), total+(w+w)
	}
	for last := len(half) - 1; last > 0 && 2*half[last] <= tails*total; last-- {
		half[last-1] += half[last]
		half = half[:last]
	}
	return half
}

// coarseCell returns the factor to shrink by. Large ones are powers of two, for
// which splineShrink gives every pixel exactly the same share.
func coarseCell(sigma float64) int {
	cell := int(sigma / SigmaPerCell)
	if cell > 16 {
		cell = min(1<<(bits.Len(uint(cell))-1), maxCell)
	}
	return cell
}

// splineWeights returns the quadratic B-spline's weights, summing to total, that
// tie a pixel at this phase of its cell to the previous, own and next cell.
func splineWeights(phase, cell, total int) [3]int16 {
	t := (float64(phase) + 0.5) / float64(cell)
	previous := int16(math.Round((1 - t) * (1 - t) / 2 * float64(total)))
	next := int16(math.Round(t * t / 2 * float64(total)))
	return [3]int16{previous, int16(total) - previous - next, next}
}

// coarseMargin is the number of cells before the picture. The outermost cell at
// each end sees only the edge pixel, so repeating it is exact.
const coarseMargin = 2

func splineShrink(axis op.Axis, length, cell int) op.Pass {
	weights := make([]int16, 3*cell)
	for phase := range cell {
		share := (phase+1)<<op.WeightBits/cell - phase<<op.WeightBits/cell
		for i, w := range splineWeights(phase, cell, share) {
			weights[(2-i)*cell+phase] = w
		}
	}
	starts := make([]int32, (length+cell-1)/cell+2*coarseMargin)
	for i := range starts {
		starts[i] = int32((i - coarseMargin - 1) * cell)
	}
	return op.Pass{Axis: axis, Taps: len(weights), Starts: starts, Weights: slices.Repeat(weights, len(starts))}
}

func splineEnlarge(axis op.Axis, length, cell int) op.Pass {
	var weights []int16
	for phase := range cell {
		three := splineWeights(phase, cell, 1<<op.WeightBits)
		weights = append(weights, three[:]...)
	}
	starts := make([]int32, length)
	for i := range starts {
		starts[i] = int32(i/cell + coarseMargin - 1)
	}
	return op.Pass{Axis: axis, Taps: 3, Starts: starts, Weights: slices.Repeat(weights, length/cell+1)[:3*length]}
}
