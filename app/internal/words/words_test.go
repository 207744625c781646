package words

import (
	"bytes"
	"cmp"
	"encoding/json"
	"flag"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"log"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"fyne.io/fyne/v2/lang"

	"github.com/pixcl/pixcl/app/internal/edit"
	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/pipeline"
)

var update = flag.Bool("update", false, "bring the keys of translations/en.json up to date")

const englishPath = "translations/en.json"

func readCatalogue(t *testing.T, path string) (catalogue map[string]string) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(data, &catalogue)
	}
	if err != nil {
		t.Fatal(err)
	}
	return catalogue
}

// eachCall visits the calls in the app's code, with the last part of what is called.
func eachCall(t *testing.T, visit func(where token.Position, called string, args []ast.Expr)) {
	files := token.NewFileSet()
	err := filepath.WalkDir("../..", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".go" || strings.HasSuffix(path, "_test.go") || strings.Contains(path, "apptest") {
			return err
		}
		file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		for node := range ast.Preorder(file) {
			if call, isCall := node.(*ast.CallExpr); isCall {
				switch called := call.Fun.(type) {
				case *ast.Ident:
					visit(files.Position(call.Pos()), called.Name, call.Args)
				case *ast.SelectorExpr:
					visit(files.Position(call.Pos()), called.Sel.Name, call.Args)
				}
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

// literals returns the strings that are written out in an argument, outside lang.L.
func literals(e ast.Expr) (all []string) {
	switch e := e.(type) {
	case *ast.BasicLit:
		if text, err := strconv.Unquote(e.Value); err == nil && e.Kind == token.STRING {
			return []string{text}
		}
	case *ast.BinaryExpr:
		return slices.Concat(literals(e.X), literals(e.Y))
	case *ast.CompositeLit:
		for _, element := range e.Elts {
			all = append(all, literals(element)...)
		}
	case *ast.CallExpr:
		if called, isSelector := e.Fun.(*ast.SelectorExpr); isSelector && called.Sel.Name == "Sprintf" {
			return literals(e.Args[0])
		}
	}
	return all
}

// shown returns the text for each key in the code, and for those that filters and looks bring.
func shown(t *testing.T) map[string]string {
	texts := map[string]string{}
	add := func(text string) { texts[text] = text }
	addName := func(name string) { texts["name:"+name] = edit.Title(name) } // as kit.Title asks
	eachCall(t, func(_ token.Position, called string, args []ast.Expr) {
		if called == "L" {
			add(strings.Join(literals(args[0]), ""))
		}
	})
	for _, d := range filters.Catalogue() {
		add(edit.TitleOf(d))
		add(d.Group)
		add(d.Doc)
		for _, p := range d.Params {
			addName(p.Name)
			add(p.Doc)
			for _, choice := range p.Choices {
				addName(choice)
			}
		}
	}
	for _, look := range pipeline.Looks() {
		addName(look.Name)
		add(look.Doc)
	}
	delete(texts, "")
	return texts
}

func TestTheCatalogueIsComplete(t *testing.T) {
	english, wanted := readCatalogue(t, englishPath), shown(t)
	for key, text := range wanted {
		wanted[key] = cmp.Or(english[key], text)
	}
	if *update {
		var file bytes.Buffer
		encoder := json.NewEncoder(&file)
		encoder.SetIndent("", "  ")
		encoder.SetEscapeHTML(false)
		if encoder.Encode(wanted) != nil || os.WriteFile(englishPath, file.Bytes(), 0o666) != nil {
			t.Fatal("the catalogue cannot be written")
		}
		return
	}
	const mend = "run go test ./app/internal/words -update"
	for key, value := range wanted {
		if english[key] == "" {
			t.Errorf("the catalogue lacks %q; %s", key, mend)
		} else if got := lang.L(key); got != value {
			t.Errorf("Fyne gives %q for %q", got, key)
		}
	}
	for key := range english {
		if wanted[key] == "" {
			t.Errorf("nothing shows %q; %s", key, mend)
		}
	}
}

func TestNoTextSkipsTheTranslations(t *testing.T) {
	shows := regexp.MustCompile(`^(New(Text|Caption|Heading|Button|Check|Select|Segments|Chips|Slider|Dial|Swatch|Sheet|Thumbnail|Tab|Menu|MenuItem)|` +
		`(Quiet|Primary)Button|Labelled|Label|Tag|Tell|Fail|Message|Toast|Wait|Await|Offer|OfferWayOut|Set|SetText|Pick(File|Files|Folder)|command|editing)$`)
	word := regexp.MustCompile(`[A-Z][a-z]|[a-z] [a-z]`)
	eachCall(t, func(where token.Position, called string, args []ast.Expr) {
		for _, arg := range args {
			if texts := literals(arg); shows.MatchString(called) && slices.ContainsFunc(texts, word.MatchString) {
				t.Errorf("%v: %q needs lang.L", where, texts)
			}
		}
	})
}

func TestTranslationsKeepTheirVerbs(t *testing.T) {
	verbs := func(text string) int { return len(regexp.MustCompile(`%[\[.\d\]]*[dsvqfg]`).FindAllString(text, -1)) }
	paths, _ := filepath.Glob("translations/*.json")
	for _, path := range paths {
		for key, value := range readCatalogue(t, path) {
			if verbs(key) != verbs(value) {
				t.Errorf("%s has %q for %q", path, value, key)
			}
		}
	}
}

func TestEnglishIsAPhotographers(t *testing.T) {
	jargon := regexp.MustCompile(`(?i)\b(sigma|luma|alpha|gaussian|standard deviation|epsilon|opencv|css|colors?)\b`)
	for _, value := range slices.Sorted(maps.Values(readCatalogue(t, englishPath))) {
		if jargon.MatchString(value) {
			t.Errorf("give %q a plainer value in %s", value, englishPath)
		}
	}
}

func TestALanguageWithNoCatalogueGetsEnglishAndCanBeGivenOne(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only there does the environment set the language")
	}
	t.Cleanup(func() { _ = load("en") }) // once the environment is back
	t.Setenv("LANGUAGE", "")
	t.Setenv("LC_ALL", "de_AT.UTF-8")
	var logged bytes.Buffer
	log.SetOutput(&logged)
	defer log.SetOutput(os.Stderr)
	if err := load(lang.SystemLocale()); err != nil {
		t.Fatal(err)
	}
	if got := lang.L("Cancel") + ", " + lang.L("Steps"); got != "Cancel, Steps" || logged.Len() > 0 {
		t.Errorf("it shows %q, and logs %q", got, &logged)
	}
	if err := lang.AddTranslationsForLocale([]byte(`{"Steps": "Schritte"}`), "de"); err != nil || lang.L("Steps") != "Schritte" {
		t.Errorf("with a catalogue it shows %q, %v", lang.L("Steps"), err)
	}
}
