package png

import (
	"bytes"
	"encoding/binary"
	"slices"

	"github.com/pixcl/pixcl/imageio/internal/codec"
	"github.com/pixcl/pixcl/imageio/internal/raster"
	"github.com/pixcl/pixcl/imageio/internal/scanline"
)

// The header's colour types.
const (
	typeGrey      = 0
	typeRGB       = 2
	typePaletted  = 3
	typeGreyAlpha = 4
	typeRGBA      = 6
)

var colorTypes = map[byte]struct {
	channels int
	depths   []byte
}{
	typeGrey:      {1, []byte{1, 2, 4, 8, 16}},
	typeRGB:       {3, []byte{8, 16}},
	typePaletted:  {1, []byte{1, 2, 4, 8}},
	typeGreyAlpha: {2, []byte{8, 16}},
	typeRGBA:      {4, []byte{8, 16}},
}

// samples says how a row's bytes make pixels.
type samples struct {
	channels, depth int
	interlaced      bool
	// pixels is the depth that convert gives.
	pixels raster.Depth
	// palette is for pixels of one sample of up to 8 bits, grey ones included.
	palette *[256][4]byte
	// key is, for other pixels, the bytes of the one that is transparent.
	key []byte
	// narrowed is a row of 16-bit samples, once they have 8.
	narrowed []byte
}

// newSamples takes the bodies of IHDR, PLTE and tRNS. Like libpng, it ignores
// the last two where they do not fit the colour type: editors leave them behind.
func newSamples(header, colors, transparency []byte) (samples, error) {
	if len(header) != 13 || header[10] != 0 || header[11] != 0 || header[12] > 1 {
		return samples{}, codec.Damaged("bad header chunk")
	}
	depth, colorType := header[8], header[9]
	if !slices.Contains(colorTypes[colorType].depths, depth) {
		return samples{}, codec.Damaged("colour type %d with %d bits", colorType, depth)
	}
	s := samples{channels: colorTypes[colorType].channels, depth: int(depth), interlaced: header[12] == 1}
	if (colorType == typeGrey || colorType == typeRGB) && len(transparency) == 2*s.channels {
		for sample := range slices.Chunk(transparency, 2) {
			s.key = append(s.key, sample[1-depth/16:]...)
		}
	}
	switch {
	case colorType == typePaletted && len(colors) < 3:
		return samples{}, codec.Damaged("it has no palette")
	case colorType == typePaletted:
		s.palette = raster.Palette(colors)
		for i, alpha := range transparency[:min(len(transparency), 256)] {
			s.palette[i][3] = alpha
		}
	case colorType == typeGrey && depth <= 8:
		s.palette = raster.Greys(1 << depth)
		if s.key != nil {
			s.palette[s.key[0]&(1<<depth-1)][3] = 0
		}
	}
	return s, nil
}

// pixelSize is the distance in bytes to the neighbour that filters use.
func (s *samples) pixelSize() int { return max(1, s.channels*s.depth/8) }

func (s *samples) rowBytes(width int) int {
	return int((int64(width)*int64(s.channels*s.depth) + 7) / 8)
}

func (s *samples) grey() bool {
	if s.palette != nil {
		return !slices.ContainsFunc(s.palette[:], func(c [4]byte) bool { return c[0] != c[1] || c[1] != c[2] })
	}
	return s.channels <= 2
}

func (s *samples) opaque() bool {
	if s.palette != nil {
		return !slices.ContainsFunc(s.palette[:min(256, 1<<s.depth)], func(c [4]byte) bool { return c[3] != 255 })
	}
	return s.channels%2 == 1 && s.key == nil
}

// convert fills dst with the pixels of src, as RGBA.
func (s *samples) convert(dst, src []byte) {
	if s.palette != nil {
		scanline.LookUp(dst, src, s.depth, s.palette)
		return
	}
	samples := src
	if s.depth > s.pixels.Bits() {
		s.narrowed = slices.Grow(s.narrowed[:0], len(src)/2)[:len(src)/2]
		scanline.Narrow(s.narrowed, src, binary.BigEndian)
		samples = s.narrowed
	}
	s.pixels.ToRGBA(s.channels).Apply(dst, samples)
	for size, step := len(s.key), s.pixels.Bytes(4); size > 0 && len(dst) >= step; dst, src = dst[step:], src[size:] {
		if bytes.Equal(src[:size], s.key) {
			s.pixels.Set(dst, 3, 0)
		}
	}
}
