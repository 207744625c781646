package store

import (
	"github.com/pixcl/pixcl/app/internal/edit"
	"github.com/pixcl/pixcl/filters"
)

// Step is a step of the chain as it is stored.
type Step struct {
	Name string `json:"name"`
	// Values has every parameter, so that a later default changes no edit.
	Values map[string]string `json:"values,omitempty"`
	Off    bool              `json:"off,omitempty"`
	Look   string            `json:"look,omitempty"`
}

// StepsOf returns a chain as it is stored.
func StepsOf(chain edit.Chain) []Step {
	steps := make([]Step, len(chain))
	for i, s := range chain {
		steps[i] = Step{Name: s.Filter.Name(), Values: map[string]string{}, Off: s.Off, Look: s.Look}
		for _, p := range s.Filter.Definition().Params {
			steps[i].Values[p.Name] = s.Filter.Text(p.Name)
		}
	}
	return steps
}

// ChainOf builds stored steps, which reads the files that they name. A step
// that cannot run is kept, switched off. Only one whose filter this program
// lacks is left out. Each problem is listed.
func ChainOf(steps []Step) (chain edit.Chain, problems []error) {
	for _, stored := range steps {
		d, err := filters.Lookup(stored.Name)
		if err != nil {
			problems = append(problems, err)
			continue
		}
		f := d.New()
		for _, p := range d.Params {
			if text, found := stored.Values[p.Name]; found {
				f = f.With(p.Name, text)
			}
		}
		if err := f.Err(); err != nil && !stored.Off {
			problems, stored.Off = append(problems, err), true
		}
		chain = append(chain, edit.Step{Filter: &f, Off: stored.Off, Look: stored.Look})
	}
	return chain, problems
}
