// Package colourspace converts colours between RGB spaces that ICC profiles
// describe. Its results go into filters' pixels, so unlike those of an ICC library
// they are the same on every processor: see package detmath.
package colourspace

import (
	"context"
	"image"
	"image/color"
	"math"
	"slices"
	"sync"

	"github.com/pixcl/pixcl/internal/engine/detmath"
	"github.com/pixcl/pixcl/internal/engine/pixels"
)

// Tagged is a picture with the ICC profile of its colours.
type Tagged struct {
	*image.NRGBA
	Profile []byte
}

// Space is an RGB colour space. It is immutable.
type Space struct {
	profile string
	toXYZ   func(levels) vector
	// fromXYZ is nil if the profile only says how colours look.
	fromXYZ func(vector) levels
	// These are the same at 16 bits.
	deepToXYZ   func(deepLevels) vector
	deepFromXYZ func(vector) deepLevels
	// lights is nil if either way goes through a profile's tables.
	lights *lights

	findCurve sync.Once
	curve     *Curve
}

type levels = [3]uint8

// SRGB returns the space of whatever has no profile.
var SRGB = sync.OnceValue(func() *Space {
	primaries := matrix{{0.436041, 0.385113, 0.143046}, {0.222485, 0.716905, 0.060610}, {0.013920, 0.097067, 0.713913}}
	return additive(primaries, [3]curve{detmath.SRGBToLinear, detmath.SRGBToLinear, detmath.SRGBToLinear})
})

// Of returns a profile's space. That is SRGB for any profile that is sRGB in
// effect and, as in viewers, for one that is missing or unusable.
func Of(profile string) *Space {
	s, _ := Parse(profile)
	return s
}

// Parse is [Of], but also reports whether the profile can be used.
func Parse(profile string) (_ *Space, usable bool) {
	s := read(profile)
	if s == nil || s.looksLike(SRGB()) {
		return SRGB(), s != nil
	}
	s.profile = profile
	return s, true
}

// looksLike reports whether colours across the cube are within a level of other's.
func (s *Space) looksLike(other *Space) bool {
	probes := [...]uint8{0, 12, 40, 100, 180, 255}
	light := func(level uint8) float64 { return detmath.SRGBToLinear(float64(level) / 255) }
	for i := range 6 * 6 * 6 {
		colour := levels{probes[i/36], probes[i/6%6], probes[i%6]}
		// Beside a bright channel, the rounding of a profile's numbers is worth several levels of a dark one.
		slack := light(slices.Max(colour[:])) / 400
		for c, got := range other.fromXYZ(s.toXYZ(colour)) {
			if max(got, colour[c])-min(got, colour[c]) > 1 && math.Abs(light(got)-light(colour[c])) > slack {
				return false
			}
		}
	}
	return true
}

// Is reports whether both are the same space.
func (s *Space) Is(other *Space) bool { return s.profile == other.profile }

// from returns the conversion into s, or nil if it would change nothing.
func (s *Space) from(source *Space) func(levels) levels {
	switch {
	case s.Is(source):
		return nil
	case s.fromXYZ == nil:
		return SRGB().from(source)
	}
	return func(colour levels) levels { return s.fromXYZ(source.toXYZ(colour)) }
}

// Colour returns the values that show the sRGB colour c in s.
func (s *Space) Colour(c color.NRGBA) color.NRGBA {
	convert := s.from(SRGB())
	if convert == nil {
		return c
	}
	v := convert(levels{c.R, c.G, c.B})
	return color.NRGBA{v[0], v[1], v[2], c.A}
}

// Picture returns img, whose colours are in source, in s. That is img itself if
// nothing changes.
func (s *Space) Picture(img *image.NRGBA, source *Space) *image.NRGBA {
	convert := s.from(source)
	if convert == nil {
		return img
	}
	out := image.NewNRGBA(img.Rect)
	_ = pixels.Bands(context.Background(), img.Rect, func(band image.Rectangle) error { // cannot fail
		// A logo is mostly runs of one colour.
		last, converted := levels{}, convert(levels{})
		for y := band.Min.Y; y < band.Max.Y; y++ {
			row := out.Pix[out.PixOffset(band.Min.X, y):][:4*band.Dx()]
			for copy(row, img.Pix[img.PixOffset(band.Min.X, y):]); len(row) >= 4; row = row[4:] {
				if levels(row) != last {
					last, converted = levels(row), convert(levels(row))
				}
				*(*levels)(row) = converted
			}
		}
		return nil
	})
	return out
}
