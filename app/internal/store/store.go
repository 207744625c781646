// Package store keeps the app's private files: the settings, each photo's edit, and
// copies of the recent photos, so that being killed loses nothing. Any number of
// windows may use one store.
package store

import (
	"errors"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"github.com/pixcl/pixcl/imageio"
)

// saveDelay gathers the changes of a moving slider into few writes.
const saveDelay = 200 * time.Millisecond

// Store is a directory of private files. It is safe to use from many goroutines.
type Store struct {
	// Decoding is how pictures are read. A deep one keeps its bits, unless it has more pixels
	// than a MaxDeepPixels that is not 0. Set both before the first is read.
	Decoding      imageio.DecodeOptions
	MaxDeepPixels int64
	// Forked, if set, is told from any goroutine of a photo that another window has
	// edited too. Both edits are kept.
	Forked func(Copy)

	dir    string
	failed func(error)
	// windows is a lock that every open window holds a share of.
	windows *flock.Flock
	// shared says that another window was open when this one joined.
	shared bool

	mu sync.Mutex
	// pending is in the order of Save.
	pending  []Edit
	settings Settings

	// writing keeps writes in order, without holding up Save.
	writing sync.Mutex
	// written is this window's settings as it last read or wrote them.
	written Settings
	// unwritten has the edits that a write failed for. The next one tries again.
	unwritten []Edit
}

// New returns the store in dir, which is made when needed. It tells failed,
// from any goroutine, when saving stops working.
func New(dir string, failed func(error)) *Store {
	return &Store{dir: dir, failed: failed, windows: flock.New(filepath.Join(dir, "windows.lock")), written: defaultSettings}
}

// Save writes the settings and the open photo's edit soon, in the background. The
// edit is one that the store gave, with any other values.
func (s *Store) Save(settings Settings, edit Edit) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.pending == nil {
		time.AfterFunc(saveDelay, s.Flush)
	}
	edit.Used = time.Now()
	s.settings, s.pending = settings, withLatest(s.pending, edit)
}

func withLatest(edits []Edit, latest ...Edit) []Edit {
	for _, edit := range latest {
		edits = append(slices.DeleteFunc(edits, func(old Edit) bool { return old.slot == edit.slot }), edit)
	}
	return edits
}

// Flush writes what Save has not yet written, and waits for it.
func (s *Store) Flush() { s.flush(false) }

func (s *Store) flush(retry bool) {
	s.writing.Lock()
	defer s.writing.Unlock()
	s.mu.Lock()
	settings, pending := s.settings, s.pending
	s.pending = nil
	s.mu.Unlock()
	warned := s.unwritten != nil
	if pending == nil && (!retry || !warned) {
		return
	}
	s.unwritten = withLatest(s.unwritten, pending...)
	if err := s.write(settings, s.unwritten); err == nil {
		s.unwritten = nil
	} else if !warned {
		s.failed(err)
	}
}

func (s *Store) write(settings Settings, edits []Edit) (err error) {
	defer s.lock()()
	for _, edit := range edits {
		forked, editErr := s.writeEdit(edit)
		if err = errors.Join(err, editErr); forked && s.Forked != nil {
			s.Forked(edit.Picture)
		}
	}
	if err != nil {
		return err
	}
	return s.writeState(settings, edits[len(edits)-1].slot.file)
}
