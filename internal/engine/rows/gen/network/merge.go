package network

import (
	"math"
	"slices"
)

// A band is the ranks from lo to hi of two sorted lists, a and b long, together.
type band struct{ a, b, lo, hi int }

// trimmed leaves out the values that are surely outside the band, and says how many
// of them begin each list.
func (b band) trimmed() (rest band, skipA, skipB int) {
	skipA, skipB = max(b.lo-b.b, 0), max(b.lo-b.a, 0)
	skip := skipA + skipB
	return band{min(b.a, b.hi+1) - skipA, min(b.b, b.hi+1) - skipB, b.lo - skip, b.hi - skip}, skipA, skipB
}

// halves are the two merges of every other value that Batcher's merge begins with.
// Rank t is then the lesser or the greater of first[i] and second[i-shift], where
// i is (t+shift)/2. With a shift of 1 the first takes the even places of both
// lists, and with 0 the even of a and the odd of b. The ends of a band are cheaper
// with one than with the other.
func (b band) halves(shift int) (first, second band) {
	half := func(m, n, shift, lag int) band {
		return band{m, n, max((b.lo+shift)/2-lag, 0), min((b.hi+shift)/2-lag, m+n-1)}
	}
	return half((b.a+1)/2, (b.b+shift)/2, shift, 0), half(b.a/2, (b.b+1-shift)/2, shift, shift)
}

func (b band) has(rank int) bool { return b.lo <= rank && rank <= b.hi }

// A plan is the shift that takes the fewest instructions to a band.
type plan struct{ cost, shift int }

func (n *Network) plan(b band) plan {
	if b.lo > b.hi {
		return plan{}
	}
	b, _, _ = b.trimmed()
	best, known := n.plans[b]
	if known || b.a == 0 || b.b == 0 {
		return best
	}
	best.cost = math.MaxInt
	for shift := range min(b.a+b.b-1, 2) {
		first, second := b.halves(shift)
		cost := n.plan(first).cost + n.plan(second).cost
		for rank := b.lo; rank <= b.hi; rank++ {
			if i := (rank + shift) / 2; first.has(i) && second.has(i-shift) {
				cost++
			}
		}
		if cost < best.cost {
			best = plan{cost: cost, shift: shift}
		}
	}
	n.plans[b] = best
	return best
}

// smallMerge is about the most values that 16 registers can merge.
const smallMerge = 14

// merge returns the ranks from lo to hi of two sorted lists together.
func (n *Network) merge(a, b []value, lo, hi int) []value {
	if lo > hi {
		return nil
	}
	want, skipA, skipB := band{len(a), len(b), lo, hi}.trimmed()
	a, b = a[skipA:][:want.a], b[skipB:][:want.b]
	if len(a) == 0 || len(b) == 0 {
		return slices.Concat(a, b)[want.lo : want.hi+1]
	}
	p := n.plan(want)
	first, second := want.halves(p.shift)
	firsts := n.merge(everyOther(a, 0), everyOther(b, 1-p.shift), first.lo, first.hi)
	seconds := n.merge(everyOther(a, 1), everyOther(b, p.shift), second.lo, second.hi)
	var out []value
	for i := (want.lo + p.shift) / 2; i <= (want.hi+p.shift)/2; i++ {
		var pair []value
		if first.has(i) {
			pair = append(pair, firsts[i-first.lo])
		}
		if second.has(i - p.shift) {
			pair = append(pair, seconds[i-p.shift-second.lo])
		}
		if len(pair) == 2 {
			pair = n.compare(pair[0], pair[1], want.has(2*i-p.shift), want.has(2*i-p.shift+1))
		}
		out = append(out, pair...)
	}
	// A small merge is finished while the registers hold it. The layers above wait, and
	// then share one pass along their lists.
	if len(a)+len(b) <= smallMerge {
		n.settle(out)
	}
	return out
}

func everyOther(list []value, from int) (picked []value) {
	for i := from; i < len(list); i += 2 {
		picked = append(picked, list[i])
	}
	return picked
}

func (n *Network) sort(list []value) []value {
	if len(list) == 1 {
		return list
	}
	half := len(list) / 2
	return n.merge(n.sort(list[half:]), n.sort(list[:half]), 0, len(list)-1)
}
