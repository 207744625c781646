// Package apptest runs the whole app on Fyne's test driver, for the tests of its parts.
// They are external tests (package x_test), whose TestMain calls Main.
package apptest

import (
	"cmp"
	"context"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"github.com/pixcl/pixcl/app/internal/files"
	"github.com/pixcl/pixcl/app/internal/session"
	"github.com/pixcl/pixcl/app/internal/shell"
	"github.com/pixcl/pixcl/app/kit"
	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/imageio"
	"github.com/pixcl/pixcl/pipeline"
)

// Patience is how long a test waits before it fails. Nothing is timed by it.
const Patience = 3 * time.Minute

var (
	// Desktop and Phone are sizes of the window. One as small as Phone is a phone's.
	Desktop = fyne.NewSize(1000, 700)
	Phone   = fyne.NewSize(360, 640)

	// RealEnvironment is the one that the tests were started in.
	RealEnvironment = os.Environ()
)

// Main runs a package's tests with no OpenCL, and with caches of their own.
func Main(m *testing.M) {
	// Fyne drops a widget's layout after a minute unseen, and its test driver
	// never makes it again. It reads this variable before any test can set it.
	if self, err := os.Executable(); err == nil && os.Getenv("FYNE_CACHE") == "" && os.Setenv("FYNE_CACHE", "24h") == nil {
		// limitFiles would break the log that go test keeps for its cache.
		args := slices.DeleteFunc(slices.Clone(os.Args), func(arg string) bool { return strings.HasPrefix(arg, "-test.testlogfile=") })
		_ = syscall.Exec(self, args, os.Environ()) // Windows carries on as it is
	}
	cache, err := os.MkdirTemp("", "pixcl-app-test")
	if err != nil || os.Setenv("PIXCL_CACHE_DIR", cache) != nil || os.Setenv("PIXCL_OPENCL_LIB", "off") != nil ||
		os.Setenv("XDG_CACHE_HOME", cache) != nil { // or the first test's home gets the index of fonts
		panic("the test environment cannot be set up")
	}
	defer os.RemoveAll(cache) //nolint:errcheck // temporary
	filters.SetImageDecoder(imageio.ImageDecoder(context.Background(), imageio.DecodeOptions{Depth: 16}))
	debug.SetGCPercent(300) // Fyne's caches keep the widgets of every test
	m.Run()
}

// looks are those of a program that names none.
var looks []pipeline.Look

// MainWithOneLook is Main for tests that use no look. Each start would make a thumbnail of every one.
func MainWithOneLook(m *testing.M) {
	looks = pipeline.Looks()[:1]
	Main(m)
}

// SkipIfShort skips a test of layout or words, from which the race detector learns nothing.
func SkipIfShort(t testing.TB) {
	if testing.Short() {
		t.Skip("it checks only what is shown")
	}
}

// fyneApp is shared, since a new one parses the fonts again.
var fyneApp = sync.OnceValue(test.NewApp)

// Rig is a running app, whose UI thread is the test's goroutine.
type Rig struct {
	*shell.Shell
	*session.Session
	// Queue has what waits for the UI thread.
	Queue chan func()
	// Home is the user's folder, where the pickers start, and Dir the app's own.
	Home, Dir string

	t testing.TB
	// onlyFilter, if set, is all that the gallery has.
	onlyFilter string
}

// Setup says how an app starts. A zero Size is Desktop, and an empty Home or Dir is a new one.
type Setup struct {
	Size      fyne.Size
	Home, Dir string
	// File is the one in Home to open, if any.
	File    string
	Program shell.Program
	System  files.System
}

// New opens photo.png in an app that has never run before.
func New(t testing.TB, size fyne.Size) *Rig { return Launch(t, size, "", "", "photo.png") }

// Launch starts the app with its private files in dir, on a file in home or on none.
func Launch(t testing.TB, size fyne.Size, home, dir, file string) *Rig {
	r := Start(t, Setup{Size: size, Home: home, Dir: dir, File: file})
	r.Settle()
	return r
}

// Start returns before the picture has opened. A panic that the app survives fails
// the test, unless Window.Panicked is changed.
func Start(t testing.TB, setup Setup) *Rig {
	if err := setup.Program.Check(); err != nil {
		t.Fatal(err)
	}
	r := &Rig{t: t, Home: setup.Home, Dir: setup.Dir, Queue: make(chan func(), 10000)}
	if r.Home == "" {
		r.Home = NewHome(t)
	}
	if r.Dir == "" {
		r.Dir = t.TempDir()
	}
	size := cmp.Or(setup.Size, Desktop)
	setup.Program.Name = cmp.Or(setup.Program.Name, "pixcl")
	if setup.Program.Looks == nil {
		setup.Program.Looks = looks
	}
	shows := setup.Program.Filters
	setup.Program.Filters = func(d filters.Definition) bool {
		return (r.onlyFilter == "" || d.Name == r.onlyFilter) && (shows == nil || shows(d))
	}
	r.Shell = shell.New(fyneApp(), setup.Program, shell.Platform{
		Dir: r.Dir, Phone: min(size.Width, size.Height) <= Phone.Width, Post: func(f func()) { r.Queue <- f }, System: setup.System,
	})
	r.Session = r.Shell.Session
	r.Window.Panicked = func(err error) { t.Errorf("the app survived a panic: %v", err) }
	var uri fyne.URI
	if setup.File != "" {
		uri = r.URI(setup.File)
	}
	r.Start(uri)
	t.Cleanup(func() {
		r.Close()
		r.Window.Close()
	})
	r.Window.Resize(size)
	return r
}

// Await runs the UI thread until done.
func (r *Rig) Await(done func() bool) {
	r.t.Helper()
	deadline := time.After(Patience)
	for !done() {
		select {
		case f := <-r.Queue:
			f()
		case <-time.After(5 * time.Millisecond):
		case <-deadline:
			r.t.Fatalf("the app never got there; it shows %q", r.Words())
		}
	}
}

// Settle runs the UI thread until no work is left and the preview is final.
func (r *Rig) Settle() {
	r.t.Helper()
	r.Await(func() bool { return r.Editor.Settled() && !r.Window.Busy() && len(r.Queue) == 0 })
	// A real driver centres a picker again before it paints.
	if top := r.Window.Canvas().Overlays().Top(); top != nil {
		if _, ours := top.(*kit.Sheet); !ours {
			top.Refresh()
		}
	}
}
