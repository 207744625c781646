package store

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"time"

	"github.com/pixcl/pixcl/imageio"
)

// stateVersion is that of the state file and of the edits. A state file of a later
// version is set aside, and such an edit is left alone.
const stateVersion = 2

const stateFile, unreadableFile = "state.json", "state.unreadable.json"

// Settings are the user's standing choices.
type Settings struct {
	// Theme is "system", "light" or "dark".
	Theme string `json:"theme"`
	// Device is a name for --device.
	Device string `json:"device"`

	Format imageio.Format `json:"format"`
	// Exporter is the title of the extension's exporter that takes Format's place, if one does.
	Exporter string `json:"exporter"`
	Quality  int    `json:"quality"`
	Strip    bool   `json:"strip"`
	StripGPS bool   `json:"strip_gps"`
	SRGB     bool   `json:"srgb"`
	// Depth is 8 or 16 for the formats that have a choice, or 0 for that of the edit.
	Depth int `json:"depth"`
	// LongSide and MaxBytes bound an export, unless they are 0.
	LongSide int   `json:"long_side"`
	MaxBytes int64 `json:"max_bytes"`
}

var defaultSettings = Settings{Theme: "system", Device: "auto", Format: imageio.JPEG, Quality: imageio.DefaultQuality}

// Encoding returns the settings that an export follows.
func (s Settings) Encoding() imageio.EncodeOptions {
	o := imageio.EncodeOptions{Format: s.Format, Quality: s.Quality, Depth: s.Depth, Strip: s.Strip, StripGPS: s.StripGPS, MaxBytes: s.MaxBytes, Optimize: true}
	if s.SRGB {
		o.Profile = imageio.SRGB()
	}
	return o
}

// SetEncoding takes what Encoding gives.
func (s *Settings) SetEncoding(o imageio.EncodeOptions) {
	s.Format, s.Quality, s.Depth = o.Format, o.Quality, o.Depth
	s.Strip, s.StripGPS, s.MaxBytes, s.SRGB = o.Strip, o.StripGPS, o.MaxBytes, o.Profile != nil
}

// changed returns s with the settings that differ between from and to. So a window
// undoes no choice that was made in another.
func (s Settings) changed(from, to Settings) Settings {
	fields := func(s Settings) (byName map[string]json.RawMessage) {
		data, _ := json.Marshal(s) // of plain values
		_ = json.Unmarshal(data, &byName)
		return byName
	}
	before, changes := fields(from), fields(to)
	maps.DeleteFunc(changes, func(name string, value json.RawMessage) bool { return string(value) == string(before[name]) })
	data, _ := json.Marshal(changes)
	_ = json.Unmarshal(data, &s)
	return s
}

// State is the state file.
type State struct {
	Version  int      `json:"version"`
	Settings Settings `json:"settings"`
	// Last is the file of the edit that was open last.
	Last string `json:"last,omitempty"`

	// Version 1 had its one edit here.
	Picture Copy   `json:"picture,omitzero"`
	Steps   []Step `json:"steps"`
}

func (s *Store) statePath() string { return filepath.Join(s.dir, stateFile) }

// Load returns the settings and the edit that was open last. What cannot be read stays
// on the disk, and the defaults come with an error that says where.
func (s *Store) Load() (Settings, Edit, error) {
	s.writing.Lock()
	defer s.writing.Unlock()
	defer s.lock()()
	saved, err := s.readState()
	s.written = saved.Settings
	if saved.Version < stateVersion {
		// If this fails, so does the next save, which says why.
		last, _ := s.migrate(&saved)
		return saved.Settings, last, nil
	}
	if saved.Last != "" {
		var last Edit
		if last, err = s.readEdit(saved.Last); err == nil {
			return saved.Settings, last, nil
		} else if errors.Is(err, fs.ErrNotExist) { // the user has removed it
			err = nil
		}
	}
	sample, _ := s.editsOf(Copy{})
	return saved.Settings, sample[0], err
}

// errSetAside is wrapped by the error for a state file that has made way for a new one.
var errSetAside = errors.New("it has been kept")

func (s *Store) readState() (State, error) {
	fresh := State{Version: stateVersion, Settings: defaultSettings}
	data, err := os.ReadFile(s.statePath())
	if errors.Is(err, fs.ErrNotExist) {
		return fresh, nil
	}
	if err != nil {
		return fresh, err
	}
	saved, err := parse(data)
	if err == nil {
		return saved, nil
	}
	aside := filepath.Join(s.dir, unreadableFile)
	if moveErr := os.Rename(s.statePath(), aside); moveErr != nil {
		return fresh, errors.Join(err, moveErr)
	}
	return fresh, fmt.Errorf("%w; %w as %s", err, errSetAside, aside)
}

func parse(data []byte) (State, error) {
	saved := State{Settings: defaultSettings}
	err := json.Unmarshal(data, &saved)
	if saved.Version > stateVersion {
		return saved, errors.New("a newer version of pixcl wrote the saved state")
	}
	if err == nil {
		err = saved.Settings.Encoding().Validate()
	}
	if errors.Is(err, imageio.ErrUnsupported) { // the format's library has been removed
		saved.Settings.Format, err = defaultSettings.Format, nil
	}
	if err != nil {
		return saved, fmt.Errorf("the saved state is damaged (%w)", err)
	}
	return saved, nil
}

// migrate gives the edit of version 1 a file of its own, and only then drops it from
// the state file. It returns the edit even if it fails.
func (s *Store) migrate(old *State) (Edit, error) {
	edit := newEdit(old.Picture)
	edit.Steps, edit.Size, edit.Used = old.Steps, s.sizeOf(old.Picture), time.Now()
	if _, err := s.writeEdit(edit); err != nil {
		return edit, err
	}
	// The first release did not note which attachments its recipes name.
	_, attachments := s.sortAttachments(nil)
	if err := s.spare(attachments); err != nil {
		return edit, err
	}
	*old = State{Version: stateVersion, Settings: old.Settings, Last: edit.slot.file}
	return edit, writeJSON(s.statePath(), old)
}

// writeState reads the file again, since another window may have written it.
func (s *Store) writeState(settings Settings, last string) error {
	saved, err := s.readState()
	if err != nil && !errors.Is(err, errSetAside) {
		return err
	}
	if saved.Version < stateVersion {
		if _, err := s.migrate(&saved); err != nil {
			return err
		}
	}
	if saved.Last == "" { // the file is new
		saved.Settings = settings
	}
	saved.Settings, saved.Last = saved.Settings.changed(s.written, settings), last
	if err := writeJSON(s.statePath(), saved); err != nil {
		return err
	}
	s.written = settings
	return nil
}
