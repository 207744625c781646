package machine

import (
	"maps"
	"slices"

	"github.com/pixcl/pixcl/internal/engine/op"
)

// mostTests bounds the alphas that are tested, each of which doubles the program.
const mostTests = 2

// A branch is the steps for a block of pixels. Either it has the output, or it tests
// whether a row's block is opaque: most are, and then the work on alpha is done beforehand.
type branch struct {
	output        *value
	row           int
	format        op.Format
	opaque, other *branch
}

// weighedAlphas returns the first rows whose alpha is worked with, and not only passed on.
func weighedAlphas(e op.Expr, inputs []*op.Node) (loads []Load) {
	for _, in := range e.Code {
		for _, place := range in.Operands[:in.Arity()] {
			from := &e.Code[place]
			load := Load{from.Input, from.Offset}
			if from.Opcode == op.Load && from.Channel == 3 && inputs[from.Input].Format.IsPicture() && !slices.Contains(loads, load) {
				loads = append(loads, load)
			}
		}
	}
	return loads[:min(len(loads), mostTests)]
}

func (c *compiler) branches(s *selector, e op.Expr, tests []Load) *branch {
	if len(tests) == 0 {
		// The ranges that another branch found for pixels do not hold here.
		maps.DeleteFunc(s.values, func(_ operation, v *value) bool { return v.varies == byPixel })
		return &branch{output: c.hoist(s.output(e), byPixel)}
	}
	b := &branch{row: s.row(tests[0]), format: s.inputs[tests[0].Input].Format, other: c.branches(s, e, tests[1:])}
	b.opaque = c.branches(s, e.WhereOpaque(s.inputs, func(in *op.Instruction) bool { return Load{in.Input, in.Offset} == tests[0] }), tests[1:])
	return b
}

func (c *compiler) emitBranch(r *routine, b *branch) {
	if b.output != nil {
		c.emit(r, b.output)
		return
	}
	test := len(r.steps)
	r.rows = append(r.rows, rowUse{test, c.place(b.row), b.format.Bytes()})
	r.add(step{code: [...]code{op.RGBA8: skipUnlessOpaque, op.Deep: skipUnlessDeepOpaque}[b.format]})
	c.emitBranch(r, b.opaque)
	r.steps[test].k = int32(len(r.steps) - 1 - test)
	c.emitBranch(r, b.other)
}
