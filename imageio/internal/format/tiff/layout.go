package tiff

import (
	"cmp"
	"image/color"
	"slices"

	"github.com/pixcl/pixcl/imageio/internal/codec"
	"github.com/pixcl/pixcl/imageio/internal/kind"
	"github.com/pixcl/pixcl/imageio/internal/metadata/ifd"
)

// paletteWorth is how many pixels surely save the bytes of a palette.
const paletteWorth = 1 << 14

// A layout is how pixels are written. A sample has 1 bit, 8 or 16: many programs read no
// others, and Deflate takes out most of the difference.
type layout struct {
	model, samples, bits int
	predicted            bool
	palette              []color.NRGBA
	// pack is nil for 1 bit.
	pack kind.Packer
}

func layoutFor(job *codec.Job) layout {
	direct := func(model, samples int) layout {
		return layout{model: model, samples: samples, bits: job.Depth.Bits(), predicted: true, pack: job.Depth.FromRGBA(samples).Apply}
	}
	switch {
	case job.Grey && !job.Opaque:
		return direct(blackIsZero, 2)
	case job.Grey && kind.GreyDepth(job.Palette) == 1:
		return layout{model: whiteIsZero, samples: 1, bits: 1}
	case job.Grey:
		l := direct(blackIsZero, 1)
		l.predicted = job.Palette == nil // a few levels shrink better as they are
		return l
	case job.Palette != nil && job.Opaque && (job.Indexed || job.Size.X > paletteWorth/job.Size.Y):
		return layout{model: paletted, samples: 1, bits: 8, palette: job.Palette, pack: kind.IndexRows(job.Palette, 8)}
	}
	return direct(modelRGB, job.Channels())
}

// fields describe strips of so many rows, but for their offsets.
func (l layout) fields(order ifd.Order, job *codec.Job, rows int, lengths []int) (fields []ifd.Field) {
	add := func(tag uint16, kind ifd.Type, values ...int) {
		fields = append(fields, ifd.Integers(order, tag, kind, values...))
	}
	add(tagWidth, ifd.Long, job.Size.X)
	add(tagHeight, ifd.Long, job.Size.Y)
	add(tagBitsPerSample, ifd.Short, slices.Repeat([]int{l.bits}, l.samples)...)
	add(tagCompression, ifd.Short, cmp.Or(map[int]int{1: compressFax4}[l.bits], compressDeflate))
	add(tagPhotometric, ifd.Short, l.model)
	add(tagOrientation, ifd.Short, 1)
	add(tagSamplesPerPixel, ifd.Short, l.samples)
	add(tagRowsPerStrip, ifd.Long, rows)
	add(tagStripLengths, ifd.Long, lengths...)
	add(tagPlanar, ifd.Short, 1)
	if l.predicted {
		add(tagPredictor, ifd.Short, predictLeft)
	}
	if l.samples%2 == 0 {
		add(tagExtraSamples, ifd.Short, straightAlpha)
	}
	if l.palette != nil {
		colorMap := make([]int, 3*256)
		for i, c := range l.palette {
			colorMap[i], colorMap[256+i], colorMap[512+i] = 257*int(c.R), 257*int(c.G), 257*int(c.B)
		}
		add(tagColorMap, ifd.Short, colorMap...)
	}
	return fields
}
