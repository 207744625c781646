package machine

import (
	"math/bits"
	"slices"

	"github.com/pixcl/pixcl/internal/engine/op"
)

// A value is a step's result, before it has a place.
type value struct {
	operation
	op.Range
	varies varying
}

// An operation says how a value is made. Equal ones give one value.
type operation struct {
	code       code
	operands   [4]*value // the first goes in the accumulator
	k          int32
	row        int // that it reads or writes: a place in Loads, or below 0, a column's or the output's
	pixelBytes int
	table      *int32
}

// Two kinds of value are in a slot from the start.
const (
	constant = codes + iota // k
	rowNumber
)

type varying uint8

// A band is the rows that share a quotient of the row number, and has a bit from byFirstBand on.
const (
	byColumn    varying = 1
	byFirstBand varying = 2
	byRow               = ^byColumn
	byPixel             = byColumn | byRow

	mostBands = 4
)

const outputRow = -1

func columnRow(i int) int { return -2 - i }

// A selector turns instructions into the cheapest steps that their ranges allow.
type selector struct {
	inputs []*op.Node
	loads  []Load
	values map[operation]*value
	bands  []*value // the quotients
}

func (s *selector) make(o operation, r op.Range, varies varying) *value {
	if r.Low == r.High {
		o, varies = operation{code: constant, k: r.Low}, 0
	}
	if s.values[o] == nil {
		for _, operand := range o.operands {
			if operand != nil {
				varies |= operand.varies
			}
		}
		if bits.OnesCount8(uint8(varies&byRow)) > 1 { // two bands change too often
			varies |= byRow
		}
		s.values[o] = &value{o, r, varies}
	}
	return s.values[o]
}

func (s *selector) constant(k int32) *value {
	return s.make(operation{}, op.Range{Low: k, High: k}, 0)
}

func (v *value) is(k int32) bool { return v.code == constant && v.k == k }

// countsRows reports whether v is the row number, perhaps plus a constant.
func (v *value) countsRows() bool {
	return v.code == rowNumber || v.code == add && v.operands[0].code == rowNumber && v.operands[1].code == constant
}

// output returns the step that writes the expression's results.
func (s *selector) output(e op.Expr) *value {
	values := make([]*value, len(e.Code))
	for i, in := range e.Code {
		var operands [3]*value
		for j := range in.Arity() {
			operands[j] = values[in.Operands[j]]
		}
		values[i] = s.instruction(in, operands[0], operands[1], operands[2])
	}
	write := operation{code: writeWord, row: outputRow, pixelBytes: e.Format.Bytes()}
	for c, result := range e.Results {
		write.operands[c] = values[result]
	}
	switch c := write.operands; e.Format {
	case op.RGBA8:
		write.code = writeBytes
	case op.Deep:
		write.code = writeShorts
	case op.Wide:
		write.code, write.operands = writePairs, [4]*value{s.pair(c[0], c[1]), s.pair(c[2], c[3])}
	}
	return &value{operation: write, varies: byPixel}
}

// wideBiases turns two channels of a Wide row into their values, and back.
const wideBiases = -0x7fff8000

func (s *selector) pair(low, high *value) *value {
	clamp := func(v *value) *value { return s.with(op.Min, s.with(op.Max, v, 0), 65535) }
	return s.with(op.Xor, s.apply(op.Or, clamp(low), s.with(op.Shl, clamp(high), 16)), wideBiases)
}

func (s *selector) with(o op.Opcode, a *value, k int32) *value { return s.apply(o, a, s.constant(k)) }

func (s *selector) apply(o op.Opcode, a, b *value) *value {
	r, _ := op.Bound(o, a.Range, b.Range, op.Range{}, nil)
	return s.instruction(op.Instruction{Opcode: o, Range: r}, a, b, nil)
}

var codeOf = [...]code{
	op.Abs: abs, op.Sqrt: sqrt, op.Lookup: lookup, op.Add: add, op.Sub: sub, op.Mul: mul, op.MulHigh: mulHigh, op.Div: div,
	op.Min: minimum, op.Max: maximum, op.And: and, op.Or: or, op.Xor: xor, op.Less: less,
	op.Shl: shl, op.Shr: shr, op.ShrUnsigned: shrUnsigned, op.Select: choose,
}

func (s *selector) instruction(in op.Instruction, a, b, c *value) *value {
	if same := unchanged(in.Opcode, a, b, c); same != nil {
		return same
	}
	o := operation{code: codeOf[in.Opcode], operands: [4]*value{a, b, c}}
	switch in.Opcode {
	case op.X:
		return s.make(operation{code: readWord, row: columnRow(0), pixelBytes: 4}, in.Range, byColumn)
	case op.Y:
		return s.make(operation{code: rowNumber}, in.Range, byRow)
	case op.Load:
		return s.load(in)
	case op.Shl, op.Shr, op.ShrUnsigned:
		o.k, o.operands[1] = b.k, nil
	case op.Lookup:
		if o.table, o.k = &in.Table[0], int32(len(in.Table)-1); len(in.Table) <= fewEntries {
			o.code, o.table = lookupFew, &slices.Concat(in.Table, make([]int32, fewEntries))[0]
		}
	case op.Mul:
		if max(a.High, b.High) < 1<<15 && min(a.Low, b.Low) >= -1<<15 && max(a.Low, b.Low) >= 0 {
			o.code = mulShort
		}
	case op.Div:
		if quotient := s.divideByConstant(a, b); quotient != nil {
			if b.k > 1 && a.countsRows() && quotient.varies == byRow && len(s.bands) < mostBands {
				quotient.varies, s.bands = byFirstBand<<len(s.bands), append(s.bands, quotient)
			}
			return quotient
		}
		if max(-int64(a.Low), int64(a.High))+int64(b.High) <= 1<<24 {
			o.code = divShort
		}
	case op.Min:
		o.operands[0], o.operands[1] = s.cappedAt(a, b.High), s.cappedAt(b, a.High)
	}
	return s.make(o, in.Range, 0)
}

// cappedAt returns v, or a cheaper value that differs only where both are well above most.
func (s *selector) cappedAt(v *value, most int32) *value {
	const largestFloat = 1<<31 - 128 // that converts back
	if v.code != div || most > smallQuotient/2 || v.operands[0].Low < 0 || v.operands[0].High > largestFloat {
		return v
	}
	return s.make(operation{code: divSmall, operands: v.operands}, v.Range, 0)
}

// unchanged returns the operand that is the result, if one is.
func unchanged(o op.Opcode, a, b, c *value) *value {
	switch o {
	case op.Abs:
		return pick(a.Low >= 0, a, false, nil)
	case op.Add, op.Or, op.Xor:
		return pick(b.is(0), a, a.is(0), b)
	case op.Sub, op.Shl, op.Shr, op.ShrUnsigned:
		return pick(b.is(0), a, false, nil)
	case op.Mul:
		return pick(b.is(1), a, a.is(1), b)
	case op.Min:
		return pick(a.High <= b.Low, a, b.High <= a.Low, b)
	case op.Max:
		return pick(a.Low >= b.High, a, b.Low >= a.High, b)
	case op.Select:
		return pick(a.Low > 0 || a.High < 0 || b == c, b, a.is(0), c)
	}
	return nil
}

func pick(isFirst bool, first *value, isSecond bool, second *value) *value {
	switch {
	case isFirst:
		return first
	case isSecond:
		return second
	}
	return nil
}

// divideByConstant multiplies by 2ⁿ/b rounded up, which is exact while a times the
// rounding's excess stays below 2ⁿ. It returns nil if no such factor fits.
func (s *selector) divideByConstant(a, b *value) *value {
	if b.code != constant || a.Low < 0 {
		return nil
	}
	divisor, most := int64(b.k), int64(a.High)
	if divisor&(divisor-1) == 0 {
		return s.with(op.Shr, a, int32(bits.TrailingZeros32(uint32(divisor))))
	}
	if from := a.operands[0]; a.code == shl && divisor%2 == 0 && from.Low >= 0 && int64(from.High)<<a.k < 1<<31 {
		twos := min(a.k, int32(bits.TrailingZeros32(uint32(divisor))))
		return s.with(op.Div, s.with(op.Shl, from, a.k-twos), b.k>>twos)
	}
	for n := range int32(63) {
		factor := 1<<n/divisor + 1
		switch {
		case factor >= 1<<31:
			return nil
		case (factor*divisor-1<<n)*most >= 1<<n:
		case n >= 32:
			return s.with(op.Shr, s.with(op.MulHigh, a, int32(factor)), n-32)
		case factor*most < 1<<31:
			return s.with(op.Shr, s.with(op.Mul, a, int32(factor)), n)
		}
	}
	return nil
}

// row returns a load's place in Loads.
func (s *selector) row(load Load) int {
	if !slices.Contains(s.loads, load) {
		s.loads = append(s.loads, load)
	}
	return slices.Index(s.loads, load)
}

func (s *selector) load(in op.Instruction) *value {
	format := s.inputs[in.Input].Format
	read := operation{code: readWord, row: s.row(Load{in.Input, in.Offset}), pixelBytes: format.Bytes()}
	switch format {
	case op.RGBA8:
		read.code, read.k = readByte, int32(in.Channel)
	case op.Deep:
		read.code, read.k = readShort, int32(in.Channel)
	case op.Wide:
		read.code = readEven + code(in.Channel/2)
		pair := s.with(op.Xor, s.make(read, op.AnyValue, byPixel), wideBiases)
		if in.Channel%2 == 0 {
			return s.with(op.And, pair, 65535)
		}
		return s.with(op.ShrUnsigned, pair, 16)
	}
	return s.make(read, in.Range, byPixel)
}
