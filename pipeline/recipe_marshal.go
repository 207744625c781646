package pipeline

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/pixcl/pixcl/filters"
)

// MarshalRecipe returns the chain as JSON for [ParseRecipe], a filter to a line.
// Files are named relative to dir, or by their absolute paths if dir is empty.
func MarshalRecipe(chain []filters.Filter, dir string) ([]byte, error) {
	if err := checkRecipeLength(len(chain)); err != nil {
		return nil, err
	}
	var b bytes.Buffer
	fmt.Fprintf(&b, "{\n  \"version\": %d,\n  \"filters\": [", recipeVersion)
	for i, f := range chain {
		if i > 0 {
			b.WriteByte(',')
		}
		if err := marshalStep(&b, f, dir); err != nil {
			return nil, fmt.Errorf("filter %d: %w", i+1, err)
		}
	}
	b.WriteString("\n  ]\n}\n")
	if b.Len() > maxRecipeBytes {
		return nil, errRecipeTooLarge
	}
	return b.Bytes(), nil
}

func marshalStep(b *bytes.Buffer, f filters.Filter, dir string) error {
	// A file that cannot be read now is still worth naming.
	if err := f.Err(); err != nil && !errors.Is(err, filters.ErrFile) {
		return err
	}
	fmt.Fprintf(b, "\n    {\"name\": %q", f.Name())
	for _, p := range f.Definition().Params {
		value, err := recipeValue(f, p, dir)
		if err != nil {
			return fmt.Errorf("%s: %w", f.Name(), err)
		}
		text, err := json.Marshal(value)
		if err != nil {
			return fmt.Errorf("%s: %s: %w", f.Name(), p.Name, err)
		}
		fmt.Fprintf(b, ", %q: %s", p.Name, text)
	}
	b.WriteByte('}')
	return nil
}

func recipeValue(f filters.Filter, p filters.Param, dir string) (any, error) {
	text := f.Text(p.Name)
	switch {
	case p.Kind == filters.Color:
		return text, nil
	case p.Kind != filters.File:
		return f.Value(p.Name), nil
	case text == "":
		return nil, errors.New("its picture is in memory, and a recipe can only name a file")
	}
	name, err := nameInRecipe(text, dir)
	if err == nil && (!utf8.ValidString(name) || strings.Contains(name, `\`)) {
		err = fmt.Errorf("a recipe cannot name %q: names are UTF-8, without backslashes", name)
	}
	return name, err
}
