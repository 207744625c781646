// Package shell is the app's window. It puts the other packages together, and is
// the Host that screens and panels see.
package shell

import (
	"context"
	"image"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"

	"github.com/pixcl/pixcl/app/internal/editor"
	"github.com/pixcl/pixcl/app/internal/files"
	"github.com/pixcl/pixcl/app/internal/gallery"
	"github.com/pixcl/pixcl/app/internal/host"
	"github.com/pixcl/pixcl/app/internal/session"
	_ "github.com/pixcl/pixcl/app/internal/words" // the translations
	"github.com/pixcl/pixcl/app/kit"
	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/pipeline"
)

// Program is what sets one app apart from another. app.Options describes the fields.
type Program struct {
	Name, Version, About string
	Palette              Palette
	Sample               func() image.Image
	Looks                []pipeline.Look
	Filters              func(filters.Definition) bool
	Hide                 []string
	Screens              []host.Screen
	Panels               []host.Panel
	Controls             []host.Control
	CanvasTools          []host.CanvasTool
	Exporters            []host.Exporter
}

// Platform is what the app needs to know of where it runs.
type Platform struct {
	// Dir holds the app's private files.
	Dir   string
	Phone bool
	// Post runs a function on the UI thread, and does not wait for it.
	Post   func(func())
	System files.System
}

// Shell belongs to the UI thread.
type Shell struct {
	App     fyne.App
	Window  *kit.Window
	Session *session.Session
	Files   *files.Files
	Editor  *editor.Editor

	program Program
	nav     *navigation
	quit    context.CancelFunc
}

// New returns a shell whose window is empty until Start.
func New(a fyne.App, program Program, p Platform) *Shell {
	ctx, quit := context.WithCancel(context.Background())
	w := kit.NewWindow(ctx, a.NewWindow(program.Name), p.Phone, p.Post)
	s := &Shell{App: a, Window: w, program: program, quit: quit}
	s.Session = session.New(p.Dir, p.Phone, func(err error) {
		w.Post(func() {
			w.Tell(lang.L("Your edit is not being saved"), kit.Plain(err),
				lang.L("You can go on editing and export as usual, but the edit will not be here next time."))
		})
	})
	s.Files = files.New(s.Session, w, files.Config{System: p.System, Name: program.Name, Show: s.Show, Sample: program.Sample, Exporters: program.Exporters})
	return s
}

// Start fills the window and brings back the last edit. It then opens file, if there is one.
func (s *Shell) Start(file fyne.URI) {
	// The file is small, and the theme is needed before anything shows.
	err := s.Session.Load()
	s.ApplyTheme()
	s.Editor = s.newEditor()
	s.nav = newNavigation(s)
	s.Session.Listen(s.changed)

	w := s.Window
	w.SetPadded(false)
	w.SetContent(s.nav.content)
	w.SetOnDropped(func(_ fyne.Position, uris []fyne.URI) { s.Drop(uris...) })
	w.Canvas().SetOnTypedKey(s.typedKey)
	s.Show(s.Editor.Panels.Cards[0].ID)
	if !w.Phone {
		w.SetMainMenu(s.mainMenu())
		w.Resize(fyne.NewSize(1280, 800))
	}
	s.Files.Restore(err, file)
}

func (s *Shell) newEditor() *editor.Editor {
	config := editor.Config{
		Host: s.Host(), Session: s.Session, Panels: s.panels(), Controls: s.program.Controls, CanvasTools: s.canvasTools(),
		Open: s.Files.PickPicture, Export: s.Files.OfferExport, More: s.showMore, PickFileFor: s.Files.PickFileFor,
		NoHistogram: s.hides("histogram"),
	}
	if !s.hides(galleryID) {
		config.AllFilters = s.openGallery
	}
	return editor.New(config)
}

func (s *Shell) openGallery() {
	gallery.Open(gallery.Config{Session: s.Session, Window: s.Window, Files: s.Files, Shows: s.program.Filters, Added: s.Editor.OpenStep})
}

func (s *Shell) changed(event session.Event) {
	if event == session.PictureChanged && s.Session.Source != nil {
		s.Window.SetTitle(s.Session.PictureName() + " – " + s.program.Name)
	}
	if event != session.WorkChanged {
		kit.Guard(s.nav.screens.Top.Update)
	}
}

// Leave is called when the window loses the focus, which on a phone is the last
// that the app hears before it is swiped away.
func (s *Shell) Leave() {
	if s.Session.Phone {
		s.Session.Acquit()
	}
	go s.Session.Store.Flush()
}

// Close saves the state and stops all work. It gives up on a driver that hangs.
func (s *Shell) Close() {
	s.quit()
	s.Session.Acquit()
	s.Session.Store.Close()
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		s.Editor.Close()
		for s.Window.Busy() {
			time.Sleep(10 * time.Millisecond)
		}
		_ = s.Session.Device.Close() // nobody is left to tell
	}()
	select {
	case <-stopped:
	case <-time.After(5 * time.Second):
	}
}
