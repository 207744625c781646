package main

// #include "bridge.h"
import "C"

import (
	"errors"
	"fmt"
	"image"
	"math"
	"unsafe"

	"github.com/pixcl/pixcl/frame"
	"github.com/pixcl/pixcl/internal/engine/pixels"
)

var layouts = map[C.int32_t]struct {
	frame.Layout
	planes int
}{
	C.PIXCL_RGBA:               {frame.RGBA, 1},
	C.PIXCL_RGBA_PREMULTIPLIED: {frame.PremultipliedRGBA, 1},
	C.PIXCL_BGRA:               {frame.BGRA, 1},
	C.PIXCL_GRAY:               {frame.Gray, 1},
	C.PIXCL_I420:               {frame.I420, 3},
	C.PIXCL_YV12:               {frame.YV12, 3},
	C.PIXCL_NV12:               {frame.NV12, 2},
	C.PIXCL_NV21:               {frame.NV21, 2},
	C.PIXCL_YUV_420_888:        {frame.I420, 3},
	C.PIXCL_I422:               {frame.I422, 3},
	C.PIXCL_I444:               {frame.I444, 3},
}

var encodings = map[C.int32_t]frame.Format{
	C.PIXCL_BT601_FULL:    {Matrix: frame.BT601, Range: frame.Full},
	C.PIXCL_BT601_LIMITED: {Matrix: frame.BT601, Range: frame.Limited},
	C.PIXCL_BT709_FULL:    {Matrix: frame.BT709, Range: frame.Full},
	C.PIXCL_BT709_LIMITED: {Matrix: frame.BT709, Range: frame.Limited},
}

// memory returns the caller's bytes. One who does not know their number may give SIZE_MAX.
func memory(data unsafe.Pointer, size C.size_t) []byte {
	return unsafe.Slice((*byte)(data), min(uintptr(size), math.MaxInt, -uintptr(data)))
}

func sizeOf(c *C.const_image, role string) (image.Point, error) {
	switch {
	case c == nil:
		return image.Point{}, isNull(role)
	case c.width <= 0 || c.height <= 0:
		return image.Point{}, badArgument("%s is %dx%d, which is empty", role, c.width, c.height)
	case int64(c.width)*int64(c.height) > pixels.DefaultLimit:
		return image.Point{}, fmt.Errorf("%s has %w: it is %dx%d; the limit is %d pixels", role, pixels.ErrTooLarge, c.width, c.height, pixels.DefaultLimit)
	}
	return image.Pt(int(c.width), int(c.height)), nil
}

// pictureOf returns a *frame.Frame or a *deepPicture in the caller's memory.
func pictureOf(c *C.const_image, role string) (picture image.Image, err error) {
	size, err := sizeOf(c, role)
	if err != nil {
		return nil, err
	}
	if c.layout == C.PIXCL_RGBA16 {
		picture, err = deepPictureOf(c, size)
	} else {
		picture, err = frameOf(c, size)
	}
	if err != nil {
		return nil, badArgument("%s: %w", role, err)
	}
	return picture, nil
}

func frameOf(c *C.const_image, size image.Point) (*frame.Frame, error) {
	layout, known := layouts[c.layout]
	if !known {
		return nil, fmt.Errorf("%d is not a pixcl_layout", c.layout)
	}
	format, known := encodings[c.yuv]
	if !known {
		return nil, fmt.Errorf("%d is not a pixcl_yuv", c.yuv)
	}
	format.Layout = layout.Layout
	stepped := c.layout == C.PIXCL_YUV_420_888
	if stepped && c.chroma_step <= 0 {
		return nil, errors.New("PIXCL_YUV_420_888 needs a chroma_step, which is the pixel stride of U and V")
	}
	if !stepped && (layout.planes == 1 || c.planes[1].data == nil) {
		all, err := planeOf(c, 0)
		if err != nil {
			return nil, err
		}
		return frame.Wrap(format, size, all.Pix, all.Stride)
	}
	planes := make([]frame.Plane, layout.planes)
	for i := range planes {
		var err error
		if planes[i], err = planeOf(c, i); err != nil {
			return nil, err
		}
		if stepped && i > 0 {
			planes[i].Step = int(c.chroma_step)
		}
	}
	return frame.WrapPlanes(format, size, planes...)
}

func planeOf(c *C.const_image, i int) (frame.Plane, error) {
	p := &c.planes[i]
	switch {
	case p.data == nil:
		return frame.Plane{}, fmt.Errorf("plane %d is NULL", i)
	case p.stride > math.MaxInt32:
		return frame.Plane{}, fmt.Errorf("plane %d has a stride of %d, which is negative or too large", i, int(p.stride))
	}
	return frame.Plane{Pix: memory(p.data, p.size), Stride: int(p.stride)}, nil
}

// sourceOf returns a picture for a pipeline to read.
func sourceOf(c *C.const_image, role string) (image.Image, error) {
	picture, err := pictureOf(c, role)
	return readable(picture), err
}

func readable(picture image.Image) image.Image {
	if deep, ok := picture.(*deepPicture); ok {
		return deep.inGoOrder()
	}
	return picture
}
