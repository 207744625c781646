package edit

import (
	"maps"

	"github.com/pixcl/pixcl/filters"
)

// Unknown is a step that this program cannot build, as it was stored.
type Unknown struct{ values map[string]string }

func unknownStep(name string, values map[string]string) Step {
	standIn := filters.Definition{Name: name}.New()
	return Step{Filter: &standIn, Unknown: &Unknown{maps.Clone(values)}}
}

// StepOf builds a step from its filter's name and [ValuesOf], which reads the
// files that it names. The step is to be kept even if there is an error.
func StepOf(name string, values map[string]string) (Step, error) {
	if _, found := values[asInRecipe]; found {
		return stepFromRecipe(name, values)
	}
	d, err := filters.Lookup(name)
	if err != nil {
		return unknownStep(name, values), err
	}
	f := d.New()
	for _, p := range d.Params {
		if text, found := values[p.Name]; found {
			f = f.With(p.Name, text)
		}
		if p.Kind == filters.Chain && f.Value(p.Name) == nil { // the unknown filter is within
			return unknownStep(name, values), f.Err()
		}
	}
	return Step{Filter: &f}, f.Err()
}

// ValuesOf returns every parameter as text, so that a later default changes no edit.
func ValuesOf(s Step) map[string]string {
	if s.Unknown != nil {
		return maps.Clone(s.Unknown.values)
	}
	values := map[string]string{}
	for _, p := range s.Filter.Definition().Params {
		values[p.Name] = s.Filter.Text(p.Name)
	}
	return values
}
