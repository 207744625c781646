package pipeline

import (
	"slices"
	"strings"
	"sync"

	"github.com/pixcl/pixcl/assets/looks"
	"github.com/pixcl/pixcl/filters"
)

// Look is a built-in recipe.
type Look struct {
	Name string
	// Doc describes it in a line.
	Doc     string
	Filters []filters.Filter
}

// Looks returns the built-in recipes, by name.
func Looks() []Look {
	all := slices.Clone(builtInLooks())
	for i := range all {
		all[i].Filters = slices.Clone(all[i].Filters)
	}
	return all
}

var builtInLooks = sync.OnceValue(func() (all []Look) {
	for _, entry := range embedded(looks.Files.ReadDir(".")) {
		look := embedded(parseRecipe(embedded(looks.Files.ReadFile(entry.Name())), recipeFiles{confined: true, isLook: true})).Look
		look.Name = strings.TrimSuffix(entry.Name(), ".json")
		all = append(all, look)
	}
	return all
})

// embedded passes on a result that only a broken build could fail to give.
func embedded[T any](v T, err error) T {
	if err != nil {
		panic("pipeline: a built-in look is broken: " + err.Error())
	}
	return v
}
