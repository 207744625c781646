package engine

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/pixcl/pixcl/internal/engine/op"
)

// maxFusedCode bounds the instructions in one kernel, so that no build is long.
const maxFusedCode = 2000

// A fusion writes one kernel for an expression, and the expressions and colour steps
// that only it reads. Its source follows from their structure: constants, tables
// and offsets are data, so that moving a slider builds nothing.
type fusion struct {
	*compiler
	launch    *launch
	body      strings.Builder
	names     int
	constants []int32
	tables    map[tableKey]int
	// spareInputs and spareCode are what further nodes may add.
	spareInputs, spareCode int
}

type tableKey struct {
	start  *int32
	length int
}

func (c *compiler) chooseExpr(l *launch) {
	root := l.first()
	f := &fusion{compiler: c, launch: l, tables: map[tableKey]int{}}
	f.spareInputs, f.spareCode = op.MaxInputs-len(root.Inputs), maxFusedCode-len(root.Op.(op.Expr).Code)
	// The colour steps are left out where there are none, since they take long to build.
	coloured, put := len(l.covers) > 1, "PX_PUT(x, y, %s)"
	if !coloured {
		put = fmt.Sprintf("((__global uint%d *)out)[px_index(out_rect, x, y) >> 2] = %%s", root.Format.Bytes())
	}
	put = fmt.Sprintf(put, f.expr(root))
	if len(l.from) == 0 { // a launch has an input
		f.input(root.Inputs[0], image.Rectangle{})
	}
	var parameters string
	for i := 2; i < len(l.from); i++ {
		parameters += fmt.Sprintf(", __global const uint *restrict %s, const int4 %[1]s_rect", inputName(i))
	}
	p := builtIn("expression", read("expr")+fmt.Sprintf(
		"__kernel void expression(PX_PARAMETERS%s) {\n    PX_ITEM(4, 1);\n    __global const int *k = data + arg.s0;\n%s    %s;\n}\n",
		parameters, &f.body, put))
	p.fused = &fused{root, l.from, coloured}
	l.set(p, "expression", quad, 10, c.place(f.constants))
}

func inputName(i int) string {
	if i < 2 {
		return [...]string{"in", "other"}[i]
	}
	return fmt.Sprint("in", i)
}

// declare names a value.
func (f *fusion) declare(kind, layout string, parts ...any) string {
	f.names++
	fmt.Fprintf(&f.body, "    const %s v%d = %s;\n", kind, f.names, fmt.Sprintf(layout, parts...))
	return fmt.Sprint("v", f.names)
}

func (f *fusion) constant(v int) string {
	f.constants = append(f.constants, int32(v))
	return fmt.Sprintf("k[%d]", len(f.constants)-1)
}

// input makes n an input of the launch, read at the offsets, and returns its name.
func (f *fusion) input(n *op.Node, offsets image.Rectangle) string {
	l := f.launch
	if !slices.Contains(l.from, n) {
		l.from, l.reaches = append(l.from, n), append(l.reaches, offsets)
	}
	i := slices.Index(l.from, n)
	l.reaches[i] = l.reaches[i].Union(offsets)
	return inputName(i)
}

var inPlace = image.Rect(0, 0, 1, 1)

// read returns four pixels of an input of the launch.
func (f *fusion) read(n *op.Node, offset image.Point) string {
	name, x, y, get := f.input(n, inPlace.Add(offset)), "x", "y", "px_get_quad"
	if offset.X != 0 {
		x, get = "x + "+f.constant(offset.X), "px_get_four"
	}
	if offset.Y != 0 {
		y = "y + " + f.constant(offset.Y)
	}
	if n.Format.Bytes() == 8 {
		return f.declare("uint8", "px_get_pairs(%s, %[1]s_rect, %s, %s)", name, x, y)
	}
	return f.declare("uint4", "%s(%s, %[2]s_rect, %s, %s)", get, name, x, y)
}

// takes reports whether the kernel computes n itself, and if so counts it in.
func (f *fusion) takes(n *op.Node) bool {
	if f.uploaded(n) || f.plan.Readers(n) > 1 {
		return false
	}
	switch o := n.Op.(type) {
	case op.Expr:
		if len(n.Inputs)-1 > f.spareInputs || len(o.Code) > f.spareCode {
			return false
		}
		f.spareInputs, f.spareCode = f.spareInputs-(len(n.Inputs)-1), f.spareCode-len(o.Code)
	case op.Colour:
		// Any other kernel runs the steps after it for nothing.
		before, free := f.fusable(n)
		if _, isExpr := before.Op.(op.Expr); free && !isExpr {
			return false
		}
	default:
		return false
	}
	f.launch.covers = append(f.launch.covers, n)
	return true
}

// pixels returns four pixels of a node that its reader reads only in place.
func (f *fusion) pixels(n *op.Node) string {
	if !f.takes(n) {
		return f.read(n, image.Point{})
	}
	colour, ok := n.Op.(op.Colour)
	if !ok {
		return f.expr(n)
	}
	var own launch
	f.storeSteps(&own, colour.Steps)
	f.launch.cost += own.cost
	return f.declare("uint4", "px_colour(%s, data, (int4)(%s, %s, %s, 0))", f.pixels(n.Inputs[0]),
		f.constant(int(own.steps[0])), f.constant(int(own.steps[1])), f.constant(int(own.steps[2])))
}

// formulas has the source of each opcode that needs only its operands.
var formulas = [...]string{
	op.X: "(int4)(x, x + 1, x + 2, x + 3)", op.Y: "(int4)y", op.Abs: "as_int4(abs(%s))", op.Sqrt: "px_root(%s)",
	op.Add: "PX_WRAP(%s, +, %s)", op.Sub: "PX_WRAP(%s, -, %s)", op.Mul: "PX_WRAP(%s, *, %s)",
	op.MulHigh: "mul_hi(%s, %s)", op.Div: "%s / max(%s, (int4)1)", op.Min: "min(%s, %s)", op.Max: "max(%s, %s)",
	op.And: "%s & %s", op.Or: "%s | %s", op.Xor: "%s ^ %s",
	op.Shl: "PX_WRAP(%s, <<, %s)", op.Shr: "%s >> %s", op.ShrUnsigned: "PX_WRAP(%s, >>, %s)",
	op.Select: "select(%[3]s, %[2]s, %[1]s != 0)",
}

func (f *fusion) expr(n *op.Node) string {
	e := n.Op.(op.Expr)
	type place struct {
		input  int
		offset image.Point
	}
	loaded, values := map[place]string{}, make([]any, len(e.Code))
	for i, in := range e.Code {
		f.launch.cost += 2
		var operands []any
		for _, operand := range in.Operands[:in.Arity()] {
			operands = append(operands, values[operand])
		}
		switch in.Opcode {
		case op.Const:
			values[i] = f.declare("int4", "(int4)%s", f.constant(int(in.Low)))
		case op.Load:
			from, at := n.Inputs[in.Input], place{in.Input, in.Offset}
			switch {
			case loaded[at] != "":
			case e.Reach(in.Input) == inPlace:
				loaded[at] = f.pixels(from)
			default:
				loaded[at] = f.read(from, in.Offset)
			}
			values[i] = f.channel(loaded[at], from.Format, in.Channel)
		case op.Less: // the 1 is data, since Oclgrind widens a vector of booleans wrongly
			values[i] = f.declare("int4", "(%s < %s) & %s", operands[0], operands[1], f.constant(1))
		case op.Lookup:
			values[i] = f.declare("int4", "px_entries(data + %s, %s, %s)", f.table(in.Table), f.constant(len(in.Table)-1), operands[0])
		default:
			values[i] = f.declare("int4", formulas[in.Opcode], operands...)
		}
	}
	var results []any
	for _, result := range e.Results {
		results = append(results, values[result])
	}
	switch e.Format {
	case op.Wide:
		return f.declare("uint8", "px_pairs(%s, %s, %s, %s)", results...)
	case op.Deep:
		return f.declare("uint8", "px_swap(px_pairs(%s, %s, %s, %s))", results...)
	case op.Plane:
		return f.declare("uint4", "as_uint4(%s)", results...)
	}
	return f.declare("uint4", "px_bytes(%s, %s, %s, %s)", results...)
}

func (f *fusion) table(entries []int32) string {
	key := tableKey{&entries[0], len(entries)}
	if _, placed := f.tables[key]; !placed {
		f.tables[key] = f.place(entries)
	}
	return f.constant(f.tables[key])
}

func (f *fusion) channel(pixels string, format op.Format, c int) string {
	switch format {
	case op.Deep:
		return f.channel("px_swap("+pixels+")", op.Wide, c)
	case op.Wide:
		return f.declare("int4", "as_int4(%s.%s >> %du & 65535u)", pixels, [...]string{"even", "odd"}[c/2], c%2*16)
	case op.Plane:
		return f.declare("int4", "as_int4(%s)", pixels)
	}
	return f.declare("int4", "px_channel(%s, %d)", pixels, c)
}
