package main

import (
	"fmt"
	"go/ast"
	"go/types"
	"strings"
)

// A function is a kernel being written. Its lines become text once its
// registers have numbers.
type function struct {
	parameters                map[string]parameter
	argumentBytes, frameBytes int
	lines                     []func() string
	registers                 []*register
	labels                    int
}

// fn is the function that instructions go to.
var fn *function

type parameter struct {
	offset int
	move   string
}

// newFunction lays the arguments out as Go passes them to assembly.
func newFunction(signature *ast.FuncType) *function {
	f := &function{parameters: map[string]parameter{}}
	add := func(name, move string, bytes int) {
		offset := (f.argumentBytes + bytes - 1) / bytes * bytes
		f.parameters[name], f.argumentBytes = parameter{offset, move}, offset+bytes
	}
	for _, field := range signature.Params.List {
		for _, name := range field.Names {
			switch kind := types.ExprString(field.Type); {
			case strings.HasPrefix(kind, "[]"):
				for _, part := range []string{"_base", "_len", "_cap"} {
					add(name.Name+part, "MOVD", 8)
				}
			case kind == "bool" || kind == "uint8":
				add(name.Name, "MOVBU", 1)
			case kind == "int16":
				add(name.Name, "MOVH", 2)
			case kind == "int32" || kind == "uint32":
				add(name.Name, "MOVW", 4)
			default:
				add(name.Name, "MOVD", 8)
			}
		}
	}
	if signature.Results != nil { // always a bool
		f.argumentBytes = (f.argumentBytes + 7) &^ 7
		add("ret", "MOVB", 1)
	}
	return f
}

func argument(name string) (move string, place operand) {
	p, ok := fn.parameters[name]
	if !ok {
		panic("no parameter " + name)
	}
	return p.move, format("%s+%d(FP)", name, p.offset)
}

func param(name string) *register {
	move, place := argument(name)
	return get(move, place)
}

func base(slice string) *register { return param(slice + "_base") }

func length(slice string) *register { return param(slice + "_len") }

// count returns a slice's length in elements of 1<<shift.
func count(slice string, shift int) *register { return get("LSR", shift, length(slice)) }

// An operand is text with registers in it.
type operand struct {
	layout string
	parts  []any
}

func format(layout string, parts ...any) operand { return operand{layout, parts} }

func (o operand) String() string { return fmt.Sprintf(o.layout, o.parts...) }

func mem(p *register, offset int) operand { return format("%d(%v)", offset, p) }

func indexed(p, index any) operand { return format("(%v)(%v)", p, index) }

func shifted(r *register, by int) operand { return format("%v<<%d", r, by) }

// emit adds a line that mentions the given registers and operands.
func emit(line func() string, mentions ...any) {
	mention(mentions)
	fn.lines = append(fn.lines, line)
}

func mention(parts []any) {
	for _, part := range parts {
		switch part := part.(type) {
		case *register:
			part.use(len(fn.lines))
		case floating:
			part.use(len(fn.lines))
		case operand:
			mention(part.parts)
		}
	}
}

// ins emits an instruction that Go's assembler knows, with the destination last.
// An int is an immediate.
func ins(mnemonic string, operands ...any) {
	emit(func() string {
		texts := make([]string, len(operands))
		for i, o := range operands {
			if texts[i] = fmt.Sprint(o); isImmediate(o) {
				texts[i] = "$" + texts[i]
			}
		}
		return strings.TrimRight(fmt.Sprintf("\t%-7s %s", mnemonic, strings.Join(texts, ", ")), " ")
	}, operands...)
}

func isImmediate(o any) bool {
	_, ok := o.(int)
	return ok
}

// get is ins into a new general register.
func get(mnemonic string, operands ...any) *register {
	r := newRegister(general)
	ins(mnemonic, append(operands, r)...)
	return r
}

// at returns the address of element i of a row whose elements are 1<<shift bytes.
func at(row, i *register, shift int) *register { return get("ADD", shifted(i, shift), row) }
