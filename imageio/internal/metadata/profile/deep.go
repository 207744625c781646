package profile

import (
	"math"

	"github.com/kovidgoyal/imaging/prism/meta/icc"

	"github.com/pixcl/pixcl/imageio/internal/raster"
	"github.com/pixcl/pixcl/internal/engine/detmath"
)

// InRGB returns an RGB profile under which greys look as they do under a grey one, so that
// their samples need no converting. It has sRGB's primaries.
func (p *Profile) InRGB() (*Profile, error) {
	return withParsed(p, func(parsed *icc.Profile) (*Profile, error) {
		curve := p.curveOfGreys
		if curve == nil {
			pipeline, err := parsed.CreateTransformerToSRGB(intent, true, 1, true, false, true)
			if err != nil {
				return nil, err
			}
			exact := evaluator(pipeline)
			curve = curveTag(func(v float64) float64 { return detmath.SRGBToLinear(min(max(exact([4]float64{v})[1], 0), 1)) })
		}
		rgb, err := Parse(buildWith(p.Name(), srgbPrimaries.toXYZ(), curve))
		if err == nil {
			rgb.Greys = p.Data
		}
		return rgb, err
	})
}

// DeepInks is ToSRGB for the deep rows of a CMYK picture.
func (p *Profile) DeepInks() (Converter, error) {
	return withParsed(p, func(parsed *icc.Profile) (Converter, error) {
		pipeline, err := parsed.CreateTransformerToSRGB(intent, true, 4, true, false, true)
		if err != nil {
			return nil, err
		}
		return func(row []byte) { convertInks(row, evaluator(pipeline)) }, nil
	})
}

// convertInks works out each pixel, since a grid is some levels of 8 bits off at sRGB's edge.
func convertInks(row []byte, exact transform) {
	for ; len(row) >= 8; row = row[8:] {
		var inks [4]float64
		for c := range inks {
			inks[c] = float64(raster.Deep.Get(row, c)) / math.MaxUint16
		}
		pixel := [4]uint16{3: math.MaxUint16}
		for c, value := range exact(inks) {
			pixel[c] = uint16(float64(min(max(value, 0), 1)*math.MaxUint16) + 0.5)
		}
		raster.Deep.SetPixel(row, pixel)
	}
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
