package cpubackend

import (
	"image"

	"github.com/pixcl/pixcl/internal/engine/machine"
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/rows"
)

func (b *builder) vector() bool { return b.kernels != rows.Portable }

func (b *builder) chooseExpr(st *step, e op.Expr) {
	program, vector := machine.Compile(st.node), b.vector()
	reaches := make([]image.Rectangle, len(st.node.Inputs))
	for i := range reaches {
		reaches[i] = e.Reach(i)
	}
	st.state = program.ColumnBytes()
	st.needs = func(out image.Rectangle, input int) image.Rectangle { return op.Spread(out, reaches[input]) }
	st.kernel = func(s *stage) rowFunc {
		runner, loads := program.NewRunner(vector), make([][]uint8, len(program.Loads))
		return func(dst []uint8, y int) bool {
			if s.state == nil {
				runner.Start(s.scratch(program.Memory(s.rect.Dx())), s.rect.Min.X, s.rect.Dx())
			}
			// All move on first, or one input would hold back the rows that another is made from.
			for i, reach := range reaches {
				s.in[i].skipTo(y + reach.Min.Y)
			}
			for i, reach := range reaches {
				if !reach.Empty() {
					s.in[i].open(y+reach.Min.Y, y+reach.Max.Y-1)
				}
			}
			for i, load := range program.Loads {
				loads[i] = s.in[load.Input].at(s.rect.Min.X+load.Offset.X, y+load.Offset.Y)
			}
			runner.Row(dst, loads, y)
			return false
		}
	}
}
