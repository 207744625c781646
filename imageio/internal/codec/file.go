package codec

import (
	"image"

	"github.com/pixcl/pixcl/imageio/internal/raster"
)

const (
	// MaxMetadata bounds the bytes of any one block as it is read.
	MaxMetadata = 16 << 20
	// MaxDescription bounds each of a picture's EXIF, XMP and IPTC, which
	// cost several times their size to parse and write again.
	MaxDescription = 4 << 20
)

// Metadata holds each kind without the framing that a container gives it.
type Metadata struct {
	ICC, EXIF, XMP, IPTC []byte
	Texts                []Text
	Resolution           Resolution
	// ColourChunks are a PNG's own words for the colour space, by chunk name.
	ColourChunks map[string][]byte
}

// File is what a container says of its picture.
type File struct {
	Metadata
	// Photoshop holds that program's resources, among which IPTC may be.
	Photoshop []byte
	// Size is that of the pixels as a decoder returns them.
	Size image.Point
	Storage
	// Frames counts frames or pages. It may be 0 for a single picture.
	Frames int
	Playback
	// Overhang is by how many pixels, in all, frames are larger than their canvas.
	Overhang int64
	// IgnoreOrientation is set where the decoder turns the picture as the
	// container says, and EXIF only repeats that.
	IgnoreOrientation bool
	// BuiltIn says that Go's codec reads the file best, so that no library is loaded.
	BuiltIn bool
	// HoldsJPEG is set for a TIFF page that is compressed so.
	HoldsJPEG bool
	// ToFullRange returns what changes a decoded row in place. It is nil unless black and
	// white are stored at video's levels.
	ToFullRange func(raster.Depth) func(row []byte)
	// KeepsDepth asks a decoder for deep pixels if the file has more than 8 bits.
	KeepsDepth bool
	Fidelity   Fidelity
	Notices    Notices

	textBytes int
}

// Wanted is the depth at which a decoder is to give the pixels, if it can.
func (f *File) Wanted() raster.Depth {
	if !f.KeepsDepth {
		return raster.Shallow
	}
	return raster.DepthFor(f.Depth)
}

// Storage is how a file keeps a pixel.
type Storage struct {
	// Depth is the bits of a sample, or of an index.
	Depth int
	// Alpha says that the file can hold transparency, whether or not a pixel has any.
	Alpha, Grey, Indexed bool
	// Floating is set if the samples are floating-point numbers.
	Floating bool
}

// Fidelity is what an encoder must be asked for to store pixels as well as a file does.
type Fidelity struct {
	Quality    int
	FullChroma bool
	// These keep a JPEG as compact as it was.
	Progressive, Optimize bool
}
