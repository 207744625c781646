package cpubackend

import (
	"image"
	"slices"

	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/rows"
)

// isBlurOfBytes reports whether n is a vertical convolution straight after a Widen.
func (b *builder) isBlurOfBytes(n *op.Node) bool {
	pass, ok := n.Op.(op.Pass)
	return ok && pass.Axis == op.Vertical && pass.Starts == nil && !b.inMemory[n] && b.beforeWiden(n.Inputs[0]) != nil
}

// chooseBlur gives s the kernel for a horizontal convolution and Narrow after
// the vertical one at n. Where the rows are opaque it does both itself, on planes;
// elsewhere it reads n's stage.
func chooseBlur(k *rows.Kernels, s *step, along op.Pass, n *op.Node) []*op.Node {
	down := n.Op.(op.Pass)
	s.name += " (opaque rows take both convolutions here, as planes)"
	s.state = 3 * down.Taps
	s.needs = func(out image.Rectangle, input int) image.Rectangle {
		if out = along.Needs(out, 0); input == 1 {
			return down.Needs(n.Clamp(out), 0)
		}
		return out
	}
	general, padded := convolveKernel(k, along, true), betweenZeros(along.Weights)
	half := append(slices.Clone(down.Weights[:down.Taps/2+1]), 0)
	grey := isGrey(n)
	s.kernel = func(s *stage) rowFunc {
		otherwise, w := general(s), planeWindow{stage: s, rows: make([][]uint8, down.Taps), margin: along.Taps / 2}
		return func(dst []uint8, y int) bool {
			if !w.moveTo(y) {
				return otherwise(dst, y)
			}
			// The vertical stage's reads start at the window's top row.
			s.in[0].skipTo(y)
			s.in[0].from.in[0].bypass(down.Start(y))
			s.in[0].from.in[1].skipTo(down.Start(y))
			wide := w.wide
			if grey { // one plane does for all
				wide = wide[:len(wide)/3]
			}
			k.Fold(wide, w.rows, half)
			k.ConvolvePlanes(dst, wide, padded, s.worker.ahead(dst), grey)
			return true
		}
	}
	return []*op.Node{n, n.Inputs[0].Inputs[0]}
}

// A planeWindow has the rows around an output row, split into planes.
type planeWindow struct {
	stage  *stage
	rows   [][]uint8
	wide   []uint8
	margin int  // pixels at each end
	opaque bool // whether rows is up to date
}

// moveTo centres the window on row y, and reports whether it is opaque.
func (w *planeWindow) moveTo(y int) bool {
	s, in, radius := w.stage, w.stage.in[1], len(w.rows)/2
	wanted := image.Rect(s.rect.Min.X-w.margin, 0, s.rect.Max.X+w.margin, 1)
	held := in.from.node.Clamp(wanted)
	plane := ceilDiv(wanted.Dx(), cacheLine/2) * cacheLine / 2
	if s.last == noRow {
		w.wide = s.worker.memory.take(2 * 3 * plane)
		for i := range w.rows {
			w.rows[i] = s.worker.memory.take(3*plane + w.margin)
		}
	}
	in.open(y-radius, y+radius)
	first := y + radius
	if !s.follows(y) || !w.opaque {
		// Looking is cheaper than splitting rows that will not be used.
		if w.opaque = in.opaque(y-radius, y+radius); !w.opaque {
			return false
		}
		first = y - radius
	}
	for row := first; row <= y+radius; row++ {
		planes := w.rows[0]
		w.rows = append(w.rows[:copy(w.rows, w.rows[1:])], planes)
		start, end := held.Min.X-wanted.Min.X, held.Max.X-wanted.Min.X
		if !s.kernels.Split(planes[start:][:3*plane], in.at(held.Min.X, row)[:4*held.Dx()]) {
			w.opaque = false
		}
		for c := range 3 {
			p := planes[c*plane:]
			rows.Repeat(p[:start], p[start:start+1])
			rows.Repeat(p[end:wanted.Dx()], p[end-1:end])
		}
	}
	return w.opaque
}
