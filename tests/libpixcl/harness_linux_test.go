package libpixcl

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/pixcl/pixcl/internal/base/testenv"
)

// folder has the library, the programs and their cache.
var folder string

func TestMain(m *testing.M) {
	folder = must(os.MkdirTemp("", "libpixcl"))
	defer os.RemoveAll(folder) //nolint:errcheck // it is temporary
	m.Run()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var build = sync.OnceValue(func() error {
	if out, err := exec.Command("make", "-C", "../..", "libpixcl", "TEXT=0", "DIST="+folder).CombinedOutput(); err != nil {
		return fmt.Errorf("%w\n%s", err, out)
	}
	return nil
})

// command returns a program that finds the library.
func command(t *testing.T, program string, args ...string) *exec.Cmd {
	t.Helper()
	if testing.Short() {
		t.Skip("the library is not built with the race detector")
	}
	testenv.Tool(t, "cc")
	if err := build(); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute) // some failures are hangs
	t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, testenv.Tool(t, program), args...)
	cmd.Env = append(os.Environ(), "LD_LIBRARY_PATH="+folder, "PKG_CONFIG_PATH="+folder, "PIXCL_CACHE_DIR="+folder)
	return cmd
}

func output(t *testing.T, cmd *exec.Cmd, input []byte, environment ...string) []byte {
	t.Helper()
	var problems bytes.Buffer
	cmd.Stdin, cmd.Stderr, cmd.Env = bytes.NewReader(input), &problems, append(cmd.Env, environment...)
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", filepath.Base(cmd.Path), err, &problems)
	}
	return out
}

// compile returns a C program, built under AddressSanitizer with what pkg-config says.
func compile(t *testing.T, source string) string {
	t.Helper()
	program := filepath.Join(t.TempDir(), strings.TrimSuffix(filepath.Base(source), ".c"))
	flags := strings.Fields(string(output(t, command(t, "pkg-config", "--cflags", "--libs", "pixcl"), nil)))
	flags = append(flags, "-fsanitize=address", "-g", "-Wall", "-Wextra", "-Werror", "-pthread")
	output(t, command(t, "cc", append([]string{source, "-o", program}, flags...)...), nil)
	return program
}

const (
	noOpenCL = "PIXCL_OPENCL_LIB=off"
	// PoCL does not free all that it allocates.
	allowLeaks = "ASAN_OPTIONS=detect_leaks=0"
)
