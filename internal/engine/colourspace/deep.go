package colourspace

import (
	"context"
	"encoding/binary"
	"image"
	"math"
	"math/bits"
	"slices"

	"github.com/pixcl/pixcl/internal/engine/pixels"
)

// Tagged64 is [Tagged] at 16 bits.
type Tagged64 struct {
	*image.NRGBA64
	Profile []byte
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

// Full light is 1<<deepBits. A power curve is so steep at black that the first of 65,535
// levels is 2^-35 of that at a gamma of 2.2, and 2^-48 at 3.
const deepBits = 54

// A deepChannel is a curve as tables of whole numbers, both ways.
type deepChannel struct {
	light [1 << 16]uint64
	// knots are levels with 8 fraction bits, at lights that are spaced as floats are.
	knots [(deepBits-knotBits+1)<<knotBits + 2]uint32
}

// There are 1<<knotBits knots for each doubling of light.
const knotBits = 8

func fixedLight(light float64) uint64 { return uint64(float64(unit(light) * (1 << deepBits))) }

func newDeepChannel(light curve) *deepChannel {
	ch := new(deepChannel)
	var most uint64 // so that a curve which falls somewhere can be searched
	for level := range ch.light {
		most = max(most, fixedLight(light(float64(level)/math.MaxUint16)))
		ch.light[level] = most
	}
	for i := 1; i < len(ch.knots); i++ {
		shift := max(i>>knotBits-1, 0)
		at := uint64(i-shift<<knotBits) << shift
		above, _ := slices.BinarySearch(ch.light[:], at)
		if ch.knots[i] = uint32(min(above, math.MaxUint16)) << 8; above > 0 && above < len(ch.light) {
			ch.knots[i] -= uint32((ch.light[above] - at) << 8 / (ch.light[above] - ch.light[above-1]))
		}
	}
	return ch
}

// level interpolates between two knots. light is at most full.
func (ch *deepChannel) level(light uint64) uint64 {
	shift := uint(bits.Len64(light>>(knotBits+1))) & 63
	knots := ch.knots[shift<<knotBits+uint(light>>shift):][:2]
	return (uint64(knots[0]) + uint64(knots[1]-knots[0])*(light&(1<<shift-1))>>shift + 128) >> 8
}

// A deepMixer converts between additive spaces, in whole numbers.
type deepMixer struct {
	from, to [3]*deepChannel
	// shares is a matrix with shareBits fraction bits, and maxShare more so that none is negative.
	shares [3][3]uint64
}

const maxShare, shareBits = 32, 57

func newDeepMixer(from, to *lights) *deepMixer {
	m := new(deepMixer)
	for c := range 3 {
		m.from[c], m.to[c] = from.channels[c].deep(), to.channels[c].deep()
		var alone vector
		alone[c] = 1
		for i, share := range to.fromXYZ.apply(from.toXYZ.apply(alone)) {
			m.shares[i][c] = uint64(int64(float64(min(max(share, -maxShare), maxShare)*(1<<shareBits)))) + maxShare<<shareBits
		}
	}
	return m
}

func (m *deepMixer) convert(row []byte) {
	const room = 64 - shareBits
	for ; len(row) >= 8; row = row[8:] {
		pixel := binary.BigEndian.Uint64(row)
		r, g, b := m.from[0].light[pixel>>48]<<room, m.from[1].light[uint16(pixel>>32)]<<room, m.from[2].light[uint16(pixel>>16)]<<room
		surplus := (r + g + b) >> room * maxShare
		red := m.to[0].level(mix(r, g, b, surplus, &m.shares[0]))
		green := m.to[1].level(mix(r, g, b, surplus, &m.shares[1]))
		blue := m.to[2].level(mix(r, g, b, surplus, &m.shares[2]))
		binary.BigEndian.PutUint64(row, recoloured(pixel, red, green, blue))
	}
}

func mix(r, g, b, surplus uint64, shares *[3]uint64) uint64 {
	r, _ = bits.Mul64(r, shares[0])
	g, _ = bits.Mul64(g, shares[1])
	b, _ = bits.Mul64(b, shares[2])
	return uint64(min(max(int64(r+g+b-surplus), 0), 1<<deepBits))
}

func (l *lights) deepToXYZ(colour deepLevels) vector {
	var light vector
	for c, level := range colour {
		light[c] = float64(l.channels[c].deep().light[level]) / (1 << deepBits)
	}
	return l.toXYZ.apply(light)
}

func (l *lights) deepFromXYZ(xyz vector) (colour deepLevels) {
	for c, light := range l.fromXYZ.apply(xyz) {
		colour[c] = uint16(l.channels[c].deep().level(fixedLight(light)))
	}
	return colour
}
