package network

// FirstRadius and LastRadius bound the networks that are generated. The last nearly fills
// a 32 KB instruction cache. Walking a table of gates is shorter, and three times as slow.
const FirstRadius, LastRadius = 2, 7

// turnRows is the number of rows in a turn. More would share a little more work from
// radius 7, at twice the code.
const turnRows = 4

// A run is the rows from top on, whose number is a power of two that divides top.
type run struct{ top, rows int }

// A turn's result i is the median of the rows from i+1 to i+side. So the rows from
// side on are new, and it has the runs that end before them from the turn before.
type turn struct {
	*Network
	side    int
	runs    map[run][]value
	carried []run
}

// Median returns one turn of a square's median. It reads Rows new rows, and over
// each writes the median of the square that ends there.
//
// Each row is sorted across the square, and runs of rows are merged, once for all the
// squares that they are in. Neighbouring results start from the rows that they share,
// and keep only the values that can still be the median (Adams, 2021).
func Median(radius int) *Network {
	n := &Network{Rows: turnRows, waiting: map[value]gate{}, plans: map[band]plan{}}
	t := &turn{Network: n, side: 2*radius + 1, runs: map[run][]value{}}
	all := candidates{rank: t.side * t.side / 2, unseen: t.side * t.side}
	t.split(t.narrow(all, n.Rows, t.side+1), 0, n.Rows)
	for i := 0; i < len(t.carried); i++ {
		r := t.carried[i]
		for rank, v := range t.sorted(run{r.top + n.Rows, r.rows}) {
			old := t.runs[r][rank]
			n.results = append(n.results, result{v, old, n.homes[old]})
		}
	}
	return n
}

func (t *turn) sorted(r run) []value {
	list, known := t.runs[r]
	switch {
	case known:
	case r.top+r.rows <= t.side:
		t.carried = append(t.carried, r)
		for range r.rows * t.side {
			list = append(list, t.newValue(Place{Area: State, Index: t.States}))
			t.States++
		}
	case r.rows == 1:
		for x := range t.side {
			list = append(list, t.newValue(Place{Row, r.top - t.side, x}))
		}
		list = t.settle(t.sort(list))
	default:
		half := r.rows / 2
		upper, lower := t.sorted(run{r.top, half}), t.sorted(run{r.top + half, half})
		list = t.settle(t.merge(upper, lower, 0, r.rows*t.side-1))
	}
	t.runs[r] = list
	return list
}

// candidates are sorted. The median has the given rank among them and the values
// that are yet unseen.
type candidates struct {
	list         []value
	rank, unseen int
}

// narrow takes in the rows from top up to end.
func (t *turn) narrow(c candidates, top, end int) candidates {
	for top < end {
		rows := t.Rows
		for top%rows != 0 || top+rows > end {
			rows /= 2
		}
		more := t.sorted(run{top, rows})
		c.unseen -= len(more)
		lo, hi := max(c.rank-c.unseen, 0), min(c.rank, len(c.list)+len(more)-1)
		c.list, c.rank, top = t.settle(t.merge(c.list, more, lo, hi)), c.rank-lo, top+rows
	}
	return c
}

// split makes so many results from first on, given what they share.
func (t *turn) split(shared candidates, first, results int) {
	if results == 1 {
		t.results = append(t.results, result{shared.list[0], none, Place{Area: Row, Index: first}})
		return
	}
	half, below := results/2, first+t.side+1
	t.split(t.narrow(shared, first+half, first+results), first, half)
	t.split(t.narrow(shared, below, below+half), first+half, half)
}
