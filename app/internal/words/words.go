// Package words gives Fyne the app's translations, when it is imported.
//
// translations/en.json lists every string that the app shows. A key is the text in the
// code or in a filter's definition, or "name:" and the name of a parameter, a choice or
// a look. Its value differs where a photographer would say it otherwise.
// Another language is a copy with its own name, such as de.json.
package words

import (
	"embed"
	"errors"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"
)

//go:embed translations
var catalogues embed.FS

// They load this early so that a program's own, added in main, come on top.
func init() {
	if err := load(lang.SystemLocale()); err != nil {
		fyne.LogError("The translations cannot be read", err)
	}
}

// load lays English under the user's language. Fyne would otherwise translate just the
// few words that its own dialogs share with the app, and log a failure for each of the rest.
func load(locale fyne.Locale) error {
	language, _, _ := strings.Cut(locale.String(), "-")
	english, err := catalogues.ReadFile("translations/en.json")
	if err == nil && language != "en" && language != "und" {
		err = lang.AddTranslationsForLocale(english, fyne.Locale(language))
	}
	return errors.Join(err, lang.AddTranslationsFS(catalogues, "translations"))
}
