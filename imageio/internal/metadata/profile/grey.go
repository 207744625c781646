package profile

import (
	"bytes"
	"encoding/binary"
	"slices"

	"github.com/pixcl/pixcl/imageio/internal/raster"
	"github.com/pixcl/pixcl/internal/engine/detmath"
)

// standInName marks a grey profile that stands in for an RGB one.
const standInName = "Greys of an RGB profile"

// ForGreys returns a grey profile under which some levels of grey look as they do under
// an RGB one, or nil if they look so with none. ok is false if p tints them, or cannot be applied.
func (p *Profile) ForGreys(levels []byte, depth raster.Depth) (data []byte, ok bool) {
	convert, err := p.ToSRGB()
	if convert == nil {
		return nil, err == nil
	}
	var shown [256][4]byte
	for level := range shown {
		shown[level] = [4]byte{byte(level), byte(level), byte(level), 255}
		convert(shown[level][:])
	}
	apart := func(values ...byte) bool { return slices.Max(values)-slices.Min(values) > 1 }
	if slices.ContainsFunc(levels, func(level byte) bool { return apart(shown[level][:3]...) }) {
		return nil, false
	}
	if !slices.ContainsFunc(levels, func(level byte) bool { return apart(level, shown[level][1]) }) {
		return nil, true
	}
	if depth == raster.Deep && p.onlyCurve != nil {
		return assemble(standInName, Grey, tag{"kTRC", p.onlyCurve}), true
	}
	return assemble(standInName, Grey, tag{"kTRC", curveTag(func(v float64) float64 {
		return detmath.SRGBToLinear(float64(shown[toByte(v)][1]) / 255)
	})}), true
}

// FromGreys undoes ForGreys with sRGB's primaries, so that the samples need no
// converting. It returns nil for a profile that ForGreys did not make.
func FromGreys(data []byte) []byte {
	blank := assemble(standInName, Grey, tag{"kTRC", curveTag(gamma(1))})
	start := len(blank) - 2*curvePoints
	if len(data) != len(blank) || !bytes.HasPrefix(data, blank[:start]) {
		return nil
	}
	return build("sRGB's primaries with a grey picture's curve", srgbPrimaries.toXYZ(), func(v float64) float64 {
		return float64(binary.BigEndian.Uint16(data[start+2*int(toByte(v)):])) / 65535
	})
}
