package local

import (
	"image"
	"slices"

	"github.com/pixcl/pixcl/app/internal/edit"
	"github.com/pixcl/pixcl/filters"
)

// places returns where the chain's masks are.
func places(chain edit.Chain) []int {
	return slices.DeleteFunc(chain.Places(edit.Masks), func(i int) bool { return chain[i].Filter.Name() != "local" })
}

// placeForNew is before the geometry, but after any that a point cannot be followed through.
func placeForNew(chain edit.Chain, source image.Point) int {
	spaces := chain.Spaces(source)
	return max(chain.End(edit.Masks), slices.IndexFunc(spaces, func(s edit.Space) bool { return s.Lost == spaces[len(chain)].Lost }))
}

// An effect is one number of one of a mask's filters.
type effect struct {
	neutral filters.Filter
	param   string
	// most is the share of the shorter side at the top of a length's slider, or 0 for a plain number.
	most float64
}

var (
	blur   = effect{filters.Blur(0), "sigma", 0.05}
	mosaic = effect{filters.Pixelate(1), "size", 0.08}
)

func (e effect) place(inner []filters.Filter) int {
	return slices.IndexFunc(inner, func(f filters.Filter) bool { return f.Name() == e.neutral.Name() })
}

// longest is in pixels, and within the filter's limit.
func (e effect) longest(space edit.Space) float64 {
	return min(e.most*space.Shorter(), e.neutral.Definition().Params[0].Max)
}

// of returns the number, or for a length how far along its slider it is, from 0 to 1.
func (e effect) of(local filters.Filter, space edit.Space) float64 {
	inner := edit.Nested(local, "filters")
	switch i := e.place(inner); {
	case i < 0:
		return 0
	case e.most == 0:
		return inner[i].Float(e.param)
	default:
		if share, isShare := edit.ShareOf(inner[i], e.param); isShare {
			return share * space.Shorter() / e.longest(space)
		}
		return inner[i].Float(e.param) / e.longest(space)
	}
}

// set undoes of. A filter that is back at neutral is taken out.
func (e effect) set(local filters.Filter, space edit.Space, v float64) filters.Filter {
	inner := edit.Nested(local, "filters")
	i := e.place(inner)
	if i < 0 {
		i, inner = len(inner), append(inner, e.neutral)
	}
	switch {
	case e.most == 0:
		inner[i] = inner[i].With(e.param, v)
	case v > 0:
		inner[i] = inner[i].With(e.param, edit.Percent(v*e.longest(space)/space.Shorter()))
	default:
		inner[i] = e.neutral
	}
	if inner[i].String() == e.neutral.String() {
		inner = slices.Delete(inner, i, i+1)
	}
	return local.With("filters", inner)
}

func isInverted(mask filters.Filter) bool { return mask.Value("invert") == true }

// inverted selects all that local does not, by De Morgan's laws.
func inverted(local filters.Filter) filters.Filter {
	masks := edit.Nested(local, "mask")
	for i, mask := range masks {
		switch how := mask.Text("combine"); {
		case i == 0:
			masks[i] = mask.With("invert", !isInverted(mask))
		case how == "intersect":
			masks[i] = mask.With("invert", !isInverted(mask)).With("combine", "add")
		case how == "add":
			masks[i] = mask.With("combine", "subtract")
		default:
			masks[i] = mask.With("combine", "add")
		}
	}
	return local.With("mask", masks)
}

// brush is how a stroke is painted. Its lengths are in shares of the shorter side.
type brush struct {
	radius, feather float64
	erases          bool
}

// painted returns local with one more stroke, whose points are in shares.
func (b brush) painted(local filters.Filter, stroke []edit.Point) filters.Filter {
	var points string
	for _, p := range stroke {
		points += " " + edit.Position(p)
	}
	mask := filters.BrushMask(0).With("radius", edit.Percent(b.radius)).With("feather", edit.Percent(b.feather))
	if b.erases {
		mask = mask.With("combine", "subtract")
	}
	masks := edit.Nested(local, "mask")
	last := masks[len(masks)-1]
	joined := mask.With("strokes", last.Text("strokes")+";"+points)
	isBlank := len(masks) == 1 && last.Text("strokes") == "" && !isInverted(last) && !b.erases
	// Strokes of one brush share a mask for as long as it holds them.
	if joined.Err() == nil && (isBlank || last.With("strokes", "").String() == mask.String()) {
		return local.With("mask", append(masks[:len(masks)-1], joined))
	}
	return local.With("mask", append(masks, mask.With("strokes", points)))
}
