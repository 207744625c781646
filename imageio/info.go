package imageio

import (
	"cmp"
	"context"
	"io"
	"math"

	"github.com/pixcl/pixcl/imageio/internal/codec"
	"github.com/pixcl/pixcl/imageio/internal/metadata/profile"
	"github.com/pixcl/pixcl/imageio/internal/raster"
)

// Info is what a file says of itself, and of its first frame or page.
type Info struct {
	Header
	// Frames counts frames or pages, and is 1 for a single picture.
	Frames   int
	Animated bool
	// Depth is the bits of a sample, or of an index into the palette.
	Depth int
	// Alpha says that the file can hold transparency, whether or not a pixel has any.
	Alpha, Grey, Indexed bool
	// Orientation is EXIF's, from 1 to 8, which Size has taken into account.
	Orientation int
	// ProfileName is empty without a colour profile. Metadata has only an RGB one.
	ProfileName string
	Metadata    Metadata
}

// Describe reads a file's container and metadata. It decodes no pixel, so it needs no
// codec library, applies no pixel limit, and does not see damage among the pixels.
func Describe(ctx context.Context, r io.Reader) (_ Info, err error) {
	src := codec.NewSource(ctx, r)
	defer explain(ctx, &err)
	defer blame(src, &err)
	f, err := inspect(src, admitting(math.MaxInt64))
	if err := cmp.Or(err, src.Failure()); err != nil {
		return Info{}, err
	}
	info := Info{
		Header: f.header(), Frames: max(f.Frames, 1), Animated: f.Animated, Orientation: int(f.orientation),
		Depth: f.Depth, Alpha: f.Alpha, Grey: f.Grey, Indexed: f.Indexed,
	}
	// Taking the pixels for RGB spares the tables of a CMYK or grey profile.
	info.Metadata, _ = f.adopt(raster.Shallow, false, func() bool { return false })
	info.Metadata.origin = origin{}
	if p, err := profile.Parse(f.ICC); err == nil {
		info.ProfileName = p.Name()
	} else if p := info.Metadata.profile; p != nil {
		info.ProfileName = p.Name()
	}
	return info, nil
}
