package store

import "github.com/pixcl/pixcl/app/internal/edit"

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
		steps[i] = Step{Name: s.Filter.Name(), Values: edit.ValuesOf(s), Off: s.Off, Look: s.Look}
	}
	return steps
}

// ChainOf builds stored steps, which reads the files that they name. A step that
// cannot run is kept, switched off. One whose filter this program lacks is kept as
// it is, for a program that has it. Each problem is listed.
func ChainOf(steps []Step) (chain edit.Chain, problems []error) {
	for _, stored := range steps {
		step, err := edit.StepOf(stored.Name, stored.Values)
		step.Off, step.Look = stored.Off, stored.Look
		if err != nil && !step.Off {
			problems, step.Off = append(problems, err), step.Unknown == nil
		}
		chain = append(chain, step)
	}
	return chain, problems
}
