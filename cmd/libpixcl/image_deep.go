package main

// #include "bridge.h"
import "C"

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"image"
)

// A deepPicture is PIXCL_RGBA16. Its samples are in the machine's byte order, not in Go's.
type deepPicture struct{ image.NRGBA64 }

func deepPictureOf(c *C.const_image, size image.Point) (*deepPicture, error) {
	plane, err := planeOf(c, 0)
	if err != nil {
		return nil, err
	}
	row := 8 * int64(size.X)
	stride := cmp.Or(int64(plane.Stride), row)
	if stride < row {
		return nil, fmt.Errorf("its stride is %d, and a row has %d bytes", stride, row)
	}
	need := int64(size.Y-1)*stride + row
	if int64(len(plane.Pix)) < need {
		return nil, fmt.Errorf("it has %d bytes, and needs %d for %d rows with a stride of %d", len(plane.Pix), need, size.Y, stride)
	}
	return &deepPicture{image.NRGBA64{Pix: plane.Pix[:need], Stride: int(stride), Rect: image.Rectangle{Max: size}}}, nil
}

func (p *deepPicture) inGoOrder() *image.NRGBA64 {
	own := image.NewNRGBA64(p.Rect)
	reorder(own, &p.NRGBA64)
	return own
}

// reorder copies samples from either order to the other.
func reorder(dst, src *image.NRGBA64) {
	length := 8 * src.Rect.Dx()
	for y := range src.Rect.Dy() {
		to, from := dst.Pix[y*dst.Stride:][:length], src.Pix[y*src.Stride:][:length]
		for i := 0; i < length; i += 2 {
			binary.BigEndian.PutUint16(to[i:], binary.NativeEndian.Uint16(from[i:]))
		}
	}
}
