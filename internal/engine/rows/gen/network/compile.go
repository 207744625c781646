package network

import (
	"math"
	"slices"
)

// A Target emits instructions on numbered registers.
type Target struct {
	Registers   int
	Load, Store func(register int, p Place)
	// Pick has the minimum and the maximum. PickFrom, if there is one, reads b from memory.
	Pick     func(greater bool, to, a, b int)
	PickFrom func(greater bool, to, a int, b Place)
}

type compiler struct {
	Target
	homes  []Place
	held   []value         // by each register
	reads  map[value][]int // the steps that have yet to read each value
	spills []bool          // which are taken
}

// A step is a gate or, without one, the writing of a result.
type step struct {
	*gate
	result
}

func (s step) reads() []value {
	if s.gate != nil {
		return s.in[:]
	}
	return []value{s.value}
}

// steps writes each result as early as it can be.
func (n *Network) steps() (steps []step) {
	uses, pending, made := map[value]int{}, slices.Clone(n.results), map[value]bool{}
	for _, g := range n.gates {
		uses[g.in[0]]++
		uses[g.in[1]]++
	}
	for _, r := range pending {
		uses[r.value]++
	}
	due := func(r result) bool { return (made[r.value] || n.homes[r.value].Area != 0) && uses[r.replaces] == 0 }
	for _, g := range n.gates {
		steps = append(steps, step{gate: &g})
		for k := range 2 {
			uses[g.in[k]]--
			made[g.out[k]] = true
		}
		for i := slices.IndexFunc(pending, due); i >= 0; i = slices.IndexFunc(pending, due) {
			steps = append(steps, step{result: pending[i]})
			uses[pending[i].value]--
			pending = slices.Delete(pending, i, i+1)
		}
	}
	return steps
}

// Compile emits the network, and returns the number of places that it spills to.
func (n *Network) Compile(t Target) (spills int) {
	c := &compiler{Target: t, homes: slices.Clone(n.homes), held: slices.Repeat([]value{none}, t.Registers), reads: map[value][]int{}}
	steps := n.steps()
	for i, s := range steps {
		for _, v := range s.reads() {
			c.reads[v] = append(c.reads[v], i)
		}
	}
	for _, s := range steps {
		if s.gate != nil {
			c.gate(s.gate)
			continue
		}
		c.Store(c.load(s.value), s.place)
		if s.place.Area == State {
			c.move(s.value, s.place)
		}
		c.read(s.value)
	}
	return len(c.spills)
}

func (c *compiler) gate(g *gate) {
	a, b := g.in[0], g.in[1]
	if !slices.Contains(c.held, a) {
		a, b = b, a
	}
	first, second := c.load(a), slices.Index(c.held, b)
	both := !slices.Contains(g.out[:], none)
	// Pixels often straddle two cache lines, so they are not read twice.
	if second < 0 && (c.PickFrom == nil || both && c.homes[b].Area == Row) {
		second = c.load(b)
	}
	from := c.homes[b]
	for k, v := range g.out {
		if v == none {
			continue
		}
		last := k == 1 || !both
		if last {
			c.read(a)
		}
		if second < 0 { // b keeps its place until it is read
			c.PickFrom(k == 1, c.take(v), first, from)
		}
		if last {
			c.read(b)
		}
		if second >= 0 {
			c.Pick(k == 1, c.take(v), first, second)
		}
	}
}

// read notes that the step in hand is done with v.
func (c *compiler) read(v value) {
	if c.reads[v] = c.reads[v][1:]; len(c.reads[v]) == 0 {
		c.move(v, Place{})
	}
}

// move gives v another home.
func (c *compiler) move(v value, to Place) {
	if old := c.homes[v]; old.Area == Spill {
		c.spills[old.Index] = false
	}
	c.homes[v] = to
}

func (c *compiler) load(v value) int {
	register := slices.Index(c.held, v)
	if register < 0 {
		register = c.take(v)
		c.Load(register, c.homes[v])
	}
	return register
}

// take gives v the register whose value is wanted last.
func (c *compiler) take(v value) int {
	wanted := func(v value) int {
		if len(c.reads[v]) == 0 {
			return math.MaxInt
		}
		return c.reads[v][0]
	}
	old := slices.MaxFunc(c.held, func(a, b value) int { return wanted(a) - wanted(b) })
	register := slices.Index(c.held, old)
	if len(c.reads[old]) > 0 && c.homes[old].Area == 0 {
		if !slices.Contains(c.spills, false) {
			c.spills = append(c.spills, false)
		}
		free := slices.Index(c.spills, false)
		c.spills[free], c.homes[old] = true, Place{Area: Spill, Index: free}
		c.Store(register, c.homes[old])
	}
	c.held[register] = v
	return register
}
