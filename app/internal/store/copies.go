package store

import (
	"bufio"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"image"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/pixcl/pixcl/imageio"
	"github.com/pixcl/pixcl/internal/base/display"
)

const (
	// The copies that were used last are kept: leastCopies of any size, and up to mostCopies
	// within copiesBytes. An older photo keeps its edit, and opens from its own file.
	leastCopies, mostCopies, copiesBytes = 3, 20, 500 << 20
	// bufferSize is large because each read of a picked file on Android crosses into Java.
	bufferSize = 1 << 20
)

// Copy names a private copy of a picture.
type Copy struct {
	// Name is what the user knows the picture by.
	Name string `json:"name"`
	// Hash is that of the file's bytes, so the same picture has the same one.
	Hash string `json:"hash"`
}

// IsOf reports whether the file at path is the one that was copied. It goes by the
// bytes, so it knows the file through a link, and after a move or a restart.
func (c Copy) IsOf(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close() //nolint:errcheck // only read
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return err == nil && hex.EncodeToString(hash.Sum(nil)) == c.Hash
}

// Import decodes a picture while it copies the bytes into the store. If only the
// copy fails, it returns the picture along with the error.
func (s *Store) Import(ctx context.Context, name string, r io.Reader) (*imageio.Picture, Copy, error) {
	spool, spoolErr := s.create("pictures")
	copied := &patientWriter{w: spool, err: spoolErr}
	if spoolErr == nil {
		defer discard(spool)
	}
	hash := sha256.New()
	source := bufio.NewReaderSize(io.TeeReader(r, io.MultiWriter(hash, copied)), bufferSize)
	picture, err := s.decode(ctx, source, func() (io.Reader, error) {
		_, err := io.Copy(io.Discard, source)
		return spool, cmp.Or(err, copied.err, seekStart(spool))
	})
	if err != nil {
		return nil, Copy{}, err
	}
	if _, err := io.Copy(io.Discard, source); err != nil {
		return nil, Copy{}, err
	}
	kept := Copy{Name: name, Hash: hex.EncodeToString(hash.Sum(nil))}
	if copied.err != nil {
		return picture, kept, copied.err
	}
	if err := publish(spool, s.picturePath(kept)); err != nil {
		return picture, kept, err
	}
	s.prunePictures()
	return picture, kept, nil
}

// Reopen decodes a copy that Import made.
func (s *Store) Reopen(ctx context.Context, c Copy) (*imageio.Picture, error) {
	file, err := os.Open(s.picturePath(c))
	if err != nil {
		return nil, display.InFile(s.picturePath(c), err)
	}
	defer file.Close() //nolint:errcheck // only read
	picture, err := s.Decode(ctx, file)
	return picture, display.InFile(file.Name(), err)
}

// sizeOf returns zero for a copy that cannot be read.
func (s *Store) sizeOf(c Copy) image.Point {
	file, err := os.Open(s.picturePath(c))
	if err != nil {
		return image.Point{}
	}
	defer file.Close() //nolint:errcheck // only read
	header, _ := imageio.Probe(file)
	return header.Size
}

func (s *Store) picturePath(c Copy) string { return filepath.Join(s.dir, "pictures", c.key()) }

// prunePictures also removes what a killed Import left. What it cannot remove
// costs only space.
func (s *Store) prunePictures() {
	defer s.lock()()
	entries, _ := os.ReadDir(filepath.Join(s.dir, "pictures"))
	var copies []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			copies = append(copies, info)
		}
	}
	slices.SortFunc(copies, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	var bytes int64
	for i, info := range copies {
		if bytes += info.Size(); i >= mostCopies || i >= leastCopies && bytes > copiesBytes {
			s.dropCopy(Copy{Hash: info.Name()})
		}
	}
}

// dropCopy leaves no trace of a photo that was only looked at.
func (s *Store) dropCopy(c Copy) {
	_ = os.Remove(s.picturePath(c))
	edits, problems := s.edits(c.key() + "-")
	if problems != nil || slices.ContainsFunc(edits, func(e Edit) bool { return len(e.Steps) > 0 }) {
		return
	}
	for _, edit := range edits {
		_ = os.Remove(s.editPath(edit.slot.file))
	}
	_ = os.Remove(s.thumbnailPath(c))
}

// Scratch returns a new, empty file, and a function that deletes it.
func (s *Store) Scratch() (*os.File, func(), error) {
	file, err := s.create("scratch")
	return file, func() { discard(file) }, err
}

func (s *Store) create(folder string) (*os.File, error) {
	dir := filepath.Join(s.dir, folder)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	return os.CreateTemp(dir, "partial-*")
}

func publish(spool *os.File, path string) error {
	if err := errors.Join(spool.Sync(), spool.Close()); err != nil {
		return err
	}
	return os.Rename(spool.Name(), path)
}

// discard does nothing to a file that has been published.
func discard(spool *os.File) {
	_ = spool.Close()
	_ = os.Remove(spool.Name())
}

// patientWriter notes its first error and hides it, so that a full disk does not
// stop a picture from opening.
type patientWriter struct {
	w   io.Writer
	err error
}

func (p *patientWriter) Write(data []byte) (int, error) {
	if p.err == nil {
		_, p.err = p.w.Write(data)
	}
	return len(data), nil
}
