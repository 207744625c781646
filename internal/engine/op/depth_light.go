package op

import "math"

// DeepCurve is a Curve for Deep pictures.
type DeepCurve struct {
	toLight DeepLevels
	// darkest and lightest bound the values that a computed light may stand for.
	darkest, lightest []int32
}

// lightDoubt is how far a flat area's light may be off: it is rounded, and then made Wide.
const lightDoubt = 1.5

// NewDeepCurve takes the light of each value, which rises from 0 to 1.
func NewDeepCurve(lights []float64) *DeepCurve {
	c := new(DeepCurve)
	for v := range c.toLight {
		c.toLight[v] = uint16(math.Round(DeepOne * min(lights[v], 1)))
	}
	low, high := 0, 0
	for l := range DeepOne + 1 {
		for low < DeepOne && DeepOne*lights[low] < float64(l)-lightDoubt {
			low++
		}
		for high < DeepOne && DeepOne*lights[high+1] <= float64(l)+lightDoubt {
			high++
		}
		c.darkest, c.lightest = append(c.darkest, int32(min(low, high))), append(c.lightest, int32(high))
	}
	return c
}

// LightOf returns a level's light in 16 bits.
func (c *DeepCurve) LightOf(level uint8) uint16 { return c.toLight[257*int(level)] }

// InLight returns what mix makes of a Deep picture's light. Sixteen bits of light cannot
// tell shadows apart: in sRGB each stands for 13 values. So the levels are mixed too, and
// choose among those. Where a picture is smooth enough to show bands, the two agree.
func (n *Node) InLight(c *DeepCurve, mix func(in *Node, isLight bool) *Node) *Node {
	e := Expr{Format: Deep}
	e.Results = e.channels(0, Deep)
	for i, level := range e.channels(1, Deep)[:3] {
		light := e.Results[i]
		e.Results[i] = e.apply(Min, e.apply(Max, level, e.lookUp(light, c.darkest)), e.lookUp(light, c.lightest))
	}
	return mix(n.Through(&DeepTable{&c.toLight, &c.toLight, &c.toLight}), true).Then(e, mix(n, false))
}
