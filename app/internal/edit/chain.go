// Package edit holds what the user has done to a picture: the chain of filters
// and its history.
package edit

import (
	"fmt"
	"image"
	"slices"

	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/pipeline"
)

// Step is one filter in a chain.
type Step struct {
	// ID stays with the step while it is changed or moved.
	ID int
	// Filter is replaced, never written to, so equal pointers mean equal pixels.
	Filter *filters.Filter
	Off    bool
	// Look names the look that brought the step, if one did.
	Look string
	// Unknown is set if this program lacks the filter, for which Filter then only
	// stands in. Such a step is shown and stored, but not run.
	Unknown *Unknown
	// measured is the size that it last gave, if only the pixels can tell that.
	measured image.Point
}

// Runs reports whether the step has a part in the result.
func (s Step) Runs() bool { return !s.Off && s.Unknown == nil }

// Chain is the steps in running order. It is immutable.
type Chain []Step

// Index returns the place of the step with the given ID, or -1.
func (c Chain) Index(id int) int {
	return slices.IndexFunc(c, func(s Step) bool { return s.ID == id })
}

// Active returns the steps that run.
func (c Chain) Active() Chain { return c.keep(Step.Runs) }

// Filters returns the filters that run.
func (c Chain) Filters() []filters.Filter {
	var on []filters.Filter
	for _, s := range c.Active() {
		on = append(on, *s.Filter)
	}
	return on
}

// Shared returns how many steps at the start of both chains do the same.
func Shared(c, other Chain) int {
	n := 0
	for n < min(len(c), len(other)) && c[n].Filter == other[n].Filter && c[n].Off == other[n].Off {
		n++
	}
	return n
}

// Equal reports whether both chains do the same, step for step.
func (c Chain) Equal(other Chain) bool { return len(c) == len(other) && Shared(c, other) == len(c) }

// Framing returns the steps that only move pixels. Their result is the "before"
// that lines up with the whole chain's "after".
func Framing(c Chain) Chain { return c.keep(reframes) }

// Uncropped returns the chain on whose result the rectangle of the crop at i is
// drawn: it has the geometry of that step's input, and the colours of the end.
func Uncropped(c Chain, i int) Chain {
	return slices.Concat(c[:i], c[i+1:].keep(func(s Step) bool { return !reframes(s) }))
}

// CheckLength returns an error if there are too many filters to run, nested ones included.
func CheckLength(c Chain) error {
	count := 0
	for _, s := range c {
		for range s.Filter.All() {
			count++
		}
	}
	if count > pipeline.MaxFilters {
		return fmt.Errorf("a chain can have at most %d filters", pipeline.MaxFilters)
	}
	return nil
}

func (c Chain) keep(wanted func(Step) bool) Chain {
	return slices.DeleteFunc(slices.Clone(c), func(s Step) bool { return !wanted(s) })
}

func reframes(s Step) bool { return s.Filter.Definition().Reframes }
