package op

import "math"

// Curve makes Wide pixels hold light in place of levels. Under one, Widen takes a
// colour c with alpha a to
//
//	(Light[c]·a + 127) / 255
//
// and Narrow takes a colour C with alpha A to
//
//	Level[min((WideOne·C + A/2) / A, 65535)]
//
// whose dividend is below 2³². Alpha is as without a curve. For an opaque pixel the two
// are Light[c] and Level[C], so no shortcut that shifts a byte applies.
type Curve struct {
	// Light rises at every level, from 0 to WideOne. It is even, since a bicubic Mesh drops a bit.
	Light [256]uint16
	// Level has the level whose light is nearest, so it undoes Light.
	Level [1 << 16]uint8
	// Deep, if set, returns the same curve for Deep pictures. No primitive reads it.
	Deep func() *DeepCurve
}

// NewCurve tabulates the light of each level, which goes from 0 to 1. Levels that it
// could not tell apart are moved apart.
func NewCurve(light func(level int) float64) *Curve {
	c, below := new(Curve), -2
	for level := range c.Light {
		below = min(max(2*int(math.Round(WideOne/2*light(level))), below+2), WideOne-2*(255-level))
		c.Light[level] = uint16(below)
	}
	level := 0
	for v := range c.Level {
		if level < 255 && 2*v > int(c.Light[level])+int(c.Light[level+1]) {
			level++
		}
		c.Level[v] = uint8(level)
	}
	return c
}

// CurveOf returns the curve by which a primitive widens or narrows, or nil.
func CurveOf(o Op) *Curve {
	switch o := o.(type) {
	case Widen:
		return o.Curve
	case Narrow:
		return o.Curve
	case Mesh:
		return o.Curve
	}
	return nil
}

// describe adds to a primitive's name what its curve, if it has one, makes of it.
func (c *Curve) describe(name, more string) string {
	if c == nil {
		return name
	}
	return name + more
}
