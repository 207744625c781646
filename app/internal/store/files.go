package store

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"github.com/pixcl/pixcl/internal/base/atomicfile"
)

// lock keeps every other window and goroutine from writing, so that what has been read
// still holds when it is written.
func (s *Store) lock() (unlock func()) {
	_ = os.MkdirAll(s.dir, 0o700) // the write reports it
	lock := flock.New(filepath.Join(s.dir, "writing.lock"))
	_ = lock.Lock() // on a disk without locks, saving is still better than not
	return func() { _ = lock.Close() }
}

// readJSON leaves value as it is if there is no such file.
func readJSON(path string, value any) error {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	return json.Unmarshal(data, value)
}

func writeJSON(path string, value any) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return atomicfile.Write(context.Background(), path, func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(value)
	})
}
