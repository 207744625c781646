package op

// These write the few expressions that the engine needs for itself. Each adds an
// instruction to e, and returns its place.

func (e *Expr) add(in Instruction) int {
	e.Code = append(e.Code, in)
	return len(e.Code) - 1
}

// channels loads the four of an input.
func (e *Expr) channels(input int, format Format) (places []int) {
	values := Range{High: DeepOne}
	if format == RGBA8 {
		values.High = 255
	}
	for c := range 4 {
		places = append(places, e.add(Instruction{Opcode: Load, Input: input, Channel: c, Range: values}))
	}
	return places
}

func (e *Expr) apply(o Opcode, a, b int) int {
	r, exact := Bound(o, e.Code[a].Range, e.Code[b].Range, Range{}, nil)
	if !exact {
		panic("op: an expression of the engine's own could overflow")
	}
	return e.add(Instruction{Opcode: o, Operands: [3]int{a, b}, Range: r})
}

func (e *Expr) with(o Opcode, a int, b int32) int {
	return e.apply(o, a, e.add(Instruction{Opcode: Const, Range: Range{b, b}}))
}

func (e *Expr) lookUp(a int, table []int32) int {
	r, _ := Bound(Lookup, e.Code[a].Range, Range{}, Range{}, table)
	return e.add(Instruction{Opcode: Lookup, Operands: [3]int{a}, Range: r, Table: table})
}

// over257 is (a+128) / 257 for 16 bits, without the division that a GPU would make.
func (e *Expr) over257(a int) int { return e.with(Shr, e.with(Add, e.with(Mul, a, 255), 32895), 16) }
