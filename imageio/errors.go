package imageio

import "errors"

// Causes that a caller may want to tell apart, with [errors.Is].
var (
	ErrNotImage = errors.New("not an image in a known format")
	ErrTooLarge = errors.New("too many pixels")
)
