package export

import (
	"path/filepath"
	"strings"

	"github.com/pixcl/pixcl/imageio"
)

// Extension is the one that the job's file should have.
func (j Job) Extension() string {
	if j.Exporter != nil {
		return j.ExporterExtension
	}
	return j.Encoding.Format.Extensions()[0]
}

// Complete returns the path to write for one that the user typed. A name that
// states no format gets the job's extension, so it replaces no other kind of file.
func (j Job) Complete(path string) (string, error) {
	if j.Exporter != nil {
		return WithExtension(path, j.Extension()), nil
	}
	format, err := imageio.ParseFormat(filepath.Ext(path))
	if err != nil {
		return path + j.Extension(), nil
	}
	return path, imageio.EncodeOptions{Format: format}.Validate()
}

// WithExtension keeps one kind of file from being written over another.
func WithExtension(path, extension string) string {
	if strings.HasSuffix(strings.ToLower(path), strings.ToLower(extension)) {
		return path
	}
	return path + extension
}

// For returns the job in the format that path states, if it states one.
func (j Job) For(path string) Job {
	if format, err := imageio.ParseFormat(filepath.Ext(path)); err == nil {
		j.Encoding.Format = format
	}
	return j
}

// Lossy reports whether the encoding costs detail.
func (j Job) Lossy() bool {
	switch e := j.Encoding; e.Format {
	case imageio.JPEG, imageio.PDF, imageio.AVIF, imageio.HEIC:
		return true
	default:
		return TakesQuality(e.Format) && (e.Quality < 100 || e.MaxBytes > 0)
	}
}
