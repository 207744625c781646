package cpubackend

import (
	"image"
	"slices"

	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/rows"
)

// A sweep is one pass over memory: it pulls rows from pictures in memory through a
// series of steps into another. Most plans are one sweep. A new one begins where
// a primitive reads its input out of order, or where a chain is cut.
type sweep struct {
	steps []*step // each after its inputs
	flow  op.Flow // follows steps
	// tileWidth is the widest row, in pixels, at which the steps stay in cache.
	tileWidth int
	// fetchers is the number of steps that share the fetching of the next rows.
	fetchers int
}

// A step makes the rows of one node. It is shared by a run's workers.
type step struct {
	name string
	node *op.Node
	// needs is as op.Op's, for the primitive that reads the inputs.
	needs func(out image.Rectangle, input int) image.Rectangle
	// slack is how many more pixels to the right the kernel multiplies by zero.
	slack int
	// state is the bytes for each column that the kernel takes beyond usualState.
	state int
	// window is the most rows that its readers hold, and overhang how many pixels
	// they read beyond the picture's sides.
	window, overhang int
	// kernel returns one worker's row function. It is nil for a node that is
	// already in memory.
	kernel func(*stage) rowFunc
}

// rowFunc fills dst with the stage's row y. For a Wide row it reports whether
// every pixel is known to be opaque.
type rowFunc func(dst []uint8, y int) (opaque bool)

// defaultTileWidth is a photo's whole row: memory is fastest read in one run.
const defaultTileWidth = 8192

// widthForState returns a tile's width at which a kernel's state, of so many bytes
// for each column, stays in the second cache.
func widthForState(bytes int) int {
	const cache, step = 384 << 10, 128
	return max(cache/bytes/step, 2) * step
}

func (s *sweep) output() *op.Node { return s.steps[len(s.steps)-1].node }

func readsOutOfOrder(o op.Op) bool {
	switch o := o.(type) {
	case op.Remap:
		return o.Transpose || !slices.IsSorted(o.Y)
	case op.Warp, op.Mesh:
		return true
	}
	return false
}

func splitIntoSweeps(plan *op.Plan, kernels *rows.Kernels) []*sweep {
	stored := map[*op.Node]bool{}
	for _, n := range plan.Nodes {
		if !readsOutOfOrder(n.Op) {
			continue
		}
		in := n.Inputs[0]
		stored[in] = true
		// Or the other readers of what a mesh has widened would make it again, and all before it.
		if _, widens := in.Op.(op.Widen); widens && plan.Readers(in.Inputs[0]) > 1 {
			stored[in.Inputs[0]] = true
		}
	}
	var sweeps []*sweep
	inMemory := map[*op.Node]bool{}
	for _, n := range plan.Nodes {
		_, isInput := n.Op.(op.Input)
		inMemory[n] = isInput
		if n == plan.Output() || stored[n] && !isInput {
			sweeps = append(sweeps, newSweep(n, kernels, inMemory))
			inMemory[n] = true
		}
	}
	return sweeps
}

func newSweep(out *op.Node, kernels *rows.Kernels, inMemory map[*op.Node]bool) *sweep {
	b := builder{&sweep{tileWidth: defaultTileWidth}, out, kernels, inMemory, map[*op.Node]int{}}
	b.add(out)
	b.measureWindows()
	b.narrowForSums()
	b.narrowForWide()
	return b.sweep
}

type builder struct {
	*sweep
	out      *op.Node
	kernels  *rows.Kernels
	inMemory map[*op.Node]bool
	places   map[*op.Node]int
}

// add adds the step for n, after those for its inputs, and returns its place.
func (b *builder) add(n *op.Node) int {
	if place, ok := b.places[n]; ok {
		return place
	}
	s := &step{name: n.Op.String(), node: n, needs: n.Op.Needs}
	var reads []op.Read
	if !b.inMemory[n] {
		for i, in := range b.choose(s) {
			needs := func(out image.Rectangle) image.Rectangle { return in.Clamp(s.needs(out, i)) }
			reads = append(reads, op.Read{From: b.add(in), Needs: needs})
		}
	}
	b.places[n] = len(b.steps)
	b.steps, b.flow = append(b.steps, s), append(b.flow, reads)
	return b.places[n]
}

// beforeWiden returns the node that n widens in this sweep, with no curve, or else nil.
func (b *builder) beforeWiden(n *op.Node) *op.Node {
	if widen, ok := n.Op.(op.Widen); !ok || widen.Curve != nil || b.inMemory[n] {
		return nil
	}
	return n.Inputs[0]
}

// choose gives s its kernel, and returns the nodes that the kernel reads.
func (b *builder) choose(s *step) []*op.Node {
	k := b.kernels
	switch o := s.node.Op.(type) {
	case op.Colour:
		s.kernel = colourKernel(k, neededSteps(o, s.node.Inputs[0]))
	case op.Widen:
		if s.kernel = widenKernel(k); o.Curve != nil {
			s.kernel = widenLightKernel(k, o.Curve)
		}
	case op.Narrow:
		in := s.node.Inputs[0]
		if o.Curve != nil {
			s.kernel = narrowLightKernel(k, o.Curve)
			break
		}
		if pass, ok := in.Op.(op.Pass); ok && !b.inMemory[in] {
			s.name = pass.String() + ", narrow"
			return b.choosePass(s, in, true)
		}
		if box, ok := in.Op.(op.Box); ok && box.Axis == op.Horizontal && !b.inMemory[in] {
			s.name = box.String() + ", narrow"
			return b.chooseBox(s, in, true)
		}
		s.kernel = narrowKernel(k)
	case op.Pass:
		return b.choosePass(s, s.node, false)
	case op.Box:
		return b.chooseBox(s, s.node, false)
	case op.PlaneSum:
		s.kernel = planeSumKernel(k, o)
	case op.PlanePass:
		choosePlanePass(k, s, o.Pass)
	case op.Gradient:
		s.kernel = gradientKernel(k)
	case op.Ridges:
		s.kernel, s.needs = ridgesKernel(k, o, s.node.Inputs[0])
		s.state = ridgeState
	case op.Stencil:
		s.kernel = stencilKernel(k, o)
	case op.Median:
		b.chooseMedian(s, o.Radius)
	case op.Extreme:
		s.kernel = extremeKernel(k, o)
	case op.Taps:
		s.kernel = b.tapsKernel(o)
	case op.Morph:
		s.kernel = b.morphKernel(o)
	case op.NLMeans:
		b.chooseNLMeans(s, o)
	case op.Bilateral:
		b.chooseBilateral(s, o)
	case op.Expr:
		b.chooseExpr(s, o)
		b.takeShortcut(s, o.Shortcut)
	case op.Custom:
		s.kernel = customKernel(o)
		return s.node.Inputs[:1] // Row has its further pictures already
	case op.Remap:
		b.chooseRemap(s, o)
	case op.Mesh:
		s.kernel = meshKernel(k, o, s.node.Inputs[0], &b.tileWidth)
	case op.Pad:
		s.kernel, s.needs = padKernel(o, s.node.Inputs[0])
	case op.Warp:
		b.chooseWarp(s, o)
	case op.Paint:
		s.kernel = paintKernel(k, o)
	case op.Repack:
		s.kernel = repackKernel(k, o)
	case op.FromYUV:
		s.kernel = fromYUVKernel(k, o)
	case op.ToYUV:
		s.kernel = toYUVKernel(k, o)
	case op.Unsharp:
		s.kernel = unsharpKernel(k, o)
	case op.Patch:
		s.kernel = patchKernel(o)
	case op.Blend:
		s.kernel, s.needs = blendKernel(k, o, s.node.Inputs[1])
	}
	return s.node.Inputs
}

// demand sets rects to the pixels of each step that the tile is computed from,
// and returns their number.
func (s *sweep) demand(rects []image.Rectangle, tile image.Rectangle) (work int64) {
	s.flow.Demand(rects, tile)
	for _, r := range rects {
		work += op.Area(r)
	}
	return work
}
