package filters

import (
	"image"
	"math"

	"github.com/pixcl/pixcl/filters/graph"
	"github.com/pixcl/pixcl/internal/engine/op"
)

// selection is a mask on one picture.
type selection struct {
	weight graph.Value
	// The weight is 0 outside lit, and full outside unlit.
	lit, unlit image.Rectangle
	// gaps says that whole rows of lit may be 0.
	gaps bool
}

// newMask completes a definition with what all masks share.
func newMask(d Definition, selects func(f Filter, in graph.Picture) (selection, error)) Definition {
	d.Group, d.deep = groupMasks, true
	d.Params = append(d.Params,
		toggle("invert", false, "Selects the rest instead."),
		choice("combine", "Within local: what it does to the masks before it.", "add", "subtract", "intersect"))
	d.mask = func(f Filter, in graph.Picture) (selection, error) {
		s, err := selects(f, in)
		if err != nil {
			return s, err
		}
		inverted := f.held("invert").(bool)
		if inverted {
			s.lit, s.unlit = s.unlit, s.lit
		}
		// Either way it is one program for a GPU.
		s.weight = s.weight.Plus(-weightsFor(in).full() * oneIf(inverted)).Abs()
		return s, nil
	}
	d.lower = func(f Filter, in *op.Node) (*op.Node, error) {
		picture := graph.Of(in)
		s, err := f.def.mask(f, picture)
		if err != nil {
			return nil, err
		}
		r, g, b, a := picture.RGBA()
		return picture.Like(r, g, b, weightsFor(picture).weighted(a, s.weight)).Node(), nil
	}
	return d
}

// combined treats weights as chances, so that soft edges meet without a crease.
func (s selection) combined(how string, next selection, w weights) selection {
	switch how {
	case "subtract":
		s.weight = w.weighted(s.weight, w.unselected(next.weight))
		s.lit = s.lit.Intersect(next.unlit)
	case "intersect":
		s.weight = w.weighted(s.weight, next.weight)
		s.lit = s.lit.Intersect(next.lit)
	default:
		s.weight = w.unselected(w.weighted(w.unselected(s.weight), w.unselected(next.weight)))
		s.lit = s.lit.Union(next.lit)
	}
	s.gaps = true
	return s
}

// selectedBy returns what a Chain of masks selects. With none, that is everything.
func (f Filter) selectedBy(param string, in *op.Node) (selection, error) {
	w := weightsFor(graph.Of(in))
	all := selection{weight: graph.Const(w.full()), lit: in.Bounds()}
	for i, mask := range f.held(param).([]Filter) {
		mask, err := mask.Scaled(f.zoom).placed(f.space, in.Size, f.level+1)
		var s selection
		if err == nil {
			s, err = mask.def.mask(mask, graph.Of(in))
		}
		switch {
		case err != nil:
			return s, inChain(param, mask.named(err))
		case i == 0:
			all = s
		default:
			all = all.combined(mask.Text("combine"), s, w)
		}
		// Each mask may bring a picture, and one expression reads only a few.
		if low, high := all.weight.Range(); i%4 == 3 && low < high {
			all.weight = graph.OfPlane(all.weight.Plane(), low, high)
		}
	}
	return all, nil
}

// featherParam is a length. The fade is centred on the mask's edge.
func featherParam() Param {
	return number("feather", 0, 0, op.MaxSide, "Width of the soft edge, half of which lies outside.").slider(0, 1000).in(UnitPixels)
}

// featherOf is at least a pixel or a level, which smooths a hard edge.
func featherOf(f Filter) float64 { return max(f.Float("feather"), 1) }

// fade is the smoothstep of a depth within an edge, as a share from 0 to 1.
func fade(depth, feather float64) float64 {
	t := min(max(depth/feather+0.5, 0), 1)
	return float64(float64(t*t) * (3 - (t + t)))
}

// tabulate rounds n values, and keeps them within ±2²⁹ so that two can be added.
func tabulate(n int, value func(i float64) float64) []int32 {
	const limit = 1 << 29
	return indices(n, func(i int) int { return int(math.Round(min(max(value(float64(i)), -limit), limit))) })
}

// spanWhere returns the indices from the first value that passes to the last.
func spanWhere(values []int32, passes func(int32) bool) (from, to int) {
	for to = len(values); to > 0 && !passes(values[to-1]); {
		to--
	}
	for from < to && !passes(values[from]) {
		from++
	}
	return from, to
}
