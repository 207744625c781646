package filters

import (
	"math"
	"math/bits"

	"github.com/pixcl/pixcl/filters/graph"
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/raster"
)

var gradient = Definition{
	Name: "gradient", Group: groupDrawing, deep: true, Example: "colors=#ff8800,transparent,#000080,opacity=0.8",
	Neutral: "opacity=0", Keywords: []string{"fade", "graduated", "ramp", "overlay"},
	Doc: "Lay a gradient over the picture, dithered at 8 bits so that it shows no bands.",
	Params: []Param{
		colorList("colors", "transparent,black", "From the start to the end, beyond which the outer ones go on.").count(2, 0),
		choice("shape", "Along a line, or outwards in circles.", "linear", "radial"),
		positions("from", "", "Where it starts. By default the middle of the top edge, or for radial of the picture.").count(0, 1),
		positions("to", "", "Where it ends. By default the middle of the bottom edge, or for radial a corner.").count(0, 1),
		number("opacity", 1, 0, 1, "Multiplies the alpha of its colours."),
	},
	Graph: func(f Filter, in graph.Picture) graph.Picture {
		if f.Float("opacity") == 0 {
			return in
		}
		if in.White() == op.DeepOne {
			return deepGradient(f, in).over(deepLayerOf(in)).like(in)
		}
		stops := f.stops("colors")
		redGreen, blueAlpha := make([]int32, 1<<gradientBits+1), make([]int32, 1<<gradientBits+1)
		for i := range redGreen {
			c := premultipliedAt(stops, float64(i)/(1<<gradientBits))
			straight := func(level float64) int32 { return toFixed(255*level/max(c[3], 1e-9), fineBits) }
			redGreen[i] = pair(straight(c[0]), straight(c[1]))
			blueAlpha[i] = pair(straight(c[2]), toFixed(f.Float("opacity")*c[3]/255, layerBits))
		}
		place := gradientPlace(f, in)
		var top layer
		top.colours[0], top.colours[1] = unpair(place.Lookup(redGreen))
		top.colours[2], top.alpha = unpair(place.Lookup(blueAlpha))
		top.alpha = top.alpha.Min(graph.Const(1 << layerBits))
		// Steps of 1/p and 1/p², for the plastic number p, spread evenly with no grain.
		dither := in.X().Times(773).Add(in.Y().Times(583)).And(graph.Const(1023)).Shl(layerBits - 10)
		return top.over(in, dither)
	},
}

// The number of fraction bits in a place along a gradient.
const gradientBits, deepGradientBits = 13, 16

func deepGradient(f Filter, in graph.Picture) (top deepLayer) {
	const last = 1 << deepGradientBits
	stops, opacity := f.stops("colors"), f.Float("opacity")
	redGreen, blueAlpha := make([]int32, last+1), make([]int32, last+1)
	for i := range redGreen {
		c := premultipliedAt(stops, float64(i)/last)
		straight := func(level float64) int32 { return toFixed(op.DeepOne*level/max(c[3], 1e-9), 0) }
		redGreen[i], blueAlpha[i] = pair(straight(c[0]), straight(c[1])), pair(straight(c[2]), toFixed(257*opacity*c[3], 0))
	}
	place := gradientPlace(f, in)
	top.colours[0], top.colours[1] = unpairUnsigned(place.Lookup(redGreen))
	top.colours[2], top.alpha = unpairUnsigned(place.Lookup(blueAlpha))
	return top
}

func gradientPlace(f Filter, in graph.Picture) graph.Value {
	size, radial := raster.Point{X: float64(in.Size().X), Y: float64(in.Size().Y)}, f.Text("shape") == "radial"
	from, to := raster.Point{X: float64(size.X / 2)}, raster.Point{X: float64(size.X / 2), Y: size.Y}
	if radial {
		from, to = size.Times(0.5), size
	}
	if len(f.positions("from")) > 0 {
		from = f.point("from")
	}
	if len(f.positions("to")) > 0 {
		to = f.point("to")
	}
	way := to.Sub(from)
	if way.Length() < 1e-6 {
		way = raster.Point{Y: 1e-6}
	}
	// A shorter one would overflow, and looks the same.
	length := max(way.Length(), (size.X+size.Y)/(1<<14))
	deep, fraction := in.White() == op.DeepOne, gradientBits
	if deep {
		fraction = deepGradientBits
	}
	if !radial {
		return progress(in, from, way.Times(1/way.Length()/length), fraction).Max(graph.Const(0))
	}
	x, y := progress(in, from, raster.Point{X: 1 / length}, fraction+1), progress(in, from, raster.Point{Y: 1 / length}, fraction+1)
	if deep {
		return atMost(fineLength(x.Shl(29-fraction), y.Shl(29-fraction)).Round(28-fraction), 1<<fraction)
	}
	return x.Mul(x).Add(y.Mul(y)).Sqrt().Round(1).Min(graph.Const(1 << gradientBits))
}

// progress returns how far each pixel's centre is from a point, at a rate for each
// axis. It stops at ±1, and has the given number of fraction bits.
func progress(in graph.Picture, from, rate raster.Point, fraction int) graph.Value {
	span := 1 + float64(math.Abs(rate.X)*float64(in.Size().X)) + float64(math.Abs(rate.Y)*float64(in.Size().Y))
	first := min(max(float64(rate.X*(0.5-from.X))+float64(rate.Y*(0.5-from.Y)), -span), span)
	all := 29 - bits.Len(uint(span))
	along := func(place graph.Value, rate float64) graph.Value {
		if in.White() == op.DeepOne { // where a rounded rate would drift too far
			return place.Scale(math.Ldexp(rate, all))
		}
		return place.Mul(fixedConst(rate, all))
	}
	sum, kept := along(in.X(), rate.X).Add(along(in.Y(), rate.Y)).Add(fixedConst(first, all)), min(all, fraction)
	return sum.Round(all-kept).Clamp(-1<<kept, 1<<kept).Shl(fraction - kept)
}
