// Package placeholder finds and fills the {name} and its like in patterns for names and
// captions. Their case makes no difference.
package placeholder

import (
	"regexp"
	"slices"
	"strings"
)

var (
	braces = regexp.MustCompile(`\{[^{}/]*\}`)
	word   = regexp.MustCompile(`^\{\w+\}$`)
)

// Found is a placeholder as it was typed, braces included, and where it starts.
type Found struct {
	Text string
	At   int
}

// IsWord is false for braces that may be meant as they stand, as in "{ a + b }".
func (f Found) IsWord() bool { return word.MatchString(f.Text) }

// Find parts those in text by whether they are among names, which are in lower case.
func Find(text string, names ...string) (known, unknown []Found) {
	for _, at := range braces.FindAllStringIndex(text, -1) {
		if found := (Found{text[at[0]:at[1]], at[0]}); slices.Contains(names, strings.ToLower(found.Text)) {
			known = append(known, found)
		} else {
			unknown = append(unknown, found)
		}
	}
	return known, unknown
}

// Fill leaves those that have no value, and any braces within a value, as they are.
func Fill(text string, values map[string]string) string {
	return braces.ReplaceAllStringFunc(text, func(found string) string {
		if value, known := values[strings.ToLower(found)]; known {
			return value
		}
		return found
	})
}
