package imageio

import (
	"cmp"
	"math"

	"github.com/pixcl/pixcl/imageio/internal/codec"
	"github.com/pixcl/pixcl/imageio/internal/metadata/iptc"
	"github.com/pixcl/pixcl/imageio/internal/metadata/place"
	"github.com/pixcl/pixcl/imageio/internal/metadata/profile"
	"github.com/pixcl/pixcl/imageio/internal/metadata/xmp"
	"github.com/pixcl/pixcl/imageio/internal/raster"
)

// adopt returns the metadata that is true of the upright pixels, and the changes
// that make a row of them RGB.
func (f *inspected) adopt(depth raster.Depth, inks bool, grey func() bool) (meta Metadata, changes []func(row []byte)) {
	f.noteRounding(depth)
	meta.colourChunks = f.ColourChunks
	var convert profile.Converter
	meta.profile, convert = f.colorSpace(depth, inks, grey)
	if f.ToFullRange != nil {
		changes = append(changes, f.ToFullRange(depth))
	}
	if meta.description = f.describe(); convert != nil {
		changes = append(changes, convert)
		if meta.colourChunks = nil; meta.xmp != nil {
			meta.xmp.ForgetColorSpace()
		}
	}
	// Where the container turns the picture, EXIF still says how its own geometry lies.
	turn := 1
	if f.exif != nil {
		turn = f.exif.Orientation()
	}
	meta.turn, meta.stored = place.Upright(turn), raster.Orientation(turn).Size(f.orientation.Size(f.Size))
	if meta.resolution = f.resolution(); turn >= 5 {
		meta.resolution = meta.resolution.Transposed()
	}
	notices := f.Notices
	meta.origin = origin{f.format, f.Fidelity, f.Storage, depth, new(readNotices)}
	meta.origin.notices.Store(&notices)
	return meta, changes
}

// describe parses the blocks, and leaves out what is not of the base picture.
func (f *inspected) describe() (d description) {
	if f.exif != nil {
		f.Notices.Join(f.exif.Notices...)
		records, resources := f.exif.TakeIPTC()
		if f.IPTC == nil {
			f.IPTC = records
		}
		f.Photoshop = append(f.Photoshop, resources...)
		if f.exif.DropZeroedLocation(); len(f.exif.Fields) > 0 {
			d.exif = f.exif
		}
	}
	iptc.ReadResources(f.Photoshop, f.File)
	d.iptc, d.texts = iptc.Detach(f.IPTC, &f.Notices), f.Texts
	if len(f.XMP) > 0 {
		var err error
		if d.xmp, err = xmp.Parse(f.XMP); err != nil {
			f.Notices.Omit("%v", err)
		} else {
			d.xmp.Detach(&f.Notices)
		}
	}
	return d
}

// resolution prefers the container's, since many programs change that alone.
func (f *inspected) resolution() codec.Resolution {
	if f.exif == nil {
		return f.Resolution
	}
	own, repeated := f.Resolution, f.exif.Resolution()
	if x, y := own.Per(codec.Inch); math.Abs(float64(x)-repeated.X) < 1 && math.Abs(float64(y)-repeated.Y) < 1 || own.Relative {
		return cmp.Or(repeated, own) // the more exact
	}
	if own != (codec.Resolution{}) && repeated != (codec.Resolution{}) {
		f.Notices.Remark("the file states two print resolutions; EXIF's %.6g was left out for %.6g", repeated.X, own.X)
	}
	return cmp.Or(own, repeated)
}

// colorSpace returns the RGB profile to carry, or how to convert to sRGB.
func (f *inspected) colorSpace(depth raster.Depth, inks bool, grey func() bool) (carried *profile.Profile, convert profile.Converter) {
	data := f.ICC
	if inks {
		convert = profile.PlainInks(depth)
		f.Notices.Add("CMYK was converted to sRGB")
	} else if data == nil && f.ColourChunks["sRGB"] == nil && f.ColourChunks["cICP"] == nil && f.exif != nil && f.exif.AdobeRGB() {
		data = profile.AdobeRGB()
	}
	if data == nil {
		return nil, convert
	}
	if standsFor := profile.FromGreys(data); standsFor != nil {
		data = standsFor
	}
	p, err := profile.Parse(data)
	switch {
	case err != nil:
	case p.Space == profile.RGB && !inks:
		return p, nil
	case p.Space == profile.CMYK && inks, p.Space == profile.Grey && !inks && grey():
		var exact profile.Converter
		switch {
		case depth == raster.Shallow:
			exact, err = p.ToSRGB()
		case inks:
			exact, err = p.DeepInks()
		default: // converting would change the samples
			carried, err = p.InRGB()
		}
		if err != nil {
			f.Notices.Add("the colour profile cannot be applied, and was ignored: %v", err)
			return nil, convert
		}
		if p.Space == profile.Grey && carried == nil {
			f.Notices.Add("grey was converted to sRGB through its profile, which was left out")
		}
		return carried, exact
	}
	f.Notices.Add("the colour profile is damaged or does not fit the picture, and was ignored")
	return nil, convert
}

func (f *inspected) hasGreyProfile() bool {
	if f.ICC == nil {
		return false
	}
	p, err := profile.Parse(f.ICC)
	return err == nil && p.Space == profile.Grey
}
