package barrier

import (
	"context"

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
	reductions memories
	// cut is whether the frame in hand starts a scene. The first Reduce says, since what the
	// others count moves with its decisions too.
	cut bool
}

// memories are those of a graph's Reduces, in running order.
type memories []*memory

// A memory has one Reduce's state before the frame in hand, and with it. A job may be run
// again, to fall back or to verify, so only Advance moves on.
type memory struct {
	counts, nextCounts []int64
	// table is what the run of tables up to this one makes of each level, and aim where that is going.
	table, nextTable, aim, nextAim []int64
	// result is that of the frame in hand, and wasTable says that the last one's had levels.
	result   lead
	wasTable bool
	sequel   memories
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
	out, _ := f.follow(&f.reductions, plan.Output(), nil, nil)
	return op.NewPlan(out), f, nil
}

// Remembers reports whether a frame depends on the one before, which must have ended.
func (f *Follower) Remembers() bool { return len(f.reductions) > 0 }

// Advance makes the frame that has run a part of the past.
func (f *Follower) Advance() { f.reductions.advance() }

func (ms memories) advance() {
	for _, m := range ms {
		m.counts, m.table, m.aim, m.wasTable = m.nextCounts, m.nextTable, m.nextAim, m.result.levels() != nil
		m.sequel.advance()
	}
}

// follow returns out with a memory in each Reduce after the roots. It is given the first root's
// lead, and returns out's.
func (f *Follower) follow(ms *memories, out *op.Node, roots []*op.Node, first lead) (*op.Node, lead) {
	made, leads, count := map[*op.Node]*op.Node{}, map[*op.Node]lead{}, 0
	for _, root := range roots {
		made[root], leads[roots[0]] = root, first
	}
	for _, n := range upTo(func(n *op.Node) bool { return made[n] != nil }, out) {
		made[n] = &op.Node{Op: n.Op, Size: n.Size, Format: n.Format}
		for _, in := range n.Inputs {
			made[n].Inputs = append(made[n].Inputs, made[in])
		}
		if r, ok := n.Op.(op.Reduce); ok && !r.EachFrame {
			if count++; count > len(*ms) {
				*ms = append(*ms, new(memory))
			}
			m := (*ms)[count-1]
			made[n].Op, leads[n] = f.around(r, m, leads[n.Inputs[0]]), func() levels { return m.result.levels() }
		} else if table := levelsOf(n); table != nil {
			leads[n] = leads[n.Inputs[0]].then(table)
		}
	}
	return made[out], leads[out]
}

func (f *Follower) around(r op.Reduce, m *memory, in lead) op.Reduce {
	then := r.Then
	r.Then = func(counts *op.Counts) *op.Node {
		each, eased, now, before := histogramBins(counts), *counts, withFraction(counts.Bins), in.levels()
		if m == f.reductions[0] {
			f.cut = len(m.counts) != len(now) || isCut(m.counts, now, each)
		}
		// Levels that an eased table makes keep moving, so a table after it has no use for old counts.
		afresh := f.cut || len(m.counts) != len(now) || before != nil && m.wasTable
		m.nextCounts, m.nextTable, eased.Bins = now, nil, make([]uint32, len(now))
		for i := 0; i < len(now); i += each {
			if !afresh {
				easeHistogram(m.counts[i:i+each], now[i:i+each])
			}
			divide(eased.Bins[i:i+each], now[i:i+each], 1<<memoryBits)
		}
		out := then(&eased)
		if table := levelsOf(out); table != nil && out.Inputs[0] == r.Roots()[0] {
			m.result = m.easeTable(table, before, f.cut).lead()
			return table.after(out.Inputs[0])
		}
		out, m.result = f.follow(&m.sequel, out, r.Roots(), in)
		return out
	}
	return r
}

func withFraction[T uint16 | uint32](values []T) []int64 {
	fine := make([]int64, len(values))
	for i, v := range values {
		fine[i] = int64(v) << memoryBits
	}
	return fine
}

func ease(before, now int64) int64 { return before + (now-before)>>easeBits }

// easeHistogram draws now towards before. Its total and its shape are eased apart, or a frame in
// which many more pixels are counted would outweigh all the others.
func easeHistogram(before, now []int64) {
	var had, has int64
	for i := range now {
		had, has = had+before[i], has+now[i]
	}
	total := float64(ease(had, has))
	forBefore, forNow := total/float64(max(had, 1)), total/float64(max(has, 1))
	if had == 0 || has == 0 {
		forBefore, forNow = 1, 1
	}
	for i := range now {
		now[i] = ease(int64(float64(before[i])*forBefore), int64(float64(now[i])*forNow))
	}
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
