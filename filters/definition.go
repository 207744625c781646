package filters

import (
	"fmt"
	"image"
	"slices"

	"github.com/pixcl/pixcl/filters/graph"
	"github.com/pixcl/pixcl/internal/engine/op"
)

// Definition states a filter once. The command line, recipes, the app's
// controls and the reference page all derive from it. Its slices are shared:
// do not change them.
type Definition struct {
	// Name is lower-case words joined by hyphens.
	Name string
	// Title is the name as a heading, where capitalising it is not enough.
	Title string
	// Group is the heading that the filter is listed under.
	Group string
	// Doc says in a line what the filter does.
	Doc    string
	Params []Param
	// Example has values that show the filter off, such as "sigma=3". It is
	// empty where the defaults do, or where the filter needs a file.
	Example string
	// Neutral has values that change no pixel, such as "amount=0", if any do.
	Neutral string
	// Keywords are everyday words that a search should find the filter by, the likeliest first.
	Keywords []string

	// PerColour says that a pixel's result depends on its colour and not on its
	// place or its neighbours.
	PerColour bool
	// Reframes says that the filter may change the picture's size or move its pixels.
	Reframes bool
	// Inexact says that its pixels may depend on the device. It lets a [Kernel] do
	// without a Row, or have a Tolerance.
	Inexact bool
	// Canvas says how the filter is edited on the picture, if it is.
	Canvas Canvas
	// Start, if set, returns the values that an editor begins with on a picture of
	// the given size, in the form of Example.
	Start func(size image.Point) string
	// Gain, if set, names a Number that multiplies a result which may be nearly black.
	// An editor begins with it high enough for the result to show.
	Gain string

	// Compose returns the filters that f stands for. A filter of your own has
	// one of Compose, Graph and Kernel. [Filter.InputSize] gives the picture's size.
	Compose func(f Filter) []Filter
	// Graph returns what f makes of a picture.
	Graph func(f Filter, in graph.Picture) graph.Picture
	// Kernel returns the code that runs f on a picture of the given size.
	Kernel func(f Filter, size image.Point) Kernel

	// aliases and shorthands are what other tools' users type, which Parse takes too.
	aliases    []string
	shorthands []shorthand
	// ambiguous has advice for each key=value that those tools disagree on.
	ambiguous map[string]string

	lower func(f Filter, in *op.Node) (*op.Node, error)
	// mask is set for a filter that local takes as one.
	mask func(f Filter, in graph.Picture) (selection, error)
	// check rejects values that are each in range but do not go together.
	check      func(f Filter) error
	registered bool
	// deep says that its lowering takes op.Deep too, and then gives that.
	deep bool
	// resamples says that lower follows a view.
	resamples bool
	// scalesLight says that lower always takes the curve of the picture's profile.
	scalesLight bool
}

// Canvas is a way to edit a filter on the picture.
type Canvas string

// CanvasRectangle is a rectangle to drag. It sets the parameters "x", "y", "width"
// and "height", where a width or height of 0 reaches the picture's edge.
const CanvasRectangle Canvas = "rectangle"

// New returns the filter with its first parameters set to values, as by
// [Filter.With], and the rest at their defaults.
func (d Definition) New(values ...any) Filter {
	f := Filter{def: &d, values: make([]any, len(d.Params)), zoom: 1}
	for i, p := range d.Params {
		if i < len(values) {
			f.values[i] = p.hold(values[i], nil)
		} else {
			f.values[i] = p.hold(p.Default, nil)
		}
	}
	if len(values) > len(d.Params) {
		f.err = fmt.Errorf("%d values given for %d parameters", len(values), len(d.Params))
	}
	return f
}

func (d *Definition) index(param string) int {
	return slices.IndexFunc(d.Params, func(p Param) bool { return p.Name == param })
}
