package edit

import (
	"slices"

	"github.com/pixcl/pixcl/filters"
)

// Find returns the place of the first step whose filter has a name, or -1. A look's
// steps, and unknown ones, are passed over.
func (c Chain) Find(name string) int {
	return slices.IndexFunc(c, func(s Step) bool { return s.Look == "" && s.Unknown == nil && s.Filter.Name() == name })
}

// Put returns the chain with f, switched on, in place of the step that Find gives
// for its name. A new step goes to its [Stage], so that the result is the same
// whichever control was touched first.
func (c Chain) Put(f filters.Filter) Chain {
	if i := c.Find(f.Name()); i >= 0 {
		next := slices.Clone(c.Changed(i, f))
		next[i].Off = false
		return next
	}
	stage := Step{Filter: &f}.Stage()
	if stage == anywhere {
		return c.With(f)
	}
	at := c.End(stage)
	later := func(s Step) bool {
		return stage == Geometry && s.Stage() == anywhere || s.Stage() == Tones && slices.Index(tones, s.Filter.Name()) > slices.Index(tones, f.Name())
	}
	for stage <= Tones && at > 0 && later(c[at-1]) {
		at--
	}
	return c.Inserted(at, f)
}

// Neutralised is Put for a filter that changes nothing. Its step is taken out, unless
// Put would not bring it back to the same place: a slider passes through neutral.
func (c Chain) Neutralised(f filters.Filter) Chain {
	i := c.Find(f.Name())
	if i < 0 {
		return c
	}
	if rest := c.Without(i); rest.Find(f.Name()) < 0 && rest.Put(f).Find(f.Name()) == i {
		return rest
	}
	return c.Put(f)
}
