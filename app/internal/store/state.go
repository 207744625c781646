package store

import (
	"github.com/pixcl/pixcl/app/internal/edit"
	"github.com/pixcl/pixcl/imageio"
)

// stateVersion is that of the state file. A file of a later version is set aside.
const stateVersion = 1

// State is all that survives a restart.
type State struct {
	Version  int      `json:"version"`
	Settings Settings `json:"settings"`
	// Picture is the open picture. The zero value is the sample.
	Picture Copy   `json:"picture,omitzero"`
	Steps   []Step `json:"steps"`
}

// Settings are the user's standing choices.
type Settings struct {
	// Theme is "system", "light" or "dark".
	Theme string `json:"theme"`
	// Device is a name for --device.
	Device  string         `json:"device"`
	Format  imageio.Format `json:"format"`
	Quality int            `json:"quality"`
	Strip   bool           `json:"strip"`
}

func defaultState() State {
	return State{
		Version:  stateVersion,
		Settings: Settings{Theme: "system", Device: "auto", Format: imageio.JPEG, Quality: imageio.DefaultQuality},
	}
}

// Encoding returns the settings that an export follows.
func (s Settings) Encoding() imageio.EncodeOptions {
	return imageio.EncodeOptions{Format: s.Format, Quality: s.Quality, Strip: s.Strip, Optimize: true}
}

// Chain builds the stored steps.
func (s State) Chain() (edit.Chain, []error) { return ChainOf(s.Steps) }
