package tiff

import (
	"sync"

	"github.com/pixcl/pixcl/imageio/internal/raster"
	"github.com/pixcl/pixcl/internal/engine/detmath"
)

// These make linear sRGB of X, Y and Z as shares of a white. D50 is adapted by Bradford's method.
var (
	underD50 = [3][3]float64{{3.0217267, -1.6168667, -0.4048600}, {-0.9437481, 1.9161415, 0.0276066}, {0.0693711, -0.2289914, 1.1596203}}
	underD65 = [3][3]float64{{3.0799545, -1.5371385, -0.5428160}, {-0.9212583, 1.8760108, 0.0452475}, {0.0528874, -0.2040259, 1.1511385}}
)

// readLabWhite chooses the nearer of the two whites that are in use.
func (p *page) readLabWhite() *[3][3]float64 {
	const tagWhitePoint, d50X, d50Y, d65X = 318, 0.3457, 0.3585, 0.3127
	if p.fractions(tagWhitePoint, d50X, d50Y)[0] < (d50X+d65X)/2 {
		return &underD65
	}
	return &underD50
}

// labLevel takes a floating-point L, a or b, and returns it as a share of 16 bits in
// which a and b are centred.
func labLevel(value float64, channel int) float64 {
	if channel == 0 {
		return value / 100
	}
	return (value + 128) * 256 / 0xffff
}

// lightSteps makes a step a tenth of a level near black.
const lightSteps = 1 << 15

var srgbLevels = sync.OnceValue(func() *[lightSteps + 1]byte {
	var levels [lightSteps + 1]byte
	for i := range levels {
		levels[i] = byte(float64(255*detmath.LinearToSRGB(float64(i)/lightSteps)) + 0.5)
	}
	return &levels
})

// deepLevel interpolates between the steps.
func deepLevel(light float64) uint16 {
	place := float64(light * lightSteps)
	step, levels := int(place), deepLevels()
	return uint16(detmath.Lerp(levels[step], levels[step+1], place-float64(step)) + 0.5)
}

var deepLevels = sync.OnceValue(func() *[lightSteps + 2]float64 {
	var levels [lightSteps + 2]float64
	for i := range levels {
		levels[i] = 0xffff * detmath.LinearToSRGB(float64(i)/lightSteps)
	}
	return &levels
})

// convertLab makes pixels of values as colour management does: Lab's white is sRGB's,
// and what sRGB lacks is clipped.
func (b *blockReader) convertLab(dst []byte, values []uint16) {
	levels, shift := srgbLevels(), 16-b.depth()
	white := float64(int(1)<<b.depth() - 1)
	axis := func(value uint16) float64 {
		if value <<= shift; b.model == modelICCLab || b.format == floating {
			value ^= 0x8000
		}
		return float64(int16(value)) / 256
	}
	if b.model == modelICCLab && shift == 0 && b.format != floating {
		white = 0xff00
	}
	share := func(root float64) float64 {
		if root > 6.0/29 {
			return root * root * root
		}
		return (root - 4.0/29) * (108.0 / 841)
	}
	for step := b.pixels.Bytes(4); len(dst) >= step; dst, values = dst[step:], values[b.samples:] {
		root := (float64(values[0])*100/white + 16) / 116
		x, y, z := share(root), share(root), share(root)
		if b.colors == 3 {
			x, z = share(root+axis(values[1])/500), share(root-axis(values[2])/200)
		}
		pixel := [4]uint16{3: 0xffff}
		for c, weights := range b.labWhite {
			light := min(max(float64(weights[0]*x)+float64(weights[1]*y)+float64(weights[2]*z), 0), 1)
			if b.pixels == raster.Deep {
				pixel[c] = deepLevel(light)
			} else {
				pixel[c] = 257 * uint16(levels[int(float64(light*lightSteps)+0.5)])
			}
		}
		if b.alpha != 0 {
			pixel[3] = values[b.colors]<<shift | values[b.colors]
		}
		b.pixels.SetPixel(dst, pixel)
	}
}
