package host

import (
	"image"

	"github.com/pixcl/pixcl/app/internal/preview"
	"github.com/pixcl/pixcl/pipeline"
)

// The app's own Picture, Edit and Files have these too. Another program's, as in its tests, need not.
type (
	sourced  interface{ Source() *preview.Source }
	deepEdit interface{ Deep() bool }
	limited  interface{ MaxDeepPixels() int64 }
)

// Edited returns the edit at the depth that it is shown with, and the open picture with
// all its bits, or nil.
func Edited(h Host) (chain *pipeline.Pipeline, original image.Image) {
	chain = pipeline.New(h.Edit().Chain().Filters()...)
	switch picture := h.Picture().(type) {
	case nil:
		return chain, nil
	case sourced:
		return chain.WithDepth(picture.Source().Depth), picture.Source().Pixels
	default:
		return chain, picture.Pixels()
	}
}

// AsksForDepth reports whether the edit is to run at 16 bits on any picture.
func AsksForDepth(h Host) bool {
	own, ok := h.Edit().(deepEdit)
	return ok && own.Deep()
}

// MaxDeepPixels is the limit of Files.Decoding for a picture at 16 bits.
func MaxDeepPixels(h Host) int64 {
	if own, ok := h.Files().(limited); ok {
		return own.MaxDeepPixels()
	}
	return h.Files().Decoding().MaxPixels
}
