package host

import (
	"image"

	"github.com/pixcl/pixcl/app/internal/preview"
	"github.com/pixcl/pixcl/pipeline"
)

// The app's own Picture and Edit have these too. Another program's, as in its tests, need not.
type (
	sourced  interface{ Source() *preview.Source }
	deepEdit interface{ Deep() bool }
)

// Edited returns the edit at the depth that it is shown with, and the open picture with
// all its bits, or nil. Running the one on the other gives what Export does.
func Edited(h Host) (chain *pipeline.Pipeline, original image.Image) {
	steps := h.Edit().Chain().Filters()
	if own, ok := h.Picture().(sourced); ok {
		return own.Source().Pipeline(steps...), own.Source().Pixels
	}
	return pipeline.New(steps...), Original(h)
}

// Original returns the open picture with all its bits, or nil.
func Original(h Host) image.Image {
	switch picture := h.Picture().(type) {
	case nil:
		return nil
	case sourced:
		return picture.Source().Pixels
	default:
		return picture.Pixels()
	}
}

// AsksForDepth reports whether the edit is to run at 16 bits on any picture.
func AsksForDepth(h Host) bool {
	own, ok := h.Edit().(deepEdit)
	return ok && own.Deep()
}
