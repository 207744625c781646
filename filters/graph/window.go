package graph

import (
	"image"
	"math"
	"math/bits"
	"slices"

	"github.com/pixcl/pixcl/internal/engine/gauss"
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/reframe"
)

// Window is a square around each pixel.
type Window struct {
	// Side is from 1 to 2001. An even one reaches further to the right and down.
	Side int
	// Mirror reflects the picture at its borders, where edge pixels would otherwise
	// repeat. It needs an odd Side.
	Mirror bool
}

var axes = []op.Axis{op.Vertical, op.Horizontal}

// BoxSum returns the sum of the values in a window, at a cost that does not grow with it.
func (v Value) BoxSum(w Window) Value {
	for _, axis := range axes {
		v = v.sumAlong(axis, w)
	}
	return v
}

// Box returns the mean of a window, as [Value.Scale] gives it for 2^fraction. Where the
// sum would overflow, the lowest bits of its terms are rounded off.
func (v Value) Box(w Window, fraction int) Value {
	scale := math.Ldexp(1, fraction)
	for _, axis := range axes {
		if excess := bits.Len64(uint64((v.magnitude()+1)*int64(max(w.Side, 1)))) - 31; excess > 0 {
			v, scale = v.Round(excess+1), math.Ldexp(scale, excess+1)
		}
		v = v.sumAlong(axis, w)
	}
	return v.Scale(scale / float64(w.Side*w.Side))
}

func (v Value) sumAlong(axis op.Axis, w Window) Value {
	if most := 2*op.MaxBoxRadius + 1; w.Side < 1 || w.Side > most || w.Mirror && w.Side%2 == 0 {
		refuse("a window's side must be from 1 to %d, and odd with Mirror, not %d", most, w.Side)
	}
	sum := v.Times(w.Side)
	if w.Side == 1 || v.get().on == nil {
		return sum
	}
	low, high := sum.Range()
	return OfPlane(v.Plane().Then(op.PlaneSum{Axis: axis, Side: w.Side, Mirror: w.Mirror}), low, high)
}

func (v Value) magnitude() int64 { return max(-int64(v.get().Low), int64(v.get().High)) }

// Scale returns v·factor, which must be within ±2²⁹. It is rounded to the nearest, but
// for an error of up to 2⁻²⁷ of its largest magnitude.
func (v Value) Scale(factor float64) Value {
	const resultBits = 29
	most := float64(v.magnitude()) * math.Abs(factor)
	if !(most <= 1<<resultBits) {
		refuse("values of up to %d times %v could pass 2^%d", v.magnitude(), factor, resultBits)
	}
	up := max(31-bits.Len64(uint64(v.magnitude())), 0)
	down := resultBits - bits.Len64(uint64(max(math.Ceil(most), 1))-1)
	multiplier := min(max(math.Round(math.Ldexp(factor, 32-up+down)), math.MinInt32), math.MaxInt32)
	return v.Shl(up).MulHigh(Const(int(multiplier))).Round(down)
}

// Stored returns v, computed in a pass of its own. That pays for a value that windows
// or several pictures read, each of which would otherwise compute it again.
func (v Value) Stored() Value {
	if v.get().on == nil {
		return v
	}
	low, high := v.Range()
	return OfPlane(v.Plane(), low, high)
}

// maxSigma bounds a blur's standard deviation.
const maxSigma = 1000

func gaussian(n *op.Node, sigma float64) []op.Pass {
	if !(sigma >= 0 && sigma <= maxSigma) {
		refuse("a blur's sigma must be from 0 to %d, not %v", maxSigma, sigma)
	}
	return gauss.PassesFor(n, nil, sigma)
}

// Blur returns the Gaussian blur, weighted by alpha, with a standard deviation of up to
// 1000 pixels.
func (p Picture) Blur(sigma float64) Picture {
	return Of(reframe.Through(p.Node(), nil, gaussian(p.source(), sigma)...))
}

// Blur is [Picture.Blur] for a value, with no weighting. It works to a 65536th of v's
// range, and rounds the result: shift v left first to keep a fraction.
func (v Value) Blur(sigma float64) Value {
	if v.get().on == nil {
		return v
	}
	return v.through(gaussian(v.term.on, sigma))
}

// Convolve is [Value.Blur] with a symmetric kernel of your own, applied both ways. half
// has up to 256 weights from the centre outwards, none negative. They are scaled to sum to 1.
func (v Value) Convolve(half []float64) Value {
	if n := len(half); n == 0 || 2*n > op.MaxTaps || !(slices.Min(half) >= 0 && slices.Max(half) > 0 && slices.Max(half) < math.MaxFloat32) {
		refuse("a kernel needs from 1 to %d finite weights, none negative and not all 0", op.MaxTaps/2)
	}
	if v.get().on == nil {
		return v
	}
	return v.through(gauss.Convolve(half))
}

// through fits v into the 16 bits that passes take. With no negative weight, they keep its range.
func (v Value) through(passes []op.Pass) Value {
	if len(passes) == 0 {
		return v
	}
	low, high := v.Range()
	above := v.Sub(Const(low))
	up := min(16-bits.Len(uint(high-low)), 15)
	if up < 0 {
		above = above.Shr(-up)
	} else {
		above = above.Shl(up)
	}
	short := above.Plus(math.MinInt16)
	n := short.Plane()
	for _, pass := range passes {
		n = n.Then(op.PlanePass{Pass: pass})
	}
	blurred := OfPlane(n, int(short.term.Low), int(short.term.High))
	if up < 0 {
		return blurred.Plus(-math.MinInt16).Shl(-up).Plus(low)
	}
	return blurred.Round(up).Plus(low + (1<<15)>>up)
}

// Erode returns the least value of the square that reaches radius pixels each way.
func (v Value) Erode(radius int) Value { return v.extreme(radius, Value.Min) }

// Dilate returns the greatest value of the square that reaches radius pixels each way.
func (v Value) Dilate(radius int) Value { return v.extreme(radius, Value.Max) }

// extreme triples the side that it covers with each pass.
func (v Value) extreme(radius int, better func(a, b Value) Value) Value {
	if radius < 0 {
		refuse("a radius must not be negative, as %d is", radius)
	}
	if v.get().on == nil {
		return v
	}
	for _, axis := range axes {
		for covered, reach := 0, min(radius, axis.Of(v.term.on.Size)-1); covered < reach; {
			step := min(2*covered+1, reach-covered)
			by, stored := axis.With(image.Point{}, step), v.Stored()
			v, covered = better(better(stored.Shifted(-by.X, -by.Y), stored), stored.Shifted(by.X, by.Y)), covered+step
		}
	}
	return v
}
