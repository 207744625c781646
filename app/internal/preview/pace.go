package preview

import "time"

const (
	slowDraft  = 30 * time.Millisecond
	maxCoarsen = 3
)

// pace finds the finest drafts that are quick. Part of a draft's time is the same at any size,
// so a finer one cannot always be foretold, and is tried: the more rarely, the more were slow.
type pace struct {
	// coarsen is by how many halvings the next draft is reduced.
	coarsen int
	// wait is how many drafts pass before that try, and lastWait what it began at.
	wait, lastWait int
}

func (p *pace) note(took time.Duration) {
	const shortestWait, longestWait = 4, 64
	switch {
	case took > slowDraft:
		if p.wait == 0 { // and not at each of several slow ones in a row
			p.lastWait = min(max(4*p.lastWait, shortestWait), longestWait)
		}
		p.coarsen, p.wait = min(p.coarsen+1, maxCoarsen), p.lastWait
	case 4*took < slowDraft, p.wait == 0 && took < slowDraft*2/3:
		p.coarsen = max(p.coarsen-1, 0)
	default:
		p.wait = max(p.wait-1, 0)
	}
}

// rest is for when the user pauses, since the next slider may be another.
func (p *pace) rest() { p.wait, p.lastWait = 0, 0 }
