package edit

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/internal/base/jsonobject"
	"github.com/pixcl/pixcl/pipeline"
)

// asInRecipe names no parameter. Under it an unknown step from a recipe keeps its JSON.
const asInRecipe = ""

// ParseRecipe is [pipeline.Parse], which also keeps steps whose filter this program
// lacks. The chain is nil if the error is about more than those and missing files.
func ParseRecipe(data []byte, dir string) (_ Chain, deep bool, err error) {
	known, err := pipeline.Parse(data, dir)
	if usable(err) {
		return stepsOf(known.Filters()), known.Depth() == 16, err
	}
	top, steps := splitRecipe(data)
	rest := slices.DeleteFunc(slices.Clone(steps), lacks)
	if len(rest) == len(steps) || len(steps) > pipeline.MaxFilters || top.Set("filters", rest) != nil {
		return nil, false, err
	}
	known, restErr := pipeline.Parse([]byte(top.String()), dir)
	if !usable(restErr) {
		return nil, false, err
	}
	chain := stepsOf(known.Filters())
	for i, step := range steps {
		if name, _, _ := jsonobject.ReadNamed(step); lacks(step) {
			chain = slices.Insert(chain, i, unknownStep(name, map[string]string{asInRecipe: string(step)}))
		}
	}
	return chain, known.Depth() == 16, errors.Join(err, restErr)
}

// usable lets a filter whose file is missing stay, so that the user can pick the file.
func usable(err error) bool { return err == nil || errors.Is(err, filters.ErrFile) }

func stepsOf(list []filters.Filter) Chain {
	chain := Chain{}
	for _, f := range list {
		chain = append(chain, Step{Filter: &f})
	}
	return chain
}

// splitRecipe finds no steps in what is no recipe.
func splitRecipe(data []byte) (top jsonobject.Object, steps []json.RawMessage) {
	top, err := jsonobject.Read(data, "")
	if err != nil || json.Unmarshal(top.Raw["filters"], &steps) != nil {
		return top, nil
	}
	return top, steps
}

// lacks reports whether a recipe's step, or one within it, is of an unknown filter.
func lacks(step json.RawMessage) bool { return lacksWithin(step, filters.MaxNesting) }

func lacksWithin(step json.RawMessage, depth int) bool {
	name, values, err := jsonobject.ReadNamed(step)
	if err != nil || name == "" || depth < 0 {
		return false
	}
	d, err := filters.Lookup(name)
	return err != nil || slices.ContainsFunc(d.Params, func(p filters.Param) bool {
		inner, _ := jsonobject.Items(values.Raw[p.Name])
		return p.Kind == filters.Chain && slices.ContainsFunc(inner, func(s json.RawMessage) bool { return lacksWithin(s, depth-1) })
	})
}

// stepFromRecipe builds a step that was unknown when its recipe was loaded, if it no longer is.
func stepFromRecipe(name string, values map[string]string) (Step, error) {
	built, err := pipeline.ParseRecipe(fmt.Appendf(nil, `{"version":2,"filters":[%s]}`, values[asInRecipe]), "")
	if len(built) != 1 {
		return unknownStep(name, values), err
	}
	return Step{Filter: &built[0]}, err
}

// Recipe is [pipeline.Pipeline.Recipe] for the steps that are switched on. An unknown one is
// written as it came, for a program that has its filter.
func Recipe(c Chain, depth int, dir string) ([]byte, error) {
	known, err := pipeline.New(c.Filters()...).WithDepth(depth).Recipe(dir)
	on := c.keep(func(s Step) bool { return !s.Off })
	if err != nil || len(on) == len(c.Active()) {
		return known, err
	}
	top, steps := splitRecipe(known)
	for i, s := range on {
		if s.Unknown != nil {
			steps = slices.Insert(steps, i, s.Unknown.inRecipe(s.Filter.Name()))
		}
	}
	if err := top.Set("filters", steps); err != nil {
		return nil, err
	}
	recipe, err := json.MarshalIndent(json.RawMessage(top.String()), "", "  ")
	return append(recipe, '\n'), err
}

func (u *Unknown) inRecipe(name string) json.RawMessage {
	if step, found := u.values[asInRecipe]; found {
		return json.RawMessage(step)
	}
	var step jsonobject.Object
	_ = step.Set("name", name) // a string cannot fail
	for _, param := range slices.Sorted(maps.Keys(u.values)) {
		_ = step.Set(param, u.values[param])
	}
	return json.RawMessage(step.String())
}
