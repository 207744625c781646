// Package session is the state that the app's screens share: the open picture, its
// edit, the settings and the device. It knows nothing of widgets.
package session

import (
	"cmp"
	"sync/atomic"

	"github.com/pixcl/pixcl/app/internal/edit"
	"github.com/pixcl/pixcl/app/internal/preview"
	"github.com/pixcl/pixcl/app/internal/store"
	"github.com/pixcl/pixcl/devices"
	"github.com/pixcl/pixcl/imageio"
)

// Session belongs to the UI thread, apart from Store, Phone and OnTrial.
type Session struct {
	Store *store.Store
	Phone bool

	Settings store.Settings
	Device   *devices.Choice
	Doc      edit.Document
	// Source is nil while no picture is open. It is another whenever the depth is.
	Source *preview.Source
	// Photo is the picture that the edit belongs to, as the store knows it. Its steps are not kept up.
	Photo store.Edit
	// Notices tell what the picture's file holds that Source does not.
	Notices []string
	// Problem is why the edit cannot be shown, if it cannot.
	Problem error
	// Restored is set once there is nothing left in the store to lose by saving.
	Restored bool
	// OnTrial is set until the app is known to have survived the picture.
	OnTrial atomic.Bool

	picture            *Picture
	opening, exporting bool
	listeners          []func(Event)
}

// Event is a kind of change.
type Event int

// What listeners are told.
const (
	ChainChanged Event = iota
	PictureChanged
	// WorkChanged says that opening or exporting has begun or ended, or that the device or the depth is another.
	WorkChanged
)

// New keeps its files in dir. It tells notSaving, from any goroutine, when that stops working.
func New(dir string, phone bool, notSaving func(error)) *Session {
	s := &Session{Store: store.New(dir, notSaving), Phone: phone}
	s.Store.Decoding, s.Store.MaxDeepPixels = s.Decoding(), s.maxPixels(16)
	s.Doc.OnChange = func() {
		s.Save() // first, so that no listener can cost the change
		s.followDepth()
		s.tell(ChainChanged)
	}
	return s
}

// Load brings back the settings and Photo, whose steps may take a while to build.
func (s *Session) Load() (err error) {
	s.Store.Join()
	s.Settings, s.Photo, err = s.Store.Load()
	s.Device = s.openDevice()
	return err
}

// Saved returns Photo with the present edit.
func (s *Session) Saved() store.Edit {
	photo := s.Photo
	photo.Steps, photo.Deep = store.StepsOf(s.Doc.Chain()), s.Doc.Deep()
	return photo
}

// Save keeps the settings and the edit.
func (s *Session) Save() {
	if s.Restored {
		s.Store.Save(s.Settings, s.Saved())
	}
}

// ExportChanged is Save after a change to the settings that an export follows.
func (s *Session) ExportChanged() {
	if s.Save(); s.followDepth() {
		s.tell(WorkChanged)
	}
}

// Listen calls changed after every change.
func (s *Session) Listen(changed func(Event)) { s.listeners = append(s.listeners, changed) }

func (s *Session) tell(e Event) {
	for _, changed := range s.listeners {
		changed(e)
	}
}

// SetPicture opens the picture that Photo stands for, or with nil lets go of it.
func (s *Session) SetPicture(picture *imageio.Picture) {
	s.Source, s.picture, s.Problem = nil, nil, nil
	if picture != nil {
		pixels := store.PixelsOf(picture)
		s.Notices, s.picture = picture.Notices, newPicture(s.PictureName(), pixels)
		s.setSource(pixels, picture.Metadata, preview.DepthOf(pixels))
		s.followDepth()
		s.OnTrial.Store(true)
	}
	s.tell(PictureChanged)
}

// Picture returns the open picture, or nil.
func (s *Session) Picture() *Picture { return s.picture }

// PictureName is the name of the picture that the edit belongs to.
func (s *Session) PictureName() string { return cmp.Or(s.Photo.Picture.Name, "Sample") }

// Opening reports whether a picture is being read.
func (s *Session) Opening() bool { return s.opening }

// SetOpening begins or ends that.
func (s *Session) SetOpening(opening bool) {
	s.opening = opening
	s.tell(WorkChanged)
}

// Exporting reports whether an export is under way. The preview then rests, and frees its caches.
func (s *Session) Exporting() bool { return s.exporting }

// SetExporting begins or ends that.
func (s *Session) SetExporting(exporting bool) {
	s.exporting = exporting
	s.tell(WorkChanged)
}

// Acquit says that the picture did not kill the app: its edit is on the screen, or
// the user has left. It may be called from any goroutine.
func (s *Session) Acquit() {
	if s.OnTrial.Swap(false) {
		s.Store.Survived()
	}
}

// openDevice spares a phone the memory of a driver that it may never need.
func (s *Session) openDevice() *devices.Choice { return devices.Choose(s.Settings.Device, !s.Phone) }

// UseDevice returns the device that it replaces, for the caller to close.
func (s *Session) UseDevice(id string) (old *devices.Choice) {
	s.Settings.Device = id
	old, s.Device = s.Device, s.openDevice()
	s.Save()
	s.tell(WorkChanged)
	return old
}
