package colourspace

import (
	"context"
	"encoding/binary"
	"image"
	"math"
	"slices"

	"github.com/pixcl/pixcl/internal/engine/pixels"
)

// Tagged64 is [Tagged] at 16 bits.
type Tagged64 struct {
	*image.NRGBA64
	Profile []byte
}

// Twofold is a deep picture with what its file gives at 8 bits, where rounding gives another.
// Either may be tagged.
type Twofold struct {
	image.Image
	Shallow image.Image
}

type deepLevels = [3]uint16

// DeepConverter is [Space.Converter] for the rows of an *image.NRGBA64.
func (s *Space) DeepConverter(source *Space) func(row []byte) {
	if s.Is(source) || source.looksLike(s) {
		return nil
	}
	if s.lights != nil && source.lights != nil {
		return newDeepMixer(source.lights, s.lights).convert
	}
	return func(row []byte) {
		for ; len(row) >= 8; row = row[8:] {
			pixel := binary.BigEndian.Uint64(row)
			c := s.deepFromXYZ(source.deepToXYZ(deepLevels{uint16(pixel >> 48), uint16(pixel >> 32), uint16(pixel >> 16)}))
			binary.BigEndian.PutUint64(row, recoloured(pixel, uint64(c[0]), uint64(c[1]), uint64(c[2])))
		}
	}
}

// DeepPicture is [Space.Picture] at 16 bits.
func (s *Space) DeepPicture(img *image.NRGBA64, source *Space) *image.NRGBA64 {
	if s.fromXYZ == nil && !s.Is(source) {
		s = SRGB()
	}
	convert := s.DeepConverter(source)
	if convert == nil {
		return img
	}
	out := image.NewNRGBA64(img.Rect)
	_ = pixels.Bands(context.Background(), img.Rect, func(band image.Rectangle) error { // cannot fail
		for y := band.Min.Y; y < band.Max.Y; y++ {
			row := out.Pix[out.PixOffset(band.Min.X, y):][:8*band.Dx()]
			copy(row, img.Pix[img.PixOffset(band.Min.X, y):])
			convert(row)
		}
		return nil
	})
	return out
}

// recoloured returns a pixel with other levels. It keeps the rounding of a profile's numbers
// from giving a grey a colour.
func recoloured(pixel, r, g, b uint64) uint64 {
	const tint = 12
	if uint32(pixel>>32) == uint32(pixel>>16) && max(r, g, b)-min(r, g, b) <= tint {
		r = (max(r, g, b) + min(r, g, b)) / 2
		g, b = r, r
	}
	return r<<48 | g<<32 | b<<16 | pixel&math.MaxUint16
}

// A deepChannel is a curve as tables, both ways.
type deepChannel struct {
	light [1 << 16]float64
	// knots are levels with 8 fraction bits, at lights that are spaced as floats are: their
	// bits go up from leastBits in equal steps.
	knots [(fullBits-leastBits)>>knotShift + 2]uint32
}

const (
	// These are the bits of 2^-54 and of 1. A power curve is so steep at black that the first
	// of 65,535 levels is 2^-35 at a gamma of 2.2, and 2^-48 at 3.
	leastBits, fullBits = (1023 - 54) << 52, 1023 << 52
	// There are 256 knots for each doubling of light.
	knotShift = 52 - 8
)

func newDeepChannel(light curve) *deepChannel {
	ch := new(deepChannel)
	var most float64 // so that a curve which falls somewhere can be searched
	for level := range ch.light {
		most = max(most, unit(light(float64(level)/math.MaxUint16)))
		ch.light[level] = most
	}
	for i := 1; i < len(ch.knots); i++ {
		at := math.Float64frombits(leastBits + uint64(i)<<knotShift)
		above, _ := slices.BinarySearch(ch.light[:], at)
		if ch.knots[i] = uint32(min(above, math.MaxUint16)) << 8; above > 0 && above < len(ch.light) {
			ch.knots[i] -= uint32(256 * (ch.light[above] - at) / (ch.light[above] - ch.light[above-1]))
		}
	}
	return ch
}

// level interpolates between two knots. A negative light has negative bits.
func (ch *deepChannel) level(light float64) uint64 {
	place := uint64(min(max(int64(math.Float64bits(light)), leastBits), fullBits) - leastBits)
	low, high := ch.knots[place>>knotShift], ch.knots[place>>knotShift+1]
	return (uint64(low)<<16 + uint64(high-low)*uint64(uint16(place>>(knotShift-16))) + 1<<23) >> 24
}

// A deepMixer converts between additive spaces.
type deepMixer struct {
	from, to [3]*deepChannel
	shares   matrix
}

func newDeepMixer(from, to *lights) *deepMixer {
	m := new(deepMixer)
	for c := range 3 {
		m.from[c], m.to[c] = from.channels[c].deep(), to.channels[c].deep()
		var alone vector
		alone[c] = 1
		for i, share := range to.fromXYZ.apply(from.toXYZ.apply(alone)) {
			m.shares[i][c] = share
		}
	}
	return m
}

func (m *deepMixer) convert(row []byte) {
	for ; len(row) >= 8; row = row[8:] {
		pixel := binary.BigEndian.Uint64(row)
		r, g, b := m.from[0].light[pixel>>48], m.from[1].light[uint16(pixel>>32)], m.from[2].light[uint16(pixel>>16)]
		red := m.to[0].level(mix(r, g, b, &m.shares[0]))
		green := m.to[1].level(mix(r, g, b, &m.shares[1]))
		blue := m.to[2].level(mix(r, g, b, &m.shares[2]))
		binary.BigEndian.PutUint64(row, recoloured(pixel, red, green, blue))
	}
}

// mix is a dot product that stays in registers.
func mix(r, g, b float64, shares *vector) float64 {
	return float64(r*shares[0]) + float64(g*shares[1]) + float64(b*shares[2])
}

func (l *lights) deepToXYZ(colour deepLevels) vector {
	var light vector
	for c, level := range colour {
		light[c] = l.channels[c].deep().light[level]
	}
	return l.toXYZ.apply(light)
}

func (l *lights) deepFromXYZ(xyz vector) (colour deepLevels) {
	for c, light := range l.fromXYZ.apply(xyz) {
		colour[c] = uint16(l.channels[c].deep().level(light))
	}
	return colour
}
