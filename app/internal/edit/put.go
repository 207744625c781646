package edit

import (
	"slices"

	"github.com/pixcl/pixcl/filters"
)

// Find returns the place of the first step whose filter has a name, or -1. A look's
// steps are passed over.
func (c Chain) Find(name string) int {
	return slices.IndexFunc(c, func(s Step) bool { return s.Look == "" && s.Filter.Name() == name })
}

// Put returns the chain with f, switched on, in place of the step that Find gives
// for its name, or else at the end.
func (c Chain) Put(f filters.Filter) Chain {
	next, i := slices.Clone(c), c.Find(f.Name())
	if i < 0 {
		return append(next, Step{Filter: &f})
	}
	next[i] = Step{ID: c[i].ID, Filter: &f}
	return next
}
