package imageio

import "image"

// Metadata is the colour profile, EXIF and XMP of a file. It is immutable, and
// can be written with pixels of any size. The zero value means plain sRGB.
type Metadata struct{}

// ToSRGB returns img, whose colours are in m's colour space, as sRGB for
// display. It returns img itself when that needs no change, and never
// modifies it.
func (m Metadata) ToSRGB(img *image.NRGBA) *image.NRGBA { return img }
