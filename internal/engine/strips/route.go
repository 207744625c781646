package strips

import (
	"fmt"
	"image"
	"math"
	"sort"

	"github.com/pixcl/pixcl/internal/engine/barrier"
	"github.com/pixcl/pixcl/internal/engine/op"
)

// keepPrice is above a device's own, since a caller who streams wants memory spared.
// With few barriers nothing is kept: at worst the work is done three times.
func keepPrice(plan *op.Plan) barrier.Price {
	if len(barrier.In(plan)) <= 2 {
		return math.MaxFloat64
	}
	return 48
}

// A Route is how a plan is streamed: through a head that takes the source's rows as
// they come, and then, if that is not all, a tail that reads a whole picture.
type Route struct {
	// Holds says why a whole picture is held, or is empty.
	Holds string

	stripBytes int
	head       *cut     // nil if the tail reads the source itself
	tail       *op.Plan // nil if the head makes the result
	given      bool     // the source is in memory already
}

// NewRoute plans strips of about stripBytes. With given, the source is in memory.
func NewRoute(plan *op.Plan, stripBytes int, given bool) *Route {
	r := &Route{stripBytes: stripBytes, tail: plan, given: given}
	if !given {
		if r.head, r.Holds = r.slide(plan); r.head != nil {
			r.tail = nil
			return r
		}
		r.holdSmallestNeck(plan)
		size := r.tail.Source().Size
		r.Holds = fmt.Sprintf("a picture of %dx%d is held, since %s", size.X, size.Y, r.Holds)
	}
	return r
}

// slide returns the strips with which the source need not be held, or why there are none.
func (r *Route) slide(plan *op.Plan) (_ *cut, obstacle string) {
	if barriers := barrier.In(plan); len(barriers) > 0 {
		return nil, barriers[0].Reason()
	}
	c := newCut(plan, r.stripBytes, false)
	switch belt, worthwhile := c.windowBytes(), plan.Source().Bytes()*3/4; {
	case c.climbs && belt > worthwhile:
		return nil, "rows are needed out of order"
	case belt > max(worthwhile, 2*beltLength*int64(r.stripBytes)):
		return nil, "each row is made from much of the picture"
	}
	return &c, ""
}

// holdSmallestNeck streams the start of the plan into the smallest picture that the
// rest can be made from. Of equal ones it takes the last, which leaves least to repeat.
func (r *Route) holdSmallestNeck(plan *op.Plan) {
	var necks []*op.Node
	source := plan.Index(plan.Source())
	for i, neck := range plan.Necks() {
		if neck && i > source && plan.Nodes[i].Format.IsPicture() {
			necks = append(necks, plan.Nodes[i])
		}
	}
	head := func(neck *op.Node) *cut {
		c, _ := r.slide(op.NewPlan(neck))
		return c
	}
	necks = necks[:sort.Search(len(necks), func(i int) bool { return head(necks[i]) == nil })]
	smallest := plan.Source()
	for _, neck := range necks {
		if neck.Bytes() <= smallest.Bytes() {
			smallest = neck
		}
	}
	if smallest == plan.Source() {
		return
	}
	if r.head = head(smallest); r.head != nil {
		r.tail = plan.Rewrite(func(old *op.Node, _ []*op.Node) *op.Node {
			if old == smallest {
				return op.SourceOf(old, old.Size)
			}
			return nil
		})
	}
}

// Estimate describes a route's run.
type Estimate struct {
	// Memory is the most bytes in use at once, besides a given source.
	Memory int64
	// Rows is the height of the result's strips.
	Rows int
	// WholeResult says that strips would have repeated too much work.
	WholeResult bool
}

// Estimate is told what a device needs for itself to make a part of a plan.
func (r *Route) Estimate(scratch func(plan *op.Plan, part image.Rectangle) int64) (e Estimate) {
	pass := func(c cut, buffers int64) {
		e.Memory = max(e.Memory, buffers+scratch(c.plan, c.Middle()))
		e.Rows, e.WholeResult = c.Tile.Y, c.tooDear
	}
	if r.tail == nil {
		pass(*r.head, r.head.windowBytes()+r.head.resultBytes())
		return e
	}
	var held int64
	if !r.given {
		held = r.tail.Source().Bytes()
	}
	if r.head != nil {
		pass(*r.head, held+r.head.windowBytes())
	}
	keepPrice(r.tail).Rehearse(r.tail, func(p barrier.Pass) {
		switch {
		case p.Plan == nil:
			e.Memory = max(e.Memory, held+p.Held)
		case p.Last || p.Counts != nil:
			c := newCut(p.Plan, r.stripBytes, true)
			pass(c, held+p.Held+c.resultBytes())
		default:
			e.Memory = max(e.Memory, held+p.Held+scratch(p.Plan, p.Plan.Output().Bounds()))
		}
	})
	return e
}
