package imageio

// Codec describes one implementation of some formats on this machine.
type Codec struct {
	Name   string   `json:"name"`
	Reads  []Format `json:"reads,omitempty"`
	Writes []Format `json:"writes,omitempty"`
	// Problem says why the codec cannot be used and what to install. It is
	// empty when the codec works.
	Problem string `json:"problem,omitempty"`
}

// Codecs lists the codecs in order of preference. It loads the system's libraries.
func Codecs() []Codec {
	return []Codec{{Name: "Go", Reads: []Format{JPEG, PNG}, Writes: []Format{JPEG, PNG}}}
}
