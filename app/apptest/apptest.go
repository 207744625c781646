// Package apptest runs an app of your own on Fyne's test driver, and works it as a
// user does. It needs no display, and with the build tag ci no C compiler.
package apptest

import (
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"fyne.io/fyne/v2"

	"github.com/pixcl/pixcl/app"
	rig "github.com/pixcl/pixcl/app/internal/apptest"
	"github.com/pixcl/pixcl/app/internal/shell"
)

// Sizes of the window. One as small as Phone gets the phone's layout.
var Desktop, Phone = rig.Desktop, rig.Phone

// Main is for TestMain. It runs the tests with no OpenCL, and with caches of their own.
func Main(m *testing.M) { rig.Main(m) }

// App is a running app, whose UI thread is the test's goroutine. What works it returns
// once nothing is left to do, and fails the test if its target is not on show.
type App struct {
	// Host is the app as its extensions see it.
	Host app.Host
	// Home is a temporary folder, where files are saved. It has a copy of Options.File.
	Home string

	rig *rig.Rig
	t   testing.TB
}

// Start runs an app that has never run before, until the test ends. Only one runs at a time.
func Start(t testing.TB, options app.Options, size fyne.Size) *App {
	t.Helper()
	setup := rig.Setup{Size: size, Home: t.TempDir(), Program: program(options)}
	t.Setenv("HOME", setup.Home)
	if options.File != "" {
		setup.File = filepath.Base(options.File)
		data, err := os.ReadFile(options.File)
		if err == nil {
			err = os.WriteFile(filepath.Join(setup.Home, setup.File), data, 0o600)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	r := rig.Start(t, setup)
	r.Settle()
	return &App{Host: r.Host(), Home: r.Home, rig: r, t: t}
}

// program takes each field from the option of the same name, since app exports no way to.
func program(options app.Options) (p shell.Program) {
	for field, value := range reflect.ValueOf(&p).Elem().Fields() {
		value.Set(reflect.ValueOf(options).FieldByName(field.Name))
	}
	return p
}

// Tap taps each target in turn: a text, the icon of a button, or a fyne.CanvasObject.
func (a *App) Tap(targets ...any) {
	a.t.Helper()
	a.rig.Tap(targets...)
}

// Drag drags between two points of the picture on show.
func (a *App) Drag(from, to app.Point) { a.rig.DragOnPicture(from.X, from.Y, to.X, to.Y) }

// PressOnPicture gives the picture the focus, and presses keys.
func (a *App) PressOnPicture(keys ...fyne.KeyName) {
	a.rig.Window.Canvas().Focus(a.rig.Editor.Viewer)
	a.Press(keys...)
}

// Press presses keys on whatever has the focus.
func (a *App) Press(keys ...fyne.KeyName) {
	a.rig.Press(keys...)
	a.rig.Settle()
}

// SaveAs answers the dialog that asks for the name of a file in Home.
func (a *App) SaveAs(name string) {
	a.t.Helper()
	a.rig.SaveAs(name)
}

// Words returns all the text that the user can reach.
func (a *App) Words() []string { return a.rig.Words() }

// Screenshot saves the window as a PNG file.
func (a *App) Screenshot(path string) { a.rig.Screenshot(path) }
