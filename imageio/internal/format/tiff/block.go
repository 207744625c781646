package tiff

import (
	"bufio"
	"context"
	"image"
	"io"

	"github.com/pixcl/pixcl/imageio/internal/format/jpeg/decoder"
	"github.com/pixcl/pixcl/imageio/internal/format/tiff/fax"
	"github.com/pixcl/pixcl/imageio/internal/raster"
	"github.com/pixcl/pixcl/imageio/internal/scanline"
)

// blockReader gives the rows of one block after another.
type blockReader struct {
	*page
	readers []*planeReader
	// stored is one row of one plane.
	stored []byte
	// values is one row of samples, pixel by pixel.
	values []uint16
	// direct, if the samples allow it, makes pixels of stored without values.
	direct func(dst, stored []byte)

	jpeg *decoder.Reader
	edge *image.NRGBA
}

// readerMemory is that of a blockReader: a decompressor for each plane, and a few
// rows, or those of a JPEG decoder.
func (p *page) readerMemory() int64 {
	if p.compression == compressJPEG {
		return 1<<20 + 12*jpegRows*int64(p.block.X)
	}
	decompressor := int64(96 << 10)
	if p.compression == compressZstandard || p.compression == compressLZMA {
		decompressor = 640<<10 + 1<<p.windowBits()
	}
	return int64(p.planes)*decompressor + int64(6+p.bits/8)*int64(p.block.X)*int64(p.samples)
}

func newBlockReader(p *page) *blockReader {
	b := &blockReader{page: p}
	for range p.planes {
		b.readers = append(b.readers, &planeReader{buffer: bufio.NewReaderSize(nil, 32<<10)})
	}
	if p.compression != compressJPEG {
		b.stored = make([]byte, p.rowBytes())
		if b.direct = b.shortcut(); b.direct == nil {
			b.values = make([]uint16, p.block.X*p.samples)
		}
	}
	return b
}

// shortcut returns direct, for the layouts that most files have.
func (b *blockReader) shortcut() func(dst, stored []byte) {
	var convert func(dst, stored []byte)
	switch plain := b.model != paletted && b.model != whiteIsZero && b.alpha != premultipliedAlpha; {
	case b.planes > 1 || b.samples > 4 || b.isWide() || b.isLab():
		return nil
	case plain && (b.bits == 8 || b.bits == 16):
		picks := []byte{0, byte(min(1, b.colors-1)), byte(min(2, b.colors-1)), scanline.Full}
		if b.alpha != 0 || b.model == modelCMYK {
			picks[3] = byte(min(b.colors, 3))
		}
		swizzle := scanline.NewSwizzle(b.samples, picks...)
		if b.pixels == raster.Deep {
			swizzle = swizzle.OfWords(b.Order)
		}
		convert = swizzle.Apply
	case b.samples == 1 && 8%b.bits == 0:
		palette := new([256][4]byte)
		for value := range 1 << b.bits {
			b.convert(palette[value][:], []uint16{uint16(value)})
		}
		convert = func(dst, stored []byte) { scanline.LookUp(dst, stored, b.bits, palette) }
	default:
		return nil
	}
	switch {
	case b.bits == 16:
		row := make([]byte, len(b.stored)/2)
		return func(dst, stored []byte) {
			if b.predictor == predictLeft {
				scanline.SumWords(stored, b.samples, b.Order)
			}
			if b.pixels == raster.Shallow {
				scanline.Narrow(row, stored, b.Order)
				stored = row
			}
			convert(dst, stored)
		}
	case b.predictor == predictLeft:
		row := make([]byte, b.samples+len(b.stored))
		unused := make([]byte, len(row))
		return func(dst, stored []byte) {
			scanline.Sub.Undo(row, stored, unused, b.samples)
			convert(dst, row[b.samples:])
		}
	}
	return convert
}

// open starts on block i, of which so many rows are in the picture.
func (b *blockReader) open(ctx context.Context, i, rows int) (err error) {
	if b.compression == compressJPEG {
		b.jpeg, err = b.openJPEG(ctx, i, rows)
		return err
	}
	for plane, r := range b.readers {
		if r.samples, err = b.openPlane(plane*b.across*b.down+i, r); err != nil {
			return err
		}
		if b.ycbcr != nil && b.ycbcr.unit != image.Pt(1, 1) {
			r.samples = &spreader{stored: r.samples, unit: b.ycbcr.unit, width: b.block.X}
		}
	}
	return nil
}

// read fills dst with the block's next rows.
func (b *blockReader) read(dst *image.NRGBA) error {
	if b.jpeg != nil {
		return b.readJPEG(dst)
	}
	for y := range dst.Rect.Dy() {
		for plane, r := range b.readers {
			if _, err := io.ReadFull(r.samples, b.stored); err != nil {
				return unreadable(err)
			}
			if b.direct == nil {
				b.unpack(plane)
			}
		}
		row := raster.Row(dst, y)
		if b.direct != nil {
			b.direct(row, b.stored)
		} else {
			b.undoPredictor()
			b.convert(row, b.values)
		}
		if b.ycbcr != nil {
			b.ycbcr.toRGB(row)
		}
	}
	if r, ok := b.readers[0].samples.(*fax.Reader); ok && r.Mended {
		b.mended.Store(true)
	}
	return nil
}

func (b *blockReader) undoPredictor() {
	if b.predictor == predictLeft && !b.isWide() {
		mask := uint16(1<<b.bits - 1)
		for j := b.samples; j < len(b.values); j++ {
			b.values[j] = (b.values[j] + b.values[j-b.samples]) & mask
		}
	}
}

// unpack spreads a plane's stored row into values.
func (b *blockReader) unpack(plane int) {
	stored, values, step := b.stored, b.values[plane:], b.planes
	switch {
	case b.isWide():
		b.unpackWide(plane)
	case b.bits == 8:
		for i, value := range stored {
			values[i*step] = uint16(value)
		}
	case b.bits == 16:
		for i := range len(stored) / 2 {
			values[i*step] = b.Order.Uint16(stored[2*i:])
		}
	default:
		window, filled := 0, 0
		for i := 0; i < len(values); i += step {
			for ; filled < b.bits; filled += 8 {
				window, stored = window<<8|int(stored[0]), stored[1:]
			}
			filled -= b.bits
			values[i] = uint16(window >> filled & (1<<b.bits - 1))
		}
	}
}

// convert makes pixels of values.
func (b *blockReader) convert(dst []byte, values []uint16) {
	if b.isLab() {
		b.convertLab(dst, values)
		return
	}
	if b.bits == 8 && b.model == modelRGB && b.alpha == 0 { // as in most planar files
		for step := b.samples; len(dst) >= 4; dst, values = dst[4:], values[step:] {
			*(*[4]byte)(dst) = [4]byte{byte(values[0]), byte(values[1]), byte(values[2]), 255}
		}
		return
	}
	// 16 fraction bits, rounded up so that the largest value becomes 0xffff.
	scale := (0xffff<<16 + uint64(1)<<b.depth() - 2) / (uint64(1)<<b.depth() - 1)
	widen := func(value uint16) uint16 { return uint16(uint64(value) * scale >> 16) }
	for step := b.pixels.Bytes(4); len(dst) >= step; dst, values = dst[step:], values[b.samples:] {
		pixel := [4]uint16{3: 0xffff}
		if b.alpha != 0 {
			pixel[3] = widen(values[b.colors])
		}
		for c := range max(b.colors, 3) {
			switch b.model {
			case paletted:
				pixel[c] = uint16(b.colorMap[c<<b.bits+int(values[0])])
			case whiteIsZero:
				pixel[c] = ^widen(values[0])
			default:
				pixel[c] = widen(values[min(c, b.colors-1)])
			}
			if b.alpha == premultipliedAlpha {
				pixel[c] = raster.Unpremultiply(pixel[c], pixel[3])
			}
		}
		b.pixels.SetPixel(dst, pixel)
	}
}
