package op

import "image"

// Work is the rough cost of one of a primitive's pixels, in table look-ups.
func Work(o Op) float64 {
	square := func(radius int) float64 { return float64((2*radius + 1) * (2*radius + 1)) }
	switch o := o.(type) {
	case Widen, Narrow:
		if CurveOf(o) != nil {
			return 1
		}
		return 0.5
	case Patch, Extreme, Repack, FromYUV, ToYUV:
		return 0.5
	case Colour:
		work := 0.0
		for _, step := range o.Steps {
			if _, ok := step.(*Cube); ok {
				work += 5
			}
			work++
		}
		return work
	case Mesh:
		switch {
		case o.Interpolation == Bicubic:
			return 20
		case o.Curve != nil:
			return 16
		}
		return 6
	case Pad:
		return 1
	case Paint:
		return 0.5
	case Expr:
		return o.work()
	case Pass:
		return 0.2 * float64(o.Taps)
	case PlaneSum:
		return 0.5
	case PlanePass:
		return 0.1 * float64(o.Taps)
	case Ridges:
		return 2 * RidgeRun
	case Stencil:
		return 1 + float64(0.3*square(o.Radius))
	case Median:
		const counted = 8 // from this radius on the cost does not grow
		return 0.75 * float64(min(o.Radius, counted)*min(o.Radius, counted))
	case Taps:
		return 0.2 * float64(o.Count())
	case Morph:
		return 0.15 * float64(o.Count())
	case NLMeans:
		return 20 + square(o.Search)
	case Bilateral:
		return 1.5 * square(o.Radius)
	case Host:
		return 16
	case Blend:
		return 3
	case Warp:
		return 8
	case Custom:
		return 10
	}
	return 2
}

// Area returns the number of pixels in r.
func Area(r image.Rectangle) int64 { return int64(r.Dx()) * int64(r.Dy()) }
