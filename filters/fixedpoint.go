package filters

import (
	"math"

	"github.com/pixcl/pixcl/filters/graph"
)

// toFixed rounds v to a number of fraction bits.
func toFixed(v float64, bits int) int32 { return int32(math.Round(math.Ldexp(v, bits))) }

func fixedConst(v float64, bits int) graph.Value { return graph.Const(int(toFixed(v, bits))) }

func tableOf(length int, entry func(i int) int32) []int32 {
	table := make([]int32, length)
	for i := range table {
		table[i] = entry(i)
	}
	return table
}

// pair packs two values into one table entry. The low one is from 0 to 65535.
func pair(high, low int32) int32 { return high<<16 | low }

func unpair(v graph.Value) (high, low graph.Value) { return v.Shr(16), v.And(graph.Const(0xffff)) }

// unpairUnsigned is for a high one that is from 0 to 65535 too.
func unpairUnsigned(v graph.Value) (high, low graph.Value) {
	high, low = unpair(v)
	return high.And(graph.Const(0xffff)), low
}

func notNegative(v graph.Value) graph.Value { return v.Max(graph.Const(0)) }

func atMost(v graph.Value, n int) graph.Value { return v.Min(graph.Const(n)) }
