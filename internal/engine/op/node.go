// Package op holds the primitives that filters lower to, the plan that orders
// them, and the contract that back ends fulfil.
//
// Each primitive's comment is its exact arithmetic. Every back end must give
// those bytes, however it splits or fuses the work. Throughout, >> rounds
// down, / is integer division, and a read outside a picture gives the nearest
// edge pixel. Primitives are immutable once they are in a node.
package op

import (
	"fmt"
	"image"
)

// MaxSide bounds every picture's width and height, so that coordinates with
// WarpBits of fraction fit in 32 bits.
const MaxSide = 1 << 20

// Op is a primitive.
type Op interface {
	fmt.Stringer
	// Needs returns the rectangle of the given input that out is computed
	// from. It may reach outside that input.
	Needs(out image.Rectangle, input int) image.Rectangle
	// shape returns the output's size and the formats read and written.
	shape(in image.Point) (size image.Point, reads, writes Format)
}

// Node is a picture in a graph: a primitive applied to other nodes.
type Node struct {
	Op     Op
	Inputs []*Node
	Size   image.Point
	Format Format
	// MaxPixels, unless it is 0, is the run's limit. Then hands it on, so that a lowering
	// can refuse early. It decides no pixel.
	MaxPixels int64
}

// Source returns the node that stands for a job's source picture.
func Source(size image.Point) *Node { return &Node{Op: Input{}, Size: size} }

// SourceOf returns one for a picture like n, of the given size.
func SourceOf(n *Node, size image.Point) *Node {
	return &Node{Op: Input{}, Size: size, Format: n.Format}
}

// Stored returns a node for n's pixels, which are in img.
func Stored(n *Node, img *image.NRGBA) *Node {
	return &Node{Op: Input{img}, Size: n.Size, Format: n.Format}
}

// Constant returns a node for a fixed picture, wherever its bounds start.
func Constant(img *image.NRGBA) *Node {
	if img.Rect.Min != (image.Point{}) {
		img = &image.NRGBA{Pix: img.Pix, Stride: img.Stride, Rect: img.Rect.Sub(img.Rect.Min)}
	}
	return &Node{Op: Input{img}, Size: img.Rect.Size()}
}

// DeepConstant is Constant for a Deep picture.
func DeepConstant(img *image.NRGBA) *Node {
	n := Constant(img)
	n.Format = Deep
	return n
}

// Then returns the result of o on n and any other inputs.
// A format mismatch is a bug in the lowering, and panics.
func (n *Node) Then(o Op, other ...*Node) *Node {
	size, reads, writes := o.shape(n.Size)
	inputs := append([]*Node{n}, other...)
	for _, in := range inputs {
		if in.Format != reads && reads != anyFormat {
			panic(fmt.Sprintf("op: %v reads %v, not %v", o, reads, in.Format))
		}
	}
	if writes == anyFormat {
		writes = n.Format
	}
	return &Node{Op: o, Inputs: inputs, Size: size, Format: writes, MaxPixels: n.MaxPixels}
}

// Bounds returns the node's whole rectangle.
func (n *Node) Bounds() image.Rectangle { return image.Rectangle{Max: n.Size} }

// Bytes returns the memory that all its pixels take.
func (n *Node) Bytes() int64 { return Area(n.Bounds()) * int64(n.Format.Bytes()) }

// Clamp returns the pixels that reads within r land on. It is empty only if r is.
func (n *Node) Clamp(r image.Rectangle) image.Rectangle {
	if r.Empty() {
		return image.Rectangle{}
	}
	return image.Rect(
		min(max(r.Min.X, 0), n.Size.X-1), min(max(r.Min.Y, 0), n.Size.Y-1),
		min(max(r.Max.X, 1), n.Size.X), min(max(r.Max.Y, 1), n.Size.Y))
}

// Needs returns the pixels of an input that the rectangle out is computed from.
func (n *Node) Needs(out image.Rectangle, input int) image.Rectangle {
	return n.Inputs[input].Clamp(n.Op.Needs(out, input))
}

// Input is a picture in memory: Picture, or the job's source if that is nil.
type Input struct{ Picture *image.NRGBA }

func (i Input) String() string {
	if i.Picture == nil {
		return "source"
	}
	return "picture"
}

func (Input) Needs(image.Rectangle, int) image.Rectangle { return image.Rectangle{} }

func (Input) shape(in image.Point) (image.Point, Format, Format) { return in, RGBA8, RGBA8 }

// sameShape is embedded by primitives that keep the size and work on RGBA8.
type sameShape struct{}

func (sameShape) shape(in image.Point) (image.Point, Format, Format) { return in, RGBA8, RGBA8 }

// samePlace is embedded by primitives that read only the pixel they write.
type samePlace struct{}

func (samePlace) Needs(out image.Rectangle, _ int) image.Rectangle { return out }

// Axis is the direction of a one-dimensional primitive.
type Axis uint8

const (
	Horizontal Axis = iota
	Vertical
)

func (a Axis) String() string {
	if a == Vertical {
		return "vertical"
	}
	return "horizontal"
}

// Of returns p's coordinate on the axis.
func (a Axis) Of(p image.Point) int {
	if a == Vertical {
		return p.Y
	}
	return p.X
}

// With returns p with its coordinate on the axis replaced.
func (a Axis) With(p image.Point, v int) image.Point {
	if a == Vertical {
		return image.Pt(p.X, v)
	}
	return image.Pt(v, p.Y)
}

func (a Axis) grow(r image.Rectangle, by int) image.Rectangle {
	step := a.With(image.Point{}, by)
	return image.Rectangle{Min: r.Min.Sub(step), Max: r.Max.Add(step)}
}
