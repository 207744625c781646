package filters

import (
	"image"
	"image/color"
	"slices"

	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/reframe"
)

// kernelParam has its choices in the order of op.Interpolation.
func kernelParam() Param {
	return choice("kernel", "Bicubic is sharper and slower; nearest copies pixels.", "bilinear", "bicubic", "nearest")
}

func interpolationOf(f Filter) op.Interpolation {
	return op.Interpolation(slices.Index(kernelParam().Choices, f.Text("kernel")))
}

func centreParam() Param {
	return positions("center", "50%/50%", "The point that it is arranged around.").count(1, 1)
}

func centreOf(f Filter) (x, y float64) {
	centre := f.positions("center")[0]
	return centre[0], centre[1]
}

func antialiasParam() Param {
	return toggle("antialias", true, "Average where the picture shrinks by more than a third.")
}

// withSampling adds the parameters of a warp that may look outside the picture.
func withSampling(defaultEdge string, params ...Param) []Param {
	edge := choice("edge", "What lies outside the picture: the background, or its outermost pixels again.", "background", "repeat")
	edge.Default = defaultEdge
	return append(params, kernelParam(), edge,
		Param{Name: "background", Kind: Color, Default: color.NRGBA{}, Doc: "Fills what the picture does not cover, if the edge is background."},
		lightParam())
}

// samplingOf repeats the edges for a filter with no say about them.
func samplingOf(f Filter) reframe.Sampling {
	background, _ := f.held("background").(color.NRGBA)
	return reframe.Sampling{
		Interpolation: interpolationOf(f), Repeat: f.Text("edge") != "background", Background: background, Antialias: f.held("antialias") == true,
		Curve: f.curve(),
	}
}

// warpStraight is for a field that keeps lines straight. If its corners lie in the
// picture then all of it does, and no background may seep in along the edges.
func warpStraight(f Filter, in *op.Node, field reframe.Field) (*op.Node, error) {
	const hair = 1e-6
	w, h := sides(field.Size)
	right, bottom := sides(in.Size)
	within, still := true, field.Size == in.Size
	for _, corner := range [][2]float64{{0, 0}, {w, 0}, {w, h}, {0, h}} {
		u, v := field.At(corner[0], corner[1])
		within = within && u > -hair && v > -hair && u < right+hair && v < bottom+hair
		still = still && reframe.Length(u-corner[0], v-corner[1]) < hair
	}
	if still {
		return in, nil
	}
	sampling := samplingOf(f)
	sampling.Repeat = sampling.Repeat || within
	return reframe.Warp(in, field, sampling)
}

// warpDisc moves only what lies within "radius" of "center". from is given a point
// from there, and its distance squared as a share of the radius squared.
func warpDisc(f Filter, in *op.Node, from func(dx, dy, square float64) (float64, float64)) (*op.Node, error) {
	cx, cy := centreOf(f)
	radius := f.Float("radius")
	if radius == 0 {
		return in, nil
	}
	field := reframe.Field{Size: in.Size, At: func(x, y float64) (float64, float64) {
		dx, dy := x-cx, y-cy
		square := (float64(dx*dx) + float64(dy*dy)) / (radius * radius)
		if square >= 1 {
			return x, y
		}
		dx, dy = from(dx, dy, square)
		return cx + dx, cy + dy
	}}
	if radius < 2*op.MeshSide {
		field.Fine = image.Rect(int(cx), int(cy), int(cx), int(cy)).Inset(-int(radius) - 2)
	}
	return reframe.Warp(in, field, samplingOf(f))
}

func discRadiusParam() Param {
	return number("radius", 0, 0, op.MaxSide, "Nothing further from the centre moves.").slider(0, 3000).in(UnitPixels).percent(50)
}
