package optest

import (
	"fmt"
	"math"

	"github.com/pixcl/pixcl/internal/engine/op"
)

// expr also holds each value to its range. A Plane's is its first channel.
func expr(e op.Expr, inputs []*grid) func(x, y int) pixel {
	values := make([]int64, len(e.Code))
	return func(x, y int) (p pixel) {
		for i, in := range e.Code {
			var v int64
			switch in.Opcode {
			case op.Const:
				v = int64(in.Low)
			case op.X:
				v = int64(x)
			case op.Y:
				v = int64(y)
			case op.Load:
				v = inputs[in.Input].at(x+in.Offset.X, y+in.Offset.Y)[in.Channel]
			default:
				v = int64(int32(arithmetic(in, values[in.Operands[0]], values[in.Operands[1]], values[in.Operands[2]])))
			}
			if values[i] = v; v < int64(in.Low) || v > int64(in.High) {
				panic(fmt.Sprintf("optest: opcode %d gave %d, outside %v", in.Opcode, v, in.Range))
			}
		}
		for c, result := range e.Results {
			switch p[c] = values[result]; e.Format {
			case op.RGBA8:
				p[c] = level(p[c])
			case op.Wide, op.Deep:
				p[c] = min(max(p[c], 0), 65535)
			}
		}
		return p
	}
}

func arithmetic(in op.Instruction, a, b, c int64) int64 {
	switch in.Opcode {
	case op.Abs:
		return abs(a)
	case op.Sqrt:
		return int64(math.Sqrt(float64(a)))
	case op.Lookup:
		return int64(in.Table[a])
	case op.Add:
		return a + b
	case op.Sub:
		return a - b
	case op.Mul:
		return a * b
	case op.MulHigh:
		return a * b >> 32
	case op.Div:
		return a / b
	case op.Min:
		return min(a, b)
	case op.Max:
		return max(a, b)
	case op.And:
		return a & b
	case op.Or:
		return a | b
	case op.Xor:
		return a ^ b
	case op.Less:
		return min(max(b-a, 0), 1)
	case op.Shl:
		return a << b
	case op.Shr:
		return a >> b
	case op.ShrUnsigned:
		return a & math.MaxUint32 >> b
	case op.Select:
		if a != 0 {
			return b
		}
		return c
	}
	panic(fmt.Sprint("optest: no formula for opcode ", in.Opcode))
}
