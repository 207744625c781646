package edit

import (
	"slices"

	"github.com/pixcl/pixcl/filters"
)

// Stage is where in a chain a tool's steps belong.
type Stage int

// The stages, in running order. Masks and drawings come before geometry, so that no
// crop or turn can move one off what it covers. Text comes after it, and so stays upright.
const (
	anywhere Stage = iota
	Masks
	Geometry
	Tones
	Looks
	Lettering
	Border
)

// tones are the filters of that stage, in running order.
var tones = []string{"white-balance", "adjust", "hsl", "curves", "clarity", "sharpen", "vignette"}

// ofTheWhole set the size of the finished picture, so they stay after its border.
var ofTheWhole = []string{"resize", "extent"}

// Stage returns where the step belongs, or 0 if that is wherever it was put.
func (s Step) Stage() Stage {
	switch f := *s.Filter; {
	case s.Unknown != nil:
		return anywhere
	case s.Look != "" || f.Name() == "local" && len(Nested(f, "mask")) == 0:
		return Looks
	case slices.Contains(tones, f.Name()):
		return Tones
	case f.Name() == "text":
		return Lettering
	case f.Name() == "pad":
		return Border
	case reframes(s):
		return Geometry
	case f.Name() == "local" || slices.ContainsFunc(f.Definition().Params, func(p filters.Param) bool { return p.Kind == filters.Positions }):
		return Masks
	}
	return anywhere
}

// Nested returns the filters that are a parameter of f.
func Nested(f filters.Filter, param string) []filters.Filter {
	inner, _ := f.Value(param).([]filters.Filter)
	return inner
}

// End returns the place for a new step of a stage: after those of that stage and
// the earlier ones, and after the filters of no tool that follow them. An adjustment or a
// look that the user has put after a later stage does not count.
func (c Chain) End(stage Stage) int {
	end, passed := 0, false
	for i, s := range c {
		switch own := s.Stage(); {
		case own > stage:
			passed = true
		case own == anywhere && i != end, passed && (own == Tones || own == Looks):
		default:
			end = i + 1
		}
	}
	return end
}

// With returns the chain with one more filter, at the end. Geometry goes before the look, the
// text and the border, but not before a mask or other geometry.
func (c Chain) With(f filters.Filter) Chain {
	at := len(c)
	if (Step{Filter: &f}).Stage() != Geometry {
		return c.Inserted(at, f)
	}
	for i, s := range slices.Backward(c) {
		own := s.Stage()
		if own == Masks || own == Geometry || own == Border && slices.Contains(ofTheWhole, f.Name()) {
			break
		}
		if own >= Looks {
			at = i
		}
	}
	return c.Inserted(at, f)
}

// Inserted returns the chain with a new step at i.
func (c Chain) Inserted(i int, f filters.Filter) Chain {
	return slices.Concat(c[:i], Chain{{Filter: &f}}, c[i:])
}

// Changed returns the chain with another filter in the step at i.
func (c Chain) Changed(i int, f filters.Filter) Chain {
	if c[i].Filter.Err() == nil && c[i].Filter.String() == f.String() {
		return c
	}
	next := slices.Clone(c)
	next[i].Filter = &f
	return next
}

// Without returns the chain less the step at i.
func (c Chain) Without(i int) Chain { return slices.Concat(c[:i], c[i+1:]) }

// Places returns where the steps of a stage are that run.
func (c Chain) Places(stage Stage) (places []int) {
	for i, s := range c {
		if s.Runs() && s.Stage() == stage {
			places = append(places, i)
		}
	}
	return places
}
