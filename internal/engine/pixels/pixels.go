// Package pixels turns any image.Image into the one layout that back ends read.
package pixels

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"unsafe"

	"github.com/pixcl/pixcl/internal/base/parallel"
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/rows"
)

// bandPixels is the work between two looks at the context.
const bandPixels = 1 << 16

// Validate checks that img's fields describe memory that it has.
func Validate(img *image.NRGBA) error { return ValidateAs(op.RGBA8, img) }

// ValidateAs is Validate for any format.
func ValidateAs(format op.Format, img *image.NRGBA) error {
	width, height := int64(img.Rect.Dx()), int64(img.Rect.Dy())
	if row := int64(format.Bytes()) * width; height > 1 && (int64(img.Stride) < row || img.Stride > len(img.Pix)) ||
		int64(len(img.Pix)) < (height-1)*int64(img.Stride)+row {
		return fmt.Errorf("%d bytes with a stride of %d cannot hold %dx%d pixels", len(img.Pix), img.Stride, width, height)
	}
	return nil
}

// Overlap reports whether two valid pictures may share a pixel's memory.
func Overlap(a, b *image.NRGBA) bool {
	span := func(img *image.NRGBA) (start, end uintptr) {
		start = uintptr(unsafe.Pointer(unsafe.SliceData(img.Pix)))
		return start, start + uintptr((img.Rect.Dy()-1)*img.Stride+4*img.Rect.Dx())
	}
	startA, endA := span(a)
	startB, endB := span(b)
	return startA < endB && startB < endA
}

// Bands calls f on all cores for each band of bounds' rows, until ctx is done
// or f fails. A panic in f becomes an error.
func Bands(ctx context.Context, bounds image.Rectangle, f func(band image.Rectangle) error) error {
	height := max(1, bandPixels/bounds.Dx())
	band := func(i int) error {
		top := bounds.Min.Y + i*height
		return f(image.Rect(bounds.Min.X, top, bounds.Max.X, top+min(height, bounds.Max.Y-top)))
	}
	return parallel.Each(ctx, (bounds.Dy()+height-1)/height, parallel.Cores(ctx), "reading pixels",
		func(context.Context) func(int) error { return band })
}

// A Viewer, embedded in an image, is how View gets its pixels.
type Viewer struct {
	of   image.Image
	view func() (view *image.NRGBA, release func(), err error)
}

// NewViewer returns one that serves only of. An image that embeds that may show other pixels.
func NewViewer(of image.Image, view func() (*image.NRGBA, func(), error)) Viewer {
	return Viewer{of, view}
}

func (v Viewer) viewer() Viewer { return v }

// View returns img, which is not empty, as straight-alpha pixels whose bounds
// start at (0, 0). They are img's own where its layout allows, and must not be
// changed. The caller calls release when it has done with them.
func View(ctx context.Context, img image.Image) (view *image.NRGBA, release func(), err error) {
	if f := FrameOf(img); f != nil {
		return f.view(ctx)
	}
	bounds := image.Rectangle{Max: img.Bounds().Size()}
	switch img := img.(type) {
	case interface{ viewer() Viewer }:
		if v := img.viewer(); any(v.of) == img {
			return v.view()
		}
	case *image.NRGBA:
		view = &image.NRGBA{Pix: img.Pix, Stride: img.Stride, Rect: bounds}
		return view, func() {}, Validate(view)
	case *image.RGBA:
		view = &image.NRGBA{Pix: img.Pix, Stride: img.Stride, Rect: bounds}
		if err := Validate(view); err != nil {
			return nil, nil, err
		}
		if Opaque(ctx, view) {
			return view, func() {}, nil
		}
		return (&Frame{Decode: op.Unpremultiply, First: *view}).view(ctx)
	}
	view = Borrow(bounds)
	err = Bands(ctx, bounds, func(band image.Rectangle) error {
		convert(view, band, img)
		return nil
	})
	return view, func() { Return(view) }, err
}

var errTransparent = errors.New("transparent")

// Opaque reports whether a view is. It is false once ctx has ended.
func Opaque(ctx context.Context, img *image.NRGBA) bool {
	return nil == Bands(ctx, img.Rect, func(band image.Rectangle) error {
		for y := band.Min.Y; y < band.Max.Y; y++ {
			if !rows.Best.Opaque(img.Pix[y*img.Stride:][:4*band.Dx()]) {
				return errTransparent
			}
		}
		return nil
	})
}

// convert fills a band of dst from src, whose corner is dst's (0, 0).
func convert(dst *image.NRGBA, band image.Rectangle, src image.Image) {
	corner := src.Bounds().Min
	if src, ok := src.(*image.YCbCr); ok && convertYCbCr(dst, band, src) {
		return
	}
	switch deep := src.(type) {
	case *image.NRGBA64:
		for y := band.Min.Y; y < band.Max.Y; y++ {
			roundRow(dst.Pix[y*dst.Stride:][:4*band.Dx()], deep.Pix[y*deep.Stride:])
		}
		return
	case *image.YCbCr, *image.Gray, *image.CMYK:
		// These are opaque, so draw's fast paths for premultiplied pixels serve.
		draw.Draw((*image.RGBA)(dst), band, src, corner.Add(band.Min), draw.Src)
		return
	}
	for y := band.Min.Y; y < band.Max.Y; y++ {
		for x := range band.Max.X {
			dst.SetNRGBA(x, y, straightAt(src, corner.X+x, corner.Y+y))
		}
	}
}

// straightAt avoids color.NRGBAModel, which truncates, and which sends colours
// that are already straight through a premultiplication that loses them.
func straightAt(src image.Image, x, y int) color.NRGBA {
	switch c := src.At(x, y).(type) {
	case color.NRGBA:
		return c
	case color.NRGBA64:
		return color.NRGBA{to8(uint32(c.R)), to8(uint32(c.G)), to8(uint32(c.B)), to8(uint32(c.A))}
	case color.NYCbCrA:
		r, g, b := color.YCbCrToRGB(c.Y, c.Cb, c.Cr)
		return color.NRGBA{r, g, b, c.A}
	default:
		return unpremultiply(c.RGBA())
	}
}

func to8(v uint32) uint8 { return uint8((v + 128) / 257) }

func unpremultiply(r, g, b, a uint32) color.NRGBA {
	if a == 0 {
		return color.NRGBA{}
	}
	straight := func(c uint32) uint8 { return uint8(min((255*c+a/2)/a, 255)) }
	return color.NRGBA{straight(r), straight(g), straight(b), to8(a)}
}
