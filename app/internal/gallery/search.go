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

// noMatch is the rank of a filter that a search does not find.
const noMatch = 1 << 20

// rank says how well a search fits a filter, from 0 for its very name. translate
// gives a text in the user's language, which is searched too.
func rank(d filters.Definition, search string, translate func(string) string) int {
	const tier = 100 // more than a filter has keywords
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
		return 0
	case slices.Contains(keywords, search):
		return tier + slices.Index(keywords, search)/2
	case slices.ContainsFunc(names, starts):
		return 2 * tier
	case hasEveryWord(names, keywords):
		return 3 * tier
	case hasEveryWord(names, keywords, both(d.Group, d.Doc)):
		return 4 * tier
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
	return found
}
