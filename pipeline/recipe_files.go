package pipeline

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/internal/base/atomicfile"
	"github.com/pixcl/pixcl/internal/base/suggest"
)

// LoadRecipe is [Load] for the filters alone, as [ParseRecipe] is.
func LoadRecipe(fileOrLook string) ([]filters.Filter, error) { return chainOf(Load(fileOrLook)) }

// Load reads a recipe file or, if there is no such file, the built-in look with that
// name. See [Parse].
func Load(fileOrLook string) (*Pipeline, error) {
	data, err := readRecipeFile(fileOrLook)
	if err != nil {
		var names []string
		for _, look := range Looks() {
			if strings.EqualFold(look.Name, fileOrLook) {
				return New(look.Filters...), nil
			}
			names = append(names, look.Name)
		}
		if errors.Is(err, fs.ErrNotExist) && !strings.ContainsAny(fileOrLook, `./\`) {
			err = fmt.Errorf("%w, and no look has that name%s (the looks are %s)", err, suggest.Hint(fileOrLook, names), strings.Join(names, ", "))
		}
		return nil, err
	}
	p, err := Parse(data, recipeDir(fileOrLook))
	if err != nil {
		err = fmt.Errorf("%s: %w", fileOrLook, err)
	}
	return p, err
}

func readRecipeFile(path string) ([]byte, error) {
	r, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer r.Close() //nolint:errcheck // only read
	return io.ReadAll(io.LimitReader(r, maxRecipeBytes+1))
}

// SaveRecipe is [Pipeline.Save] for a chain.
func SaveRecipe(path string, chain []filters.Filter) error { return New(chain...).Save(path) }

// Save writes the recipe to a file, whole or not at all. The files that it names are
// written relative to it.
func (p *Pipeline) Save(path string) error {
	data, err := p.Recipe(recipeDir(path))
	if err != nil {
		return err
	}
	return atomicfile.Write(context.Background(), path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// recipeDir is the folder that really holds a recipe, which may be behind a link.
func recipeDir(path string) string { return filepath.Dir(physical(path)) }

// physical resolves as many of path's links as exist, so that ".." from it leads
// where the system would go.
func physical(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if dir, name := filepath.Split(path); dir != "" && name != "" {
		if resolved, err := filepath.EvalSymlinks(dir); err == nil {
			return filepath.Join(resolved, name)
		}
	}
	return path
}

// absolute is filepath.Abs for a working folder that may be behind a link.
func absolute(path string) (string, error) {
	if filepath.IsAbs(path) {
		return path, nil
	}
	working, err := os.Getwd()
	return filepath.Join(physical(working), path), err
}

// nameInRecipe returns how a recipe in dir names a file: relatively if it can,
// and absolutely if dir is empty.
func nameInRecipe(path, dir string) (string, error) {
	folder, name := filepath.Split(path)
	folder, err := absolute(physical(folder + "."))
	if err != nil {
		return "", err
	}
	path = filepath.Join(folder, name)
	if dir != "" {
		if dir, err = absolute(physical(dir)); err != nil {
			return "", err
		}
		if relative, err := filepath.Rel(dir, path); err == nil {
			path = relative
		}
	}
	return filepath.ToSlash(path), nil
}

// recipeFiles finds the files that one recipe names, and reads each once.
type recipeFiles struct {
	// They are in fsys if confined is set, and otherwise relative to dir.
	confined bool
	fsys     fs.FS
	dir      string
	read     map[[3]string]filters.Filter
	// steps counts the recipe's filters so far, so that one with too many reads no more files.
	steps *int
	// isLook keeps out the filters that a program has registered under built-in names.
	isLook bool
}

func (r recipeFiles) lookUp(name string) (filters.Definition, error) {
	if r.isLook {
		return filters.BuiltIn(name)
	}
	return filters.Lookup(name)
}

func (r recipeFiles) confine(f filters.Filter) filters.Filter {
	if r.confined {
		return f.WithFS(r.fsys)
	}
	return f
}

func (r recipeFiles) path(name string) string {
	name = strings.ReplaceAll(name, `\`, "/") // a recipe written by hand on Windows
	if r.confined {
		return path.Clean(name)
	}
	if name = filepath.FromSlash(name); filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(physical(r.dir), name)
}

func (r recipeFiles) with(f filters.Filter, param, name string) filters.Filter {
	path := r.path(name)
	key := [3]string{f.String(), param, path}
	if _, done := r.read[key]; !done {
		r.read[key] = f.With(param, path)
	}
	return r.read[key]
}
