package profile

import (
	"encoding/binary"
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
		return newGrid(evaluator(pipeline), 4, inkNodes).convertDeep, nil
	})
}

// convertDeep is convert for deep rows of four channels.
func (g *grid) convertDeep(row []byte) {
	spacing := 257 * g.spacing
	for ; len(row) >= 8; row = row[8:] {
		var path walk
		for c := range 4 {
			level := int(binary.BigEndian.Uint16(row[2*c:]))
			node := g.cells[level/257].node
			path.add(c, node, level-node*spacing, g.strides[c])
		}
		pixel := [4]uint16{3: math.MaxUint16}
		for c, sum := range g.mix(&path, spacing) {
			pixel[c] = uint16(raster.Rescale(sum, uint32(spacing*255*256), math.MaxUint16))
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
