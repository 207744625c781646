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
	lights []float64 // each is more than the last
	isSRGB bool
	// Wide returns the curve for primitives.
	Wide func() *op.Curve
	// Deep returns the same curve with a light for each of 16 bits' values. It has no Wide or Deep.
	Deep func() *Curve
}

// newCurve takes a function that tabulates the lights of the values up to white.
func newCurve(isSRGB bool, tabulate func(white int) []float64) *Curve {
	c := &Curve{lights: tabulate(255), isSRGB: isSRGB}
	c.Deep = sync.OnceValue(func() *Curve { return &Curve{lights: tabulate(op.DeepOne), isSRGB: isSRGB} })
	c.Wide = sync.OnceValue(func() *op.Curve {
		wide := op.NewCurve(c.Light)
		wide.Deep = sync.OnceValue(func() *op.DeepCurve { return op.NewDeepCurve(c.Deep().lights) })
		return wide
	})
	return c
}

// SRGBCurve returns the curve of sRGB, which Display P3 has too.
var SRGBCurve = sync.OnceValue(func() *Curve {
	return newCurve(true, func(white int) []float64 {
		lights := make([]float64, white+1)
		for v := range lights {
			lights[v] = detmath.SRGBToLinear(float64(v) / float64(white))
		}
		return lights
	})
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
	luminance := func(v, white int) float64 {
		if white == op.DeepOne {
			return s.deepToXYZ(deepLevels{uint16(v), uint16(v), uint16(v)})[1]
		}
		return s.toXYZ(levels{uint8(v), uint8(v), uint8(v)})[1]
	}
	darkest, lightest := luminance(0, 255), luminance(255, 255)
	if !(lightest > darkest) {
		return SRGBCurve()
	}
	c := newCurve(false, func(white int) []float64 {
		leastStep := 1e-9 / float64(white/255*(white/255)) // so that a curve with a flat part can be undone too
		lights, below := make([]float64, white+1), -leastStep
		for v := range lights {
			below = max(unit((luminance(v, white)-darkest)/(lightest-darkest)), below+leastStep)
			lights[v] = below
		}
		return lights
	})
	for level, light := range c.lights {
		if math.Abs(float64(255*detmath.LinearToSRGB(light))-float64(level)) > 1 {
			return c
		}
	}
	return SRGBCurve()
}

// Light returns the light that a level stands for.
func (c *Curve) Light(level int) float64 { return c.LightAt(float64(level)) }

// LightAt is Light for a level with a fraction, which only a Deep curve heeds.
func (c *Curve) LightAt(level float64) float64 {
	return c.lights[int(math.Round(level*float64(len(c.lights)/255)))]
}

// Value returns the level that stands for some light, unrounded and over 255. It goes
// on past white.
func (c *Curve) Value(light float64) float64 {
	if c.isSRGB {
		return detmath.LinearToSRGB(light)
	}
	white := len(c.lights) - 1
	v, _ := slices.BinarySearch(c.lights[1:white], light)
	return (float64(v) + (light-c.lights[v])/(c.lights[v+1]-c.lights[v])) / float64(white)
}
