package cpubackend

import "github.com/pixcl/pixcl/internal/engine/rows"

// A networkMedian feeds MedianTurn. It cuts each row into quarters, and
// puts one channel of all four side by side, so that opaque rows can leave alpha out.
type networkMedian struct {
	*stage
	radius int

	ahead              [2 * rows.TurnRows][]uint8
	quarters, channels [4][]uint8 // arguments, kept here to save allocating them

	// quarter is a quarter's bytes, and starts has its place in a row. They overlap
	// where a row is not a whole number of blocks.
	quarter int
	starts  [4]int
	// Each channel has the rows of a turn, and the network's state.
	turns, states [4][]uint8
	short         []uint8 // stands in for a row of less than a block
	// The turn in hand has the results before row end. From row opaqueFrom on, alpha's
	// state is all 255, and its network may rest.
	end, opaqueFrom int
}

func (b *builder) chooseNetworkMedian(s *step, radius int) {
	// A turn's rows are read early, so another reader's stage may hold them too.
	s.state = 4 * (rows.TurnState(radius) + 3*rows.TurnRows)
	b.tileWidth = min(b.tileWidth, widthForState(3*rows.TurnState(radius)))
	s.kernel = func(s *stage) rowFunc {
		return (&networkMedian{stage: s, radius: radius}).row
	}
}

func (m *networkMedian) row(dst []uint8, y int) bool {
	if m.last == noRow {
		m.startTile(len(dst))
	}
	// The state forgets all but the last rows, so after a gap it only needs those.
	if first := y - 2*m.radius; m.last == noRow || m.end < first {
		m.end, m.opaqueFrom = first, m.opaqueFrom+first-m.end
	}
	for m.end <= y {
		m.turn(y)
	}
	out := dst
	if len(dst) < m.quarter {
		out = m.short
	}
	m.pair(out, y-m.end+rows.TurnRows)
	m.kernels.TransposeBytes(&m.quarters, &m.channels, m.quarter/4)
	if len(dst) < m.quarter {
		copy(dst, out)
	}
	return false
}

func (m *networkMedian) startTile(bytes int) {
	m.quarter, m.end, m.opaqueFrom = ceilDiv(bytes, 4*rows.TurnBlock)*rows.TurnBlock, 0, 0
	memory, stride := m.worker.memory, m.quarter+rows.TurnHalo
	for c := range 4 {
		m.starts[c] = max(min(c*m.quarter, bytes-m.quarter), 0)
		m.turns[c], m.states[c] = memory.take(rows.TurnRows*stride), memory.take(rows.TurnState(m.radius)*m.quarter)
	}
	m.short = memory.take(rows.TurnBlock + rows.TurnHalo)
	rows.Repeat(m.states[3], []uint8{255})
}

// turn feeds the network the next rows. It reads none that only the results before
// y, or after the tile, depend on.
func (m *networkMedian) turn(y int) {
	halo := 8 * m.radius
	for i := range rows.TurnRows {
		row := m.in[0].row(m.rect.Min.X-m.radius, min(max(m.end+i+m.radius, y-m.radius), m.rect.Max.Y-1+m.radius))
		if row = row[:4*m.rect.Dx()+halo]; len(row) < m.quarter+halo {
			copy(m.short, row)
			row = m.short
		}
		if m.pair(row, i); !m.kernels.TransposeBytes(&m.channels, &m.quarters, (m.quarter+halo)/4) {
			m.opaqueFrom = m.end + i + 2*m.radius + 1
		}
	}
	m.worker.rowsAhead(m.ahead[:], m.short)
	for c := range 4 {
		if c < 3 || m.end < m.opaqueFrom {
			m.kernels.MedianTurn(m.radius, m.turns[c], m.states[c], &m.ahead, c%3*m.quarter*4/3)
		}
	}
	m.end += rows.TurnRows
}

// pair sets quarters to those of row, and channels to those of the turn's row i.
func (m *networkMedian) pair(row []uint8, i int) {
	for c := range 4 {
		m.quarters[c], m.channels[c] = row[m.starts[c]:], m.turns[c][i*(m.quarter+rows.TurnHalo):]
	}
}
