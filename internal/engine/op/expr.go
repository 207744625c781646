package op

import (
	"fmt"
	"image"
	"slices"
)

// MaxInputs bounds an Expr's inputs, which a kernel takes as parameters.
const MaxInputs = 8

// Expr runs a short program on 32-bit integers for each pixel. Its inputs have its
// own size and any format. The first need not be read, and then only gives the size.
type Expr struct {
	// Code has each instruction after its operands.
	Code []Instruction
	// Results has the places in Code of a Plane's value, or of four channels, which
	// are clamped to the format's range.
	Results []int
	Format  Format
	// InFrame, if set, returns what takes its place in an animation's frame, from 0.
	InFrame func(frame int) Expr
	// Shortcut may be nil.
	Shortcut Shortcut
}

// Instruction makes one value for each pixel.
type Instruction struct {
	Opcode
	// Operands are places in the code, as many as the opcode's Arity.
	Operands [3]int
	// Range holds every value that it can give. Back ends rely on that.
	Range
	// Input, Channel and Offset are a Load's.
	Input, Channel int
	Offset         image.Point
	// Table is a Lookup's.
	Table []int32
}

// Opcode says what an Instruction makes of its operands a, b and c. Sums and
// products wrap around.
type Opcode uint8

const (
	Const Opcode = iota // the one value in its Range
	X                   // the pixel's column
	Y                   // the pixel's row
	Load                // a channel of an input, at an offset from the pixel

	Abs    // |a|, where a is not -2³¹
	Sqrt   // √a rounded down, where a ≥ 0
	Lookup // Table[a], where a is in the table

	Add
	Sub
	Mul
	MulHigh // a·b >> 32, of the whole product
	Div     // a/b rounded towards zero, where b ≥ 1
	Min
	Max
	And
	Or
	Xor
	Less        // 1 if a < b, else 0
	Shl         // a << b. In every shift, b is a Const from 0 to 31
	Shr         // a >> b
	ShrUnsigned // a >> b, with zeros shifted in

	Select // b if a is not 0, else c
)

// Arity returns the number of operands.
func (o Opcode) Arity() int {
	switch {
	case o < Abs:
		return 0
	case o < Add:
		return 1
	case o < Select:
		return 2
	}
	return 3
}

func (e Expr) String() string {
	if e.Shortcut != nil {
		return e.Shortcut.String()
	}
	return fmt.Sprintf("expression, %d steps", e.steps())
}

func (e Expr) steps() (n int) {
	for _, in := range e.Code {
		if in.Opcode != Const {
			n++
		}
	}
	return n
}

// Reach returns the offsets at which an input is read, which are none if it is not.
func (e Expr) Reach(input int) (offsets image.Rectangle) {
	for i := range e.Code {
		if in := &e.Code[i]; in.Opcode == Load && in.Input == input {
			offsets = offsets.Union(image.Rectangle{Min: in.Offset, Max: in.Offset.Add(image.Pt(1, 1))})
		}
	}
	return offsets
}

// Spread returns the pixels that out reads at the offsets of a Reach.
func Spread(out, offsets image.Rectangle) image.Rectangle {
	if offsets.Empty() {
		return out
	}
	return image.Rectangle{Min: out.Min.Add(offsets.Min), Max: out.Max.Add(offsets.Max).Sub(image.Pt(1, 1))}
}

func (e Expr) Needs(out image.Rectangle, input int) image.Rectangle {
	return Spread(out, e.Reach(input))
}

func (e Expr) shape(in image.Point) (image.Point, Format, Format) { return in, anyFormat, e.Format }

// Transposed returns what does the same work on transposed pictures.
func (e Expr) Transposed() Expr {
	e.Code = slices.Clone(e.Code)
	for i := range e.Code {
		switch in := &e.Code[i]; in.Opcode {
		case X, Y:
			in.Opcode = X + Y - in.Opcode
		case Load:
			in.Offset = image.Pt(in.Offset.Y, in.Offset.X)
		}
	}
	return e
}

func (e Expr) work() float64 {
	if e.Shortcut != nil {
		return 1
	}
	work := 0.5
	for _, in := range e.Code {
		switch in.Opcode {
		case Const:
		case Lookup, Div, Sqrt:
			work += 0.5
		default:
			work += 0.05
		}
	}
	return work
}

// opaque reports whether the output is sure to be, given which inputs are.
func (e Expr) opaque(inputs []*Node, opaque func(*Node) bool) bool {
	if e.Format == Plane {
		return false
	}
	alpha := e.WhereOpaque(inputs, func(load *Instruction) bool { return opaque(inputs[load.Input]) }).Code[e.Results[3]]
	return alpha.Range == fullAlpha[e.Format] || e.Format.IsPicture() && int(alpha.Low) >= e.Format.White()
}

var fullAlpha = map[Format]Range{RGBA8: {255, 255}, Wide: {WideOne, WideOne}, Deep: {DeepOne, DeepOne}}

// WhereOpaque returns e with the narrower ranges that hold where some of its loads read opaque pixels.
func (e Expr) WhereOpaque(inputs []*Node, opaque func(load *Instruction) bool) Expr {
	code := slices.Clone(e.Code)
	narrowed := func(place int) bool { return code[place].Range != e.Code[place].Range }
	for i := range code {
		if in := &code[i]; in.Opcode == Load && in.Channel == 3 && opaque(in) {
			in.Range = fullAlpha[inputs[in.Input].Format]
		} else if from := in.Operands; slices.ContainsFunc(from[:in.Arity()], narrowed) {
			r, _ := Bound(in.Opcode, code[from[0]].Range, code[from[1]].Range, code[from[2]].Range, in.Table)
			in.Range = Range{max(in.Low, r.Low), min(in.High, r.High)}
		}
	}
	e.Code = code
	return e
}

// Refusal is the panic of a graph that cannot be built, for its filter's error.
type Refusal string

func (r Refusal) Error() string { return string(r) }
