package colourspace

import (
	"math"
	"slices"
	"sync"

	"github.com/pixcl/pixcl/internal/engine/detmath"
	"github.com/pixcl/pixcl/internal/engine/op"
)

// Curve ties a space's levels to amounts of light, from 0 for black to 1 for white.
// One serves for all three colours. It is immutable.
type Curve struct {
	lights [256]float64 // each is more than the last
	// Wide returns the curve for primitives.
	Wide func() *op.Curve
}

func newCurve(light func(level int) float64) *Curve {
	c := new(Curve)
	for level := range c.lights {
		c.lights[level] = light(level)
	}
	c.Wide = sync.OnceValue(func() *op.Curve { return op.NewCurve(c.Light) })
	return c
}

// SRGBCurve returns the curve of sRGB, which Display P3 has too.
var SRGBCurve = sync.OnceValue(func() *Curve {
	return newCurve(func(level int) float64 { return detmath.SRGBToLinear(float64(level) / 255) })
})

// Curve returns the luminance of the space's greys, which every kind of profile gives.
// Where that is within a level of sRGB's, and for a nil space, it is [SRGBCurve].
func (s *Space) Curve() *Curve {
	if s == nil {
		return SRGBCurve()
	}
	s.findCurve.Do(func() { s.curve = s.curveOfGreys() })
	return s.curve
}

func (s *Space) curveOfGreys() *Curve {
	luminance := func(level int) float64 { return s.toXYZ(levels{uint8(level), uint8(level), uint8(level)})[1] }
	black, white := luminance(0), luminance(255)
	if !(white > black) {
		return SRGBCurve()
	}
	const leastStep = 1e-9 // so that a curve with a flat part can be undone too
	below := -leastStep
	c := newCurve(func(level int) float64 {
		below = max(unit((luminance(level)-black)/(white-black)), below+leastStep)
		return below
	})
	for level, light := range c.lights {
		if math.Abs(float64(255*detmath.LinearToSRGB(light))-float64(level)) > 1 {
			return c
		}
	}
	return SRGBCurve()
}

// Light returns the light that a level stands for.
func (c *Curve) Light(level int) float64 { return c.lights[level] }

// Value returns the level that stands for some light, unrounded and over 255. It goes
// on past white.
func (c *Curve) Value(light float64) float64 {
	if c == SRGBCurve() {
		return detmath.LinearToSRGB(light)
	}
	level, _ := slices.BinarySearch(c.lights[1:255], light)
	return (float64(level) + (light-c.lights[level])/(c.lights[level+1]-c.lights[level])) / 255
}
