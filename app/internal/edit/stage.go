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
// the earlier ones, and after the filters of no tool that follow them.
func (c Chain) End(stage Stage) int {
	end := 0
	for i, s := range c {
		if own := s.Stage(); own <= stage && (own != anywhere || i == end) {
			end = i + 1
		}
	}
	return end
}

// With returns the chain with one more filter: at the end, or if it moves pixels,
// before the look.
func (c Chain) With(f filters.Filter) Chain {
	at := slices.IndexFunc(c, func(s Step) bool { return s.Stage() == Looks })
	tiedToPlace := func(s Step) bool { return !slices.Contains([]Stage{anywhere, Tones, Looks}, s.Stage()) }
	if at < 0 || (Step{Filter: &f}).Stage() != Geometry || slices.ContainsFunc(c[at:], tiedToPlace) {
		at = len(c)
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
