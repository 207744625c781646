package rows

import "testing"

// A network that is right for every pattern of two values is right for all
// values. Sorting leaves only the number of high values in each row to matter.
func TestMedianTurnOnEveryPatternOfTwoValues(t *testing.T) {
	const (
		patterns = 6 * 6 * 6 * 6 * 6 // four share a square, one in each channel
		length   = 5 * patterns
		stride   = length + TurnHalo
	)
	state := make([]uint8, TurnState(2)*length)
	for top := range TurnRows {
		rows, highs := make([]uint8, 2*TurnRows*stride), make([]uint8, patterns)
		corner := func(p, y int) []uint8 { return rows[(top+y)*stride+p/4*20+p%4:] }
		for p := range patterns {
			for y, digits := 0, p; y < 5; y, digits = y+1, digits/6 {
				for x := range digits % 6 {
					corner(p, y)[(x+p)%5*4] = 1
					highs[p]++
				}
			}
		}
		for turn := range 2 {
			Best.MedianTurn(2, rows[turn*TurnRows*stride:][:TurnRows*stride], state, new([2 * TurnRows][]uint8), 0)
		}
		for p := range patterns {
			if got := corner(p, 4)[0]; got != highs[p]/13 {
				t.Fatalf("pattern %d from row %d has the median %d, want %d", p, top, got, highs[p]/13)
			}
		}
	}
}
