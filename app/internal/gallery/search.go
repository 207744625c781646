package gallery

import (
	"slices"
	"strings"

	"github.com/pixcl/pixcl/app/internal/edit"
	"github.com/pixcl/pixcl/filters"
)

var spelling = strings.NewReplacer("colour", "color", "grey", "gray", "-", " ", ":", " ", ",", " ")

// plainWords puts a space before each word, so that a search matches only from a word's start.
func plainWords(text string) string {
	return " " + strings.Join(strings.Fields(spelling.Replace(strings.ToLower(text))), " ")
}

// The ranks of a match, best first. There is room after byKeyword for a keyword's place.
const (
	byName = 100 * iota
	byKeyword
	byStartOfName
	byWords
	byDescription
	noMatch
)

// rank says how well a search fits a filter. translate gives a text in the user's
// language, which is searched too.
func rank(d filters.Definition, search string, translate func(string) string) int {
	both := func(texts ...string) (plain []string) {
		for _, text := range texts {
			plain = append(plain, plainWords(text), plainWords(translate(text)))
		}
		return plain
	}
	search = plainWords(search)
	names, keywords := both(d.Name, edit.TitleOf(d)), both(d.Keywords...)
	starts := func(text string) bool { return strings.HasPrefix(text, search) }
	hasEveryWord := func(texts ...[]string) bool {
		all := strings.Join(slices.Concat(texts...), "")
		return !slices.ContainsFunc(strings.Fields(search), func(word string) bool { return !strings.Contains(all, " "+word) })
	}
	switch {
	case slices.Contains(names, search):
		return byName
	case slices.Contains(keywords, search):
		return byKeyword + slices.Index(keywords, search)/2
	case slices.ContainsFunc(names, starts):
		return byStartOfName
	case hasEveryWord(names, keywords):
		return byWords
	case hasEveryWord(names, keywords, both(d.Group, d.Doc)):
		return byDescription
	}
	return noMatch
}

// find returns the places of the filters that a search fits, the likeliest first.
func find(catalogue []filters.Definition, search string, translate func(string) string) (found []int) {
	ranks := make([]int, len(catalogue))
	for i, d := range catalogue {
		if ranks[i] = rank(d, search, translate); ranks[i] != noMatch {
			found = append(found, i)
		}
	}
	slices.SortStableFunc(found, func(a, b int) int { return ranks[a] - ranks[b] })
	if found != nil && ranks[found[0]] < byStartOfName { // "black and white" is in many a description
		found = slices.DeleteFunc(found, func(i int) bool { return ranks[i] == byDescription })
	}
	return found
}
