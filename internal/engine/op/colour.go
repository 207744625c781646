package op

import (
	"bytes"
	"fmt"
	"strings"
)

// Colour applies its steps in order to each RGBA8 pixel.
type Colour struct {
	sameShape
	samePlace
	Steps []Step
}

// Step is a *Table, a *Matrix, a *Cube or Luma.
type Step interface {
	fmt.Stringer
	step()
}

// Map returns n with the colour steps applied.
func (n *Node) Map(steps ...Step) *Node { return n.Then(Colour{Steps: steps}) }

func (c Colour) String() string {
	names := make([]string, len(c.Steps))
	for i, s := range c.Steps {
		names[i] = s.String()
	}
	return "colour(" + strings.Join(names, ", ") + ")"
}

// Table replaces red, green and blue by their entries. Alpha is kept.
type Table [3][256]uint8

// NewTable tabulates f, which is given a channel and a level.
func NewTable(f func(channel int, level uint8) uint8) *Table {
	t := new(Table)
	for c := range t {
		for v := range t[c] {
			t[c][v] = f(c, uint8(v))
		}
	}
	return t
}

// XOR reports whether every entry is its level xor one mask, as in the
// identity (0) and the negative (255), which need no look-up.
func (t *Table) XOR() (mask uint8, ok bool) {
	mask = t[0][0]
	for c := range t {
		for v, entry := range &t[c] {
			if entry != uint8(v)^mask {
				return 0, false
			}
		}
	}
	return mask, true
}

// Threshold reports whether the table makes every colour 255 from some level, and 0 below it.
func (t *Table) Threshold() (level uint8, ok bool) {
	first := bytes.IndexByte(t[0][:], 255)
	isStep := first >= 0 && bytes.Count(t[0][:first], []byte{0}) == first && bytes.Count(t[0][:], []byte{255}) == 256-first
	return uint8(first), isStep && t[1] == t[0] && t[2] == t[0]
}

func (*Table) step()          {}
func (*Table) String() string { return "table" }

// MatrixBits is the number of fraction bits in a Matrix.
const MatrixBits = 12

// Matrix mixes the four straight channels:
//
//	out[i] = clamp((Σ Weights[i][j]·in[j] + Offsets[i] + 2¹¹) >> 12, 0, 255)
//
// Offsets stay within ±2²⁴, so that the sum fits in 27 bits.
type Matrix struct {
	Weights [4][4]int16
	Offsets [4]int32
}

// KeepsAlpha reports whether the alpha row is the identity.
func (m *Matrix) KeepsAlpha() bool {
	return m.Weights[3] == [4]int16{3: 1 << MatrixBits} && m.Offsets[3] == 0
}

func (*Matrix) step()          {}
func (*Matrix) String() string { return "matrix" }

// Luma sets red, green and blue to (299 R + 587 G + 114 B + 500) / 1000.
// Alpha is kept.
type Luma struct{}

func (Luma) step()          {}
func (Luma) String() string { return "luma" }

const (
	// CubeBits is the number of fraction bits in a Cube's positions.
	CubeBits = 12
	// MaxCubeSide gives every level an entry. The stride of blue then has 17 bits.
	MaxCubeSide = 256
)

// Cube is a 3D table with tetrahedral interpolation. Alpha is kept.
//
// Each channel's position splits into a cell, min(position >> 12, Side-2), and
// a fraction, the rest, from 0 to 2¹². With the fractions sorted as f1 ≥ f2 ≥
// f3, v0 the cell's first corner, and v1, v2, v3 reached by a further step
// along the axis of f1, f2, f3:
//
//	out = clamp(((2¹²-f1)·v0 + (f1-f2)·v1 + (f2-f3)·v2 + f3·v3 + bias) >> shift, 0, 255)
//
// where bias and shift are those of the Scale.
type Cube struct {
	Side int // from 2 to MaxCubeSide
	// Positions maps each channel's level to 0 … (Side-1)<<CubeBits.
	Positions [3][256]int32
	// Entries holds Side³ colours, red changing fastest. The fourth value is padding.
	Entries [][4]uint16
	Scale   CubeScale
}

// CubeScale makes room for entries below black and above white: level v is
// Black + v·256/2^Headroom. In the zero CubeScale, white is WideOne.
type CubeScale struct {
	Black    uint16
	Headroom uint8 // at most 8
}

// Rounding returns what turns a weighted sum of entries into a level.
func (s CubeScale) Rounding() (bias, shift int32) {
	shift = CubeBits + 8 - int32(s.Headroom)
	return 1<<(shift-1) - int32(s.Black)<<CubeBits, shift
}

func (*Cube) step()            {}
func (c *Cube) String() string { return fmt.Sprintf("cube %d", c.Side) }
