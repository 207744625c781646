package export

import (
	"slices"

	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/imageio"
)

// Formats leaves out those whose library this machine lacks, for which it loads them.
func Formats() []imageio.Format {
	return slices.DeleteFunc(imageio.OutputFormats(), func(f imageio.Format) bool { return imageio.EncodeOptions{Format: f}.Validate() != nil })
}

// TakesQuality reports whether the app's quality is for a format. AVIF and HEIC have
// other scales, and keep their defaults.
func TakesQuality(format imageio.Format) bool {
	return slices.Contains([]imageio.Format{imageio.JPEG, imageio.WebP, imageio.JXL, imageio.PDF}, format)
}

// TakesDepth reports whether a format, which may be empty for any, has a choice of depths.
func TakesDepth(format imageio.Format) bool { return format == "" || format.MaxDepth() > 8 }

// In returns the user's choices as they apply to a format, which may be empty for any.
func In(format imageio.Format, o imageio.EncodeOptions) imageio.EncodeOptions {
	if o.Format = format; format != "" && !TakesQuality(format) {
		o.Quality = 0
	}
	if !TakesDepth(format) {
		o.Depth = 0
	}
	return o
}

// Within returns a chain whose result has no side past longSide, unless that is 0.
func Within(longSide int, chain []filters.Filter) []filters.Filter {
	if longSide <= 0 {
		return chain
	}
	return append(slices.Clip(chain), filters.Resize(longSide, longSide).With("enlarge", false))
}
