// Package app is the pixcl photo editor, and a frame for an app of your own: [Options]
// name it, choose what it shows, and add screens and tools that work through a [Host].
package app

//go:generate go run ../tools/icon icon.png

import (
	"cmp"
	_ "embed"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"sync"

	"fyne.io/fyne/v2"
	fyneapp "fyne.io/fyne/v2/app"
	"fyne.io/fyne/v2/storage"

	"github.com/pixcl/pixcl/app/internal/files"
	"github.com/pixcl/pixcl/app/internal/shell"
	"github.com/pixcl/pixcl/clbackend"
	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/internal/base/version"
)

const (
	defaultID   = "io.github.pixcl"
	defaultName = "pixcl"
)

//go:embed icon.png
var iconPNG []byte

// Run shows the app and returns when its window is closed. Call it once, from
// main's goroutine. It panics at a mistake in the options, such as two panels with one ID.
func Run(options Options) {
	id, program, icon := cmp.Or(options.ID, defaultID), options.program(), options.Icon
	if err := program.Check(); err != nil {
		panic(err)
	}
	if icon == nil {
		icon = fyne.NewStaticResource("pixcl.png", iconPNG)
	}
	fyneapp.SetMetadata(fyne.AppMetadata{
		ID: id, Name: program.Name, Version: cmp.Or(options.Version, version.Number), Build: 1, Icon: icon,
		Migrations: map[string]bool{"fyneDo": true},
	})
	a := fyneapp.NewWithID(id)
	a.SetIcon(icon)

	// The app's own directory is a real one on every system.
	dir := a.Storage().RootURI().Path()
	if runtime.GOOS == "android" {
		clbackend.SetCacheDir(filepath.Join(dir, "cache"))
		// Nearly all of the heap is pictures, which cost the collector nothing,
		// and by default it would let as much again of garbage build up.
		debug.SetGCPercent(10)
	}
	phone := a.Driver().Device().IsMobile()

	s := shell.New(a, program, shell.Platform{Dir: dir, Phone: phone, Post: poster(a), System: files.Connect()})
	filters.SetImageDecoder(s.Session.Store.DecodeLayer)
	var file fyne.URI
	if options.File != "" {
		file = storage.NewFileURI(options.File)
	}
	s.Start(file)
	defer s.Close() // which saves the edit, even after a panic that nothing else caught
	a.Lifecycle().SetOnEnteredForeground(func() { clbackend.SetInBackground(false) })
	a.Lifecycle().SetOnExitedForeground(func() {
		clbackend.SetInBackground(phone) // swiping it away is a kill
		s.Leave()
	})
	s.Window.ShowAndRun()
}

// poster holds calls back until the app has started. Before that, the phone
// driver would run them at once, on the caller's goroutine.
func poster(a fyne.App) func(func()) {
	started := make(chan struct{})
	a.Lifecycle().SetOnStarted(sync.OnceFunc(func() { close(started) }))
	return func(f func()) {
		<-started
		fyne.Do(f)
	}
}
