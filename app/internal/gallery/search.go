package gallery

import (
	"slices"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"

	"github.com/pixcl/pixcl/app/internal/edit"
	"github.com/pixcl/pixcl/filters"
)

var spelling = strings.NewReplacer("colour", "color", "grey", "gray", "&", " and ", "+", " and ", "/", " and ")

func wordsOf(text string) []string {
	return strings.FieldsFunc(spelling.Replace(strings.ToLower(text)), func(r rune) bool { return unicode.IsSpace(r) || unicode.IsPunct(r) })
}

// plainWords puts a space before each word, so that a search matches only from a word's start.
func plainWords(text string) string { return " " + strings.Join(wordsOf(text), " ") }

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

// find returns the places of the filters that a search fits, the likeliest first. If none
// does, it allows for a space too many, another ending and a slip of the finger.
func find(catalogue []filters.Definition, search string, translate func(string) string) []int {
	words := wordsOf(search)
	for _, typed := range []string{search, strings.Join(words, "")} {
		if found := findAsTyped(catalogue, typed, translate); found != nil {
			return found
		}
	}
	var known []string
	for _, d := range catalogue {
		for _, text := range append([]string{d.Name, edit.TitleOf(d)}, d.Keywords...) {
			known = append(known, wordsOf(text+" "+translate(text))...)
		}
	}
	slices.SortStableFunc(known, func(a, b string) int { return len(a) - len(b) })
	for i, word := range words {
		words[i] = meant(word, known)
	}
	return findAsTyped(catalogue, strings.Join(words, " "), translate)
}

// meant returns the first known word that word is a form of, or one letter from, or else word.
func meant(word string, known []string) string {
	const shortest = 4 // "red" is no form of "reduce"
	if len(word) <= shortest || slices.Contains(known, word) {
		return word
	}
	for _, other := range known {
		stem := strings.TrimSuffix(other, "e")
		if len(stem) >= shortest && (strings.HasPrefix(word, stem) || levenshtein.ComputeDistance(word, other) == 1) {
			return other
		}
	}
	return word
}

func findAsTyped(catalogue []filters.Definition, search string, translate func(string) string) (found []int) {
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
