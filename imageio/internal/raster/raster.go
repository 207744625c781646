// Package raster holds the pixel work that the formats share.
package raster

import (
	"image"
	"image/color"

	"github.com/pixcl/pixcl/internal/engine/pixels"
)

// New returns a transparent picture.
func New(size image.Point) *image.NRGBA { return pixels.New(image.Rectangle{Max: size}) }

// Row returns the bytes of row y, counted from the picture's top.
func Row(img *image.NRGBA, y int) []byte {
	return img.Pix[y*img.Stride:][:4*img.Rect.Dx()]
}

// Rows returns the rows from top up to bottom as a picture that starts at
// (0, 0) and shares img's memory.
func Rows(img *image.NRGBA, top, bottom int) *image.NRGBA {
	return &image.NRGBA{Pix: img.Pix[top*img.Stride:], Stride: img.Stride, Rect: image.Rect(0, 0, img.Rect.Dx(), bottom-top)}
}

// Opaque is img.Opaque, several times as fast.
func Opaque(img *image.NRGBA) bool { return Shallow.Opaque(img) }

// Flatten lays the pixels of src over background, into dst, which may be src.
func Flatten(dst, src []byte, background color.NRGBA) {
	for i := 0; i+4 <= len(src); i += 4 {
		s, d := src[i:i+4:i+4], dst[i:i+4:i+4]
		a := uint32(s[3])
		d[0] = byte((uint32(s[0])*a + uint32(background.R)*(255-a) + 127) / 255)
		d[1] = byte((uint32(s[1])*a + uint32(background.G)*(255-a) + 127) / 255)
		d[2] = byte((uint32(s[2])*a + uint32(background.B)*(255-a) + 127) / 255)
		d[3] = 255
	}
}

// Flatten is the same, in place, for a row of this depth.
func (d Depth) Flatten(row []byte, background color.NRGBA) {
	if d == Shallow {
		Flatten(row, row, background)
		return
	}
	for ; len(row) >= 8; row = row[8:] {
		alpha := d.Get(row, 3)
		for c, behind := range [...]byte{background.R, background.G, background.B} {
			d.Set(row, c, (d.Get(row, c)*alpha+257*uint32(behind)*(0xffff-alpha)+0x7fff)/0xffff)
		}
		d.Set(row, 3, 0xffff)
	}
}

// Narrow rounds a 16-bit sample to the nearest of 8 bits.
func Narrow(sample uint16) byte { return byte((uint32(sample) + 128) / 257) }

// Unpremultiply returns the straight value of a sample that was weighted by alpha.
func Unpremultiply(sample, alpha uint16) uint16 {
	if alpha == 0 {
		return 0
	}
	return uint16(min(0xffff, (uint32(sample)*0xffff+uint32(alpha)/2)/uint32(alpha)))
}
