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
	convert := func(old deepLevels) deepLevels { return s.deepFromXYZ(source.deepToXYZ(old)) }
	if s.lights != nil && source.lights != nil {
		convert = newDeepMixer(source.lights, s.lights).convert
	}
	order := binary.BigEndian
	return func(row []byte) {
		for ; len(row) >= 8; row = row[8:] {
			old := deepLevels{order.Uint16(row), order.Uint16(row[2:]), order.Uint16(row[4:])}
			c := convert(old)
			if old[0] == old[1] && old[1] == old[2] {
				c = untintedDeep(c)
			}
			order.PutUint32(row, uint32(c[0])<<16|uint32(c[1]))
			order.PutUint16(row[4:], c[2])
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

// untintedDeep keeps the rounding of a profile's numbers from giving a grey a colour.
func untintedDeep(c deepLevels) deepLevels {
	const tint = 12
	if low, high := min(c[0], c[1], c[2]), max(c[0], c[1], c[2]); high-low <= tint {
		middle := low + (high-low)/2
		return deepLevels{middle, middle, middle}
	}
	return c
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
func (ch *deepChannel) level(light uint64) uint16 {
	shift := max(bits.Len64(light)-knotBits-1, 0)
	i := shift<<knotBits + int(light>>(shift&63))
	low, fraction := uint64(ch.knots[i]), light&(1<<(shift&63)-1)
	return uint16((low + (uint64(ch.knots[i+1])-low)*fraction>>(shift&63) + 128) >> 8)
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

func (m *deepMixer) convert(old deepLevels) (c deepLevels) {
	r, g, b := m.from[0].light[old[0]], m.from[1].light[old[1]], m.from[2].light[old[2]]
	weigh := func(light, share uint64) uint64 {
		product, _ := bits.Mul64(light<<(64-shareBits), share)
		return product
	}
	for i := range c {
		shares := &m.shares[i]
		light := int64(weigh(r, shares[0]) + weigh(g, shares[1]) + weigh(b, shares[2]) - maxShare*(r+g+b))
		c[i] = m.to[i].level(uint64(min(max(light, 0), 1<<deepBits)))
	}
	return c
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
		colour[c] = l.channels[c].deep().level(fixedLight(light))
	}
	return colour
}
