package cpubackend

import "sync"

// arena hands out a tile's row buffers. It outlives the run, so that a warm one
// allocates none.
type arena struct {
	blocks      [][]uint8
	block, used int
}

var arenas = sync.Pool{New: func() any { return new(arena) }}

const (
	arenaBlock = 1 << 18
	cacheLine  = 64
)

func (a *arena) reset() { a.block, a.used = 0, 0 }

// take returns n bytes with undefined contents, on a cache line's start.
func (a *arena) take(n int) []uint8 {
	// An odd number of lines spreads a ring's rows over the cache's sets.
	size := (ceilDiv(n, cacheLine) | 1) * cacheLine
	for ; ; a.block, a.used = a.block+1, 0 {
		if a.block == len(a.blocks) {
			a.blocks = append(a.blocks, make([]uint8, max(size, arenaBlock)))
		}
		if free := a.blocks[a.block][a.used:]; len(free) >= size {
			a.used += size
			return free[:n:n]
		}
	}
}
