//go:build cgo

package main

import (
	"image"
	"slices"

	"github.com/pixcl/pixcl/frame"
	"github.com/pixcl/pixcl/internal/engine/pixels"
)

// apartFrom returns the caller's picture for a pipeline to read, as a copy if it shares memory
// with dst. Then restore undoes what a failed run has done to it.
func apartFrom(dst *frame.Frame, picture image.Image) (_ image.Image, restore func(), _ error) {
	inDst := pixels.FrameOf(dst).Shares
	if deep, ok := picture.(*deepPicture); ok {
		own := deep.inGoOrder()
		return own, func() {
			if inDst(deep.Pix) {
				reorder(&deep.NRGBA64, own)
			}
		}, nil
	}
	src := picture.(*frame.Frame)
	planes := src.Planes()
	for i, plane := range planes {
		if inDst(plane.Pix) {
			planes[i].Pix = slices.Clone(plane.Pix)
		}
	}
	apart, err := frame.WrapPlanes(src.Format(), src.Bounds().Size(), planes...)
	return apart, func() {
		for i, plane := range src.Planes() {
			if inDst(plane.Pix) {
				copyRows(plane, planes[i].Pix)
			}
		}
	}, err
}

// copyRows leaves out the padding, which may be another thread's pixels.
func copyRows(dst frame.Plane, src []byte) {
	length := (len(dst.Pix)-1)%dst.Stride + 1 // a plane ends with its last row
	for start := 0; start < len(dst.Pix); start += dst.Stride {
		copy(dst.Pix[start:][:length], src[start:])
	}
}
