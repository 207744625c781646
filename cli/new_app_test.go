package cli

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// scripts/android/check.sh builds and packages what new-app writes.
func TestNewAppWritesAModuleBesideTheUsersFiles(t *testing.T) {
	s := newShell(t)
	checkout, err := filepath.Abs("..")
	s.check(err)
	s.write([]byte("mine"), "Dark Room/README")
	s.run("new-app", "Dark Room", "--pixcl", checkout).exits(0).prints("Dark Room (com.example.darkroom)", checkout)
	s.holds("Dark Room", "AndroidManifest.xml", "FyneApp.toml", "Icon-foreground.png", "Icon.png", "README", "go.mod", "go.sum", "main.go")
	checkContains(t, "go.mod", string(s.read("Dark Room/go.mod")), "module example.com/darkroom\n", "fyne.io/fyne/v2 v", "=> "+strconv.Quote(checkout))
	sums, err := os.ReadFile("../go.sum")
	s.check(err)
	s.unchanged("Dark Room/go.sum", sums)

	s.write([]byte("mine"), "taken/main.go")
	s.run("new-app", "taken", "--pixcl", checkout).exits(2, "main.go", "replaces nothing")
	s.holds("taken", "main.go")
	s.unchanged("taken/main.go", []byte("mine"))
}

func TestNewAppSaysWhatIsLeftToDoWithoutGo(t *testing.T) {
	s := newShell(t)
	cmd := s.command("new-app", "app")
	cmd.Env = append(cmd.Env, "PATH=")
	s.finish(cmd).exits(1, "is written", "go get .")
	checkContains(t, "go.mod", string(s.read("app/go.mod")), "require github.com/pixcl/pixcl v")
}

func TestNewAppRefusesWrongUsage(t *testing.T) {
	s := newShell(t)
	s.write([]byte("module other\n"), "other/go.mod", "other/go.sum")
	for phrase, args := range map[string][]string{
		"one folder":     {"b"},
		"line of text":   {"--name", "two\nlines"},
		"50 characters":  {"--name", strings.Repeat("n", 51)},
		"Android wants":  {"--id", "com.my-site.app"},
		"not a checkout": {"--pixcl", "absent"},
		"another module": {"--pixcl", "other"},
	} {
		s.run(append([]string{"new-app", "a"}, args...)...).exits(2, phrase)
	}
	if _, err := os.Stat(s.path("a")); err == nil {
		t.Error("the folder was made")
	}
}
