package preview

import "time"

const (
	slowDraft  = 30 * time.Millisecond
	maxCoarsen = 3
)

// coarsenAfter returns by how many halvings to reduce the next draft: one more after a slow
// one, and one fewer if four times the pixels would still be quick. Planning takes about as
// long at any size, so counting it four times would keep the drafts coarse for good.
func coarsenAfter(coarsen int, took, planning time.Duration) int {
	switch {
	case took > slowDraft:
		return min(coarsen+1, maxCoarsen)
	case planning+4*(took-planning) < slowDraft:
		return max(coarsen-1, 0)
	}
	return coarsen
}
