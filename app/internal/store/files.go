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

// exclusively runs change while no other window or goroutine does, so that what it
// has read still holds when it writes.
func (s *Store) exclusively(change func() error) error {
	if err := os.MkdirAll(s.dir, 0o700); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(s.dir, "writing.lock"))
	_ = lock.Lock()    // on a disk without locks, saving is still better than not
	defer lock.Close() //nolint:errcheck // which releases it in any case
	return change()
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
