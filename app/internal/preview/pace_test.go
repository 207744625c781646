package preview

import (
	"testing"
	"time"
)

func TestDraftsSettleAtTheFinestSizeThatIsQuick(t *testing.T) {
	for _, c := range []struct {
		fixed, pixels time.Duration // in ms, at the full size
		want          int
	}{{0, 20, 0}, {0, 100, 1}, {12, 16, 0}, {7, 29, 1}, {12, 64, 1}, {12, 200, 2}, {40, 1, maxCoarsen}} {
		for _, start := range []int{0, maxCoarsen} {
			p, right := pace{coarsen: start}, 0
			for range 100 {
				if p.note(c.fixed*time.Millisecond + c.pixels*time.Millisecond>>(2*p.coarsen)); p.coarsen == c.want {
					right++
				}
			}
			if right < 95 {
				t.Errorf("with %d ms fixed and %d of pixels, %d drafts of 100 have %d halvings", c.fixed, c.pixels, right, c.want)
			}
		}
	}
}

func TestDraftsRecoverFromABusyMoment(t *testing.T) {
	var p pace
	for _, ms := range []time.Duration{50, 50, 50, 12, 12, 12, 12, 12, 12, 12} {
		p.note(ms * time.Millisecond)
	}
	if p.coarsen != 0 {
		t.Errorf("they are still halved %d times", p.coarsen)
	}
}
