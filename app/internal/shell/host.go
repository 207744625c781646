package shell

import (
	"slices"

	"github.com/pixcl/pixcl/app/internal/edit"
	"github.com/pixcl/pixcl/app/internal/host"
	"github.com/pixcl/pixcl/app/kit"
	"github.com/pixcl/pixcl/pipeline"
)

// Host returns the shell as extensions see it.
func (s *Shell) Host() host.Host { return shellHost{s} }

type shellHost struct{ shell *Shell }

func (h shellHost) Window() *kit.Window   { return h.shell.Window }
func (h shellHost) Edit() host.Edit       { return document{&h.shell.Session.Doc} }
func (h shellHost) Canvas() host.Canvas   { return h.shell.Editor }
func (h shellHost) Files() host.Files     { return h.shell.Files }
func (h shellHost) Storage() host.Storage { return h.shell.Session.Store }
func (h shellHost) Show(id string)        { h.shell.Show(id) }

func (h shellHost) Picture() host.Picture {
	if picture := h.shell.Session.Picture(); picture != nil {
		return picture
	}
	return nil
}

func (h shellHost) Device() (pipeline.Device, string) {
	return h.shell.Session.Device, h.shell.Session.Settings.Device
}

func (h shellHost) UseDevice(id string) {
	old := h.shell.Session.UseDevice(id)
	h.Window().Background(func() func() {
		_ = old.Close() // the new one works whatever became of it
		return nil
	})
}

type document struct{ doc *edit.Document }

func (d document) Chain() host.Chain            { return slices.Clone(d.doc.Chain()) }
func (d document) Change(next host.Chain) error { return d.doc.Edit(next) }
func (d document) Deep() bool                   { return d.doc.Deep() }
func (d document) Commit()                      { d.doc.EndGesture() }
