package barrier

import (
	"fmt"
	"image"
	"maps"
	"slices"

	"github.com/pixcl/pixcl/internal/engine/op"
)

// A walker copies a graph in running order, and replaces each barrier by what follows
// from it. The copy is its own, so keeping a node turns that into an Input in place.
type walker struct {
	actor
	price Price
	// waiting has the copies that nodes yet to be copied will read, and how many will.
	waiting map[*op.Node]int
	kept    []*image.NRGBA
	// ahead is the barriers known to come, and since those passed after the last keep.
	ahead, since int
	// share is how much of the result the last pass makes.
	share    float64
	progress op.Span // what is left
	// result is the job's own picture, if that is whole and in memory.
	result *image.NRGBA
}

func (p Price) walk(plan *op.Plan, dst *image.NRGBA, a actor) error {
	w := &walker{actor: a, price: p, waiting: map[*op.Node]int{}, progress: op.WholeSpan}
	w.share = float64(op.Area(dst.Rect)) / float64(op.Area(plan.Output().Bounds()))
	if dst.Pix != nil && dst.Rect == plan.Output().Bounds() {
		w.result = dst
	}
	defer func() {
		for _, picture := range w.kept {
			w.release(picture)
		}
	}()
	out, err := w.copy(plan.Output(), map[*op.Node]*op.Node{}, true)
	if err != nil {
		return err
	}
	if made, ok := out.Op.(op.Input); ok && made.Picture == dst {
		return nil
	}
	w.releaseUnread(out)
	return w.pass(Pass{Plan: op.NewPlan(out), Last: true, Held: w.held()}, nil, w.progress)
}

// copy returns the copy of out, given some that are made already. If last, out is the result.
func (w *walker) copy(out *op.Node, copies map[*op.Node]*op.Node, last bool) (*op.Node, error) {
	nodes, readers := upTo(func(n *op.Node) bool { return copies[n] != nil }, out), map[*op.Node]int{}
	for _, n := range nodes {
		if _, ok := n.Op.(op.Barrier); ok {
			w.ahead++
		}
		for _, in := range n.Inputs {
			readers[in]++
		}
	}
	for n, made := range copies {
		w.wait(made, readers[n])
	}
	for _, n := range nodes {
		made := &op.Node{Op: n.Op, Size: n.Size, Format: n.Format}
		for _, in := range n.Inputs {
			made.Inputs = append(made.Inputs, copies[in])
			w.wait(copies[in], -1)
		}
		if b, ok := n.Op.(op.Barrier); ok {
			var err error
			if made, err = w.cross(b, made, last && n == out); err != nil {
				return nil, err
			}
		}
		copies[n] = made
		w.wait(made, readers[n])
	}
	return copies[out], nil
}

func (w *walker) wait(n *op.Node, readers int) {
	if w.waiting[n] += readers; w.waiting[n] == 0 {
		delete(w.waiting, n)
	}
}

// cross returns what stands for the barrier n, whose inputs have none.
func (w *walker) cross(b op.Barrier, n *op.Node, last bool) (*op.Node, error) {
	defer func(ahead int) { w.ahead = ahead }(w.ahead - 1)
	w.since++
	in, seen := n.Inputs[0], n.Inputs[len(n.Inputs)-1]
	_, onHost := b.(op.Host)
	var later []*op.Node
	if !onHost {
		later = append(later, in)
	}
	w.releaseUnread(n)
	if err := w.keepDear(seen, later); err != nil {
		return nil, err
	}
	var sequel op.Sequel
	var build func() (*op.Node, error)
	switch b := b.(type) {
	case op.Reduce:
		sequel, build = b.Sequel, func() (*op.Node, error) { return w.reduce(b, seen) }
	case op.Look:
		if err := w.keep(seen, in); err != nil {
			return nil, err
		}
		sequel, build = b.Sequel, func() (*op.Node, error) { return w.look(Pass{OnHost: b.Name, Held: w.held()}, b, seen.Op.(op.Input)) }
	case op.Host:
		return n, w.onHost(b, n, last)
	default:
		return nil, fmt.Errorf("%v cannot be a part of another filter", b)
	}
	var out *op.Node
	if err := guarded(b, func() (err error) { out, err = build(); return check(out, err, sequel, n) }); err != nil {
		return nil, err
	}
	w.ahead--
	return w.copy(out, map[*op.Node]*op.Node{sequel.Roots()[1]: seen, sequel.Roots()[0]: in}, last)
}

func (w *walker) reduce(r op.Reduce, counted *op.Node) (*op.Node, error) {
	counts := r.Tally.For(counted.Size)
	if err := w.pass(Pass{Plan: op.NewPlan(counted), Counts: counts, Held: w.held()}, nil, w.progress.Take(w.ahead+1)); err != nil {
		return nil, err
	}
	return r.Then(counts), nil
}

// check passes on err, or says how out cannot stand for the barrier n.
func check(out *op.Node, err error, sequel op.Sequel, n *op.Node) error {
	if err != nil {
		return err
	}
	if out.Size != n.Size || out.Format != n.Format {
		return fmt.Errorf("%v gave %dx%d %v for %dx%d %v", sequel, out.Size.X, out.Size.Y, out.Format, n.Size.X, n.Size.Y, n.Format)
	}
	isRoot := func(n *op.Node) bool { return slices.Contains(sequel.Roots(), n) }
	if slices.ContainsFunc(upTo(isRoot, out), func(n *op.Node) bool { in, ok := n.Op.(op.Input); return ok && in.Picture == nil }) {
		return fmt.Errorf("%v reads a picture from before the one that it was given", sequel)
	}
	return nil
}

// onHost turns n into the result of its step. The last step writes the job's result
// itself, which spares a trip through the device.
func (w *walker) onHost(h op.Host, n *op.Node, last bool) error {
	src := n.Inputs[0]
	if err := w.keep(src); err != nil {
		return err
	}
	dst := w.result
	if !last || dst == nil {
		dst = w.room(n)
	}
	*n = *op.Stored(n, dst)
	return guarded(h, func() error {
		return w.host(Pass{OnHost: h.Name, Held: w.held() + h.Scratch}, h, dst, src.Op.(op.Input))
	})
}

// upTo lists the graph that ends in outs, each node after its inputs. It leaves out the
// nodes that stop accepts, and what only they read.
func upTo(stop func(*op.Node) bool, outs ...*op.Node) (nodes []*op.Node) {
	listed := map[*op.Node]bool{}
	var visit func(*op.Node)
	visit = func(n *op.Node) {
		if listed[n] || stop != nil && stop(n) {
			return
		}
		listed[n] = true
		for _, in := range n.Inputs {
			visit(in)
		}
		nodes = append(nodes, n)
	}
	for _, out := range outs {
		visit(out)
	}
	return nodes
}

// wanted returns the nodes given, and those that are waited for.
func (w *walker) wanted(nodes ...*op.Node) []*op.Node {
	return slices.AppendSeq(slices.Clone(nodes), maps.Keys(w.waiting))
}
