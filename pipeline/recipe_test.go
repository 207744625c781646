package pipeline_test

import (
	"errors"
	"fmt"
	"image"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"

	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/pipeline"
)

func recipeOf(steps string) string { return `{"version":1,"filters":[` + steps + `]}` }

func writeRecipeFile(t *testing.T, path, text string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
		t.Fatal(err)
	}
}

const negativeCube = "LUT_1D_SIZE 2\n1 1 1\n0 0 0\n"

func TestRecipeForms(t *testing.T) {
	clean := recipeOf(`{"name":"blur","sigma":3},{"name":"convolve","kernel":[1,2,3,4]}`)
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{
		clean, utf16, "\ufeff" + strings.ReplaceAll(clean, ",", ",\r\n\t"),
		`{"filters":[{"sigma":"3","name":"blur"},{"name":"convolve","kernel":[[1,2],[3,4]]}],"description":"Mine","version":"1.0"}`,
	} {
		chain, err := pipeline.ParseRecipe([]byte(text), "")
		if got := fmt.Sprint(chain); err != nil || got != "[blur:sigma=3 convolve:kernel=1,2,3,4]" {
			t.Errorf("%q gives %s, %v", text, got, err)
		}
	}
}

func TestRecipeFaultsAreNamed(t *testing.T) {
	for _, c := range [][2]string{
		{"", "not valid JSON"},
		{"{\n\"version\":1,\n}", "line 3: not valid JSON"},
		{recipeOf("") + "{}", "not valid JSON"},
		{`[]`, "expected an object"},
		{`{"filters":[]}`, `needs "version": 1`},
		{`{"version":"one","filters":[]}`, `must be the number 1 or 2, not "one"`},
		{`{"layers":[],"version":3}`, "version 3, and this pixcl reads up to version 2"},
		{`{"version":1}`, `needs "filters"`},
		{`{"version":1,"filters":null}`, `needs "filters"`},
		{`{"version":1,"filtres":[]}`, `unknown key "filtres"; did you mean "filters"?`},
		{recipeOf(`"blur"`), "filter 1: expected an object"},
		{recipeOf(`{"nmae":"blur"}`), `"nmae"`},
		{recipeOf(`{"name":"invert"},{"name":"blurr"}`), `filter 2: unknown filter "blurr"; did you mean "blur"?`},
		{recipeOf(`{"name":"blur","sgima":2}`), `unknown parameter "sgima"; did you mean "sigma"?`},
		{recipeOf(`{"name":"blur","sigma":1,"sigma":2}`), `"sigma" is given twice`},
		{recipeOf(`{"name":"blur","sigma":1e999}`), `sigma must be a number from 0 to 250 px, or a percentage of the shorter side, not "1e999"`},
		{recipeOf(`{"name":"blur","sigma":null}`), `not "null"`},
		{recipeOf(`{"name":"blur","sigma":true}`), "sigma must be"},
		{recipeOf(`{"name":"convolve","kernel":[1,null,{},4]}`), "kernel must be"},
		{recipeOf(`{"name":"vignette","opencl":"uchar4 pixel"}`), `unknown parameter "opencl"`},
		{recipeOf(`{"name":"lut"}`), "needs a file"},
		{recipeOf(`{"name":"lut","file":7}`), "file must be a file name"},
		{recipeOf(`{"name":"lut","file":"gone.cube"},{"name":"blur","sigma":-1}`), "filter 2: blur"},
		{recipeOf(strings.Repeat(`{"name":"invert"},`, 256) + `{}`), "257 filters; the limit is 256"},
		{recipeOf(strings.Repeat(" ", 1<<20)), "limit of 1 MB"},
	} {
		if chain, err := pipeline.ParseRecipe([]byte(c[0]), ""); err == nil || chain != nil || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("%.60s: got %v, want %q", c[0], err, c[1])
		}
	}
}

func TestRecipesHoldEveryFilter(t *testing.T) {
	chain := []filters.Filter{filters.Blur(1.0 / 3), filters.Rotate(1).With("background", "#01020304")}
	for _, d := range filters.Catalogue() {
		if f, err := filters.Parse(d.Name + ":" + d.Example); err == nil { // those with files are tested apart
			chain = append(chain, f)
		}
	}
	for _, chain := range [][]filters.Filter{chain, nil} {
		data, err := pipeline.MarshalRecipe(chain, "")
		if err != nil {
			t.Fatal(err)
		}
		if got, err := pipeline.ParseRecipe(data, ""); err != nil || fmt.Sprint(got) != fmt.Sprint(chain) {
			t.Errorf("%s\nreads as %v, %v", data, got, err)
		}
	}
}

func TestRecipeFilesFollowTheRecipe(t *testing.T) {
	t.Chdir(t.TempDir())
	writeRecipeFile(t, "kit/tables/a, b.cube", negativeCube)
	writeRecipeFile(t, "kit/look.json", recipeOf(`{"name":"lut","strength":0.5,"file":"tables\\a, b.cube"},{"name":"lut","file":"tables/a, b.cube"}`))
	writeRecipeFile(t, "deep/er/still/.keep", "")
	for link, target := range map[string]string{"short": "deep/er/still", "alias.json": "kit/look.json"} {
		if err := os.Symlink(target, link); err != nil {
			t.Skip(err)
		}
	}
	chain, err := pipeline.LoadRecipe("alias.json")
	if err != nil || chain[0].Float("strength") != 0.5 || chain[1].Float("strength") != 1 {
		t.Fatal(chain, err)
	}
	for _, c := range [][2]string{
		{"kit/copy.json", "tables/a, b.cube"}, {"top.json", "kit/tables/a, b.cube"},
		{"short/linked.json", "../../../kit/tables/a, b.cube"}, {"deep/back.json", "../kit/tables/a, b.cube"},
	} {
		if err := pipeline.SaveRecipe(c[0], chain); err != nil {
			t.Fatal(err)
		}
		if data, err := os.ReadFile(c[0]); err != nil || !strings.Contains(string(data), `"file": "`+c[1]+`"`) {
			t.Errorf("%s does not name %s: %s %v", c[0], c[1], data, err)
		}
		if chain, err = pipeline.LoadRecipe(c[0]); err != nil {
			t.Fatal(err)
		}
	}
	anywhere, err := pipeline.MarshalRecipe(chain, "")
	if err != nil {
		t.Fatal(err)
	}
	if _, err := pipeline.ParseRecipe(anywhere, "elsewhere"); err != nil {
		t.Error(err)
	}
}

func TestRecipeWithAMissingFileKeepsItsChain(t *testing.T) {
	dir := t.TempDir()
	chain, err := pipeline.ParseRecipe([]byte(recipeOf(`{"name":"lut","file":"gone/a.cube"},{"name":"invert"}`)), dir)
	if !errors.Is(err, filters.ErrFile) || !errors.Is(err, os.ErrNotExist) || len(chain) != 2 {
		t.Fatal(chain, err)
	}
	if data, err := pipeline.MarshalRecipe(chain, dir); err != nil || !strings.Contains(string(data), `"gone/a.cube"`) {
		t.Errorf("saved as %s, %v", data, err)
	}
}

func TestRecipeThatCannotBeSavedLeavesTheOldFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "look.json")
	writeRecipeFile(t, path, "old")
	for want, chain := range map[string][]filters.Filter{
		"in memory":    {filters.Blend(image.NewGray(image.Rect(0, 0, 1, 1)), 1)},
		"sigma must":   {filters.Blur(-1)},
		"UTF-8":        {filters.LUT("caf\xe9.cube", 1)},
		"limit is 256": make([]filters.Filter, 257),
	} {
		err := pipeline.SaveRecipe(path, chain)
		if data, _ := os.ReadFile(path); err == nil || !strings.Contains(err.Error(), want) || string(data) != "old" {
			t.Errorf("got %v and the file %q, want %q", err, data, want)
		}
	}
}

func TestARecipeNamesAFileBesideItInAFolderThatIsNotUTF8(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "caf\xe9")
	chain := []filters.Filter{filters.LUT(filepath.Join(dir, "a.cube"), 1)}
	if data, err := pipeline.MarshalRecipe(chain, dir); err != nil || !strings.Contains(string(data), `"file": "a.cube"`) {
		t.Errorf("got %s, %v", data, err)
	}
}

func TestLooksByName(t *testing.T) {
	t.Chdir(t.TempDir())
	writeRecipeFile(t, "noir/photo.jpg", "") // a folder does not hide a look
	looks := pipeline.Looks()
	if len(looks) < 8 {
		t.Errorf("%d looks", len(looks))
	}
	for _, look := range looks {
		chain, err := pipeline.LoadRecipe(strings.ToUpper(look.Name[:1]) + look.Name[1:])
		if err != nil || look.Doc == "" || len(chain) == 0 || fmt.Sprint(chain) != fmt.Sprint(look.Filters) {
			t.Errorf("%+v loads as %v, %v", look, chain, err)
		}
	}
	if _, err := pipeline.LoadRecipe("nior"); err == nil || !strings.Contains(err.Error(), `did you mean "noir"`) {
		t.Errorf("got %v", err)
	}
	writeRecipeFile(t, "vivid", recipeOf(`{"name":"invert"}`))
	if chain, err := pipeline.LoadRecipe("vivid"); err != nil || fmt.Sprint(chain) != "[invert]" {
		t.Errorf("a file named as a look gives %v, %v", chain, err)
	}
}

func ExampleParseRecipe() {
	chain, err := pipeline.ParseRecipe([]byte(`{"version":1,"filters":[{"name":"blur","sigma":2}]}`), "")
	fmt.Println(chain, err)
	// Output: [blur:sigma=2] <nil>
}

func TestAStrangersRecipeOpensOnlyWhatIsOffered(t *testing.T) {
	cube := []byte("LUT_1D_SIZE 2\n1 1 1\n0 0 0\n")
	t.Chdir(t.TempDir())
	secret, err := filepath.Abs("secret.cube")
	if err = errors.Join(err, os.WriteFile(secret, cube, 0o600)); err != nil {
		t.Fatal(err)
	}
	offered := fstest.MapFS{"tables/a.cube": {Data: cube}}
	naming := func(file string) []byte {
		return fmt.Appendf(nil, `{"version":1,"filters":[{"name":"lut","file":%q}]}`, file)
	}
	for _, file := range []string{secret, "secret.cube", "tables/../../secret.cube"} {
		if _, err := pipeline.ParseRecipeFS(naming(file), offered); !errors.Is(err, filters.ErrFile) {
			t.Errorf("%s: %v", file, err)
		}
	}
	if _, err := pipeline.ParseRecipeFS(naming("secret.cube"), nil); !errors.Is(err, fs.ErrPermission) {
		t.Errorf("with no files: %v", err)
	}
	chain, err := pipeline.ParseRecipeFS(naming(`.\tables\a.cube`), offered)
	if err != nil {
		t.Fatal(err)
	}
	if saved, err := pipeline.MarshalRecipe(chain, ""); !strings.Contains(string(saved), `"file": "tables/a.cube"`) {
		t.Errorf("saved as %s, %v", saved, err)
	}
}

func TestARecipeLeavesOutAnAddedParameterAtItsDefault(t *testing.T) {
	d := filters.Definition{Name: "mine", Params: []filters.Param{{Name: "new", Kind: filters.Integer, Max: 9, Default: 1, Added: true}}}
	saved, err := pipeline.MarshalRecipe([]filters.Filter{d.New(), d.New(2)}, "")
	if !strings.Contains(string(saved), `{"name": "mine"},`) || !strings.Contains(string(saved), `{"name": "mine", "new": 2}`) {
		t.Errorf("saved as %s, %v", saved, err)
	}
}

func TestOnlyLinearLightNeedsVersion2(t *testing.T) {
	for light, want := range map[string][2]string{"encoded": {`"version": 1`, `"sigma": 2}`}, "linear": {`"version": 2`, `"sigma": 2, "light": "linear"}`}} {
		saved, err := pipeline.MarshalRecipe([]filters.Filter{filters.Blur(2).With("light", light)}, "")
		if !strings.Contains(string(saved), want[0]) || !strings.Contains(string(saved), want[1]) {
			t.Errorf("saved as %s, %v", saved, err)
		}
	}
}

func FuzzRecipe(f *testing.F) {
	for _, look := range pipeline.Looks() {
		data, err := pipeline.MarshalRecipe(look.Filters, "")
		if err != nil {
			f.Fatal(err)
		}
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		chain, err := pipeline.ParseRecipeFS(data, nil)
		if err != nil {
			return
		}
		saved, err := pipeline.MarshalRecipe(chain, "")
		if err != nil {
			t.Fatalf("%v cannot be saved: %v", chain, err)
		}
		if again, err := pipeline.ParseRecipeFS(saved, nil); err != nil || fmt.Sprint(again) != fmt.Sprint(chain) {
			t.Fatalf("%v reads back as %v, %v", chain, again, err)
		}
	})
}
