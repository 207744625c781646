package filters

import (
	"context"
	"sort"
	"sync"

	"github.com/pixcl/pixcl/internal/engine/detmath"
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/pixels"
)

var matchHistogram = Definition{
	Name: "match-histogram", Group: groupColour, deep: true,
	Neutral: "amount=0", Keywords: []string{"transfer", "reference", "look"},
	Doc: "Give the picture the tones and colours of another.",
	Params: []Param{
		{Name: "file", Kind: File, Default: "", Doc: "The picture to match.", Colors: true, read: func(f *file) (any, error) { return f.picture() }},
		number("amount", 1, 0, 1, "Share of the effect."),
		toggle("per-channel", true, "Match red, green and blue apart. If false, one curve from luma serves all three."),
	},
	lower: func(f Filter, in *op.Node) (*op.Node, error) {
		amount := f.Float("amount")
		if amount == 0 {
			return in, nil
		}
		wanted := sync.OnceValue(func() histograms {
			held := f.held("file").(*file)
			reference := held.content.(*picture).in(held.space)
			counts := op.Tally{Of: op.Levels}.For(reference.Rect.Size())
			_ = pixels.Count(context.Background(), counts, reference) // fails only if cancelled
			return histogramsOf(counts)
		})
		matched := ofLumaAlone
		if f.held("per-channel").(bool) {
			matched = ofColours
		}
		return withHistograms(in, thenTable, matched, func(h histograms) *op.Node {
			var curves []valueCurve
			for _, c := range matched {
				from, to := accumulate(h[c]), accumulate(wanted()[c])
				curves = append(curves, func(v int) float64 { return detmath.Lerp(float64(v), from.counterpart(v, to), amount) })
			}
			return mapValues(in, curves...)
		}), nil
	},
}

// counterpart returns the value that has, in other, the rank of value's middle pixel in c. If
// other is coarser, its pixels count as spread over their level, or the result would be banded.
func (c cumulative) counterpart(value int, other cumulative) float64 {
	if c.total() == 0 || other.total() == 0 {
		return float64(value)
	}
	twice := c[value] + c.below(value)
	found := sort.Search(other.white(), func(v int) bool { return other[v] > 0 && 2*other[v]*c.total() >= twice*other.total() })
	if len(other) == len(c) {
		return float64(found)
	}
	through := (twice*other.total()/(2*c.total()) - other.below(found)) / (other[found] - other.below(found))
	return float64(257 * min(max(float64(found)+through-0.5, 0), 255))
}
