package imageio

import (
	"cmp"
	"fmt"
	"image"
	"image/color"

	"github.com/pixcl/pixcl/internal/engine/pixels"
)

const (
	// DefaultMaxPixels is the largest picture that is opened unless asked otherwise.
	DefaultMaxPixels = pixels.DefaultLimit
	// DefaultQuality is the quality of JPEG, WebP and JPEG XL output unless asked
	// otherwise. AVIF and HEIC have other scales, on which they get 60 and 50.
	DefaultQuality = 90
)

// DecodeOptions adjust reading. The zero value reads the whole picture.
type DecodeOptions struct {
	// MaxPixels refuses larger pictures from their header, with [ErrTooLarge].
	// Zero means DefaultMaxPixels. A side may be a million pixels long, or a
	// 300th of MaxPixels if that is more.
	MaxPixels int64
	// Fit asks for a preview, to be shown fitted into a box of this size. The
	// pixels may come reduced, but never below the size at which they are shown.
	Fit image.Point
	// Frame takes that frame or page, counted from 1, and gives no notice of the others.
	// Zero takes the first. [Source.All] gives them all.
	Frame int
	// Depth 16 keeps the samples of a file that has more than 8 bits: see [Picture.Pixels64]
	// and [Reader.ReadRows64]. With 8 or zero they are rounded, with a notice.
	Depth int
	// GoCodecs uses the built-in codec for every format that has one.
	GoCodecs bool
}

// EncodeOptions adjust writing.
type EncodeOptions struct {
	// Format is required by Encode. WriteFile takes it from the name when it is empty.
	Format Format
	// Quality, from 1 to 100, is for lossy formats. Zero means the format's default:
	// see DefaultQuality. All but JPEG are lossless at 100.
	Quality int
	// Depth 16 writes as many bits as [Format.MaxDepth] allows, unless Colors is set. It
	// rounds once, after any conversion to Profile. Zero means 8.
	Depth int
	// FullChroma writes JPEG, AVIF and HEIC as 4:4:4 instead of 4:2:0.
	FullChroma bool
	// HalfChroma makes [NewRewriter] write 4:2:0 over a file that had more.
	HalfChroma bool
	// Progressive writes a JPEG that sharpens as it loads. It implies Optimize.
	Progressive bool
	// Optimize fits a JPEG's codes to the picture: the same pixels in fewer bytes.
	Optimize bool
	// Lossless keeps every pixel. A format that cannot is refused.
	Lossless bool
	// Effort, from 1 to 9, trades time for a smaller file. Zero is the format's default.
	Effort int
	// Colors, from 2 to 256, reduces the picture to a palette, with dither. Zero does not.
	// A format that would blur the palette, such as JPEG, is refused.
	Colors int
	// MaxBytes, unless it is zero, asks for the best quality at which the whole file is
	// no larger, up to any Quality. A notice tells which. If there is none, nothing is
	// written, and the error wraps [ErrDoesNotFit]. It implies Optimize.
	MaxBytes int64
	// Strip leaves out EXIF, XMP, IPTC, comments and texts. The colour profile stays,
	// and so does the print resolution, except in WebP.
	Strip bool
	// StripGPS leaves out only the location, as [Metadata.WithoutLocation] does.
	StripGPS bool
	// Profile, unless it is nil, is the space that the pixels are converted into. It is
	// embedded; a format that holds no profile gets sRGB.
	Profile *OutputProfile
	// DPI, Copyright and Artist, unless they are zero, are set as by Metadata's With
	// methods. They are written even with Strip.
	DPI               float64
	Copyright, Artist string
	// Background shows through transparency where the format has none. It is
	// an sRGB colour whose alpha is ignored; nil means white.
	Background color.Color
	// GoCodecs uses the built-in codec for every format that has one.
	GoCodecs bool

	// only is the codec of a picture that is one of several in its file.
	only *implementation
}

// Validate reports what Encode would refuse in the options, so that a caller
// can fail before doing any work. For a format that needs a library it loads
// that, and the error for a missing one matches [ErrUnsupported].
func (o EncodeOptions) Validate() error {
	if !o.Format.Writable() {
		return fmt.Errorf("cannot write the format %q (%s)", o.Format, writableHint)
	}
	if o.Quality < 0 || o.Quality > 100 {
		return fmt.Errorf("quality %d is not between 1 and 100", o.Quality)
	}
	if o.MaxBytes < 0 {
		return fmt.Errorf("a file cannot fit in %d bytes", o.MaxBytes)
	}
	if o.Effort < 0 || o.Effort > 9 {
		return fmt.Errorf("effort %d is not between 1 and 9", o.Effort)
	}
	if o.Lossless && !o.Format.canBeLossless() {
		return fmt.Errorf("%s cannot be lossless (png, webp, tiff, avif, heic and jxl can)", o.Format)
	}
	if err := cmp.Or(checkDepth(o.Depth), o.checkColors(), o.checkEdits()); err != nil || builtIn().offers(work{format: o.Format, writes: true}) {
		return err
	}
	return o.withCodec(func(implementation) error { return nil })
}
