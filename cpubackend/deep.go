package cpubackend

import (
	"github.com/pixcl/pixcl/internal/engine/machine"
	"github.com/pixcl/pixcl/internal/engine/op"
)

// takeShortcut replaces the kernel of an Expr where there is a quicker one.
func (b *builder) takeShortcut(st *step, shortcut op.Shortcut) {
	if table, ok := shortcut.(*op.DeepTable); ok {
		st.kernel = func(s *stage) rowFunc {
			return func(dst []uint8, y int) bool {
				s.kernels.DeepTable(dst, s.in[0].row(s.rect.Min.X, y), table)
				return false
			}
		}
	}
	switch shortcut {
	case op.WidensDeep:
		st.kernel = b.convertKernel(b.kernels.WidenDeep, st.node)
	case op.NarrowsDeep:
		st.kernel = b.convertKernel(b.kernels.NarrowDeep, st.node)
	}
}

// convertedRun is few enough bytes that a cut-out's edge leaves most of a row to the quick way.
const convertedRun = 128 * 8

// convertKernel tries the quick way on each run of a row, and where that will not do, the expression.
func (b *builder) convertKernel(quick func(dst, src []uint8) (done bool), n *op.Node) func(*stage) rowFunc {
	program := machine.Compile(n)
	return func(s *stage) rowFunc {
		runner, loads := program.NewRunner(b.vector()), make([][]uint8, 1)
		return func(dst []uint8, y int) bool {
			src, run, opaque := s.in[0].row(s.rect.Min.X, y), min(convertedRun, len(dst)), n.Format == op.Wide
			for next := 0; next < len(dst); next += run {
				from := min(next, len(dst)-run)
				if quick(dst[from:][:run], src[from:]) {
					continue
				}
				if s.state == nil {
					runner.Start(s.scratch(program.Memory(run/8)), 0, run/8)
				}
				loads[0], opaque = src[from:], false
				runner.Row(dst[from:], loads, y)
			}
			return opaque
		}
	}
}
