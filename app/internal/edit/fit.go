package edit

import (
	"image"
	"math"
	"slices"
	"strings"

	"github.com/pixcl/pixcl/filters"
)

// Fitted returns an edit that was made on a picture of size from, for one of size
// to. Crops, corners, masks and text go into shares, a crop with a ratio keeps it,
// and no other becomes a sliver. If to is zero, the result suits any picture.
func (c Chain) Fitted(from, to image.Point) Chain {
	if from == to {
		return c
	}
	for i, space := range c.Spaces(from)[:len(c)] {
		s := c[i]
		if s.Unknown != nil || s.Filter.Err() != nil {
			continue
		}
		f := *s.Filter
		if stage := s.Stage(); space.Lost == 0 && (isCrop(f) || f.Name() == "perspective" || stage == Masks || stage == Lettering) {
			f = inShares(f, space)
		}
		if to != (image.Point{}) {
			if isCrop(f) && f.Float("aspect") > 0 {
				f = withShapeKept(f, space.Size, to)
			} else if isCrop(f) && space.Lost == 0 {
				f = noSliver(f, space.Size, to)
			}
			if f = withinLimits(f, to); s.Runs() && reframes(s) {
				to = sizeAfter(f, to)
			}
		}
		c = c.Changed(i, f)
	}
	return c
}

// inShares turns every length and position of f, and of the filters in it, into a percentage.
func inShares(f filters.Filter, space Space) filters.Filter {
	px := f.InPixels(space.Size)
	positions := move{space, space}.positions
	return eachValue(f, func(inner filters.Filter) filters.Filter { return inShares(inner, space) }, func(p filters.Param) any {
		switch v := px.Value(p.Name).(type) {
		case [][][2]float64:
			var strokes [][]string
			for _, stroke := range v {
				strokes = append(strokes, positions(stroke))
			}
			return strokes
		case [][2]float64:
			if p.Kind == filters.Positions {
				return positions(v)
			}
		}
		if _, isShare := percentOf(f, p); p.Unit != filters.UnitPixels || isShare || px.Float(p.Name) == 0 {
			return nil
		}
		return Percent(px.Float(p.Name) / sideOf(f, p, space.Size))
	})
}

// withinLimits stops a share that would be too many pixels on a picture at the most there may be.
func withinLimits(f filters.Filter, size image.Point) filters.Filter {
	return eachValue(f, func(inner filters.Filter) filters.Filter { return withinLimits(inner, size) }, func(p filters.Param) any {
		if _, isShare := percentOf(f, p); isShare && p.Unit == filters.UnitPixels && f.InPixels(size).Value(p.Name) == nil {
			return Percent(p.Max / sideOf(f, p, size))
		}
		return nil
	})
}

// eachValue changes the nested filters, and each other parameter whose new value is not nil.
func eachValue(f filters.Filter, nested func(filters.Filter) filters.Filter, value func(filters.Param) any) filters.Filter {
	for _, p := range f.Definition().Params {
		if p.Kind == filters.Chain {
			inner := Nested(f, p.Name)
			for i := range inner {
				inner[i] = nested(inner[i])
			}
			f = f.With(p.Name, inner)
		} else if v := value(p); v != nil && f.With(p.Name, v).Err() == nil {
			f = f.With(p.Name, v)
		}
	}
	return f
}

// sideOf returns the side of which a length's percentage is, found by trying it.
func sideOf(f filters.Filter, p filters.Param, size image.Point) float64 {
	whole := f.With(p.Name, "100%")
	switch {
	case whole.InPixels(image.Pt(3, 2)).Float(p.Name) == 3:
		return float64(size.X)
	case whole.InPixels(image.Pt(2, 3)).Float(p.Name) == 3:
		return float64(size.Y)
	}
	return float64(min(size.X, size.Y))
}

// withShapeKept fits a crop that has a ratio to another picture. It is as large a part
// of the most that would fit, and as far along the room that is left.
func withShapeKept(f filters.Filter, from, to image.Point) filters.Filter {
	if !slices.ContainsFunc([]string{"width", "height"}, func(side string) bool { return strings.HasSuffix(f.Text(side), "%") }) {
		return f // it is the most that fits
	}
	r, aspect := cropRect(f, from), f.Float("aspect")
	widest := func(size image.Point) float64 { return min(float64(size.X), float64(size.Y)*aspect) }
	width := math.Round(float64(r.Dx()) / widest(from) * widest(to))
	axis := func(offset, room int, length float64, side int) (string, string) {
		along, share := 0.5, min(length/float64(side), 1)
		if room > 0 {
			along = float64(offset) / float64(room)
		}
		return Percent(along * (1 - share)), Percent(share)
	}
	x, w := axis(r.Min.X, from.X-r.Dx(), width, to.X)
	y, h := axis(r.Min.Y, from.Y-r.Dy(), width/aspect, to.Y)
	return f.With("anchor", filters.TopLeft).With("x", x).With("y", y).With("width", w).With("height", h)
}

// noSliver widens a crop whose shares make it narrower, on a picture of another shape,
// than both that picture and the crop as it was made.
func noSliver(f filters.Filter, from, to image.Point) filters.Filter {
	narrowness := func(size image.Point) float64 { return float64(max(size.X, size.Y)) / float64(min(size.X, size.Y)) }
	const rounding = 1.05
	r, most := cropRect(f, to), max(narrowness(cropRect(f, from).Size()), narrowness(to))
	if r.Empty() || narrowness(r.Size()) <= most*rounding {
		return f
	}
	least := float64(max(r.Dx(), r.Dy())) / most
	axis := func(start, end, side int) (string, string) {
		length := min(max(float64(end-start), least), float64(side))
		offset := min(max((float64(start+end)-length)/2, 0), float64(side)-length)
		return Percent(offset / float64(side)), Percent(length / float64(side))
	}
	x, w := axis(r.Min.X, r.Max.X, to.X)
	y, h := axis(r.Min.Y, r.Max.Y, to.Y)
	return f.With("anchor", filters.TopLeft).With("x", x).With("y", y).With("width", w).With("height", h)
}
