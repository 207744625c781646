package looks

import (
	"errors"
	"image"
	"slices"
	"strings"

	"github.com/pixcl/pixcl/app/internal/edit"
	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/pipeline"
)

// Shelf keeps texts by key, for every window and across restarts.
type Shelf interface {
	Value(key string) string
	// SetValue removes a key for "".
	SetValue(key, value string) error
	Keys(prefix string) []string
}

// keyPrefix comes before the name of a look on the shelf, where it is a recipe.
const keyPrefix = "look/"

type look struct {
	pipeline.Look
	// recipe is set for one of the user's own, and broken if that cannot be used.
	recipe string
	broken error
}

// list returns the given looks, and then the user's. It reads no recipe that is in known.
func list(given []pipeline.Look, shelf Shelf, known []look) (all []look) {
	for _, l := range given {
		all = append(all, look{Look: l})
	}
	for _, key := range shelf.Keys(keyPrefix) {
		own := look{Look: pipeline.Look{Name: strings.TrimPrefix(key, keyPrefix)}, recipe: shelf.Value(key)}
		if i := slices.IndexFunc(known, own.is); i >= 0 && known[i].broken == nil {
			own = known[i]
		} else {
			own.Filters, own.broken = pipeline.ParseRecipe([]byte(own.recipe), "")
		}
		all = append(all, own)
	}
	return all
}

func (l look) is(other look) bool { return l.Name == other.Name && l.recipe == other.recipe }

// step is a look as one filter, whose opacity is its strength.
func step(chain []filters.Filter, strength float64) filters.Filter {
	return filters.Local(filters.LinearMask(0), chain...).With("mask", nil).With("opacity", strength)
}

func isOneStep(f filters.Filter) bool { return f.Name() == "local" && len(edit.Nested(f, "mask")) == 0 }

// worn is the look that a chain has. An edit from the first release has it as several steps.
type worn struct {
	name     string
	filters  []filters.Filter
	strength float64
	places   []int
}

// wornIn also knows a look by its filters, since a recipe has no names.
func wornIn(chain edit.Chain, known []look) worn {
	w := worn{strength: 1}
	for i, s := range chain {
		if s.Look != "" && s.Unknown == nil {
			w.name, w.filters, w.places = s.Look, append(w.filters, chain[i:i+1].Filters()...), append(w.places, i)
		}
	}
	for _, i := range chain.Places(edit.Looks) {
		f := *chain[i].Filter
		j := slices.IndexFunc(known, func(l look) bool { return step(l.Filters, 1).Text("filters") == f.Text("filters") })
		if w.places == nil && j >= 0 {
			w.name, w.filters, w.places = known[j].Name, []filters.Filter{f}, []int{i}
		}
	}
	if len(w.filters) == 1 && isOneStep(w.filters[0]) {
		w.strength, w.filters = w.filters[0].Float("opacity"), edit.Nested(w.filters[0], "filters")
	}
	return w
}

// bare returns the chain without the look.
func (w worn) bare(chain edit.Chain) edit.Chain {
	for _, i := range slices.Backward(w.places) {
		chain = chain.Without(i)
	}
	return chain
}

// replaced returns the chain with another look, or with no filters none. One that changes
// the picture's size cannot be mixed with it, and comes as its own steps.
func (w worn) replaced(chain edit.Chain, name string, look []filters.Filter) edit.Chain {
	bare := w.bare(chain)
	if len(look) > 0 && hasStrength(look) {
		look = []filters.Filter{step(look, 1)}
	}
	var steps edit.Chain
	for _, f := range look {
		steps = append(steps, edit.Step{Filter: &f, Look: name})
	}
	at := bare.End(edit.Looks)
	if len(w.places) == 1 && len(steps) == 1 && name == w.name {
		at, steps[0].ID = w.places[0], chain[w.places[0]].ID
	}
	return slices.Concat(bare[:at], steps, bare[at:])
}

// weighed returns the chain with the look at another strength. Of a look that is several steps,
// the running ones become one step in the place of the first, and the rest stay.
func (w worn) weighed(chain edit.Chain, strength float64) edit.Chain {
	running := slices.DeleteFunc(slices.Clone(w.places), func(i int) bool { return chain[i].Off })
	if len(running) == 0 {
		return chain
	}
	next := slices.Clone(chain.Changed(running[0], step(w.filters, strength)))
	next[running[0]].Look = w.name
	return worn{places: running[1:]}.bare(next)
}

func hasStrength(look []filters.Filter) bool {
	if !slices.ContainsFunc(look, func(f filters.Filter) bool { return f.Definition().Reframes }) {
		return true
	}
	_, err := pipeline.New(step(look, 1)).Size(image.Pt(301, 203))
	return err == nil
}

// styleOf returns the filters of an edit that suit any picture: no geometry, masks or text.
func styleOf(chain edit.Chain) (style []filters.Filter) {
	for _, s := range chain.Active() {
		switch f := *s.Filter; {
		case slices.Contains([]edit.Stage{edit.Masks, edit.Geometry, edit.Lettering, edit.Border}, s.Stage()):
		case isOneStep(f) && f.Float("opacity") == 1: // so that looks made from looks do not nest
			style = append(style, edit.Nested(f, "filters")...)
		default:
			style = append(style, f)
		}
	}
	return style
}

// less returns the chain without the steps that a look of the user's own was made from,
// which would otherwise act twice.
func (l look) less(chain edit.Chain) edit.Chain {
	return slices.DeleteFunc(slices.Clone(chain), func(s edit.Step) bool {
		return l.recipe != "" && s.Runs() && s.Look == "" &&
			slices.ContainsFunc(l.Filters, func(f filters.Filter) bool { return f.String() == s.Filter.String() })
	})
}

// keep puts a look on the shelf, in place of any of that name.
func keep(shelf Shelf, name string, style []filters.Filter) error {
	recipe, err := pipeline.MarshalRecipe(style, "")
	if err := errors.Join(err, step(style, 1).Err()); err != nil {
		return err
	}
	return shelf.SetValue(keyPrefix+name, string(recipe))
}
