package pipeline

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/internal/base/jsonobject"
	"github.com/pixcl/pixcl/internal/base/suggest"
)

const (
	recipeVersion  = 2 // the newest
	maxRecipeBytes = 1 << 20
)

var (
	recipeKeys        = []string{"version", "description", "depth", "filters"}
	errRecipeTooLarge = fmt.Errorf("the recipe is over the limit of %d MB", maxRecipeBytes>>20)
)

// Parse reads a recipe, which is JSON such as
//
//	{"version":1,"filters":[{"name":"blur","sigma":2}]}
//
// Files that it names are relative to dir, and are read at once. If they are the
// only fault, the error wraps [filters.ErrFile] and the pipeline is returned too.
//
// A recipe can name any file on the machine. For a stranger's, use [ParseFS].
func Parse(data []byte, dir string) (*Pipeline, error) {
	r, err := parseRecipe(data, recipeFiles{dir: dir})
	return r.pipeline(), err
}

// ParseFS is [Parse] for a recipe that is not trusted: it opens only the files of
// fsys, or with nil, none.
func ParseFS(data []byte, fsys fs.FS) (*Pipeline, error) {
	r, err := parseRecipe(data, recipeFiles{confined: true, fsys: fsys})
	return r.pipeline(), err
}

// ParseRecipe is [Parse] for the filters alone. It refuses a recipe of depth 16, whose pixels
// they would not give.
func ParseRecipe(data []byte, dir string) ([]filters.Filter, error) { return chainOf(Parse(data, dir)) }

// ParseRecipeFS is [ParseFS] for the filters alone.
func ParseRecipeFS(data []byte, fsys fs.FS) ([]filters.Filter, error) {
	return chainOf(ParseFS(data, fsys))
}

func chainOf(p *Pipeline, err error) ([]filters.Filter, error) {
	if p == nil {
		return nil, err
	}
	if p.depth == 16 {
		return nil, errors.New("a list of filters cannot hold the recipe's depth of 16: read it with Load, Parse or ParseFS")
	}
	return p.chain, err
}

// A recipe's depth is 0 if it could not be read.
type recipe struct {
	Look
	depth int
}

func (r recipe) pipeline() *Pipeline {
	if r.depth == 0 {
		return nil
	}
	return &Pipeline{chain: r.Filters, depth: r.depth}
}

func parseRecipe(data []byte, files recipeFiles) (recipe, error) {
	top, err := readRecipeObject(data)
	if err != nil {
		return recipe{}, err
	}
	look := recipe{depth: 8}
	if text, given := top.Raw["depth"]; given {
		var bits float64
		if json.Unmarshal(text, &bits) != nil || bits != 8 && bits != 16 {
			return recipe{}, fmt.Errorf(`"depth" must be the number 8 or 16, not %.60s`, text)
		}
		look.depth = int(bits)
	}
	var steps []json.RawMessage
	if text, given := top.Raw["description"]; given && json.Unmarshal(text, &look.Doc) != nil {
		return recipe{}, errors.New(`"description" must be a string`)
	}
	if json.Unmarshal(top.Raw["filters"], &steps) != nil || steps == nil {
		return recipe{}, errors.New(`a recipe needs "filters", a list such as [{"name":"blur","sigma":2}]`)
	}
	if err := checkRecipeLength(len(steps)); err != nil {
		return recipe{}, err
	}
	files.read, files.steps = map[[3]string]filters.Filter{}, new(int)
	var fileErr error
	for i, step := range steps {
		f, err := parseStep(step, files, 0)
		if err != nil {
			if err = fmt.Errorf("filter %d: %w", i+1, err); !errors.Is(err, filters.ErrFile) {
				return recipe{}, err
			}
			fileErr = errors.Join(fileErr, err)
		}
		look.Filters = append(look.Filters, f)
	}
	return look, fileErr
}

func checkRecipeLength(n int) error {
	if n > MaxFilters {
		return fmt.Errorf("the recipe has %d filters; the limit is %d", n, MaxFilters)
	}
	return nil
}

// readRecipeObject returns a recipe's top level, with its keys and version checked.
func readRecipeObject(data []byte) (jsonobject.Object, error) {
	if len(data) > maxRecipeBytes {
		return jsonobject.Object{}, errRecipeTooLarge
	}
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return jsonobject.Object{}, err
	}
	var syntax *json.SyntaxError
	if errors.As(json.Unmarshal(data, new(json.RawMessage)), &syntax) {
		line := 1 + bytes.Count(data[:max(syntax.Offset-1, 0)], []byte("\n"))
		return jsonobject.Object{}, fmt.Errorf("line %d: not valid JSON: %w", line, syntax)
	}
	top, err := jsonobject.Read(data, `{"version":1,"filters":[...]}`)
	if err != nil {
		return jsonobject.Object{}, err
	}
	// A newer recipe may have keys that this one lacks, so its version comes first.
	version, _ := strconv.ParseFloat(strings.Trim(string(top.Raw["version"]), `"`), 64)
	if version > recipeVersion {
		return jsonobject.Object{}, fmt.Errorf("the recipe is version %v, and this pixcl reads up to version %d; it needs a newer pixcl", version, recipeVersion)
	}
	for _, key := range top.Keys {
		if !slices.Contains(recipeKeys, key) {
			return jsonobject.Object{}, fmt.Errorf("unknown key %.60q%s", key, suggest.Hint(key, recipeKeys))
		}
	}
	if text, given := top.Raw["version"]; !given {
		return jsonobject.Object{}, errors.New(`a recipe needs "version": 1 or 2`)
	} else if version != 1 && version != recipeVersion {
		return jsonobject.Object{}, fmt.Errorf(`"version" must be the number 1 or 2, not %.60s`, text)
	}
	return top, nil
}

// parseStep reads a filter that is within depth others.
func parseStep(data []byte, files recipeFiles, depth int) (f filters.Filter, err error) {
	if *files.steps++; *files.steps > MaxFilters {
		return f, fmt.Errorf("with the nested ones, the recipe is over the limit of %d filters", MaxFilters)
	}
	if depth > filters.MaxNesting {
		return f, fmt.Errorf("filters are nested more than %d deep", filters.MaxNesting)
	}
	name, settings, err := jsonobject.ReadNamed(data)
	if err != nil {
		return f, err
	}
	d, err := files.lookUp(name)
	if err != nil {
		return f, err
	}
	// Files come first, so that steps that differ only in other values share them.
	f = files.confine(d.New())
	others := map[string]any{}
	for key, value := range settings.All() {
		i := slices.IndexFunc(d.Params, func(p filters.Param) bool { return p.Name == key })
		path, isText := value.(string)
		switch {
		case i < 0:
			return f, f.With(key, value).Err()
		case d.Params[i].Kind == filters.File && isText && path != "":
			f = files.with(f, key, path)
		case d.Params[i].Kind == filters.Chain:
			if others[key], err = parseNested(f, key, settings.Raw[key], files, depth+1); err != nil {
				return f, err
			}
		default:
			others[key] = value
		}
	}
	for key, value := range others {
		f = f.With(key, value)
	}
	return f, f.Err()
}

// parseNested reads the filters of one of outer's parameters: a step, a list of them,
// or text. It keeps those whose only fault is a file.
func parseNested(outer filters.Filter, key string, data []byte, files recipeFiles, depth int) (chain []filters.Filter, err error) {
	steps, isSteps := jsonobject.Items(data)
	if !isSteps {
		var text any
		_ = json.Unmarshal(data, &text) // it is valid JSON
		// Text is turned into steps unopened, so that its files are found as theirs are.
		unopened := outer.WithFS(nil).With(key, text)
		if unopened.Value(key) == nil {
			return nil, unopened.Err()
		}
		if data, err = json.Marshal(unopened.Value(key)); err != nil {
			return nil, err
		}
		steps, _ = jsonobject.Items(data)
	}
	for _, step := range steps {
		f, err := parseStep(step, files, depth)
		if err != nil && !errors.Is(err, filters.ErrFile) {
			return nil, fmt.Errorf("%s: in %s: %w", outer.Name(), key, err)
		}
		chain = append(chain, f)
	}
	return chain, nil
}
