package engine

import (
	"maps"
	"slices"

	"github.com/pixcl/pixcl/internal/engine/op"
)

// curvedPrograms has a twin of each program that may widen or narrow under a curve. It
// is the same source built again, so that work on levels pays nothing for the curve.
var curvedPrograms = func() map[*program]*program {
	twins := map[*program]*program{}
	for _, p := range slices.Concat(
		[]*program{passProgram, squareProgram, meshProgram}, boxPrograms[:],
		slices.Collect(maps.Values(passRuns)), slices.Collect(maps.Values(convolvePrograms)),
	) {
		twin := *p
		twin.name, twin.source, twin.uncurved, twin.rare = p.name+" in light", "#define CURVED 1\n"+p.source, p, true
		twins[p] = &twin
	}
	return twins
}()

// curve returns that of the nodes that the launch covers, if they have one.
func (l *launch) curve() *op.Curve {
	for _, n := range l.covers {
		if curve := op.CurveOf(n.Op); curve != nil {
			return curve
		}
	}
	return nil
}

// underCurve returns the program that does p's work under a curve, which may be nil.
func underCurve(p *program, curve *op.Curve) *program {
	if curve == nil {
		return p
	}
	return curvedPrograms[p]
}

// takeCurve gives a launch that has a curve its tables, and the program that reads them.
func (c *compiler) takeCurve(l *launch) {
	curve := l.curve()
	if curve == nil {
		return
	}
	if _, placed := c.curves[curve]; !placed {
		c.curves[curve] = c.place(curve.Light[:], curve.Level[:])
	}
	l.program, l.steps[3] = underCurve(l.program, curve), int32(c.curves[curve])
}

// absorbWiden is absorb for a Widen. A launch has one curve, so it must be that of any Narrow.
func absorbWiden(c *compiler, l *launch) bool {
	differs := func(n *op.Node) bool {
		narrow, ok := n.Op.(op.Narrow)
		return ok && narrow.Curve != op.CurveOf(l.first().Inputs[0].Op)
	}
	return !slices.ContainsFunc(l.covers, differs) && absorb[op.Widen](c, l)
}
