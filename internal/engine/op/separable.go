package op

import (
	"fmt"
	"image"
	"math"
	"slices"
)

const (
	// WideOne is level 255 in the Wide format. An opaque pixel is its 8-bit
	// value shifted left by 8, which is what makes opaque shortcuts exact.
	WideOne = 255 << 8
	// WeightBits is the number of fraction bits in a Pass's weights.
	WeightBits = 14
	// MaxTaps bounds a Pass's window. A longer one would leave too few bits
	// for each weight: shrink in several passes instead.
	MaxTaps = 512
)

// Widen turns RGBA8 into Wide. Alpha becomes a<<8, and a colour c becomes
// (65793·c·a + 32896) >> 16, which is c·a·256/255 rounded and below 2³².
type Widen struct {
	samePlace
	// Curve, if set, has other arithmetic for the colours.
	Curve *Curve
}

func (w Widen) String() string { return w.Curve.describe("widen", " to light") }

func (Widen) shape(in image.Point) (image.Point, Format, Format) { return in, RGBA8, Wide }

// Narrow turns Wide into RGBA8. Alpha A becomes min(255, (A+128) >> 8). If that
// is 0 so are the colours; otherwise C becomes min(255, (255·C + A/2) / A),
// whose dividend is below 2²⁴. For A = WideOne that is min(255, (C+128) >> 8).
type Narrow struct {
	samePlace
	// Curve is as in Widen.
	Curve *Curve
}

func (n Narrow) String() string { return n.Curve.describe("narrow", " from light") }

func (Narrow) shape(in image.Point) (image.Point, Format, Format) { return in, Wide, RGBA8 }

// Pass resamples Wide pixels along one axis. Each channel of output i is
//
//	C = max((Σ w[k]·in[Start(i)+k] + 2¹³) >> 14, 0)
//	out = min(C, 65535)
//
// where w is WeightsAt(i). Each output's weights sum to exactly 2¹⁴ and their
// magnitudes to less than 2¹⁵, so that the sum fits in 32 signed bits.
//
// Clamping alpha alone would lighten the colour. So where alpha's C, A, is over
// 65535, every C first loses (C·(A-65535) + A/2) / A, whose dividend is below 2³².
type Pass struct {
	Axis Axis
	Taps int
	// Starts has each output's first input and never decreases. It is nil for a
	// convolution, which keeps the size and is centred: Taps is odd.
	Starts []int32
	// Weights has Taps values for each output, or just Taps for a convolution,
	// whose weights are symmetric.
	Weights []int16
}

// Start returns the first input that output i reads.
func (p Pass) Start(i int) int {
	if p.Starts == nil {
		return i - p.Taps/2
	}
	return int(p.Starts[i])
}

// WeightsAt returns the weights of output i.
func (p Pass) WeightsAt(i int) []int16 {
	if p.Starts == nil {
		return p.Weights
	}
	return p.Weights[i*p.Taps:][:p.Taps]
}

// Rings reports whether a weight is negative, without which nothing overshoots.
func (p Pass) Rings() bool {
	return slices.ContainsFunc(p.Weights, func(w int16) bool { return w < 0 })
}

func (p Pass) String() string {
	if p.Starts == nil {
		return fmt.Sprintf("%v convolution, %d taps", p.Axis, p.Taps)
	}
	return fmt.Sprintf("%v resample, %d taps", p.Axis, p.Taps)
}

func (p Pass) Needs(out image.Rectangle, _ int) image.Rectangle {
	return image.Rectangle{
		Min: p.Axis.With(out.Min, p.Start(p.Axis.Of(out.Min))),
		Max: p.Axis.With(out.Max, p.Start(p.Axis.Of(out.Max)-1)+p.Taps),
	}
}

func (p Pass) shape(in image.Point) (image.Point, Format, Format) {
	if p.Starts != nil {
		in = p.Axis.With(in, len(p.Starts))
	}
	return in, Wide, Wide
}

// Quantize scales weights to sum to exactly 2¹⁴. It rounds the running sum, so
// that errors cancel between neighbours.
func Quantize(dst []int16, weights []float64) {
	var total, sum float64
	for _, w := range weights {
		total += w
	}
	previous := 0
	for i, w := range weights {
		sum += w
		edge := int(math.Round(sum / total * (1 << WeightBits)))
		dst[i] = int16(edge - previous)
		previous = edge
	}
}

// Convolution returns the Pass for a symmetric kernel, given from its centre
// outwards. Like Quantize it rounds running sums, here from both ends.
func Convolution(axis Axis, half []float64) Pass {
	radius := len(half) - 1
	total := half[0]
	for _, w := range half[1:] {
		total += w + w
	}
	weights := make([]int16, 2*radius+1)
	sum, previous := 0.0, 0
	for i := range radius {
		sum += half[radius-i]
		edge := int(math.Round(sum / total * (1 << WeightBits)))
		weights[i], weights[2*radius-i] = int16(edge-previous), int16(edge-previous)
		previous = edge
	}
	weights[radius] = int16(1<<WeightBits - 2*previous)
	return Pass{Axis: axis, Taps: len(weights), Weights: weights}
}

// MaxBoxRadius keeps a Box's sum below 2²⁷.
const MaxBoxRadius = 1000

// Box averages n = 2·Radius+1 Wide pixels along one axis, at a cost that does
// not grow with n. Radius is at least 1.
//
//	out = ((Σ in + Radius) · Reciprocal()) >> 32
type Box struct {
	Axis   Axis
	Radius int
}

// Reciprocal returns 2³²/n rounded up.
func (b Box) Reciprocal() uint32 { return uint32(1<<32/int64(2*b.Radius+1) + 1) }

func (b Box) String() string { return fmt.Sprintf("%v box, radius %d", b.Axis, b.Radius) }

func (b Box) Needs(out image.Rectangle, _ int) image.Rectangle { return b.Axis.grow(out, b.Radius) }

func (Box) shape(in image.Point) (image.Point, Format, Format) { return in, Wide, Wide }
