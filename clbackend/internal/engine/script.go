package engine

import (
	"encoding/binary"
	"image"
	"slices"
	"strings"

	"github.com/pixcl/pixcl/internal/engine/op"
)

// A script is a plan, or a part of one, compiled for a device: what to upload
// and launch for each tile. It is immutable.
type script struct {
	plan     *op.Plan
	values   []value
	flow     op.Flow // follows values
	uploads  []int   // places in values
	further  []int   // those of the result's chroma
	launches []*launch
	slots    int    // the number of buffers
	data     []byte // weights, tables and colour steps
	err      error
	// bufferLength is that of a Custom's buffer, if one has any.
	bufferLength int
}

// A value is a node's pixels on the device.
type value struct {
	node *op.Node
	slot int // its buffer, which later values reuse
}

// A launch runs one kernel, which may stand for several nodes.
type launch struct {
	program *program
	kernel  string
	covers  []*op.Node // from the last to the first
	// from and reaches are set where the inputs are not those of the first node that
	// it covers: they are the nodes read, and the offsets that each is read at.
	from    []*op.Node
	reaches []image.Rectangle
	inputs  []int // places in values
	output  int
	arg     [8]int32
	steps   [4]int32
	item    image.Point // the pixels that one work item makes
	cost    int         // rough operations a pixel
	// groupWidth is set for a kernel whose work-groups are one row of items, which are
	// convolveGroup or its shape's team: it is how many pixels wide their output is.
	groupWidth int
	counts     bool // it writes a histogram, not pixels
}

func (l *launch) describe() string {
	var names []string
	for _, n := range slices.Backward(l.covers) {
		names = append(names, n.Op.String())
	}
	if l.counts {
		return "count"
	}
	if names == nil {
		return "copy"
	}
	return strings.Join(names, "; ")
}

// needs returns the rectangle of an input that the output's rectangle reads.
func (l *launch) needs(out image.Rectangle, input int) image.Rectangle {
	if l.from != nil && !out.Empty() {
		return l.from[input].Clamp(op.Spread(out, l.reaches[input]))
	}
	for i, n := range l.covers {
		which := 0
		if i == len(l.covers)-1 {
			which = input
		}
		out = n.Needs(out, which)
	}
	return out
}

// optional returns the optional programs that the script launches.
func (s *script) optional() (programs []*program) {
	for _, l := range s.launches {
		if l.program.optional {
			programs = append(programs, l.program)
		}
	}
	return programs
}

type compiler struct {
	*script
	allows func(*program) bool // is asked about those that are optional or have a shape
	onHost map[*op.Node]*frame
	places map[*op.Node]int
	curves map[*op.Curve]int // places in data
}

// compile returns the script that makes out from the plan's pictures and from
// the nodes that are already on the host.
func compile(plan *op.Plan, out *op.Node, onHost map[*op.Node]*frame, allows func(*program) bool) *script {
	c := newCompiler(plan, onHost, allows)
	if in := c.add(out); len(c.launches) == 0 {
		l := new(launch)
		if out.Format == op.Deep {
			l.set(deepMoveProgram, "patch", quad, 8) // of nothing
		} else {
			c.chooseColour(l)
		}
		c.emit(l, out, in)
	}
	return c.finish()
}

// compileCount returns the script that makes the histograms of a plan's output.
func compileCount(plan *op.Plan, counts *op.Counts, onHost map[*op.Node]*frame, allows func(*program) bool) *script {
	c := newCompiler(plan, onHost, allows)
	const rows = 32
	columns, _ := counts.Shape()
	l := &launch{counts: true}
	l.set(colourProgram, "histogram", image.Pt(1, rows), 100, rows, int(counts.Of), counts.Each, counts.Tile.X, counts.Tile.Y, columns)
	if allows(histogramProgram) {
		l.program, l.kernel = histogramProgram, "histogram_local"
	}
	c.emit(l, plan.Output(), c.add(plan.Output()))
	return c.finish()
}

func newCompiler(plan *op.Plan, onHost map[*op.Node]*frame, allows func(*program) bool) *compiler {
	// data is never empty, since a buffer cannot be.
	return &compiler{&script{plan: plan, data: make([]byte, 16)}, allows, onHost, map[*op.Node]int{}, map[*op.Curve]int{}}
}

// add makes sure that the script has n's value, and returns its place.
func (c *compiler) add(n *op.Node) int {
	if place, ok := c.places[n]; ok {
		return place
	}
	if plane, isChroma := n.Op.(chromaPlane); isChroma || c.uploaded(n) {
		list := &c.uploads
		if plane.result {
			list = &c.further
		}
		*list, c.values, c.flow = append(*list, len(c.values)), append(c.values, value{node: n}), append(c.flow, nil)
	} else {
		l := c.choose(n)
		var inputs []int
		for _, in := range l.reads() {
			inputs = append(inputs, c.add(in))
		}
		c.emit(l, n, inputs...)
	}
	c.places[n] = len(c.values) - 1
	return c.places[n]
}

func (c *compiler) uploaded(n *op.Node) bool {
	_, isInput := n.Op.(op.Input)
	return isInput || c.onHost[n] != nil
}

func (c *compiler) emit(l *launch, out *op.Node, inputs ...int) {
	l.inputs, l.output = inputs, len(c.values)
	c.launches, c.values = append(c.launches, l), append(c.values, value{node: out})
	reads := make([]op.Read, len(inputs))
	for i, in := range inputs {
		reads[i] = op.Read{From: in, Needs: func(r image.Rectangle) image.Rectangle { return l.needs(r, i) }}
	}
	c.flow = append(c.flow, reads)
}

// finish gives each value a buffer. Uploads all come first, so each has its own.
func (c *compiler) finish() *script {
	lastReader := map[int]*launch{}
	for _, l := range c.launches {
		for _, in := range l.inputs {
			lastReader[in] = l
		}
	}
	for _, v := range slices.Concat(c.uploads, c.further) {
		c.values[v].slot = c.slots
		c.slots++
	}
	var free []int
	for _, l := range c.launches {
		if len(free) == 0 {
			free = append(free, c.slots)
			c.slots++
		}
		c.values[l.output].slot, free = free[0], free[1:]
		for _, in := range l.inputs {
			if lastReader[in] == l {
				free = append(free, c.values[in].slot)
				delete(lastReader, in)
			}
		}
	}
	return c.script
}

// place adds fixed-size values to data, aligned for vectors, and returns their
// place in ints.
func (c *compiler) place(values ...any) int {
	place := len(c.data) / 4
	for _, v := range values {
		var err error
		if c.data, err = binary.Append(c.data, binary.LittleEndian, v); err != nil {
			panic(err)
		}
	}
	c.data = append(c.data, make([]byte, -len(c.data)&15)...)
	return place
}
