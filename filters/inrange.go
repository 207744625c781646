package filters

import (
	"fmt"
	"math"

	"github.com/pixcl/pixcl/filters/graph"
	"github.com/pixcl/pixcl/internal/engine/op"
)

// halfTurn is the number of OpenCV's hues, each 2° wide.
const halfTurn = 180

var inRange = Definition{
	Name: "in-range", Group: groupDocuments, deep: true, Example: "low=90,60,60,high=130,255,255,space=hsv",
	PerColour: true, Keywords: []string{"segment", "select", "threshold"},
	Doc: "White where all three channels are within bounds, and black elsewhere, as OpenCV's inRange.",
	Params: []Param{
		{Name: "low", Kind: List, Max: 255, SliderMax: 255, Default: []float64{128, 128, 128}, Doc: "The least value of each channel. A hue above high's wraps round through red."},
		{Name: "high", Kind: List, Max: 255, SliderMax: 255, Default: []float64{255, 255, 255}, Doc: "The greatest value of each channel."},
		choice("space", "The channels. As in OpenCV, hue is half its angle, from 0 to 179, and the rest reach 255.", "rgb", "hsv"),
	},
	check: func(f Filter) error {
		low, high := f.held("low").([]float64), f.held("high").([]float64)
		if len(low) != 3 || len(high) != 3 {
			return fmt.Errorf("low and high must have 3 numbers each, not %d and %d", len(low), len(high))
		}
		for c := range low {
			isHue := c == 0 && f.Text("space") == "hsv"
			if isHue && low[c] > halfTurn {
				return fmt.Errorf("low's hue must be at most %d, since hue is half its angle, not %v", halfTurn, low[c])
			} else if !isHue && low[c] > high[c] {
				return fmt.Errorf("low's %v must not be above high's %v", low[c], high[c])
			}
		}
		return nil
	},
	lower: func(f Filter, in *op.Node) (*op.Node, error) {
		low, high := f.held("low").([]float64), f.held("high").([]float64)
		// A margin is below 0 where its channel is out of bounds.
		bounds := func(c int, v graph.Value) (overLow, underHigh graph.Value) {
			return v.Plus(-int(math.Ceil(low[c]))), graph.Const(int(high[c])).Sub(v)
		}
		margin := func(c int, v graph.Value) graph.Value { return graph.Value.Min(bounds(c, v)) }
		// Each colour counts as its nearest level, so that bounds a level apart leave no gap.
		first, second, third, _ := graph.Of(in.As(op.RGBA8)).RGBA()
		firstMargin := margin(0, first)
		if f.Text("space") == "hsv" {
			first, second, third = toHSV(first, second, third)
			if firstMargin = margin(0, first); low[0] > high[0] {
				firstMargin = graph.Value.Max(bounds(0, first))
			}
		}
		level := firstMargin.Min(margin(1, second)).Min(margin(2, third)).Plus(1)
		return inGrey(graph.Of(in), level.Clamp(0, 1).Times(in.Format.White())).Node(), nil
	},
}

// toHSV rounds as OpenCV does, which divides by way of reciprocals with 12 fraction bits.
func toHSV(r, g, b graph.Value) (hue, saturation, value graph.Value) {
	reciprocals := func(of float64) []int32 {
		return tableOf(256, func(i int) int32 { return toFixed(of/float64(max(i, 1)), 12) })
	}
	low, value := lowAndHigh(r, g, b)
	chroma := notNegative(value.Sub(low))
	hue = hueTimesChroma(r, g, b, value, chroma).Mul(chroma.Lookup(reciprocals(halfTurn / 6))).Round(12)
	return hue.Add(hue.Shr(31).And(graph.Const(halfTurn))), chroma.Mul(value.Lookup(reciprocals(255))).Round(12), value
}
