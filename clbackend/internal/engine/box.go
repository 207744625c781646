package engine

import (
	"fmt"
	"image"

	"github.com/pixcl/pixcl/internal/engine/op"
)

// widestSquare is where a group's halo starts to cost more than a trip through memory.
const widestSquare = 32

var squareProgram = optional("box_square", 0, fmt.Sprintf("#define GROUP %d\n#define ROWS %d\n", convolveGroup, convolveRows)+read("wide")+read("box_square"))

// chooseSquare makes one launch of a whole box blur, if that is what comes before the
// launch's Narrow.
func (c *compiler) chooseSquare(l *launch) bool {
	whole := &launch{covers: []*op.Node{l.first()}}
	for _, take := range []func(*compiler, *launch) bool{absorb[op.Box], absorb[op.Box], absorbWiden} {
		if !take(c, whole) {
			return false
		}
	}
	along, down := whole.covers[1].Op.(op.Box), whole.covers[2].Op.(op.Box)
	radius := along.Radius
	if along.Axis != op.Horizontal || down != (op.Box{Axis: op.Vertical, Radius: radius}) || radius > widestSquare || !c.allows(underCurve(squareProgram, l.curve())) {
		return false
	}
	l.covers = append(l.covers, whole.covers[1:]...)
	l.groupWidth = (convolveGroup - 2*radius) &^ 3
	l.set(squareProgram, squareProgram.name, image.Pt(1, convolveRows), 100+4*radius, radius, int(int32(along.Reciprocal())), l.groupWidth)
	return true
}
