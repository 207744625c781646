package preview

import (
	"testing"
	"time"
)

func TestDraftsSettleAtTheFinestSizeThatIsQuick(t *testing.T) {
	for _, c := range []struct {
		planning, pixels time.Duration // in ms, at the full size
		want             int
	}{{0, 20, 0}, {0, 100, 1}, {12, 16, 0}, {12, 64, 1}, {12, 200, 2}, {40, 1, maxCoarsen}} {
		for _, coarsen := range []int{0, maxCoarsen} {
			for range 5 {
				planning := c.planning * time.Millisecond
				coarsen = coarsenAfter(coarsen, planning+c.pixels*time.Millisecond>>(2*coarsen), planning)
			}
			if coarsen != c.want {
				t.Errorf("%d ms of planning and %d of pixels settle at %d halvings, want %d", c.planning, c.pixels, coarsen, c.want)
			}
		}
	}
}
