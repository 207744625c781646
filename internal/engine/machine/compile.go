package machine

import (
	"math/bits"
	"runtime"
	"slices"
	"sync"
	"unsafe"
	"weak"

	"github.com/pixcl/pixcl/internal/engine/op"
)

// programs has the *Program for a weak pointer to each node, since every strip asks again.
var programs sync.Map

// Compile returns the program for a node that is an op.Expr.
func Compile(n *op.Node) *Program {
	key := weak.Make(n)
	program, ok := programs.Load(key)
	if !ok {
		program = compile(n)
		programs.Store(key, program)
		runtime.AddCleanup(n, programs.Delete, any(key))
	}
	return program.(*Program)
}

func compile(n *op.Node) *Program {
	s, e := &selector{inputs: n.Inputs, values: map[operation]*value{}}, n.Op.(op.Expr)
	c := &compiler{
		Program: &Program{constants: map[int32]int32{}, ySlot: -1, slots: 1}, // slot 0 is any step's scratch
		hoisted: map[hoisting]*value{}, kept: map[*value]int32{},
	}
	pixels := c.branches(s, e, weighedAlphas(e, n.Inputs))
	c.Loads, c.bands = s.loads, make([]band, len(s.bands))
	for i, quotient := range s.bands {
		c.bands[i].slot = c.kept[c.hoist(quotient, byPixel)]
		c.emit(&c.bands[i].routine, c.ofBand[i]...)
	}
	c.emit(&c.perTile, c.ofColumn...)
	c.emit(&c.perRow, c.ofRow...)
	c.emitBranch(&c.perPixel, pixels)
	return c.Program
}

type compiler struct {
	*Program
	// These have the steps that leave values for the pixels' steps.
	ofColumn, ofRow []*value
	ofBand          [mostBands][]*value
	hoisted         map[hoisting]*value
	// kept has the slots of the values that are not computed for each pixel.
	kept map[*value]int32
}

// A hoisting is a value, as it is computed in place or else as it is read from memory.
type hoisting struct {
	*value
	inPlace bool
}

func (c *compiler) newSlot() int32 {
	c.slots++
	return int32(c.slots-1) * slotBytes
}

// hoist returns v for the routine of values that vary so. What varies less, it reads from memory.
func (c *compiler) hoist(v *value, routine varying) *value {
	if v == nil || v.code >= codes {
		return v
	}
	key := hoisting{v, v.varies == routine}
	if done := c.hoisted[key]; done != nil {
		return done
	}
	out := &value{operation: v.operation}
	switch {
	case v.varies == routine:
		for i, operand := range v.operands {
			out.operands[i] = c.hoist(operand, routine)
		}
	case v.varies == byColumn:
		if c.columns = max(c.columns, 1); v.code != readWord { // the first table is x
			out.operation = c.tabulate(v, &c.ofColumn)
		}
	case v.varies&byColumn != 0:
		out.operation = c.tabulate(c.hoist(v, v.varies), &c.ofBand[bits.TrailingZeros8(uint8(v.varies/byFirstBand))])
	default:
		out.operation, c.kept[out] = operation{code: load}, c.newSlot()
		c.ofRow = append(c.ofRow, &value{operation: operation{code: store, operands: [4]*value{v, out}}})
	}
	c.hoisted[key] = out
	return out
}

// tabulate has a routine write v to a new table of columns, and returns what reads it.
func (c *compiler) tabulate(v *value, roots *[]*value) operation {
	row := columnRow(c.columns)
	c.columns++
	*roots = append(*roots, &value{operation: operation{code: writeWord, operands: [4]*value{v}, row: row, pixelBytes: 4}})
	return operation{code: readWord, row: row, pixelBytes: 4}
}

// keep reports whether v has a slot of its own, and is never computed.
func (c *compiler) keep(v *value) bool {
	if _, ok := c.kept[v]; !ok && v.code >= codes {
		if c.kept[v] = c.newSlot(); v.code == constant {
			c.constants[v.k] = c.kept[v]
		} else {
			c.ySlot = c.kept[v]
		}
	}
	_, ok := c.kept[v]
	return ok
}

// order lists what the roots are made from. A value's first operand comes last of
// them, so that it is still in the accumulator.
func (c *compiler) order(roots []*value) (order []*value, uses map[*value]int) {
	uses = map[*value]int{}
	var visit func(*value)
	visit = func(v *value) {
		if v == nil || c.keep(v) {
			return
		}
		if uses[v]++; uses[v] > 1 {
			return
		}
		for _, operand := range slices.Backward(v.operands[:]) {
			visit(operand)
		}
		order = append(order, v)
	}
	for _, root := range roots {
		visit(root)
	}
	return order, uses
}

// swapped has the code that does the same with its two operands exchanged.
var swapped = [codes]code{
	add: add, sub: subFrom, mul: mul, mulShort: mulShort, mulHigh: mulHigh, minimum: minimum, maximum: maximum,
	and: and, or: or, xor: xor, less: greater, addShr: addShr,
}

// arranged returns how v is made when held is in the accumulator: its code, what that
// needs in the accumulator, and what in slots.
func arranged(v, held *value) (c code, accumulator *value, inSlots []*value) {
	if v.code == writeBytes || v.code == writeShorts {
		return v.code, nil, v.operands[:]
	}
	if other := swapped[v.code]; other != end && v.operands[1] == held {
		return other, held, v.operands[:1]
	}
	return v.code, v.operands[0], v.operands[1:]
}

// place returns where an operation's row is among a Runner's.
func (c *compiler) place(row int) int {
	if row < 0 {
		return -1 - row
	}
	return 1 + c.columns + row
}

func (r *routine) add(s step) {
	if last := len(r.steps) - 1; s.code == load && last >= 0 && r.steps[last].code == store {
		s, r.steps = step{code: storeLoad, places: [4]int32{r.steps[last].places[0], s.places[0]}}, r.steps[:last]
	}
	s.handler = handlers[s.code]
	r.steps = append(r.steps, s)
}

// emit adds the steps that make the roots, and then end.
func (c *compiler) emit(r *routine, roots ...*value) {
	roots = c.fused(roots)
	order, uses := c.order(roots)
	var free []int32
	var held *value
	slots := map[*value]int32{}
	take := func(v *value) int32 {
		if slot, ok := c.kept[v]; ok {
			return slot
		}
		slot, stored := slots[v]
		if uses[v]--; uses[v] == 0 && stored {
			free = append(free, slot)
		}
		return slot
	}
	for i, v := range order {
		code, accumulator, inSlots := arranged(v, held)
		if accumulator != nil {
			if slot := take(accumulator); accumulator != held {
				r.add(step{code: load, places: [4]int32{slot}})
			}
		}
		s := step{code: code, k: v.k, at: unsafe.Pointer(v.table)}
		for j, operand := range inSlots {
			if operand != nil {
				s.places[j] = take(operand)
			}
		}
		if v.pixelBytes > 0 {
			r.rows = append(r.rows, rowUse{len(r.steps), c.place(v.row), v.pixelBytes})
		}
		r.add(s)
		if held = v; slices.Contains(roots, v) {
			continue
		}
		if _, next, _ := arranged(order[i+1], v); next == v && uses[v] == 1 {
			continue
		}
		if len(free) == 0 {
			free = append(free, c.newSlot())
		}
		slots[v], free = free[len(free)-1], free[:len(free)-1]
		r.add(step{code: store, places: [4]int32{slots[v]}})
	}
	r.add(step{code: end})
}
