package cpubackend

import (
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/rows"
)

// takeShortcut replaces the kernel of an Expr where there is a quicker one.
func (b *builder) takeShortcut(st *step, shortcut op.Shortcut) {
	if table, ok := shortcut.(*op.DeepTable); ok {
		st.kernel = func(s *stage) rowFunc {
			return func(dst []uint8, y int) bool {
				rows.DeepTable(dst, s.in[0].row(s.rect.Min.X, y), table)
				return false
			}
		}
	}
	switch shortcut {
	case op.WidensDeep:
		st.kernel = whereOpaque(b.kernels.WidenDeep, st.kernel)
	case op.NarrowsDeep:
		st.kernel = whereOpaque(b.kernels.NarrowDeep, st.kernel)
	}
}

// whereOpaque tries a conversion for opaque pixels on each row, and makes it again if it was not.
func whereOpaque(convert func(dst, src []uint8) (opaque bool), general func(*stage) rowFunc) func(*stage) rowFunc {
	return func(s *stage) rowFunc {
		otherwise := general(s)
		return func(dst []uint8, y int) bool {
			return convert(dst, s.in[0].row(s.rect.Min.X, y)) || otherwise(dst, y)
		}
	}
}
