package store

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/pixcl/pixcl/internal/base/display"
)

// Each edit is a file in editsFolder, named after its photo's hash and a number. A
// photo has a second if its file has a duplicate, or if two windows have changed it at
// once. None that has steps is removed, unless the user asks.
const editsFolder = "edits"

// Edit is a photo and what the user has done to it.
type Edit struct {
	// Picture is the zero value for the sample.
	Picture Copy `json:"picture,omitzero"`
	// Path is where the photo was last opened from, if it had a path.
	Path string `json:"path,omitempty"`
	// Size is the photo's, or zero if that is not known.
	Size  image.Point `json:"size"`
	Steps []Step      `json:"steps"`
	// Deep says that the steps run at 16 bits, even if the photo has 8.
	Deep bool      `json:"deep,omitempty"`
	Used time.Time `json:"used"`

	slot *slot
}

// slot is where one window keeps an edit. It belongs to the holder of Store.writing.
type slot struct {
	file string
	// steps and deep are the file's, as this window last read or wrote them.
	steps []Step
	deep  bool
}

type editFile struct {
	Version int `json:"version"`
	Edit
}

func newEdit(picture Copy) Edit {
	return Edit{Picture: picture, slot: &slot{file: picture.editName(1)}}
}

func (c Copy) key() string { return filepath.Base(cmp.Or(c.Hash, "sample")) }

func (c Copy) editName(number int) string { return fmt.Sprintf("%s-%d.json", c.key(), number) }

func (s *Store) editPath(file string) string {
	return filepath.Join(s.dir, editsFolder, filepath.Base(file))
}

func (s *Store) readEdit(file string) (Edit, error) {
	var saved editFile
	data, err := os.ReadFile(s.editPath(file))
	if err == nil {
		err = json.Unmarshal(data, &saved)
	}
	if saved.Version > stateVersion {
		err = errors.New("a newer version of pixcl wrote it")
	}
	saved.slot = &slot{file, saved.Steps, saved.Deep}
	return saved.Edit, display.InFile(s.editPath(file), err)
}

// sameSteps compares them as they are stored, where a byte that is not UTF-8 is replaced.
func sameSteps(a, b []Step) bool {
	stored := func(steps []Step) string {
		data, _ := json.Marshal(steps) // of plain values
		return strings.ReplaceAll(string(data), `\ufffd`, "\ufffd")
	}
	return len(a)+len(b) == 0 || stored(a) == stored(b)
}

// writeEdit replaces only the steps that this window has seen. If the file holds any
// others, the edit forks into a new one.
func (s *Store) writeEdit(edit Edit) (forked bool, err error) {
	own := *edit.slot
	saved, err := s.readEdit(own.file)
	switch {
	case errors.Is(err, fs.ErrNotExist), err == nil && (sameSteps(saved.Steps, own.steps) || sameSteps(saved.Steps, edit.Steps)):
		own.steps = edit.Steps
	case err == nil && sameSteps(edit.Steps, own.steps): // only the other window has changed it
		edit.Steps = saved.Steps
	default:
		forked, own = err == nil, slot{s.freeName(edit.Picture), edit.Steps, edit.Deep}
	}
	if own.file == edit.slot.file && err == nil && edit.Deep == own.deep { // any change is the other window's
		edit.Deep = saved.Deep
	} else {
		own.deep = edit.Deep
	}
	if err := writeJSON(s.editPath(own.file), editFile{stateVersion, edit}); err != nil {
		return false, err
	}
	*edit.slot = own
	_ = os.Chtimes(s.picturePath(edit.Picture), edit.Used, edit.Used) // the copies that were used last stay
	return forked, nil
}

func (s *Store) freeName(picture Copy) string {
	for number := 1; ; number++ {
		if _, err := os.Lstat(s.editPath(picture.editName(number))); err != nil {
			return picture.editName(number)
		}
	}
}

// edits returns those whose files start with prefix, the latest first, and why any
// others cannot be read.
func (s *Store) edits(prefix string) (found []Edit, problems error) {
	entries, _ := os.ReadDir(filepath.Join(s.dir, editsFolder)) // saving reports it
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), prefix) || filepath.Ext(entry.Name()) != ".json" {
			continue
		}
		if edit, err := s.readEdit(entry.Name()); err == nil {
			found = append(found, edit)
		} else {
			problems = errors.Join(problems, err)
		}
	}
	slices.SortStableFunc(found, func(a, b Edit) int { return b.Used.Compare(a.Used) })
	return found, problems
}

// EditOf returns the edit of a photo that was read from path, which may be empty, or else
// a new one. An error tells of an edit that cannot be read, and stays as it is.
func (s *Store) EditOf(picture Copy, path string) (Edit, error) {
	s.flush(true)
	s.writing.Lock()
	edits, err := s.editsOf(picture)
	s.writing.Unlock()

	i := slices.IndexFunc(edits, func(e Edit) bool { return path == "" || e.Path == path })
	if i < 0 {
		i = slices.IndexFunc(edits, func(e Edit) bool { return !areTwoFiles(e.Path, path) })
	}
	edit := edits[max(i, 0)]
	if i < 0 { // a duplicate starts alike, and then goes its own way
		edit.slot = &slot{file: s.freeName(picture)}
	}
	edit.Picture = picture // by the name that it has now
	return edit, err
}

// areTwoFiles is false after a move, and for a link.
func areTwoFiles(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && !os.SameFile(first, second)
}

// editsOf returns at least one, the latest first.
func (s *Store) editsOf(picture Copy) ([]Edit, error) {
	found, err := s.edits(picture.key() + "-")
	for _, edit := range s.unwritten {
		if edit.Picture.Hash == picture.Hash {
			found = slices.Insert(found, 0, edit)
		}
	}
	if found == nil {
		return []Edit{newEdit(picture)}, err
	}
	return found, nil
}

// Recent returns every edit, the latest first.
func (s *Store) Recent() []Edit {
	s.flush(true)
	found, _ := s.edits("") // opening such a photo reports it
	return found
}

// Same reports whether two edits are kept in one file.
func (s *Store) Same(e, other Edit) bool {
	s.writing.Lock()
	defer s.writing.Unlock()
	return e.slot.file == other.slot.file
}

// Forget removes an edit that Recent listed, and with a photo's last edit its copy.
func (s *Store) Forget(edit Edit) error {
	defer s.lock()()
	if saved, err := s.readEdit(edit.slot.file); err == nil && !sameSteps(saved.Steps, edit.Steps) {
		return errors.New("another window has changed it meanwhile")
	}
	err := removeIfThere(s.editPath(edit.slot.file))
	if others, problems := s.edits(edit.Picture.key() + "-"); err != nil || others != nil || problems != nil {
		return err
	}
	return errors.Join(removeIfThere(s.picturePath(edit.Picture)), removeIfThere(s.thumbnailPath(edit.Picture)))
}

func removeIfThere(path string) error {
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
