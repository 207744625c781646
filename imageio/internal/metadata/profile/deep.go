package profile

import (
	"cmp"
	"errors"
	"math"

	"github.com/pixcl/pixcl/imageio/internal/raster"
	"github.com/pixcl/pixcl/internal/engine/colourspace"
)

var errUnusable = errors.New("it lacks a usable curve or table")

// InRGB returns an RGB profile under which greys look as they do under a grey one, so that
// their samples need no converting. It has sRGB's primaries.
func (p *Profile) InRGB() (*Profile, error) {
	light := colourspace.Greys(string(p.Data))
	if light == nil || p.tooLarge != nil {
		return nil, cmp.Or(p.tooLarge, errUnusable)
	}
	curve := p.onlyCurve
	if curve == nil {
		curve = curveTag(light)
	}
	rgb, err := Parse(buildWith(p.Name(), srgbPrimaries.toXYZ(), curve))
	if err == nil {
		rgb.Greys = p.Data
	}
	return rgb, err
}

// DeepInks is ToSRGB for the deep rows of a CMYK picture.
func (p *Profile) DeepInks() (Converter, error) {
	convert := colourspace.DeepInks(string(p.Data))
	if convert == nil || p.tooLarge != nil {
		return nil, cmp.Or(p.tooLarge, errUnusable)
	}
	return convert, nil
}

func plainDeepInks(row []byte) {
	const d, full = raster.Deep, math.MaxUint16
	for ; len(row) >= 8; row = row[8:] {
		paper := full - d.Get(row, 3)
		for c := range 3 {
			d.Set(row, c, ((full-d.Get(row, c))*paper+full/2)/full)
		}
		d.Set(row, 3, full)
	}
}
