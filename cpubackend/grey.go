package cpubackend

import "github.com/pixcl/pixcl/internal/engine/op"

// isGrey reports whether n is sure to have red, green and blue alike.
func isGrey(n *op.Node) bool {
	switch o := n.Op.(type) {
	case op.Gradient:
		return true
	case op.FromYUV:
		return o.Planes() == 0
	case op.Colour:
		for i := len(o.Steps) - 1; i >= 0; i-- {
			if t, ok := o.Steps[i].(*op.Table); !ok || t[0] != t[1] || t[0] != t[2] {
				return o.Steps[i] == op.Luma{}
			}
		}
	case op.Widen, op.Narrow:
		if op.CurveOf(o) != nil {
			return false
		}
	case op.Pass, op.Box, op.Remap, op.Median:
	default:
		return false
	}
	return isGrey(n.Inputs[0])
}

// neededSteps leaves out the luma of a grey, which is that grey.
func neededSteps(o op.Colour, in *op.Node) []op.Step {
	if len(o.Steps) > 1 && o.Steps[0] == (op.Luma{}) && isGrey(in) {
		return o.Steps[1:]
	}
	return o.Steps
}
