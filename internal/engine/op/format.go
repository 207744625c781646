package op

import (
	"image"
	"slices"
)

// Format is the layout of a node's pixels.
type Format uint8

const (
	// RGBA8 is 8-bit straight-alpha RGBA, the format between filters.
	RGBA8 Format = iota
	// Wide is 16-bit RGBA weighted by alpha, in which level 255 is WideOne.
	Wide
	// Plane is one signed 32-bit value.
	Plane
	// Deep is 16-bit straight-alpha RGBA, the format between filters at depth. Its bytes are
	// those of an image.NRGBA64. In memory it has an image.NRGBA's fields, like every format.
	Deep
	// Samples is one byte: the luma of a frame, as a job's source or result.
	Samples

	anyFormat
)

// Bytes returns the size of one pixel.
func (f Format) Bytes() int { return [...]int{4, 8, 4, 8, 1}[f] }

func (f Format) String() string { return [...]string{"rgba8", "wide", "plane", "deep", "byte"}[f] }

// Bytewise returns a picture of the format as RGBA8 over the same memory, and so
// wider if its pixels are. That is what the methods of an image expect.
func (f Format) Bytewise(img *image.NRGBA) *image.NRGBA {
	return &image.NRGBA{Pix: img.Pix, Stride: img.Stride, Rect: f.Room(img.Rect)}
}

// Image returns a picture of the format as the standard library knows it.
func (f Format) Image(img *image.NRGBA) image.Image {
	if f == Deep {
		return (*image.NRGBA64)(img)
	}
	return img
}

// Room returns the rectangle of RGBA8 that has as many bytes as r has in the format.
func (f Format) Room(r image.Rectangle) image.Rectangle {
	r.Min.X, r.Max.X = r.Min.X*(f.Bytes()/4), r.Max.X*(f.Bytes()/4)
	return r
}

// Part is SubImage for a picture of the format, and a rectangle within it.
func (f Format) Part(img *image.NRGBA, r image.Rectangle) *image.NRGBA {
	start := (r.Min.Y-img.Rect.Min.Y)*img.Stride + (r.Min.X-img.Rect.Min.X)*f.Bytes()
	return &image.NRGBA{Pix: img.Pix[start:], Stride: img.Stride, Rect: r}
}

// White returns a full channel of RGBA8, Wide or Deep.
func (f Format) White() int { return [...]int{RGBA8: 255, Wide: WideOne, Deep: DeepOne}[f] }

// IsPicture reports whether it is one of the formats between filters.
func (f Format) IsPicture() bool { return slices.Contains([]Format{RGBA8, Deep}, f) }
