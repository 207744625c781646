package colourspace

import (
	"encoding/binary"
	"math"

	"github.com/pixcl/pixcl/internal/engine/detmath"
)

// DeepInks returns what makes opaque sRGB of a 16-bit row in a CMYK profile's inks, or nil if
// the profile cannot be used. It works out each pixel, since a grid would be far off at sRGB's edge.
func DeepInks(profile string) func(row []byte) {
	toXYZ := readPrint(profile, inkSpace, values{1, 1, 1, 1})
	if toXYZ == nil {
		return nil
	}
	return func(row []byte) {
		for ; len(row) >= 8; row = row[8:] {
			var inks values
			for c := range inks {
				inks[c] = float64(binary.BigEndian.Uint16(row[2*c:])) / math.MaxUint16
			}
			c := SRGB().deepFromXYZ(toXYZ(inks))
			binary.BigEndian.PutUint64(row, uint64(c[0])<<48|uint64(c[1])<<32|uint64(c[2])<<16|math.MaxUint16)
		}
	}
}

// Greys returns the light of each value under a grey profile, both from 0 to 1, or nil if
// the profile cannot be used.
func Greys(profile string) func(float64) float64 {
	toXYZ := readPrint(profile, greySpace, values{})
	if toXYZ == nil {
		return nil
	}
	return func(v float64) float64 { return unit(toXYZ(values{v})[1]) }
}

// readPrint returns the way from grey or inks to XYZ, with black taken to no light.
func readPrint(profile, space string, darkest values) func(values) vector {
	tags, bad := readTags(profile, space)
	table, hasTable := tags["A2B0"]
	transfer, hasCurve := tags["kTRC"]
	var toXYZ func(values) vector
	switch {
	case hasTable:
		there, decoding := table.table(space), newConnection(table, profile[20:24])
		toXYZ = func(v values) vector { return decoding.toXYZ(there.apply(v)) }
	case hasCurve && space == greySpace:
		curve := transfer.curve()
		toXYZ = func(v values) vector { return vector{1: curve(v[0])} }
		if profile[20:24] == labSpace {
			toXYZ = func(v values) vector { return connection{true, 1}.toXYZ(vector{curve(v[0])}) }
		}
	}
	if toXYZ == nil || *bad {
		return nil
	}
	const perceptualBlack = 0.0034731 // which every table of version 4 is made for
	black := min(toXYZ(darkest)[1], lightestBlack)
	if hasTable && profile[8] >= 4 {
		black = perceptualBlack
	}
	return func(v values) vector { return withoutBlack(toXYZ(v), black) }
}

// inkGrid is linear in the first ink and tetrahedral in the others, as Little CMS is. It visits
// only the corners that count, by stepping along the axes in the order of their fractions.
func inkGrid(sides [4]int, at func(int) float64) stage {
	steps := [4]int{3 * sides[1] * sides[2] * sides[3], 3 * sides[2] * sides[3], 3 * sides[3], 3}
	return func(v values) (out values) {
		corner := 0
		for c, side := range sides {
			var first int
			first, v[c] = cell(v[c], side)
			corner += first * steps[c]
		}
		across, left := v[0], 1.0
		for range 4 {
			axis, fraction := 0, 0.0
			for c := 1; c < 4; c++ {
				if v[c] > fraction {
					axis, fraction = c, v[c]
				}
			}
			for c := range 3 {
				out[c] += float64((left - fraction) * detmath.Lerp(at(corner+c), at(corner+steps[0]+c), across))
			}
			if axis == 0 {
				break
			}
			corner, left, v[axis] = corner+steps[axis], fraction, 0
		}
		return out
	}
}
