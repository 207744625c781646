package store

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pixcl/pixcl/internal/base/display"
)

// valuesFile holds texts by key: the user's looks, and what extensions keep.
const valuesFile = "values.json"

// maxValue is twice the largest recipe.
const maxValue = 2 << 20

func (s *Store) values() (map[string]string, error) {
	var values map[string]string
	path := filepath.Join(s.dir, valuesFile)
	err := readJSON(path, &values)
	return values, display.InFile(path, err)
}

// Value returns the text that any window last kept under key, or "".
func (s *Store) Value(key string) string {
	values, _ := s.values() // SetValue reports it
	return values[key]
}

// Keys lists in order the keys that start with prefix.
func (s *Store) Keys(prefix string) []string {
	values, _ := s.values() // SetValue reports it
	return slices.DeleteFunc(slices.Sorted(maps.Keys(values)), func(key string) bool { return !strings.HasPrefix(key, prefix) })
}

// SetValue keeps a text at once, and "" removes it. Other keys stay as other
// windows have left them. It never writes over a file that it cannot read.
func (s *Store) SetValue(key, value string) error {
	if len(value) > maxValue {
		return fmt.Errorf("%s is over the limit of %d MB", display.Path(key), maxValue>>20)
	}
	defer s.lock()()
	old, err := s.values()
	if err != nil {
		return err
	}
	values := map[string]string{}
	maps.Copy(values, old)
	if values[key] = value; value == "" {
		delete(values, key)
	}
	return writeJSON(filepath.Join(s.dir, valuesFile), values)
}
