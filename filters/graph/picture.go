// Package graph builds a filter from the pieces that the built-in ones are made of.
// It is written once, and runs vectorised on every processor and GPU with the same
// pixels everywhere.
//
// A [Value] is a 32-bit integer for each pixel, and a [Picture] is four of them.
// Nothing is computed here: the functions describe the work, and are called once
// for a picture's size. Each value knows its range, and whatever could overflow is
// refused with a panic, which becomes the filter's error. Pictures and values are
// immutable, and those that meet must have one size.
package graph

import (
	"fmt"
	"image"

	"github.com/pixcl/pixcl/internal/engine/op"
)

// Picture is 8-bit straight-alpha RGBA.
type Picture struct {
	node   *op.Node
	offset image.Point
}

func refuse(layout string, parts ...any) { panic(op.Refusal(fmt.Sprintf(layout, parts...))) }

// Fixed returns a picture that is in memory, which must not change afterwards.
func Fixed(img *image.NRGBA) Picture {
	if img == nil || img.Rect.Empty() || max(img.Rect.Dx(), img.Rect.Dy()) > op.MaxSide {
		refuse("a fixed picture must be from 1 to %d pixels a side", op.MaxSide)
	}
	return Of(op.Constant(img))
}

// Join returns the picture with these channels, each clamped from 0 to 255.
func Join(r, g, b, a Value) Picture { return Of(build(op.RGBA8, r, g, b, a)) }

func (p Picture) source() *op.Node {
	if p.node == nil {
		refuse("a Picture is empty")
	}
	return p.node
}

// Size returns the width and height.
func (p Picture) Size() image.Point { return p.source().Size }

// RGBA returns the channels, each from 0 to 255.
func (p Picture) RGBA() (r, g, b, a Value) {
	channel := func(c int) Value { return load(p.source(), c, p.offset, op.Range{High: int32(p.White())}) }
	return channel(0), channel(1), channel(2), channel(3)
}

// Luma returns (299 R + 587 G + 114 B + 500) / 1000.
func (p Picture) Luma() Value {
	r, g, b, _ := p.RGBA()
	if p.source().Format == op.Deep {
		return r.Times(9798).Add(g.Times(19235)).Add(b.Times(3735)).Round(15)
	}
	// Dividing by 8 leaves 15 bits, for which 33555 / 2²² divides by 125 exactly.
	return r.Times(299).Add(g.Times(587)).Add(b.Times(114)).Plus(500).Shr(3).Times(33555).Shr(22)
}

// X returns each pixel's column, from 0.
func (p Picture) X() Value { return p.coordinate(op.X, p.Size().X) }

// Y returns each pixel's row, from 0.
func (p Picture) Y() Value { return p.coordinate(op.Y, p.Size().Y) }

func (p Picture) coordinate(o op.Opcode, length int) Value {
	return Value{&term{Instruction: op.Instruction{Opcode: o, Range: op.Range{High: int32(length - 1)}}, on: p.node}}
}

// Shifted returns the picture whose pixel (x, y) is p's (x+dx, y+dy). Past the
// border, edge pixels repeat. Shifts add up.
func (p Picture) Shifted(dx, dy int) Picture {
	return Picture{p.node, shift(p.offset, dx, dy)}
}

// shift cannot overflow, and stops far outside any picture.
func shift(offset image.Point, dx, dy int) image.Point {
	far := image.Pt(1<<29, 1<<29)
	return within(offset.Add(within(image.Pt(dx, dy), far)), far)
}

func within(offset, most image.Point) image.Point {
	return image.Pt(min(max(offset.X, -most.X), most.X), min(max(offset.Y, -most.Y), most.Y))
}
