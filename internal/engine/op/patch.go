package op

import "image"

// Patch is its second input within Box, and its first elsewhere. Both are RGBA8, or both
// Deep. Nothing of the second is needed outside Box, so what it is made from is not computed there.
//
// A third input, of any format, is a guide and no part of the result. It promises
// that the second input equals the first wherever all of the guide's bytes are 0,
// so that a back end may take either.
type Patch struct{ Box image.Rectangle }

func (Patch) shape(in image.Point) (image.Point, Format, Format) { return in, anyFormat, anyFormat }

func (p Patch) String() string { return "patch " + p.Box.String() }

func (p Patch) Needs(out image.Rectangle, input int) image.Rectangle {
	if input == 0 {
		return out
	}
	return out.Intersect(p.Box)
}

// Patched returns n with the part of changed that lies in box. All have one size,
// and the guide may be nil.
func (n *Node) Patched(changed *Node, box image.Rectangle, guide *Node) *Node {
	switch box = box.Intersect(n.Bounds()); {
	case box.Empty():
		return n
	case box == n.Bounds() && guide == nil:
		return changed
	}
	patched := n.Then(Patch{Box: box}, changed)
	if guide != nil {
		patched.Inputs = append(patched.Inputs, guide)
	}
	return patched
}
