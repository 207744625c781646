// Package kind finds out from a picture's rows whether it is opaque, grey or of few
// colours, keeps the rows compactly meanwhile, and packs such rows for an encoder.
package kind

import (
	"bytes"
	"cmp"
	"image/color"
	"slices"

	"github.com/pixcl/pixcl/imageio/internal/raster"
)

// Traits are what may be true of all of a picture's pixels.
type Traits struct {
	Opaque, Grey bool
	// Few is at most 256 colours. Those under full transparency count.
	Few bool
}

// A Survey rules traits out, row by row.
type Survey struct {
	// Traits are true of all rows so far.
	Traits
	depth   raster.Depth
	colours table
	// seen marks the opaque greys that are among the colours.
	seen            [256]bool
	narrow, widened []byte
}

// NewSurvey looks for the traits that are set. Deep colours are never few.
func NewSurvey(traits Traits, depth raster.Depth) *Survey {
	traits.Few = traits.Few && depth == raster.Shallow
	return &Survey{Traits: traits, depth: depth}
}

// Add looks at a row.
func (s *Survey) Add(row []byte) {
	s.Opaque = s.Opaque && s.depth.OpaqueRow(row)
	s.Grey = s.Grey && s.isGrey(row)
	switch {
	case !s.Few:
	case s.Grey && s.Opaque:
		s.addGreys(s.narrow)
	default:
		s.narrow = sized(s.narrow, len(row)/4)
		s.Few = s.colours.index(s.narrow, row)
	}
}

// isGrey leaves the row in narrow, with alpha unless all is opaque.
func (s *Survey) isGrey(row []byte) bool {
	channels := 2
	if s.Opaque {
		channels = 1
	}
	s.narrow, s.widened = sized(s.narrow, len(row)/4*channels), sized(s.widened, len(row))
	s.depth.FromRGBA(channels).Apply(s.narrow, row)
	s.depth.ToRGBA(channels).Apply(s.widened, s.narrow)
	return bytes.Equal(s.widened, row)
}

func (s *Survey) addGreys(levels []byte) {
	if s.colours.count == len(s.seen) {
		return
	}
	for _, level := range levels {
		if !s.seen[level] {
			s.seen[level] = true
			s.colours.index(make([]byte, 1), []byte{level, level, level, 255})
		}
	}
}

// Palette returns the colours so far, or nil unless they are few. The translucent
// come first, and the dark before the light.
func (s *Survey) Palette() (palette []color.NRGBA) {
	if !s.Few {
		return nil
	}
	for _, c := range s.colours.pixels[:s.colours.count] {
		palette = append(palette, color.NRGBA{c[0], c[1], c[2], c[3]})
	}
	luma := func(c color.NRGBA) int { return 299*int(c.R) + 587*int(c.G) + 114*int(c.B) }
	slices.SortStableFunc(palette, func(a, b color.NRGBA) int { return cmp.Or(cmp.Compare(a.A, b.A), luma(a)-luma(b)) })
	return palette
}

func sized(buffer []byte, length int) []byte { return slices.Grow(buffer[:0], length)[:length] }
