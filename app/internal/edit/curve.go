package edit

import (
	"math"
	"slices"
)

// Curve is the points of a curve, from 0 to 255 on both axes, with x rising. Its
// methods return a new one.
type Curve [][2]float64

// Nearest returns the index of the point nearest to at, or -1 if none is within reach.
func (c Curve) Nearest(at [2]float64, reach float64) int {
	nearest := -1
	for i, p := range c {
		if d := math.Hypot(p[0]-at[0], p[1]-at[1]); d <= reach {
			nearest, reach = i, d
		}
	}
	return nearest
}

// Added returns the curve with a point at at, and that point's index. A point
// with the same x gives way to it.
func (c Curve) Added(at [2]float64) (Curve, int) {
	at = [2]float64{toLevel(at[0]), toLevel(at[1])}
	next := slices.DeleteFunc(slices.Clone(c), func(p [2]float64) bool { return p[0] == at[0] })
	i := slices.IndexFunc(next, func(p [2]float64) bool { return p[0] > at[0] })
	if i < 0 {
		i = len(next)
	}
	return slices.Insert(next, i, at), i
}

// Moved returns the curve with a point moved, though not past its neighbours.
func (c Curve) Moved(i int, to [2]float64) Curve {
	low, high := 0.0, 255.0
	if i > 0 {
		low = math.Floor(c[i-1][0]) + 1
	}
	if i < len(c)-1 {
		high = math.Ceil(c[i+1][0]) - 1
	}
	next := slices.Clone(c)
	if low <= high {
		next[i][0] = min(max(toLevel(to[0]), low), high)
	}
	next[i][1] = toLevel(to[1])
	return next
}

// Removed returns the curve without a point, unless it has only two.
func (c Curve) Removed(i int) Curve {
	if len(c) <= 2 {
		return c
	}
	return slices.Concat(c[:i], c[i+1:])
}

func toLevel(v float64) float64 { return min(max(math.Round(v), 0), 255) }
