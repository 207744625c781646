package graph

import (
	"image"

	"github.com/pixcl/pixcl/internal/engine/op"
)

// Of returns a node as a picture. It is for package filters.
func Of(n *op.Node) Picture { return Picture{node: n} }

// Node returns the picture's node. It is for package filters.
func (p Picture) Node() *op.Node {
	if p.offset != (image.Point{}) {
		return p.Like(p.RGBA()).node
	}
	return p.source()
}

// White returns the top of a channel: 255, or 65535 for a built-in filter that is given
// 16 bits. It is for package filters.
func (p Picture) White() int { return p.source().Format.White() }

// Like is Join for a picture of p's depth. It is for package filters.
func (p Picture) Like(r, g, b, a Value) Picture { return Of(build(p.source().Format, r, g, b, a)) }

// Within returns v with a range that is known to hold, though its operands' do not show
// it. Unlike Clamp it costs nothing. It is for package filters.
func (v Value) Within(low, high int) Value {
	t := v.get()
	known := &term{Instruction: t.Instruction, operands: t.operands, on: t.on}
	known.Range = op.Range{Low: max(t.Low, fit(low)), High: min(t.High, fit(high))}
	return Value{known}
}

// MulWithin is Mul and then Within, for a product that fits though its operands' ranges
// do not show it. It is for package filters.
func (v Value) MulWithin(w Value, low, high int) Value {
	product, _ := wrapping(op.Instruction{Opcode: op.Mul}, v, w)
	return product.Within(low, high)
}

// OfPlane returns a plane whose values are from low to high. It is for package filters.
func OfPlane(n *op.Node, low, high int) Value {
	return load(n, 0, image.Point{}, op.Range{Low: fit(low), High: fit(high)})
}

// Plane returns the value's node. It is for package filters.
func (v Value) Plane() *op.Node {
	t := v.get()
	t.once.Do(func() { t.plane = build(op.Plane, v) })
	return t.plane
}

// OfWide returns a wide node's channels. It is for package filters.
func OfWide(n *op.Node) (channels [4]Value) {
	for c := range channels {
		channels[c] = load(n, c, image.Point{}, op.Range{High: 65535})
	}
	return channels
}

// JoinWide returns a wide node, with each channel clamped to 16 bits. It is for
// package filters.
func JoinWide(r, g, b, a Value) *op.Node { return build(op.Wide, r, g, b, a) }
