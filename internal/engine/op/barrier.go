package op

import (
	"context"
	"fmt"
	"image"
)

// A Barrier needs the whole of its last input before it can give a pixel. A back end
// removes it with package barrier.
//
// Its functions may be called many times, from many goroutines, and must give the same
// on every processor. A panic in one becomes an error.
type Barrier interface {
	Op
	// Reason tells a person why the picture cannot stream through.
	Reason() string
	// keepsOpaque says that the output is opaque if the first input is.
	keepsOpaque() bool
}

// Frames shows visit what a barrier reads in each frame of an animation. Visit neither
// changes the picture nor keeps it. Each call decodes the animation again.
type Frames func(visit func(*image.NRGBA) error) error

type readsAll struct{ sameShape }

func (readsAll) Needs(image.Rectangle, int) image.Rectangle {
	return image.Rect(0, 0, MaxSide, MaxSide)
}

// A Sequel is the part of a graph that a barrier builds once it has seen its input. It
// has the format of the node that the barrier was added to, and may be built on that, on the
// RGBA8 or Plane that it saw, and on constants. It may have barriers of its own.
type Sequel struct {
	// Name says what is found out, such as "histogram, then table".
	Name string
	// Size is that of the result, if it is not the first input's.
	Size image.Point
	// KeepsOpaque promises an opaque result if the first input is opaque.
	KeepsOpaque bool
	// EachFrame says that what is found belongs to the pixels near it, as a blur does, and
	// is no decision. Otherwise it is found once for an animation, from its mean frame's
	// counts or pixels.
	EachFrame bool

	roots []*Node
}

func (s Sequel) String() string    { return s.Name }
func (s Sequel) keepsOpaque() bool { return s.KeepsOpaque }

// Roots returns the barrier's inputs as its function knows them. A plan has copies.
func (s Sequel) Roots() []*Node { return s.roots }

func (s Sequel) node(o Barrier) *Node {
	if seen := s.roots[1]; seen.Format.Bytes() != 4 {
		panic(fmt.Sprintf("op: %v cannot read %v", o, seen.Format))
	}
	if s.Size == (image.Point{}) {
		s.Size = s.roots[0].Size
	}
	return &Node{Op: o, Inputs: s.roots, Size: s.Size, Format: s.roots[0].Format}
}

// Reduce counts a picture, on the device, and is then what Then builds from the counts.
type Reduce struct {
	readsAll
	Sequel
	Tally Tally
	// Then must accept any counts, even none: estimates are made with invented ones.
	Then func(*Counts) *Node
}

func (Reduce) Reason() string { return "a histogram needs every pixel before the first can be made" }

// Reduce returns what r builds on n from the counts of counted, which may be n.
func (n *Node) Reduce(counted *Node, r Reduce) *Node {
	if c := r.Tally.layout(counted.Size); c.Each < 1 || int64(c.Count())*int64(c.Each) > MaxBins {
		panic(fmt.Sprintf("op: a reduction has from 1 to %d bins", MaxBins))
	}
	r.roots = []*Node{n, counted}
	return r.node(r)
}

// Look brings a picture, usually a small copy, to the host, and is then what Then
// builds from its pixels.
type Look struct {
	readsAll
	Sequel
	// Then neither changes nor keeps the picture. That of a plane has an int32 in each
	// pixel's four bytes.
	Then func(context.Context, *image.NRGBA) (*Node, error)
	// Typical stands in for Then in estimates, where there are no pixels.
	Typical func() *Node
	// Steady, if set, is Then for an animation.
	Steady func(context.Context, Frames) (*Node, error)
}

func (l Look) Reason() string { return l.Name + " looks at every pixel before the first can be made" }

// Look returns what l builds on n from the pixels of seen.
func (n *Node) Look(seen *Node, l Look) *Node {
	l.roots = []*Node{n, seen}
	return l.node(l)
}

// Host is a step in Go on a whole picture, which every device shares. It reads RGBA8 or
// a plane, and writes either, of the same size.
type Host struct {
	readsAll
	Name   string
	Writes Format
	// Scratch is the most bytes that Run allocates.
	Scratch int64
	// KeepsOpaque promises an opaque result from an opaque input.
	KeepsOpaque bool
	// Run fills all of dst, leaves src as it is, and keeps neither. Their corners are
	// (0, 0), and their strides may differ. It returns ctx's error soon after a cancel.
	Run HostStep
	// Steady, if set, returns Run for an animation, which may hold two pictures.
	Steady func(context.Context, Frames) (HostStep, error)
}

// HostStep is the function of a [Host].
type HostStep = func(ctx context.Context, dst, src *image.NRGBA) error

func (h Host) String() string    { return h.Name + ", on the host" }
func (h Host) Reason() string    { return h.Name + " works on the whole picture at once" }
func (h Host) keepsOpaque() bool { return h.KeepsOpaque }

// Host returns the result of h on n.
func (n *Node) Host(h Host) *Node {
	if n.Format.Bytes() != 4 || h.Writes.Bytes() != 4 {
		panic(fmt.Sprintf("op: %v cannot go from %v to %v", h, n.Format, h.Writes))
	}
	return &Node{Op: h, Inputs: []*Node{n}, Size: n.Size, Format: h.Writes}
}
