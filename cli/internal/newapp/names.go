package newapp

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"html"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxName keeps the names of a package's files within 255 bytes.
const maxName = 50

// App is what a new app is called.
type App struct{ Name, ID string }

// New checks a name and an ID. An empty ID is made from the name.
func New(name, id string) (App, error) {
	isNotText := func(r rune) bool { return !unicode.IsGraphic(r) && !unicode.Is(unicode.Cf, r) }
	switch {
	case strings.TrimSpace(name) == "" || !utf8.ValidString(name) || strings.ContainsFunc(name, isNotText):
		return App{}, fmt.Errorf("the name %q is not a line of text; give one with --name", name)
	case utf8.RuneCountInString(name) > maxName:
		return App{}, fmt.Errorf("the name has more than %d characters; give a shorter one with --name", maxName)
	case id != "" && !regexp.MustCompile(`^[A-Za-z]\w*(\.[A-Za-z]\w*)+$`).MatchString(id):
		return App{}, fmt.Errorf("the ID %q is not like com.example.darkroom: Android wants two or more parts of a to z, digits and _, each starting with a letter", id)
	}
	return App{Name: name, ID: cmp.Or(id, "com.example."+word(name))}, nil
}

// word returns a name as a part of an ID or of a module's path.
func word(name string) string {
	letters := regexp.MustCompile(`[^a-z0-9]`).ReplaceAllString(strings.ToLower(name), "")
	if letters == "" || strings.ContainsFunc(name, func(r rune) bool { return r > unicode.MaxASCII && unicode.IsLetter(r) }) {
		// Apps with the same ID would share their saved edits.
		letters += fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(name)))
	}
	if refused := regexp.MustCompile(`^(\d.*|v\d+|vendor|con|prn|aux|nul|com\d|lpt\d)$`); refused.MatchString(letters) {
		return "app" + letters
	}
	return letters
}

func (a App) module() string { return "example.com/" + word(a.ID[strings.LastIndex(a.ID, ".")+1:]) }

// PackageName is the name for Fyne's packager, which puts it into Go source, XML, a
// Makefile and the names of files with no escapes. So it has only harmless punctuation.
func (a App) PackageName() string {
	name := strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII && r != '\ufeff' || unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("-_.,+", r) {
			return r
		}
		return ' '
	}, strings.ReplaceAll(a.Name, "'", "’"))
	return cmp.Or(strings.Trim(strings.Join(strings.Fields(name), " "), "-. "), word(a.Name))
}

// label is the name as an attribute of the manifest, where Android reads backslashes
// as escapes, and a leading @ or ? as a reference.
func (a App) label() string {
	return html.EscapeString(strings.NewReplacer(`\`, `\\`, `@`, `\@`, `?`, `\?`).Replace(a.Name))
}
