package cpubackend

import (
	"math"

	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/rows"
)

// chooseBilateral gives s a kernel that looks up the likeness of two pixels once,
// when it makes the upper one's row, and keeps it for the lower one's.
func (b *builder) chooseBilateral(s *step, o op.Bilateral) {
	k, radius, side := b.kernels, o.Radius, 2*o.Radius+1
	// Memory is lines of words: four for each row of the window, and then for each dy
	// a ring of dy+1 rows, with a line for each dx.
	ring := func(dy int) int { return 4*side + dy*(dy+1)/2*side }
	lines := ring(radius + 1)
	s.state, b.tileWidth = 2*lines, min(b.tileWidth, widthForState(2*lines))
	s.kernel = func(s *stage) rowFunc {
		in, taps := s.in[0], make([]rows.Tap, side*side+1) // the last has no weight
		for i, space := range o.Space {
			taps[i] = rows.NewTap(space)
		}
		uppers := make([]int, (radius+1)*(radius+1)) // the row in each place of each ring
		return func(dst []uint8, y int) bool {
			if s.last == noRow {
				for i := range uppers {
					uppers[i] = math.MinInt
				}
			}
			x, width := s.rect.Min.X, s.rect.Dx()
			line := (ceilDiv(width+2*radius, cacheLine/2) | 1) * cacheLine / 2
			memory := rows.Words(s.scratch(2 * lines * line))
			planes := func(y int) int { return (y + side) % side * 4 * line }
			// likenesses returns the line for a dx of zero, between rows upper and upper+dy.
			likenesses := func(upper, dy int) int { return (ring(dy) + (upper+radius)%(dy+1)*side + radius) * line }

			in.open(y-radius, y+radius)
			for dy := -radius; dy <= radius; dy++ {
				if s.last == noRow || y+dy > s.last+radius {
					rows.SplitWords(memory[planes(y+dy):][:4*line], in.at(x-radius, y+dy)[:4*(width+2*radius)])
				}
			}
			for dy := range radius + 1 {
				first := -radius
				if dy == 0 {
					first = 0
				}
				for _, upper := range [2]int{y - dy, y} {
					held := &uppers[dy*(radius+1)+(upper+radius)%(dy+1)]
					if *held == upper {
						continue
					}
					*held = upper
					these, those, at := in.at(x-radius, upper), in.at(x-radius, upper+dy), likenesses(upper, dy)
					for dx := first; dx <= radius; dx++ {
						left, right := max(dx, 0), max(-dx, 0)
						k.Likeness(memory[at+dx*line:][:width+left+right], these[4*(radius-left):], those[4*(radius-right):], o.Range)
					}
				}
				down, up, below, above := likenesses(y, dy), likenesses(y-dy, dy), planes(y+dy)+radius, planes(y-dy)+radius
				for dx := first; dx <= radius; dx++ {
					after, before := &taps[side*side/2+dy*side+dx], &taps[side*side/2-dy*side-dx]
					after.Likeness, after.Pixels = int32(down+dx*line+max(dx, 0)), int32(below+dx)
					before.Likeness, before.Pixels = int32(up+dx*line+max(-dx, 0)), int32(above-dx)
				}
			}
			spare := &taps[side*side]
			spare.Likeness, spare.Pixels = taps[0].Likeness, taps[0].Pixels
			k.Bilateral(dst, in.at(x, y), taps, memory, line)
			return false
		}
	}
}
