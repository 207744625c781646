package barrier

import (
	"slices"

	"github.com/pixcl/pixcl/internal/engine/op"
)

// levels are a table of either depth: the entries for red, then green, then blue.
type levels []uint16

// levelsOf returns the table that n is, or nil.
func levelsOf(n *op.Node) (l levels) {
	if deep, ok := op.ShortcutOf(n.Op).(*op.DeepTable); ok {
		return slices.Concat(deep[0][:], deep[1][:], deep[2][:])
	}
	if colour, _ := n.Op.(op.Colour); len(colour.Steps) == 1 {
		if table, ok := colour.Steps[0].(*op.Table); ok {
			for _, entry := range slices.Concat(table[0][:], table[1][:], table[2][:]) {
				l = append(l, uint16(entry))
			}
		}
	}
	return l
}

// after is the reverse of levelsOf.
func (l levels) after(in *op.Node) *op.Node {
	each := len(l) / 3
	if in.Format == op.Deep {
		return in.Through(&op.DeepTable{(*op.DeepLevels)(l), (*op.DeepLevels)(l[each:]), (*op.DeepLevels)(l[2*each:])})
	}
	return in.Map(op.NewTable(func(c int, v uint8) uint8 { return uint8(l[c*each+int(v)]) }))
}

// place returns where entry i leads in a table that follows. No table leaves it where it is.
func (l levels) place(i int) int {
	if l == nil {
		return i
	}
	return i - i%(len(l)/3) + int(l[i])
}

// then returns the one table that does both.
func (l levels) then(next levels) levels {
	both := make(levels, len(next))
	for i := range both {
		both[i] = next[l.place(i)]
	}
	return both
}

// A lead gives the run of tables that has made a node in the frame in hand, from the first that
// is eased. For a node that ends no such run it is nil, or gives nil.
type lead func() levels

func (l levels) lead() lead { return func() levels { return l } }

func (l lead) levels() levels {
	if l == nil {
		return nil
	}
	return l()
}

func (l lead) then(next levels) lead {
	return func() levels {
		if before := l.levels(); before != nil {
			return before.then(next)
		}
		return nil
	}
}

// easeTable is needed since a percentile jumps, however slowly the counts move. What it eases, and
// returns, is the whole run: table is changed to lead there from the tables before. Eased alone,
// an equalize would lag behind those and magnify their creep, which in a still it cancels.
func (m *memory) easeTable(table, before levels, afresh bool) levels {
	m.nextAim = withFraction(before.then(table))
	m.nextTable = slices.Clone(m.nextAim)
	sums, shared := make([]uint32, len(table)), make([]uint32, len(table))
	for i := range m.nextTable {
		if !afresh && m.table != nil {
			if before != nil { // in place of the counts, which were not eased
				m.nextAim[i] = ease(m.aim[i], m.nextAim[i])
			}
			m.nextTable[i] = ease(m.table[i], m.nextAim[i])
		}
		at := before.place(i)
		sums[at], shared[at] = sums[at]+uint32((m.nextTable[i]+1<<(memoryBits-1))>>memoryBits), shared[at]+1
	}
	for i, n := range shared {
		if n > 0 {
			table[i] = uint16((sums[i] + n/2) / n)
		}
	}
	return before.then(table)
}
