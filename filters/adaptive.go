package filters

import (
	"math"

	"github.com/pixcl/pixcl/filters/graph"
	"github.com/pixcl/pixcl/internal/engine/detmath"
	"github.com/pixcl/pixcl/internal/engine/op"
)

var perChannelParam = toggle("per-channel", false, "Treat red, green and blue apart, which changes the colour balance.")

const thenTable = "histogram, then table"

// adapt applies the curve that choose makes from a colour's counts: its own, or else
// for all three, the sum of the joint ones.
func adapt(f Filter, in *op.Node, joint []int, choose func(cumulative) valueCurve) *op.Node {
	if f.held("per-channel").(bool) {
		return withHistograms(in, thenTable, ofColours, func(h histograms) *op.Node {
			return mapValues(in, choose(accumulate(h[0])), choose(accumulate(h[1])), choose(accumulate(h[2])))
		})
	}
	return withHistograms(in, thenTable, joint, func(h histograms) *op.Node {
		return mapValues(in, choose(accumulate(h[joint[0]:][:len(joint)]...)))
	})
}

// adaptLuma is adapt for luma alone.
func adaptLuma(in *op.Node, choose func(cumulative) valueCurve) *op.Node {
	return withHistograms(in, thenTable+" of luma", ofLumaAlone, func(h histograms) *op.Node {
		curve, p := choose(accumulate(h[ofLuma])), graph.Of(in)
		return lightened(p, p.Luma().Lookup(indices(p.White()+1, func(v int) int { return int(math.Round(curve(v))) - v }))).Node()
	})
}

// AutoLevels stretches the picture's levels over the full range.
func AutoLevels() Filter { return autoLevels.New() }

var autoLevels = Definition{
	Name: "auto-levels", Group: groupColour, deep: true, Example: "clip=0.03,per-channel=true",
	Keywords: []string{"enhance", "normalize", "normalise", "auto-level", "contrast stretch"},
	Doc:      "Stretch the picture's levels over the full range.",
	Params: []Param{
		number("clip", 0.005, 0, 0.25, "Share of the values that may turn pure black, and likewise white.").slider(0, 0.05),
		perChannelParam,
	},
	lower: func(f Filter, in *op.Node) (*op.Node, error) {
		return adapt(f, in, ofColours, func(c cumulative) valueCurve {
			low, high := c.span(f.Float("clip"))
			if low == high {
				return unchanged
			}
			return func(v int) float64 { return float64(c.white()) * float64(v-low) / float64(high-low) }
		}), nil
	},
}

// Equalize spreads the levels so that each is about equally common.
func Equalize() Filter { return equalize.New() }

var equalize = Definition{
	Name: "equalize", Group: groupColour, deep: true,
	Neutral: "amount=0", Keywords: []string{"enhance"},
	aliases: []string{"equalise"},
	Doc:     "Spread the levels so that the histogram of luma is about flat.",
	Params: []Param{
		number("amount", 1, 0, 1, "Share of the effect."),
		perChannelParam,
		choice("mode", "Put red, green and blue through the curve, or only luma, which keeps chroma and ignores per-channel.", "rgb", "luma").added(),
	},
	lower: func(f Filter, in *op.Node) (*op.Node, error) {
		amount := f.Float("amount")
		if amount == 0 {
			return in, nil
		}
		level := func(c cumulative) valueCurve {
			low, high := c.span(0)
			if low == high {
				return unchanged
			}
			return func(v int) float64 {
				return detmath.Lerp(float64(v), float64(c.white())*max(c[v]-c[low], 0)/(c.total()-c[low]), amount)
			}
		}
		if f.Text("mode") == "luma" {
			return adaptLuma(in, level), nil
		}
		return adapt(f, in, ofLumaAlone, level), nil
	},
}
