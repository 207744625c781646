// Package network builds the median's comparison networks, and turns them into
// instructions, for both instruction sets.
package network

// A value is a vector of bytes, set once.
type value int

const none value = -1

// A gate gives the lesser of two values, the greater, or both.
type gate struct{ in, out [2]value }

// An Area is a kind of memory.
type Area int

const (
	Row   Area = iota + 1 // the pixels
	State                 // what one turn leaves for the next
	Spill                 // what the registers cannot hold
)

// A Place is where a vector is in memory. Only a Row has pixels.
type Place struct {
	Area         Area
	Index, Pixel int
}

// A result is written to its place once the value that it replaces is dead.
type result struct {
	value, replaces value
	place           Place
}

// A Network takes values from places through gates to places.
type Network struct {
	Rows, States int // the number of places in those areas

	homes   []Place // of each value; only inputs have one
	gates   []gate
	results []result

	// waiting has the gates that are not in order yet, by their outputs.
	waiting map[value]gate
	plans   map[band]plan
}

func (n *Network) newValue(home Place) value {
	n.homes = append(n.homes, home)
	return value(len(n.homes) - 1)
}

// compare returns the outputs that are wanted of a new gate.
func (n *Network) compare(a, b value, lesser, greater bool) (out []value) {
	g := gate{[2]value{a, b}, [2]value{none, none}}
	for k, wanted := range []bool{lesser, greater} {
		if wanted {
			g.out[k] = n.newValue(Place{})
			out = append(out, g.out[k])
		}
	}
	for _, v := range out {
		n.waiting[v] = g
	}
	return out
}

// settle puts in order the gates that values wait for, each as late as it can be.
func (n *Network) settle(values []value) []value {
	for _, v := range values {
		if g, ok := n.waiting[v]; ok {
			delete(n.waiting, g.out[0])
			delete(n.waiting, g.out[1])
			n.settle(g.in[:])
			n.gates = append(n.gates, g)
		}
	}
	return values
}
