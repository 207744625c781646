package pixels

import (
	"context"
	"image"
	"unsafe"

	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/rows"
)

// A Frame is a picture in a layout that jobs read and write through a primitive.
type Frame struct {
	// Decode leads from the frame to RGBA8, and Encode back. They are nil for RGBA8 itself.
	Decode, Encode op.Op
	// First has the luma, or all of each pixel. Every plane's Pix ends with its last sample.
	First  image.NRGBA
	Chroma op.Chroma
	// Replaceable is op.Job's.
	Replaceable bool
}

// Framed, embedded in an image, is how FrameOf gets its Frame.
type Framed struct {
	of    image.Image
	frame *Frame
}

// NewFramed returns one that serves only of. An image that embeds that may show other pixels.
func NewFramed(of image.Image, f *Frame) Framed { return Framed{of, f} }

func (f Framed) framed() Framed { return f }

// FrameOf returns the Frame that img is, or nil.
func FrameOf(img image.Image) *Frame {
	if holder, ok := img.(interface{ framed() Framed }); ok && holder.framed().of == img {
		return holder.framed().frame
	}
	return nil
}

// Shares reports whether any of the memory may be the frame's.
func (f *Frame) Shares(memory ...[]byte) bool {
	start := func(memory []byte) uintptr { return uintptr(unsafe.Pointer(unsafe.SliceData(memory))) }
	for _, a := range [...][]byte{f.First.Pix, f.Chroma[0].Pix, f.Chroma[1].Pix} {
		for _, b := range memory {
			if start(a) < start(b)+uintptr(len(b)) && start(b) < start(a)+uintptr(len(a)) {
				return true
			}
		}
	}
	return false
}

// Memory returns a valid picture's bytes, from its first pixel to its last.
func Memory(img *image.NRGBA, format op.Format) []byte {
	return img.Pix[:(img.Rect.Dy()-1)*img.Stride+format.Bytes()*img.Rect.Dx()]
}

// Read fills the part r of dst, which has the frame's coordinates.
func (f *Frame) Read(dst *image.NRGBA, r image.Rectangle) {
	row := func(out []uint8, y int) { copy(out, f.First.Pix[f.First.PixOffset(r.Min.X, y):]) }
	switch o := f.Decode.(type) {
	case op.Repack:
		row = func(out []uint8, y int) { rows.Best.Repack(o)(out, f.First.Pix[f.First.PixOffset(r.Min.X, y):]) }
	case op.FromYUV:
		decoder, spare := rows.NewDecoder(o), make([]uint8, 2*r.Dx())
		row = func(out []uint8, y int) {
			decoder.Row(rows.Best, out, f.First.Pix[y*f.First.Stride+r.Min.X:], &f.Chroma, r.Min.X, y, spare)
		}
	}
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row(dst.Pix[dst.PixOffset(r.Min.X, y):][:4*r.Dx()], y)
	}
}

func (f *Frame) view(ctx context.Context) (view *image.NRGBA, release func(), err error) {
	if f.Decode == nil {
		return new(f.First), func() {}, nil
	}
	view = Borrow(f.First.Rect)
	err = Bands(ctx, view.Rect, func(band image.Rectangle) error {
		f.Read(view, band)
		return nil
	})
	return view, func() { Return(view) }, err
}

// convertYCbCr is convert for the usual kinds of src, and reports whether it is one.
func convertYCbCr(dst *image.NRGBA, band image.Rectangle, src *image.YCbCr) bool {
	halved := src.SubsampleRatio == image.YCbCrSubsampleRatio420 || src.SubsampleRatio == image.YCbCrSubsampleRatio422
	whole := src.SubsampleRatio == image.YCbCrSubsampleRatio444 || src.SubsampleRatio == image.YCbCrSubsampleRatio440
	corner := src.Rect.Min
	if !halved && !whole || corner.X < 0 {
		return false
	}
	part := func(y, from, to int) {
		if from == to {
			return
		}
		// The assembly checks no bounds.
		left, right := corner.X+from, corner.X+to-1
		first, last := src.COffset(left, corner.Y+y), src.COffset(right, corner.Y+y)
		_, _, _ = src.Y[src.YOffset(right, corner.Y+y)], src.Cb[last], src.Cr[last]
		rows.Best.GoYCbCr(dst.Pix[dst.PixOffset(from, y):][:4*(to-from)], src.Y[src.YOffset(left, corner.Y+y):], src.Cb[first:], src.Cr[first:], halved)
	}
	for y := band.Min.Y; y < band.Max.Y; y++ {
		part(y, 0, corner.X%2)
		part(y, corner.X%2, band.Max.X)
	}
	return true
}
