package imageio

import (
	"context"
	"errors"
	"fmt"
	"image"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/pixcl/pixcl/imageio/internal/metadata/profile"
	"github.com/pixcl/pixcl/imageio/internal/raster"
	"github.com/pixcl/pixcl/internal/engine/colourspace"
	"github.com/pixcl/pixcl/internal/engine/pixels"
)

// An OutputProfile is an RGB colour space to write pictures in, with
// [EncodeOptions.Profile]. It comes from [SRGB], [DisplayP3] or [ParseOutputProfile],
// and is safe for concurrent use.
type OutputProfile struct {
	profile *profile.Profile
	space   *colourspace.Space
	// last serves the next frame or file, which mostly has the same profile.
	last atomic.Pointer[recolouring]
}

var builtInSRGB, builtInP3 = builtInProfile(profile.SRGB), builtInProfile(profile.DisplayP3)

func builtInProfile(build func() []byte) func() *OutputProfile {
	return sync.OnceValue(func() *OutputProfile {
		p, _ := ParseOutputProfile(build()) // it is sound
		return p
	})
}

// SRGB returns the space of the web, and of pictures without a profile.
func SRGB() *OutputProfile { return builtInSRGB() }

// DisplayP3 returns the wider space of phones' cameras and screens.
func DisplayP3() *OutputProfile { return builtInP3() }

// ParseOutputProfile reads an ICC profile, and says why if pictures cannot be
// converted into it.
func ParseOutputProfile(icc []byte) (*OutputProfile, error) {
	if len(icc) > maxOutputProfile {
		return nil, fmt.Errorf("a profile may have at most %d MB", maxOutputProfile>>20)
	}
	p, err := parseRGB(icc)
	if err != nil {
		return nil, err
	}
	switch space, usable := colourspace.Parse(string(p.Data)); {
	case !usable:
		return nil, errors.New("the profile lacks usable primaries, curves or tables")
	case !space.Reachable():
		return nil, errors.New("the profile is for input only: it does not say how to convert into its space")
	default:
		return &OutputProfile{profile: p, space: space}, nil
	}
}

// maxOutputProfile is what is read back from a PNG.
const maxOutputProfile = 4 << 20

// allowsGrey is false for a profile that was asked for, since a grey file cannot hold
// it. Without any it is sRGB.
func (p *OutputProfile) allowsGrey() bool { return p == nil || p.space == colourspace.SRGB() }

// A recolouring leads from a picture's profile to an output's.
type recolouring struct {
	from   string
	depth  raster.Depth
	usable bool
	// convert is nil if no pixel would change.
	convert func(row []byte)
}

func (p *OutputProfile) from(icc []byte, depth raster.Depth) *recolouring {
	if last := p.last.Load(); last != nil && last.from == string(icc) && last.depth == depth {
		return last
	}
	r := &recolouring{from: string(icc), depth: depth}
	source, usable := colourspace.Parse(r.from)
	if r.usable = usable || icc == nil; depth == raster.Deep {
		r.convert = p.space.DeepConverter(source)
	} else {
		r.convert = p.space.Converter(source)
	}
	p.last.Store(r)
	return r
}

// A recolourer converts the rows that a [Writer] is given, at depth, and then rounds them
// if the file is less deep.
type recolourer struct {
	convert             func(row []byte)
	depth, stored       raster.Depth
	converted, narrowed *image.NRGBA
}

// recolouredFor returns m as it is once the pixels are in the options' profile, and
// what takes them there.
func (m Metadata) recolouredFor(opts EncodeOptions) (Metadata, recolourer) {
	r := recolourer{depth: opts.depth(), stored: opts.depth()}
	to, working, bare := opts.Profile, raster.DepthFor(opts.Depth), containers[opts.Format].bare
	// An encoder converts shallow rows itself.
	if to == nil && (!bare || working == raster.Shallow || m.profile == nil) {
		return m, r
	}
	m.edited = slices.Clone(m.edited)
	var embedded *profile.Profile
	if !bare {
		embedded = to.profile
	} else {
		if to != nil && to.space != colourspace.SRGB() {
			m.edited.Remark("%s holds no colour profile, so the colours are sRGB and not %q", opts.Format, to.profile.Name())
		}
		to = SRGB()
	}
	way := to.from(m.Profile(), working)
	if !way.usable {
		m.edited.Add("the picture's colour profile cannot be applied, so its colours were taken for sRGB")
	}
	if r.convert = way.convert; r.convert != nil {
		if r.depth = working; opts.Profile == nil {
			m.edited.Add(noticeConverted, opts.Format)
		}
	}
	return m.tagged(embedded, to.space == colourspace.SRGB()), r
}

// feed gives write a strip of some depth, converted, in one piece or several.
func (r *recolourer) feed(ctx context.Context, strip *image.NRGBA, given raster.Depth, write func(*image.NRGBA) error) error {
	if r.convert == nil && given == r.stored {
		return write(strip)
	}
	width := given.Size(strip).X
	return inPieces(strip, &r.converted, width, r.depth, func(piece, converted *image.NRGBA) error {
		err := pixels.Bands(ctx, converted.Rect, func(band image.Rectangle) error {
			for y := band.Min.Y; y < band.Max.Y; y++ {
				if r.depth.Copy(raster.Row(converted, y), raster.Row(piece, y), given); r.convert != nil {
					r.convert(raster.Row(converted, y))
				}
			}
			return nil
		})
		switch {
		case err != nil:
			return err
		case r.depth == r.stored:
			return write(converted)
		}
		return inPieces(converted, &r.narrowed, width, r.stored, func(piece, narrowed *image.NRGBA) error {
			r.stored.Paste(narrowed, piece, r.depth)
			return write(narrowed)
		})
	})
}
