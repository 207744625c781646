package png

import (
	"image/color"

	"github.com/pixcl/pixcl/imageio/internal/codec"
	"github.com/pixcl/pixcl/imageio/internal/kind"
)

// A layout is how pixels are written.
type layout struct {
	samples
	colorType byte
	colors    []color.NRGBA
	pack      kind.Packer
}

func newLayout(colorType byte, depth int, pack kind.Packer) layout {
	return layout{samples: samples{channels: colorTypes[colorType].channels, depth: depth}, colorType: colorType, pack: pack}
}

// directLayout has no palette.
func directLayout(job *codec.Job) layout {
	if depth := kind.GreyDepth(job.Palette); job.Grey && job.Opaque && depth < 8 {
		return newLayout(typeGrey, depth, kind.GreyRows(depth))
	}
	channels := job.StoredChannels()
	colorType := [...]byte{1: typeGrey, typeGreyAlpha, typeRGB, typeRGBA}[channels]
	return newLayout(colorType, job.Depth.Bits(), job.Depth.FromRGBA(channels).Apply)
}

func palettedLayout(colors []color.NRGBA) layout {
	depth := kind.IndexDepth(len(colors))
	l := newLayout(typePaletted, depth, kind.IndexRows(colors, depth))
	l.colors = colors
	return l
}

// symbolic is set where a byte is no level, so that its neighbours seldom predict it.
func (l *layout) symbolic() bool { return l.colorType == typePaletted || l.depth < 8 }

func appendPalette(out []byte, colors []color.NRGBA) []byte {
	var triples, alphas []byte
	for _, c := range colors {
		triples, alphas = append(triples, c.R, c.G, c.B), append(alphas, c.A)
	}
	for len(alphas) > 0 && alphas[len(alphas)-1] == 255 {
		alphas = alphas[:len(alphas)-1]
	}
	if len(triples) > 0 {
		out = appendChunk(out, "PLTE", triples)
	}
	if len(alphas) > 0 {
		out = appendChunk(out, "tRNS", alphas)
	}
	return out
}
