package store

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// maxAttachment is well past the largest colour table or watermark.
const maxAttachment = 256 << 20

// recipesFile lists the attachments that saved recipes name.
const recipesFile = "attachments-in-recipes.txt"

// Attach copies a file that a filter needs but that has no path of its own, and
// returns a path that ends in its name.
func (s *Store) Attach(name string, r io.Reader) (string, error) {
	spool, err := s.create("attachments")
	if err != nil {
		return "", err
	}
	defer discard(spool)
	hash := sha256.New()
	n, err := io.CopyBuffer(io.MultiWriter(hash, spool), io.LimitReader(r, maxAttachment+1), make([]byte, bufferSize))
	if err != nil {
		return "", err
	}
	if n > maxAttachment {
		return "", fmt.Errorf("%s is over the limit of %d MB", name, maxAttachment>>20)
	}
	path := filepath.Join(s.dir, "attachments", hex.EncodeToString(hash.Sum(nil)[:12]), filepath.Base(name))
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return "", err
	}
	return path, publish(spool, path)
}

// KeepAttachments spares for good those that a recipe names, since the app cannot
// know how long the recipe lasts.
func (s *Store) KeepAttachments(recipe []byte) error {
	named, _ := s.sortAttachments(recipe)
	return s.spare(named)
}

func (s *Store) spare(attachments []string) error {
	if len(attachments) == 0 {
		return nil
	}
	list, err := os.OpenFile(filepath.Join(s.dir, recipesFile), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(list, strings.Join(attachments, "\n"))
	return errors.Join(err, list.Close())
}

// pruneAttachments searches the files as text, so that a state which this version
// cannot read keeps its attachments too.
func (s *Store) pruneAttachments() {
	_, unnamed := s.sortAttachments(nil)
	saved := struct{ Version int }{stateVersion}
	if unnamed == nil || readJSON(s.statePath(), &saved) != nil || saved.Version < stateVersion { // migrate has yet to spare them
		return
	}
	files := []string{stateFile, unreadableFile, recipesFile, valuesFile}
	edits, err := os.ReadDir(filepath.Join(s.dir, editsFolder))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return
	}
	for _, edit := range edits {
		files = append(files, filepath.Join(editsFolder, edit.Name()))
	}
	for _, file := range files {
		text, err := os.ReadFile(filepath.Join(s.dir, file))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return
		}
		unnamed = slices.DeleteFunc(unnamed, func(name string) bool { return bytes.Contains(text, []byte(name)) })
	}
	for _, name := range unnamed {
		_ = os.RemoveAll(filepath.Join(s.dir, "attachments", name)) // it costs only space
	}
}

// sortAttachments divides their folders by whether text names them.
func (s *Store) sortAttachments(text []byte) (named, unnamed []string) {
	entries, _ := os.ReadDir(filepath.Join(s.dir, "attachments"))
	for _, entry := range entries {
		if bytes.Contains(text, []byte(entry.Name())) {
			named = append(named, entry.Name())
		} else {
			unnamed = append(unnamed, entry.Name())
		}
	}
	return named, unnamed
}
