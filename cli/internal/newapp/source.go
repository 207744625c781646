package newapp

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime/debug"

	"github.com/pixcl/pixcl/internal/base/display"
	"github.com/pixcl/pixcl/internal/base/version"
)

const pixclModule = "github.com/pixcl/pixcl"

// Source is where a new module finds pixcl: a published version, or a checkout.
type Source struct {
	version, dir string
	// requirements and sums are the checkout's, which keep the build off the network.
	requirements, sums []byte
}

func (s Source) String() string {
	if s.dir != "" {
		return "the pixcl in " + display.Path(s.dir)
	}
	return "pixcl " + s.version
}

// Checkout returns the pixcl in a folder.
func Checkout(dir string) (s Source, err error) {
	if s.dir, err = filepath.Abs(dir); err != nil {
		return Source{}, err
	}
	goMod, err := os.ReadFile(filepath.Join(dir, "go.mod"))
	if err == nil {
		s.sums, err = os.ReadFile(filepath.Join(dir, "go.sum"))
	}
	if err != nil {
		return Source{}, fmt.Errorf("%s is not a checkout of pixcl: %w", display.Path(dir), err)
	}
	first := regexp.MustCompile(`^module ` + regexp.QuoteMeta(pixclModule) + `\r?\n`).Find(goMod)
	if first == nil {
		return Source{}, fmt.Errorf("%s is not a checkout of pixcl, but of another module", display.Path(dir))
	}
	s.requirements = goMod[len(first):]
	return s, nil
}

// Running returns the pixcl that this program was built from: the version that Go
// fetched, the checkout in whose bin it lies, or else its release.
func Running() Source {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, m := range append(info.Deps, &info.Main) {
			if m.Path == pixclModule && m.Sum != "" {
				return Source{version: m.Version}
			}
		}
	}
	if self, err := os.Executable(); err == nil {
		if s, err := Checkout(filepath.Dir(filepath.Dir(self))); err == nil {
			return s
		}
	}
	return Source{version: "v" + version.Number}
}

func (s Source) moduleFiles(module string) Files {
	// With no go line, Go would fetch every module that any dependency ever named.
	goMod := fmt.Sprintf("module %s\n\ngo 1.26.0\n\nrequire %s %s\n", module, pixclModule, s.version)
	if s.dir != "" {
		goMod = fmt.Sprintf("module %s\n%s\nrequire %s v0.0.0\n\nreplace %[3]s => %q\n", module, s.requirements, pixclModule, s.dir)
	}
	return Files{"go.mod": []byte(goMod), "go.sum": s.sums}
}

// Fetch completes the go.mod and go.sum in dir. Those from a checkout are complete already.
func (s Source) Fetch(ctx context.Context, dir string, progress io.Writer) error {
	if s.dir != "" {
		return nil
	}
	get := exec.CommandContext(ctx, "go", "get", ".") // tidy would also fetch what the dependencies' tests need
	get.Dir, get.Stderr = dir, progress
	if err := get.Run(); err != nil {
		return fmt.Errorf("the app is written, but %v was not fetched; run 'go get .' in %s, or start again with --pixcl and a checkout: %w",
			s, display.Path(dir), err)
	}
	return nil
}
