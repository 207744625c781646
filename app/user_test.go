//go:build e2e

package app

import (
	"bytes"
	"errors"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/software"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/theme"

	"github.com/pixcl/pixcl/app/internal/apptest"
	"github.com/pixcl/pixcl/app/internal/shell"
	"github.com/pixcl/pixcl/app/kit"
	"github.com/pixcl/pixcl/pipeline"
)

// user works the real program through an X server. A twin on Fyne's test driver
// is worked alongside it, and tells where each widget is and what it looks like.
// The user clicks only once the real screen agrees, so nothing depends on speed.
type user struct {
	t      testing.TB
	twin   *apptest.Rig
	server *xServer
	binary string
	scale  float32
	// private stands in for the system's directories.
	private string

	process *exec.Cmd
	log     bytes.Buffer
	// lastClick is where the last click was, and beforeClick the screen before it.
	lastClick   image.Point
	beforeClick *image.NRGBA
}

// fingerOffset is how far above a touch Fyne's phone driver takes it to be.
const fingerOffset = 8

// build compiles a main package of this module.
func build(t testing.TB, pkg string, flags ...string) string {
	binary := filepath.Join(t.TempDir(), "program")
	cmd := exec.Command("go", slices.Concat([]string{"build", "-ldflags=-w", "-o", binary}, flags, []string{pkg})...)
	cmd.Env = apptest.RealEnvironment
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %v\n%s", cmd, err, out)
	}
	return binary
}

// newUser starts the twin on a file in home, or on none.
func newUser(t testing.TB, phone bool, home, file string) *user {
	u := &user{t: t, scale: 1, private: t.TempDir()}
	size, flags, config := apptest.Desktop, []string(nil), "fyne"
	if phone {
		// Those are the folder and the scale of Fyne's phone driver on a desktop.
		size, flags, config, u.scale = apptest.Phone, []string{"-tags", "mobile"}, "fyne-test", 1.4
	}
	// Animations would keep a software renderer busy.
	settings := filepath.Join(u.private, config, "settings.json")
	if err := errors.Join(os.Mkdir(filepath.Dir(settings), 0o700), os.WriteFile(settings, []byte(`{"no_animations":true}`), 0o600)); err != nil {
		t.Fatal(err)
	}
	u.binary, u.server = build(t, "..", flags...), startXServer(t)
	u.twin = apptest.Start(t, apptest.Setup{Size: size, Home: home, File: file, Program: shell.Program{Looks: pipeline.Looks()}})
	u.twin.Settle()
	u.twin.Settings.Theme = "dark"
	u.twin.ApplyTheme()
	window := u.twin.Window
	window.Canvas().(software.WindowlessCanvas).SetScale(u.scale)
	u.twin.Editor.Viewer.Refresh()
	if !phone { // the test driver draws no menu bar
		bar := fyne.MeasureText("File", theme.TextSize(), fyne.TextStyle{}).Height + theme.InnerPadding()
		window.Window.SetContent(container.New(layout.NewCustomPaddedLayout(bar, 0, 0, 0), window.Content()))
		window.Resize(size)
	}
	t.Cleanup(u.kill)
	return u
}

func (u *user) pixels(at fyne.Position) image.Point {
	return image.Pt(int(at.X*u.scale+0.5), int(at.Y*u.scale+0.5))
}

func (u *user) windowSize() image.Point {
	size := u.twin.Window.Canvas().Size()
	return u.pixels(fyne.NewPos(size.Width, size.Height))
}

func (u *user) start(args ...string) {
	u.process, u.beforeClick = exec.Command(u.binary, args...), nil
	u.process.Stdout, u.process.Stderr = &u.log, &u.log
	u.process.Env = slices.Concat(apptest.RealEnvironment, []string{
		"DISPLAY=" + u.server.display, "WAYLAND_DISPLAY=", "DBUS_SESSION_BUS_ADDRESS=disabled:", "LANG=en_US.UTF-8", "LC_ALL=", "LANGUAGE=",
		"FYNE_CACHE=", "FYNE_THEME=dark", "FYNE_SCALE=1", "FYNE_DISABLE_DPI_DETECTION=true", "HOME=" + u.twin.Home,
		"TMPDIR=" + u.private, "XDG_CONFIG_HOME=" + u.private, "XDG_RUNTIME_DIR=" + u.private, "PIXCL_CACHE_DIR=" + u.private,
		"XDG_CACHE_HOME=" + driverCache,
	})
	if err := u.process.Start(); err != nil {
		u.t.Fatal(err)
	}
	// With no window manager, it falls to us to place the window. The phone driver
	// draws nothing until it has been resized, and the desktop's can undo or miss
	// an early resize: so both edges are checked, and each try changes the size.
	size := u.windowSize()
	looksRight := u.looksLikeTwin("Open", "Export")
	var placed time.Time
	u.await("the window to open", func() bool {
		if !placed.IsZero() && looksRight() {
			return true
		}
		if time.Since(placed) > 4*time.Second {
			for _, window := range strings.Fields(u.server.xdotool("search", "--onlyvisible", "--maxdepth", 1, "--name", "")) {
				u.server.xdotool("windowmove", window, 0, 0, "windowsize", window, size.X+1, size.Y, "windowsize", window, size.X, size.Y, "windowfocus", window)
				placed = time.Now()
			}
		}
		return false
	})
}

// driverCache is where PoCL and Mesa keep what they have compiled between runs.
var driverCache, _ = os.UserCacheDir()

func (u *user) kill() {
	if u.process != nil {
		_ = u.process.Process.Kill()
		_ = u.process.Wait()
		u.process = nil
	}
}

// await polls until done. The phone driver takes a tap that it was slow to read
// for a long press, so a tap that has changed nothing is repeated.
func (u *user) await(what string, done func() bool) {
	u.t.Helper()
	size := u.windowSize()
	for start, lastTry := time.Now(), time.Now(); !done(); time.Sleep(50 * time.Millisecond) {
		if u.twin.Phone && u.beforeClick != nil && time.Since(lastTry) > 6*time.Second {
			lastTry = time.Now()
			now, target := u.server.screenshot(size), image.Rectangle{Min: u.lastClick, Max: u.lastClick}.Inset(-20)
			if unlikeness(u.beforeClick, now, now.Rect) < 1 && unlikeness(u.beforeClick, now, target) < 1 {
				u.server.xdotool("mousemove", u.lastClick.X, u.lastClick.Y, "click", 1)
			}
		}
		if time.Since(start) > apptest.Patience {
			shots := u.saveScreens()
			u.kill()
			u.t.Fatalf("gave up waiting for %s; the screens are in %s, and the app said:\n%s", what, shots, &u.log)
		}
	}
}

func (u *user) saveScreens() string {
	dir := filepath.Join("..", "build", "app-test", filepath.Base(u.t.Name()))
	if err := os.MkdirAll(dir, 0o777); err != nil {
		u.t.Fatal(err)
	}
	apptest.WritePicture(u.t, filepath.Join(dir, "real.png"), u.server.screenshot(u.windowSize()))
	if twin, ok := u.twin.Window.Canvas().Capture().(*image.NRGBA); ok {
		apptest.WritePicture(u.t, filepath.Join(dir, "twin.png"), twin)
	}
	return dir
}

// looksLikeTwin returns a check that the real screen shows these things as the
// twin now does.
func (u *user) looksLikeTwin(things ...any) func() bool {
	u.twin.Settle()
	var areas []image.Rectangle
	for _, what := range things {
		p := u.twin.Find(what)
		areas = append(areas, image.Rectangle{Min: u.pixels(p.At), Max: u.pixels(p.Point(1, 1))}.Inset(-8))
	}
	want := u.twin.Window.Canvas().Capture()
	return func() bool {
		got := u.server.screenshot(u.windowSize())
		return !slices.ContainsFunc(areas, func(area image.Rectangle) bool { return unlikeness(got, want, area) > 8 })
	}
}

func (u *user) see(things ...any) {
	u.t.Helper()
	u.await("the screen to match the twin's at "+describeThings(things), u.looksLikeTwin(things...))
}

func describeThings(things []any) string {
	var names []string
	for _, what := range things {
		name, named := what.(string)
		if !named {
			name = reflect.TypeOf(what).String()
		}
		names = append(names, name)
	}
	return strings.Join(names, ", ")
}

// clickReal clicks in the real app only, and then takes the pointer away.
func (u *user) clickReal(what any) {
	u.t.Helper()
	u.see(what)
	u.lastClick, u.beforeClick = u.pixels(u.twin.Find(what).Point(0.5, 0.5)), u.server.screenshot(u.windowSize())
	u.server.xdotool("mousemove", u.lastClick.X, u.lastClick.Y, "click", 1, "mousemove", 1, u.windowSize().Y-1)
}

func (u *user) click(targets ...any) {
	u.t.Helper()
	for _, what := range targets {
		u.clickReal(what)
		u.twin.Tap(what)
	}
}

// save accepts the name that the picker offers, and returns the file's path
// once it is whole. The twin saves nothing.
func (u *user) save(name string) string {
	u.t.Helper()
	u.clickReal("Save")
	u.twin.Tap("Cancel")
	u.await(name, func() bool {
		info, err := os.Stat(u.twin.Path(name))
		return err == nil && info.Size() > 0
	})
	u.see(map[string]string{"edit": "Export", "benchmark": "Run"}[u.twin.Screen()]) // no dialog dims it any more
	return u.twin.Path(name)
}

// drag moves the pointer between two places in o, given as shares of its size.
func (u *user) drag(o fyne.Draggable, fromX, fromY, toX, toY float32) {
	u.t.Helper()
	u.see(o, u.twin.Editor.Viewer)
	u.beforeClick = nil
	p := u.twin.Find(o)
	from, to := u.pixels(p.Point(fromX, fromY)), u.pixels(p.Point(toX, toY))
	// The last move is short, or the phone's driver would take it for a flick.
	path := []image.Point{from, from.Add(to).Div(2), to.Sub(image.Pt(1, 0)), to}
	for i, at := range path {
		u.server.xdotool("mousemove", at.X, at.Y, "sleep", 0.05)
		if i == 0 {
			u.server.xdotool("mousedown", 1, "sleep", 0.05)
		}
	}
	u.server.xdotool("mouseup", 1, "sleep", 0.05, "mousemove", 1, u.windowSize().Y-1)

	// The twin gets the same whole pixels.
	share := func(at image.Point) (x, y float32) {
		place := fyne.NewPos(float32(at.X)/u.scale, float32(at.Y)/u.scale).Subtract(p.At)
		if u.twin.Phone {
			place.Y -= fingerOffset
		}
		return place.X / p.Size().Width, place.Y / p.Size().Height
	}
	fromX, fromY = share(from)
	toX, toY = share(to)
	u.twin.Window.Canvas().Unfocus() // as a real press does
	u.twin.Drag(o, fromX, fromY, toX, toY)
}

// slide drags the slider with a label from its middle to a share of its width.
func (u *user) slide(label string, to float32) {
	u.t.Helper()
	for _, p := range u.twin.Visible() {
		if slider, ok := p.CanvasObject.(*kit.Slider); ok && slider.Label == label {
			u.drag(slider, 0.5, 0.7, to, 0.7)
			return
		}
	}
	u.t.Fatalf("there is no slider %s among %q", label, u.twin.Words())
}

// write types into what has the focus. Only the desktop can: on X11 the phone
// driver asks for no keys.
func (u *user) write(words string) {
	u.t.Helper()
	focused := u.twin.Window.Canvas().Focused()
	u.see(focused)
	u.server.xdotool("type", words)
	test.Type(focused, words)
}

// press presses a key that X11 and Fyne call by the same name.
func (u *user) press(key fyne.KeyName) {
	u.t.Helper()
	u.see(u.twin.Window.Canvas().Focused())
	u.server.xdotool("key", key)
	u.twin.Press(key)
	u.twin.Settle()
}

// show goes to another screen.
func (u *user) show(screen string) {
	u.t.Helper()
	if u.twin.Phone {
		u.click(theme.MoreVerticalIcon())
	}
	u.click(screen)
}
