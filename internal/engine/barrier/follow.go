package barrier

import (
	"context"
	"slices"

	"github.com/pixcl/pixcl/internal/engine/op"
)

const (
	// Each frame moves what is remembered by 1/2^easeBits of the way.
	easeBits = 4
	// memoryBits is the fraction of what is remembered.
	memoryBits = 16
	// At a cut, pixels move further than 1/cutShare of a histogram's width on average.
	cutShare = 8
)

// A Follower is what a plan remembers of a video's frames, which it sees only once.
type Follower struct {
	// Each is that of a Reduce, in running order.
	reductions []*memory
}

// A memory has one Reduce's state before the frame in hand, and with it. A job may be run
// again, to fall back or to verify, so only Advance moves on.
type memory struct {
	counts, nextCounts []int64
	table, nextTable   []int64
	sequel             Follower
}

// Follow returns the plan for a video. What decides where things are does so from the first
// frame, which through gives. Counts follow the scene, if the Follower has any.
func Follow(ctx context.Context, plan *op.Plan, through func(*op.Node) op.Frames) (*op.Plan, *Follower, error) {
	plan, err := settle(ctx, plan, through, func(n *op.Node) bool {
		switch n.Op.(type) {
		case op.Look, op.Trim:
			return decides(n)
		}
		return false
	})
	if err != nil {
		return nil, nil, err
	}
	f := new(Follower)
	return op.NewPlan(f.follow(plan.Output(), nil)), f, nil
}

// Remembers reports whether a frame depends on the one before, which must have ended.
func (f *Follower) Remembers() bool { return len(f.reductions) > 0 }

// Advance makes the frame that has run a part of the past.
func (f *Follower) Advance() {
	for _, m := range f.reductions {
		m.counts, m.table = m.nextCounts, m.nextTable
		m.sequel.Advance()
	}
}

// follow returns out with a memory in each Reduce after the roots.
func (f *Follower) follow(out *op.Node, roots []*op.Node) *op.Node {
	made, count := map[*op.Node]*op.Node{}, 0
	for _, root := range roots {
		made[root] = root
	}
	for _, n := range upTo(func(n *op.Node) bool { return made[n] != nil }, out) {
		made[n] = &op.Node{Op: n.Op, Size: n.Size, Format: n.Format}
		for _, in := range n.Inputs {
			made[n].Inputs = append(made[n].Inputs, made[in])
		}
		if r, ok := n.Op.(op.Reduce); ok && !r.EachFrame {
			if count++; count > len(f.reductions) {
				f.reductions = append(f.reductions, new(memory))
			}
			made[n].Op = f.reductions[count-1].around(r)
		}
	}
	return made[out]
}

func (m *memory) around(r op.Reduce) op.Reduce {
	then := r.Then
	r.Then = func(counts *op.Counts) *op.Node {
		each, eased := histogramBins(counts), *counts
		now := make([]int64, len(counts.Bins))
		for i, n := range counts.Bins {
			now[i] = int64(n) << memoryBits
		}
		afresh := len(m.counts) != len(now) || isCut(m.counts, now, each)
		m.nextCounts, eased.Bins = ease(m.counts, now, afresh), make([]uint32, len(now))
		for i := 0; i < len(now); i += each {
			divide(eased.Bins[i:i+each], m.nextCounts[i:i+each], 1<<memoryBits)
		}
		return m.sequel.follow(m.easeTable(then(&eased), afresh), r.Roots())
	}
	return r
}

// easeTable is needed since a percentile jumps, however slowly the counts move.
func (m *memory) easeTable(out *op.Node, afresh bool) *op.Node {
	m.nextTable = nil
	if deep, ok := op.ShortcutOf(out.Op).(*op.DeepTable); ok {
		eased := easeEntries(m, slices.Concat(deep[0][:], deep[1][:], deep[2][:]), afresh)
		levels := func(c int) *op.DeepLevels { return (*op.DeepLevels)(eased[c*len(deep[c]):]) }
		return out.Inputs[0].Through(&op.DeepTable{levels(0), levels(1), levels(2)})
	}
	colour, _ := out.Op.(op.Colour)
	if len(colour.Steps) != 1 {
		return out
	}
	table, ok := colour.Steps[0].(*op.Table)
	if !ok {
		return out
	}
	eased := easeEntries(m, slices.Concat(table[0][:], table[1][:], table[2][:]), afresh)
	return out.Inputs[0].Map(op.NewTable(func(c int, v uint8) uint8 { return eased[256*c+int(v)] }))
}

// easeEntries remembers a table's entries, and eases them in place.
func easeEntries[T uint8 | uint16](m *memory, entries []T, afresh bool) []T {
	now := make([]int64, len(entries))
	for i, v := range entries {
		now[i] = int64(v) << memoryBits
	}
	m.nextTable = ease(m.table, now, afresh || m.table == nil)
	for i, v := range m.nextTable {
		entries[i] = T((v + 1<<(memoryBits-1)) >> memoryBits)
	}
	return entries
}

// ease returns now, drawn towards before unless it starts afresh.
func ease(before, now []int64, afresh bool) []int64 {
	for i := 0; i < len(now) && !afresh; i++ {
		now[i] = before[i] + (now[i]-before[i])>>easeBits
	}
	return now
}

// isCut measures the area between the running totals of two sets of histograms.
func isCut(before, now []int64, each int) bool {
	var moved, all int64
	for start := 0; start < len(now); start += each {
		var apart int64
		for i := start; i < start+each; i++ {
			apart += now[i] - before[i]
			moved, all = moved+max(apart, -apart)>>memoryBits, all+now[i]>>memoryBits
		}
	}
	return cutShare*moved > all*int64(each)
}
