//go:build linux

package cltest

import (
	"bytes"
	"cmp"
	"embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/ebitengine/purego"

	"github.com/pixcl/pixcl/internal/base/testenv"
)

// Style is how a mock is entered.
type Style string

const (
	Exports       Style = "STYLE_EXPORTS"  // the usual cl* symbols
	Pixel         Style = "STYLE_PIXEL"    // only enableOpenCL and loadOpenCLPointer
	DispatchTable Style = "STYLE_DISPATCH" // only clGetExtensionFunctionAddress
)

// Settings say how a mock behaves.
//
//	fail N            the Nth call fails; with keep_failing, all later ones too
//	fail_late N       the Nth command is accepted and never runs
//	wrong_pixels 1    what is read back has bits flipped
//	invalid_binary 1  every binary is refused
//	crash F, hang F   in the function F, or in "dlopen"
//	hang_at N         in the Nth call
//	refuse_source S, hang_on_source S   in the build of a source that contains S
//	fail_allocations N   the next N buffers that wrap nothing cannot be had
//	no_clock 1        every command starts and ends at 0, as on rusticl
//	copies_wrapped 1  kernels work on a copy of wrapped memory, as on Mali
//	opencl_1_1 1      the device is that old, as Clover's are
//	hide F,G,         these functions are missing (not with Exports)
//	                  hiding clGetProgramInfo spares PoCL most of its compiling
//	no_platform 1, no_device 1
//	max_allocation, memory, work_group N   limits, reported and enforced
//	no_local_memory 1, local_memory N      likewise
//	drivers_local_memory N                 of that, what each launch needs besides
//	gpu 1, own_memory 1, fast_local_memory 1, name S, version S   what the device claims
//	target PATH       the driver behind the mock; PoCL by default
//
// The counters can be set too: calls, commands, objects (alive now), bytes (in
// buffers now), compiled, binaries, launches, maps and transfers; and in bytes, pinned
// (now), wrapped, and written (to buffers, by a transfer or through a map).
type Settings map[string]any

// Mock is a copy of the mock driver, with settings and counters of its own.
type Mock struct {
	Path string

	t    testing.TB
	bind sync.Once
	set  func(key, value string) int32
	get  func(key string) int
}

// NewMock writes a mock that forwards to PoCL, unless the settings have a target.
func NewMock(t testing.TB, style Style, settings Settings) *Mock {
	t.Helper()
	m := &Mock{Path: filepath.Join(t.TempDir(), "libmock.so"), t: t}
	install(t, m.Path, "mock.c", "-D"+string(style))
	m.Configure(settings)
	return m
}

// Configure replaces the settings that the mock starts with in a process that has
// not loaded it yet. The library's file stays as it is.
func (m *Mock) Configure(settings Settings) {
	m.t.Helper()
	if settings["target"] == nil {
		PoCL(m.t)
	}
	text := []byte("target libOpenCL.so.1\n")
	for key, value := range settings {
		text = fmt.Appendln(text, key, value)
	}
	must(m.t, os.WriteFile(m.Path+".conf", text, 0o600))
}

func (m *Mock) load() {
	m.bind.Do(func() {
		library, err := purego.Dlopen(m.Path, purego.RTLD_NOW|purego.RTLD_LOCAL)
		must(m.t, err)
		purego.RegisterLibFunc(&m.set, library, "mock_set")
		purego.RegisterLibFunc(&m.get, library, "mock_get")
	})
}

// Set changes settings and counters in this process.
func (m *Mock) Set(settings Settings) {
	m.load()
	for key, value := range settings {
		if m.set(key, fmt.Sprint(value)) == 0 {
			m.t.Fatalf("the mock has no setting %q", key)
		}
	}
}

// Count returns a counter of this process.
func (m *Mock) Count(counter string) int {
	m.load()
	return m.get(counter)
}

// AwaitHang returns once the mock hangs, in any process, with the function that
// lets it go on.
func (m *Mock) AwaitHang() (resume func()) {
	m.t.Helper()
	Eventually(m.t, "the mock hangs", func() bool {
		_, err := os.Stat(m.Path + ".hanging")
		return err == nil
	})
	return m.Resume
}

// Resume ends every hang that has begun.
func (m *Mock) Resume() { _ = os.Remove(m.Path + ".hanging") }

// Eventually waits for a condition, for as long as the slowest machine may need.
func Eventually(t testing.TB, what string, condition func() bool) {
	t.Helper()
	for deadline := time.Now().Add(3 * time.Minute); !condition(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// Tiny writes a driver that needs no PoCL and knows one kernel, and returns its
// path. It is a target for a mock.
func Tiny(t testing.TB) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "libtiny.so")
	install(t, path, "tiny.c")
	return path
}

// Sphal writes a libvndksupport.so that can open the mock by its bare name, and
// returns its path.
func (m *Mock) Sphal() string {
	m.t.Helper()
	path := filepath.Join(filepath.Dir(m.Path), "libvndksupport.so")
	install(m.t, path, "sphal.c")
	return path
}

//go:embed testdata/*.c
var sources embed.FS

var built = struct {
	sync.Mutex
	libraries map[string][]byte
}{libraries: map[string][]byte{}}

// install compiles a source with $CC, once per process, and copies it to path.
func install(t testing.TB, path, source string, flags ...string) {
	t.Helper()
	built.Lock()
	defer built.Unlock()
	key := fmt.Sprint(source, flags)
	if library, ok := built.libraries[key]; ok {
		must(t, os.WriteFile(path, library, 0o700))
		return
	}
	compiler, err := exec.LookPath(cmp.Or(os.Getenv("CC"), "cc"))
	if err != nil {
		testenv.Missing(t, "a C compiler")
	}
	if _, err := os.Stat("/usr/include/CL/cl_icd.h"); err != nil {
		testenv.Missing(t, "the OpenCL headers")
	}
	text, err := sources.ReadFile("testdata/" + source)
	must(t, err)
	flags = append(flags, "-shared", "-fPIC", "-fvisibility=hidden", "-Wl,-Bsymbolic", "-Wall", "-idirafter", "/usr/include",
		"-o", path, "-xc", "-", "-ldl")
	compile := exec.Command(compiler, flags...)
	compile.Stdin = bytes.NewReader(text)
	if output, err := compile.CombinedOutput(); err != nil {
		t.Fatalf("compiling %s: %v\n%s", source, err, output)
	}
	built.libraries[key], err = os.ReadFile(path)
	must(t, err)
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
