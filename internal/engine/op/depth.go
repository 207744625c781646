package op

import "fmt"

// DeepOne is white, and opaque, in the Deep format. A level is 257 of its units.
const DeepOne = 1<<16 - 1

// A Shortcut names what an Expr's code does, for a plan to simplify or for a back end
// that has a kernel for it. It decides no pixel. It is a Conversion or a *DeepTable.
type Shortcut interface {
	fmt.Stringer
	shortcut()
}

// A Conversion goes to or from Deep.
type Conversion string

const (
	// Deepens multiplies RGBA8 by 257.
	Deepens Conversion = "deepen"
	// Rounds gives RGBA8, as (v+128) / 257.
	Rounds Conversion = "round to 8 bits"
	// WidensDeep gives Wide. For an opaque pixel that is v - (v+128)/257.
	WidensDeep Conversion = "widen"
	// NarrowsDeep reads Wide. For an opaque pixel it gives min(v + (v+128)>>8, DeepOne).
	NarrowsDeep Conversion = "narrow to 16 bits"
)

func (Conversion) shortcut()        {}
func (c Conversion) String() string { return string(c) }

// As returns an RGBA8 or Deep picture in either of those formats.
func (n *Node) As(format Format) *Node {
	if n.Format == format {
		return n
	}
	e := Expr{Format: format, Shortcut: Rounds}
	for _, v := range e.channels(0, n.Format) {
		if format == Deep {
			e.Shortcut, v = Deepens, e.with(Mul, v, 257)
		} else {
			v = e.over257(v)
		}
		e.Results = append(e.Results, v)
	}
	return n.Then(e)
}

// Widened returns an RGBA8 or Deep picture as Wide. The two agree on what both can hold.
func (n *Node) Widened() *Node {
	if n.Format != Deep {
		return n.Then(Widen{})
	}
	e := Expr{Format: Wide, Shortcut: WidensDeep}
	in := e.channels(0, Deep)
	alpha := e.apply(Sub, in[3], e.over257(in[3]))
	e.Code[alpha].Range = Range{0, WideOne}
	weight := e.with(Shl, alpha, 15)
	for _, c := range in[:3] {
		// This is c·alpha/4, and 1/65535 is 2⁻¹⁶ + 2⁻³².
		product := e.apply(MulHigh, e.with(Shl, c, 15), weight)
		e.Results = append(e.Results, e.with(Shr, e.with(Add, e.apply(Add, product, e.with(Shr, product, 16)), 1<<13), 14))
	}
	e.Results = append(e.Results, alpha)
	return n.Then(e)
}

// Narrowed returns a Wide picture as RGBA8 or Deep. A Deep colour is DeepOne·C/A, rounded.
func (n *Node) Narrowed(format Format) *Node {
	if format != Deep {
		return n.Then(Narrow{})
	}
	e := Expr{Format: Deep, Shortcut: NarrowsDeep}
	in := e.channels(0, Wide)
	alpha := e.with(Max, in[3], 1)
	for _, c := range in[:3] {
		// Only half of the dividend fits, so the remainder gives the last bit and the rounding.
		c = e.apply(Min, c, in[3])
		half := e.apply(Add, e.with(Mul, c, DeepOne/2), e.with(Shr, c, 1))
		quotient := e.with(Min, e.apply(Div, half, alpha), DeepOne/2)
		rest := e.with(And, e.apply(Sub, half, e.apply(Mul, quotient, alpha)), DeepOne)
		rest = e.apply(Add, e.with(Shl, rest, 2), e.with(Shl, e.with(And, c, 1), 1))
		short := e.apply(Add, e.apply(Less, rest, alpha), e.apply(Less, rest, e.with(Mul, alpha, 3)))
		e.Results = append(e.Results, e.apply(Sub, e.with(Add, e.with(Shl, quotient, 1), 2), short))
	}
	e.Results = append(e.Results, e.apply(Add, in[3], e.with(Shr, e.with(Add, in[3], 128), 8)))
	return n.Then(e)
}

// DeepLevels has an entry for each value of a Deep channel.
type DeepLevels = [DeepOne + 1]uint16

// DeepTable is a Table for Deep. Colours that are treated alike share their DeepLevels.
type DeepTable [3]*DeepLevels

func (*DeepTable) shortcut()      {}
func (*DeepTable) String() string { return "table" }

// Through returns a Deep picture after the table.
func (n *Node) Through(t *DeepTable) *Node {
	e, entries := Expr{Format: Deep, Shortcut: t}, map[*DeepLevels][]int32{}
	e.Results = e.channels(0, Deep)
	for c, levels := range t {
		if entries[levels] == nil {
			entries[levels] = entriesOf(levels)
		}
		e.Results[c] = e.lookUp(e.Results[c], entries[levels])
	}
	return n.Then(e)
}

func entriesOf(levels *DeepLevels) []int32 {
	entries := make([]int32, len(levels))
	for i, v := range levels {
		entries[i] = int32(v)
	}
	return entries
}

// then returns the one table that does what t and next do in turn.
func (t *DeepTable) then(next *DeepTable) *DeepTable {
	both := new(DeepTable)
	for c := range both {
		if c > 0 && t[c] == t[0] && next[c] == next[0] {
			both[c] = both[0]
			continue
		}
		both[c] = new(DeepLevels)
		for v, entry := range t[c] {
			both[c][v] = next[c][entry]
		}
	}
	return both
}

// ShortcutOf returns that of a primitive, or nil.
func ShortcutOf(o Op) Shortcut {
	e, _ := o.(Expr)
	return e.Shortcut
}

// shortened returns the same pixels as second on in, by fewer nodes, or nil.
func shortened(second Shortcut, in *Node, onlyReader bool) *Node {
	first := ShortcutOf(in.Op)
	before, wasTable := first.(*DeepTable)
	switch after, isTable := second.(*DeepTable); {
	case first == Deepens && second == Rounds:
		return in.Inputs[0]
	case first == Deepens && second == WidensDeep:
		return in.Inputs[0].Widened()
	case wasTable && isTable && onlyReader:
		return in.Inputs[0].Through(before.then(after))
	}
	return nil
}
