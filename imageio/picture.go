// Package imageio turns image files into pixels and back, with their metadata.
//
// [Decode] and [Encode] take whole pictures; [Open] and [NewWriter] take rows, and
// need little memory however large the picture is.
//
// Every function is safe for concurrent use. System libraries are loaded when
// a file first needs them, and none is needed to build.
package imageio

import "image"

// Header is what a file says of itself ahead of its pixels.
type Header struct {
	Format Format
	// Size is that of the whole picture, upright.
	Size image.Point
}

// Picture is a decoded file.
type Picture struct {
	Header
	// Pixels are upright, start at (0, 0), and are in the colour space that
	// Metadata describes. They are smaller than Size only after
	// [DecodeOptions.Fit].
	Pixels *image.NRGBA
	// Pixels64 take the place of Pixels, which are then nil, if the file has more than 8 bits
	// and [DecodeOptions.Depth] is 16.
	Pixels64 *image.NRGBA64
	Metadata Metadata
	// Notices tell the user what the file held that Pixels do not.
	Notices []string
}
