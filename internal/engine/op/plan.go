package op

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
)

// Plan is a graph in running order. It is immutable, and safe to share.
type Plan struct {
	// Nodes has every node after its inputs. The last is the output.
	Nodes []*Node
	// Flow follows Nodes.
	Flow
	// Scheduled is where the CPU back end keeps what it last worked out from the plan.
	Scheduled atomic.Value

	index   map[*Node]int
	readers map[*Node]int
	ends    sync.Map // what From and To have made
}

// NewPlan plans the graph that ends in out. Runs of colour steps become one
// node, neighbouring tables one table, and conversions that cancel go. That changes no pixel.
func NewPlan(out *Node) *Plan {
	written := order(out)
	return written.Rewrite(func(old *Node, inputs []*Node) *Node {
		if shortcut := ShortcutOf(old.Op); shortcut != nil {
			return shortened(shortcut, inputs[0], written.Readers(old.Inputs[0]) == 1)
		}
		colour, ok := old.Op.(Colour)
		if !ok {
			return nil
		}
		in, steps := inputs[0], colour.Steps
		if before, ok := in.Op.(Colour); ok && written.Readers(old.Inputs[0]) == 1 && ShortcutOf(old.Inputs[0].Op) == nil {
			in, steps = in.Inputs[0], slices.Concat(before.Steps, steps)
		}
		return in.Map(composeTables(steps)...)
	})
}

func composeTables(steps []Step) []Step {
	var composed []Step
	for _, s := range steps {
		second, ok := s.(*Table)
		if last := len(composed) - 1; ok && last >= 0 {
			if first, ok := composed[last].(*Table); ok {
				composed[last] = NewTable(func(c int, v uint8) uint8 { return second[c][first[c][v]] })
				continue
			}
		}
		composed = append(composed, s)
	}
	return composed
}

func order(out *Node) *Plan {
	p := &Plan{index: map[*Node]int{}, readers: map[*Node]int{}}
	var visit func(*Node)
	visit = func(n *Node) {
		if _, seen := p.index[n]; seen {
			return
		}
		reads := make([]Read, len(n.Inputs))
		for i, in := range n.Inputs {
			visit(in)
			p.readers[in]++
			reads[i] = Read{p.index[in], func(out image.Rectangle) image.Rectangle { return n.Needs(out, i) }}
		}
		p.index[n] = len(p.Nodes)
		p.Nodes, p.Flow = append(p.Nodes, n), append(p.Flow, reads)
	}
	if source := findSource(out, map[*Node]bool{}); source != nil {
		visit(source)
	}
	visit(out)
	return p
}

func findSource(n *Node, seen map[*Node]bool) *Node {
	if in, ok := n.Op.(Input); ok && in.Picture == nil {
		return n
	}
	seen[n] = true
	for _, in := range n.Inputs {
		if !seen[in] {
			if source := findSource(in, seen); source != nil {
				return source
			}
		}
	}
	return nil
}

// Rewrite returns a plan in which each node is what replace returns for it and
// its rewritten inputs. Returning nil keeps the node's primitive.
func (p *Plan) Rewrite(replace func(old *Node, inputs []*Node) *Node) *Plan {
	nodes := make([]*Node, len(p.Nodes))
	for i, old := range p.Nodes {
		inputs := make([]*Node, len(old.Inputs))
		for j, in := range old.Inputs {
			inputs[j] = nodes[p.index[in]]
		}
		if nodes[i] = replace(old, inputs); nodes[i] == nil {
			nodes[i] = &Node{Op: old.Op, Inputs: inputs, Size: old.Size, Format: old.Format}
		}
	}
	return order(nodes[len(nodes)-1])
}

// Source returns the node of the job's source, or the first if ReadsSource is false.
func (p *Plan) Source() *Node { return p.Nodes[max(slices.IndexFunc(p.Nodes, isSource), 0)] }

// ReadsSource is false for a plan that is made from constants alone.
func (p *Plan) ReadsSource() bool { return isSource(p.Source()) }

func isSource(n *Node) bool {
	in, ok := n.Op.(Input)
	return ok && in.Picture == nil
}

// Output returns the last node.
func (p *Plan) Output() *Node { return p.Nodes[len(p.Nodes)-1] }

// Index returns n's place in Nodes.
func (p *Plan) Index(n *Node) int { return p.index[n] }

// Readers returns how many inputs of other nodes n is.
func (p *Plan) Readers(n *Node) int { return p.readers[n] }

// String lists the nodes, one a line.
func (p *Plan) String() string {
	var b strings.Builder
	for i, n := range p.Nodes {
		fmt.Fprintf(&b, "%2d  %dx%d %-5v  %v", i, n.Size.X, n.Size.Y, n.Format, n.Op)
		for j, in := range n.Inputs {
			if len(n.Inputs) > 1 || p.index[in] != i-1 {
				fmt.Fprintf(&b, " %s %d", [2]string{"of", "and"}[min(j, 1)], p.index[in])
			}
		}
		b.WriteByte('\n')
	}
	return b.String()
}
