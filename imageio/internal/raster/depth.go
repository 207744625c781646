package raster

import (
	"encoding/binary"
	"image"
	"math"

	"github.com/pixcl/pixcl/imageio/internal/scanline"
	"github.com/pixcl/pixcl/internal/engine/rows"
)

// Depth is how a picture keeps its samples. A deep one is an *image.NRGBA of twice the
// width over the bytes of an *image.NRGBA64, so that what only moves rows serves both.
type Depth uint8

// A sample is one byte, or two with the high one first.
const (
	Shallow Depth = iota
	Deep
)

// DepthFor returns the one that has room for so many bits, as far as any has.
func DepthFor(bits int) Depth {
	if bits > 8 {
		return Deep
	}
	return Shallow
}

// Bits are those of a sample.
func (d Depth) Bits() int { return 8 << d }

// Max is the sample of white, and of an opaque pixel.
func (d Depth) Max() uint32 { return 1<<d.Bits() - 1 }

// Bytes returns the length of so many samples.
func (d Depth) Bytes(samples int) int { return samples << d }

// Memory returns the bytes of a picture.
func (d Depth) Memory(size image.Point) int64 { return 4 << d * int64(size.X) * int64(size.Y) }

// Spread returns what a point or a size is in the *image.NRGBA that has the picture.
func (d Depth) Spread(p image.Point) image.Point { return image.Pt(p.X<<d, p.Y) }

// SpreadArea is Spread for both corners.
func (d Depth) SpreadArea(r image.Rectangle) image.Rectangle {
	return image.Rectangle{d.Spread(r.Min), d.Spread(r.Max)}
}

// Size returns that of the picture in img.
func (d Depth) Size(img *image.NRGBA) image.Point { return image.Pt(img.Rect.Dx()>>d, img.Rect.Dy()) }

// New returns a transparent picture.
func (d Depth) New(size image.Point) *image.NRGBA { return New(d.Spread(size)) }

// Get returns sample i of a row.
func (d Depth) Get(row []byte, i int) uint32 {
	if d == Deep {
		return uint32(binary.BigEndian.Uint16(row[2*i:]))
	}
	return uint32(row[i])
}

// Set changes sample i of a row.
func (d Depth) Set(row []byte, i int, value uint32) {
	if d == Deep {
		binary.BigEndian.PutUint16(row[2*i:], uint16(value))
	} else {
		row[i] = byte(value)
	}
}

// SetPixel changes the first pixel of a row to the nearest to one of 16 bits.
func (d Depth) SetPixel(row []byte, p [4]uint16) {
	if d == Deep {
		binary.BigEndian.PutUint64(row, uint64(p[0])<<48|uint64(p[1])<<32|uint64(p[2])<<16|uint64(p[3]))
	} else {
		*(*[4]byte)(row) = [4]byte{Narrow(p[0]), Narrow(p[1]), Narrow(p[2]), Narrow(p[3])}
	}
}

// Rescale returns the nearest to a sample on a scale with another white.
func Rescale(sample, from, to uint32) uint32 {
	return uint32((2*uint64(sample)*uint64(to) + uint64(from)) / (2 * uint64(from)))
}

// Rescaling returns what takes a deep row's samples from so many bits to so many, in place.
// One that is too large becomes white. If the bits are the same it does nothing, to any row.
func Rescaling(from, to int) func(row []byte) {
	if from == to {
		return func([]byte) {}
	}
	table := new([1 << 16]uint16)
	for sample := range uint32(len(table)) {
		table[sample] = uint16(Rescale(min(sample, 1<<from-1), 1<<from-1, 1<<to-1))
	}
	return func(row []byte) {
		for ; len(row) >= 2; row = row[2:] {
			binary.BigEndian.PutUint16(row, table[binary.BigEndian.Uint16(row)])
		}
	}
}

// ToRGBA leads from grey, grey with alpha, RGB or RGBA, by their channels.
func (d Depth) ToRGBA(channels int) *scanline.Swizzle { return toRGBA[d][channels] }

// FromRGBA is the reverse of ToRGBA.
func (d Depth) FromRGBA(channels int) *scanline.Swizzle { return fromRGBA[d][channels] }

var toRGBA, fromRGBA = atBothDepths(scanline.ToRGBA), atBothDepths(scanline.FromRGBA)

func atBothDepths(shallow [5]*scanline.Swizzle) (both [2][5]*scanline.Swizzle) {
	for channels := 1; channels <= 4; channels++ {
		both[Shallow][channels], both[Deep][channels] = shallow[channels], shallow[channels].OfWords(binary.BigEndian)
	}
	return both
}

// OpaqueRow reports whether all of a row's pixels are.
func (d Depth) OpaqueRow(row []byte) bool {
	if d == Shallow {
		return rows.Best.Opaque(row)
	}
	all := uint16(math.MaxUint16)
	for ; len(row) >= 8; row = row[8:] {
		all &= binary.LittleEndian.Uint16(row[6:])
	}
	return all == math.MaxUint16
}

// Opaque reports whether all of a picture's pixels are.
func (d Depth) Opaque(img *image.NRGBA) bool {
	for y := range img.Rect.Dy() {
		if !d.OpaqueRow(Row(img, y)) {
			return false
		}
	}
	return true
}

// Copy fills a row of this depth from one of any.
func (d Depth) Copy(dst, src []byte, from Depth) {
	switch from {
	case d:
		copy(dst, src)
	case Deep:
		scanline.Narrow(dst, src, binary.BigEndian)
	default:
		for i, sample := range src[:len(dst)/2] {
			binary.BigEndian.PutUint16(dst[2*i:], 257*uint16(sample))
		}
	}
}

// Paste fills a picture of this depth from the top rows of one of any, which is as wide.
func (d Depth) Paste(dst, src *image.NRGBA, from Depth) {
	for y := range dst.Rect.Dy() {
		d.Copy(Row(dst, y), Row(src, y), from)
	}
}
