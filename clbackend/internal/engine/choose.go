package engine

import (
	"encoding/binary"
	"image"
	"image/color"
	"slices"
	"unsafe"

	"github.com/pixcl/pixcl/internal/engine/op"
)

var (
	quad  = image.Pt(4, 1)
	pixel = image.Pt(1, 1)
)

const gradientRows = 4

func (l *launch) set(p *program, kernel string, item image.Point, cost int, arg ...int) {
	l.program, l.kernel, l.item = p, kernel, item
	l.cost += cost
	for i, v := range arg {
		l.arg[i] = int32(v)
	}
}

func (l *launch) first() *op.Node { return l.covers[len(l.covers)-1] }

// reads returns the launch's inputs. A Patch's guide is of use only to the CPU.
func (l *launch) reads() []*op.Node {
	if l.from != nil {
		return l.from
	}
	if _, ok := l.first().Op.(op.Patch); ok {
		return l.first().Inputs[:2]
	}
	return l.first().Inputs
}

// fusable returns the node before n, if nothing else needs its pixels.
func (c *compiler) fusable(n *op.Node) (*op.Node, bool) {
	in := n.Inputs[0]
	return in, !c.uploaded(in) && c.plan.Readers(in) == 1 && !isInexact(in)
}

// absorb takes the node before the launch into it, if that is a T.
func absorb[T op.Op](c *compiler, l *launch) bool {
	in, ok := c.fusable(l.first())
	if _, is := in.Op.(T); !ok || !is {
		return false
	}
	l.covers = append(l.covers, in)
	return true
}

// choose returns the launch that ends in n.
func (c *compiler) choose(n *op.Node) *launch {
	l := &launch{covers: []*op.Node{n}}
	if colour, ok := n.Op.(op.Colour); ok {
		c.storeSteps(l, colour.Steps)
		if in, ok := c.fusable(n); ok { // never a Colour: the plan has merged those
			l.covers = append(l.covers, in)
		}
	}
	switch o := l.first().Op.(type) {
	case op.Colour:
		c.chooseColour(l)
	case op.Widen, op.Narrow, op.Pass, op.Box:
		c.chooseSeparable(l)
	case op.PlaneSum:
		run := runLength(o.Side / 2)
		l.set(planeProgram, "sum_"+o.Axis.String(), o.Axis.With(quad, run), 15+5*o.Side/run, -o.Start(0), o.Side/2, run, flag(o.Mirror)*o.Axis.Of(n.Size))
	case op.PlanePass:
		c.choosePlainPass(l, planeProgram, "weigh_", o.Pass)
	case op.Gradient:
		if !c.inRuns(l, gradientRuns, "run_gradient", runRows, 50) {
			l.set(gradientProgram, "gradient", image.Pt(4, gradientRows), 50)
		}
	case op.Ridges:
		size := l.first().Inputs[0].Size
		l.set(ridgesProgram, "ridges", pixel, 150*op.RidgeRun, int(o.Low), int(o.High), size.X, size.Y)
	case op.Stencil:
		l.set(windowProgram, "stencil", quad, 10*len(o.Weights), o.Radius, c.place(o.Weights), int(o.Bias), o.Shift, flag(o.Abs))
	case op.Extreme:
		step := o.Axis.With(image.Point{}, o.Step)
		l.set(windowProgram, "extreme", quad, 40, step.X, step.Y, -flag(o.Max))
	case op.Taps:
		c.chooseScattered(l, "taps", o.Offsets, c.place(o.Weights))
	case op.Morph:
		c.chooseScattered(l, "morph", o.Offsets, -flag(o.Max))
	case op.NLMeans:
		c.chooseNLMeans(l, o)
	case op.Bilateral:
		l.set(bilateralProgram, "bilateral", pixel, 40*len(o.Space), o.Radius, c.place(o.Space), c.place(o.Range[:]))
	case op.Median:
		c.chooseMedian(l, o.Radius)
	case op.Remap:
		l.set(l.mover(), "remap", quad, 20, c.place(o.X), c.place(o.Y), flag(o.Transpose))
	case op.Mesh:
		c.chooseMesh(l, o)
	case op.Pad:
		size := l.first().Inputs[0].Size
		l.set(l.mover(), "pad", quad, 20, o.At.X, o.At.Y, size.X, size.Y, packed(o.Background))
	case op.Warp:
		size := l.first().Inputs[0].Size
		l.set(geometryProgram, "warp", pixel, 150, c.place(flatten[int32](o.Columns)), c.place(flatten[int32](o.Rows)), packed(o.Background), size.X, size.Y)
	case op.Paint:
		l.set(paintProgram, "paint", quad, 80, o.Top, len(o.Rows), c.place(flatten[int32](o.Rows)), c.place(flatten[int32](o.Runs)), flag(o.Erase))
	case op.Repack:
		l.set(repackProgram, "repack", quad, 30, int(o))
	case op.FromYUV:
		chooseFromYUV(l, o)
	case op.ToYUV:
		c.chooseToYUV(l, o)
	case op.Unsharp:
		l.set(combineProgram, "unsharp", quad, 30, int(o.Amount), int(o.Threshold))
	case op.Patch:
		l.set(l.mover(), "patch", quad, 8, o.Box.Min.X, o.Box.Min.Y, o.Box.Max.X, o.Box.Max.Y)
	case op.Blend:
		size := l.first().Inputs[1].Size
		l.set(combineProgram, "blend", pixel, 120, o.At.X, o.At.Y, size.X, size.Y, o.Opacity, c.place(flatten[uint16](o.Mix[:])))
	case op.Expr:
		c.chooseExpr(l)
	case op.Custom:
		c.chooseCustom(l, o)
	}
	c.takeCurve(l)
	return l
}

func (c *compiler) chooseColour(l *launch) {
	if !c.inRuns(l, colourRuns, "run_colour", 1, 4) {
		l.set(colourProgram, "colour", quad, 4)
	}
}

// chooseSeparable makes one launch of a Pass or a Box, with any Widen before it
// and any Narrow after it.
func (c *compiler) chooseSeparable(l *launch) {
	_, narrows := l.first().Op.(op.Narrow)
	if narrows && (c.chooseConvolve(l) || c.chooseSquare(l)) {
		return
	}
	if narrows {
		_ = absorb[op.Pass](c, l) || absorb[op.Box](c, l)
	}
	canWiden := true
	switch o := l.first().Op.(type) {
	case op.Pass:
		canWiden = c.choosePass(l, o)
	case op.Box:
		run := runLength(o.Radius)
		item := o.Axis.With(quad, run)
		l.set(boxPrograms[o.Axis], boxPrograms[o.Axis].name, item, 60+40*o.Radius/run, o.Radius, int(int32(o.Reciprocal())), run)
	default: // a Widen or a Narrow on its own
		c.choosePass(l, op.Convolution(op.Vertical, []float64{1}))
	}
	_, widens := l.first().Op.(op.Widen)
	l.arg[6], l.arg[7] = int32(flag(widens || canWiden && absorbWiden(c, l))), int32(flag(narrows))
}

// runLength is how far an item slides a window. A run much shorter than the window
// would mostly fill the window.
func runLength(radius int) int { return min(max(32, radius&^3), 256) }

// choosePass reports whether its kernel can take in a Widen.
func (c *compiler) choosePass(l *launch, pass op.Pass) bool {
	if c.inRuns(l, passRuns, "run_"+pass.Axis.String(), 1, 30+14*pass.Taps) {
		c.placePass(l, pass)
		// A run would look each pixel's light up again for every tap.
		return pass.Axis == op.Vertical && op.CurveOf(l.first().Inputs[0].Op) == nil
	}
	c.choosePlainPass(l, passProgram, "pass_", pass)
	return true
}

func (c *compiler) choosePlainPass(l *launch, p *program, prefix string, pass op.Pass) {
	item := pixel
	if pass.Axis == op.Vertical {
		item = quad
	}
	l.set(p, prefix+pass.Axis.String(), item, 30+14*pass.Taps)
	c.placePass(l, pass)
}

// placePass sets the arguments that weights.cl reads.
func (c *compiler) placePass(l *launch, pass op.Pass) {
	starts := -1
	if pass.Starts != nil {
		starts = c.place(pass.Starts)
	}
	l.arg = [8]int32{int32(pass.Taps), int32(c.place(pass.Weights)), int32(starts)}
}

// A blur is a Widen and then two convolutions that have no negative weight.
type blur struct {
	covers      []*op.Node
	down, along op.Pass
}

// blurBefore returns the blur that comes before the launch's Narrow, if one does.
func (c *compiler) blurBefore(l *launch) (b blur, ok bool) {
	whole := &launch{covers: []*op.Node{l.first()}}
	for _, take := range []func(*compiler, *launch) bool{absorb[op.Pass], absorb[op.Pass], absorbWiden} {
		if !take(c, whole) {
			return b, false
		}
	}
	b = blur{covers: whole.covers[1:], along: whole.covers[1].Op.(op.Pass), down: whole.covers[2].Op.(op.Pass)}
	plain := func(p op.Pass, axis op.Axis) bool {
		return p.Axis == axis && p.Starts == nil && !p.Rings()
	}
	return b, plain(b.along, op.Horizontal) && plain(b.down, op.Vertical)
}

// chooseConvolve makes one launch of a whole small blur, if that is what comes
// before the launch's Narrow.
func (c *compiler) chooseConvolve(l *launch) bool {
	b, ok := c.blurBefore(l)
	if ok && l.curve() == nil && c.convolveInRuns(l, b) {
		return true
	}
	i, _ := slices.BinarySearch(convolveRadii, max(b.along.Taps, b.down.Taps)/2)
	if !ok || i == len(convolveRadii) || !c.allows(underCurve(convolvePrograms[convolveRadii[i]], l.curve())) {
		return false
	}
	radius := convolveRadii[i]
	half := func(p op.Pass) int {
		weights := make([]int32, radius+1)
		for k, w := range p.Weights[p.Taps/2:] {
			weights[k] = int32(w)
		}
		return c.place(weights)
	}
	l.covers = append(l.covers, b.covers...)
	l.set(convolvePrograms[radius], convolvePrograms[radius].name, image.Pt(1, convolveRows), 50+16*radius, half(b.down), half(b.along))
	l.groupWidth = convolveGroup - 2*((radius+3)&^3)
	return true
}

// packed returns a pixel as a kernel's argument.
func packed(c color.NRGBA) int {
	return int(int32(binary.LittleEndian.Uint32([]byte{c.R, c.G, c.B, c.A})))
}

func flag(set bool) int {
	if set {
		return 1
	}
	return 0
}

// flatten views arrays of T as one slice, which encodes without reflection.
func flatten[T, Array any](arrays []Array) []T {
	var element T
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(arrays))), uintptr(len(arrays))*unsafe.Sizeof(arrays[0])/unsafe.Sizeof(element))
}
