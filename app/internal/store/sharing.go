package store

import (
	"os"
	"path/filepath"
)

// Join starts a window's use of the store, until Close. A window that finds no
// other clears out what earlier ones left, since no undo history can need it.
func (s *Store) Join() {
	_ = os.MkdirAll(s.dir, 0o700) // saving reports it
	alone, err := s.windows.TryLock()
	s.shared = !alone && err == nil
	if alone {
		s.pruneAttachments()
		_ = os.RemoveAll(filepath.Join(s.dir, "scratch"))
		_ = s.windows.Unlock()
	}
	_ = s.windows.RLock() // where this fails, so does the lock that pruning needs
}

// Close saves the state and ends the window's use of the store.
func (s *Store) Close() {
	s.flush(true)
	_ = s.windows.Close()
}
