package filters

import (
	"context"
	"image"
	"sort"
	"sync"

	"github.com/pixcl/pixcl/internal/engine/colourspace"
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
			return held.content.(*picture).histograms(in.Format, held.space)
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

// histograms counts a picture that a filter holds, at depth if it and the format are both Deep.
func (p *picture) histograms(format op.Format, space *colourspace.Space) (h histograms) {
	if format != op.Deep || p.deep == nil {
		counts := op.Tally{Of: op.Levels}.For(p.pixels.Rect.Size())
		_ = pixels.Count(context.Background(), counts, p.in(space)) // fails only if cancelled
		return histogramsOf(counts)
	}
	for c := range h {
		h[c] = make([]uint32, op.DeepOne+1)
	}
	img := (*image.NRGBA64)(p.deepIn(space))
	for y := img.Rect.Min.Y; y < img.Rect.Max.Y; y++ {
		for x := img.Rect.Min.X; x < img.Rect.Max.X; x++ {
			if c := img.NRGBA64At(x, y); c.A > 0 {
				h[0][c.R]++
				h[1][c.G]++
				h[2][c.B]++
				h[ofLuma][(299*int(c.R)+587*int(c.G)+114*int(c.B)+500)/1000]++
			}
		}
	}
	return h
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
