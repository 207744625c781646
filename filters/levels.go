package filters

import (
	"math"

	"github.com/pixcl/pixcl/filters/graph"
	"github.com/pixcl/pixcl/internal/engine/op"
)

// toLevel rounds and clamps to 8 bits.
func toLevel(v float64) uint8 { return uint8(math.Round(min(max(v, 0), 255))) }

// mapLevels returns in with each colour passed through curve, which works in
// levels from 0 to 255. At depth they have fractions.
func mapLevels(in *op.Node, curve func(channel int, level float64) float64) *op.Node {
	if in.Format == op.Deep {
		var table op.DeepTable
		for c := range table {
			table[c] = deepLevels(func(v int) float64 { return 257 * curve(c, float64(v)/257) })
		}
		return throughDeep(in, table)
	}
	table := op.NewTable(func(c int, v uint8) uint8 { return toLevel(curve(c, float64(v))) })
	if mask, ok := table.XOR(); ok && mask == 0 {
		return in
	}
	return in.Map(table)
}

// mapAllLevels is mapLevels with one curve for all three colours.
func mapAllLevels(in *op.Node, curve func(level float64) float64) *op.Node {
	if in.Format != op.Deep {
		return mapLevels(in, func(_ int, level float64) float64 { return curve(level) })
	}
	levels := deepLevels(func(v int) float64 { return 257 * curve(float64(v)/257) })
	return throughDeep(in, op.DeepTable{levels, levels, levels})
}

func deepLevels(curve valueCurve) *op.DeepLevels {
	levels := new(op.DeepLevels)
	for v := range levels {
		levels[v] = uint16(math.Round(min(max(curve(v), 0), op.DeepOne)))
	}
	return levels
}

// throughDeep lets equal colours share their entries, which then stay nearer the processor.
func throughDeep(in *op.Node, table op.DeepTable) *op.Node {
	changes := false
	for c, levels := range table {
		if *levels == *table[0] {
			table[c] = table[0]
		}
		for v := 0; v < len(levels) && !changes; v++ {
			changes = int(levels[v]) != v
		}
	}
	if !changes {
		return in
	}
	return in.Through(&table)
}

// tone lowers a filter that does the same to each level of every colour.
func tone(curve func(f Filter, level float64) float64) func(Filter, *op.Node) (*op.Node, error) {
	return func(f Filter, in *op.Node) (*op.Node, error) {
		return mapAllLevels(in, func(v float64) float64 { return curve(f, v) }), nil
	}
}

// greyOf returns in with each colour replaced by its luma.
func greyOf(in *op.Node) *op.Node {
	if in.Format != op.Deep {
		return in.Map(op.Luma{})
	}
	p := graph.Of(in)
	return inGrey(p, p.Luma()).Node()
}
