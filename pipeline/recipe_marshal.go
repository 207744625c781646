package pipeline

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"

	"github.com/pixcl/pixcl/filters"
)

// MarshalRecipe is [Pipeline.Recipe] for a chain.
func MarshalRecipe(chain []filters.Filter, dir string) ([]byte, error) {
	return New(chain...).Recipe(dir)
}

// Recipe returns the pipeline as JSON for [Parse], a filter to a line.
// Files are named relative to dir, or by their absolute paths if dir is empty.
// Those in an fs.FS keep their names. The version is 2 only if the first release
// could not read the recipe.
func (p *Pipeline) Recipe(dir string) ([]byte, error) {
	if err := cmp.Or(checkDepth(p.depth), checkRecipeLength(countFilters(p.chain))); err != nil {
		return nil, err
	}
	version, depth := 1, ""
	if p.depth == 16 {
		version, depth = 2, fmt.Sprintf("\n  \"depth\": %d,", p.depth)
	}
	for _, f := range p.chain {
		version = max(version, f.RecipeVersion())
	}
	var b bytes.Buffer
	fmt.Fprintf(&b, "{\n  \"version\": %d,%s\n  \"filters\": [", version, depth)
	for i, f := range p.chain {
		if i > 0 {
			b.WriteByte(',')
		}
		step, err := marshalStep(f, dir)
		if err != nil {
			return nil, fmt.Errorf("filter %d: %w", i+1, err)
		}
		b.WriteString("\n    " + step)
	}
	b.WriteString("\n  ]\n}\n")
	if b.Len() > maxRecipeBytes {
		return nil, errRecipeTooLarge
	}
	return b.Bytes(), nil
}

func marshalStep(f filters.Filter, dir string) (string, error) {
	f, err := withStoredNames(f, dir)
	if err != nil {
		return "", err
	}
	data, err := f.MarshalJSON()
	return string(data), err
}

// withStoredNames returns f with its files named as a recipe in dir must, and unread.
func withStoredNames(f filters.Filter, dir string) (renamed filters.Filter, err error) {
	if f.Name() == "" {
		return f, f.Err()
	}
	renamed = f.WithFS(nil)
	for _, p := range f.Definition().Params {
		value := f.Value(p.Name)
		switch chain, isChain := value.([]filters.Filter); {
		case isChain:
			for i := 0; i < len(chain) && err == nil; i++ {
				chain[i], err = withStoredNames(chain[i], dir)
			}
		case p.Kind != filters.File || f.Text(p.Name) == "" || p.Added && value == p.Default:
			continue
		default:
			value, err = storedName(f, p.Name, dir)
		}
		if err != nil {
			return f, fmt.Errorf("%s: %w", f.Name(), err)
		}
		renamed = renamed.With(p.Name, value)
	}
	return renamed, nil
}

// storedName returns what a recipe in dir must call a step's file.
func storedName(f filters.Filter, param, dir string) (name string, err error) {
	if name = f.Text(param); f.FS() == nil {
		name, err = nameInRecipe(name, dir)
	}
	if err == nil && strings.Contains(name, `\`) {
		err = fmt.Errorf("a recipe cannot name %q: names have no backslashes", name)
	}
	return name, err
}
