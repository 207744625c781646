package libpixcl

import (
	"debug/buildinfo"
	"debug/elf"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/pixcl/pixcl/internal/base/version"
	"github.com/pixcl/pixcl/internal/driver/cl/cltest"
)

func TestItExportsWhatTheHeaderDeclaresAndLinksNoCodec(t *testing.T) {
	if got := string(output(t, command(t, "pkg-config", "--modversion", "pixcl"), nil)); got != version.Number+"\n" {
		t.Errorf("pkg-config has version %q", got)
	}
	path := filepath.Join(folder, "libpixcl.so")
	library := must(elf.Open(path))
	defer library.Close() //nolint:errcheck // only read
	var exported, declared []string
	for _, symbol := range must(library.DynamicSymbols()) {
		if symbol.Section != elf.SHN_UNDEF {
			exported = append(exported, symbol.Name)
		}
	}
	header := string(must(os.ReadFile(filepath.Join(folder, "pixcl.h"))))
	for _, m := range regexp.MustCompile(`(?m)^\w.*[ *](pixcl_\w+)\(`).FindAllStringSubmatch(header, -1) {
		declared = append(declared, m[1])
	}
	if slices.Sort(exported); len(exported) == 0 || !slices.Equal(exported, slices.Sorted(slices.Values(declared))) {
		t.Errorf("it exports %v, and the header has %v", exported, declared)
	}
	if codec := regexp.MustCompile(`pixcl/imageio|image/(png|jpeg|gif|tiff)`).Find(must(os.ReadFile(path))); codec != nil {
		t.Errorf("it links %s, among %v", codec, must(buildinfo.ReadFile(path)).Deps)
	}
}

func TestMistakesGiveErrors(t *testing.T) {
	cmd := command(t, compile(t, "testdata/mistakes.c"))
	cmd.Dir = "testdata"
	if got := string(output(t, cmd, nil, noOpenCL)); got != version.Number+"\n" {
		t.Errorf("the version is %q", got)
	}
}

func TestThreadsProgressAndCancelling(t *testing.T) {
	output(t, command(t, compile(t, "testdata/threads.c")), nil)
}

func TestAProgramCarriesOnWhileTheDriverHangs(t *testing.T) {
	program := compile(t, "testdata/hung.c")
	mock := cltest.NewMock(t, cltest.Exports, nil)
	output(t, command(t, program, mock.Path), nil, allowLeaks, "PIXCL_OPENCL_LIB="+mock.Path)
}

func TestPoCLLeavesTheProgramItsSignalsAndEnvironment(t *testing.T) {
	program, cache := compile(t, "testdata/process.c"), t.TempDir()
	cltest.PoCL(t)
	cmd := command(t, program, cache)
	// The command line would set a TMPDIR that can be written.
	added := output(t, cmd, nil, allowLeaks, "PIXCL_CACHE_DIR=", "TMPDIR="+filepath.Join(cache, "absent"))
	t.Log(string(added))
	for variable := range strings.Lines(string(added)) {
		if !strings.HasPrefix(variable, "HWLOC_") { // PoCL sets these itself
			t.Errorf("the environment has gained %s", variable)
		}
	}
	if len(must(os.ReadDir(filepath.Join(cache, "programs")))) == 0 {
		t.Error("the named cache has no programs")
	}
}
