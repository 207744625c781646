package frame

import (
	"fmt"
	"image"
)

// Layout says which samples a frame has, and how they lie in memory. Each is a byte.
type Layout uint8

const (
	// I420 is planes of Y, Cb and Cr, with one Cb and Cr for 2x2 pixels. With steps it is
	// also Android's YUV_420_888; see [WrapPlanes].
	I420 Layout = iota + 1
	// YV12 is I420 with Cr before Cb.
	YV12
	// NV12 is a plane of Y, and one with a pair of Cb and Cr for 2x2 pixels.
	NV12
	// NV21 is NV12 with Cr before Cb.
	NV21
	// I422 is I420 with one Cb and Cr for 2x1 pixels.
	I422
	// I444 is I420 with Cb and Cr for each pixel.
	I444
	// Gray is Y alone.
	Gray
	// RGBA has straight alpha, as image.NRGBA does.
	RGBA
	// BGRA has straight alpha.
	BGRA
	// PremultipliedRGBA is the layout of image.RGBA, and of Android's ARGB_8888 bitmaps.
	PremultipliedRGBA
)

// A layout's planes are the first, and so many of chroma, whose samples have chromaBytes.
var layouts = [...]struct {
	name                      string
	bytes                     int
	chromaPlanes, chromaBytes int
	block                     image.Point // the pixels that share chroma
}{
	I420:              {"I420", 1, 2, 1, image.Pt(2, 2)},
	YV12:              {"YV12", 1, 2, 1, image.Pt(2, 2)},
	NV12:              {"NV12", 1, 1, 2, image.Pt(2, 2)},
	NV21:              {"NV21", 1, 1, 2, image.Pt(2, 2)},
	I422:              {"I422", 1, 2, 1, image.Pt(2, 1)},
	I444:              {"I444", 1, 2, 1, image.Pt(1, 1)},
	Gray:              {name: "grey", bytes: 1},
	RGBA:              {name: "RGBA", bytes: 4},
	BGRA:              {name: "BGRA", bytes: 4},
	PremultipliedRGBA: {name: "premultiplied RGBA", bytes: 4},
}

func (l Layout) known() bool { return l >= I420 && int(l) < len(layouts) }

func (l Layout) String() string {
	if !l.known() {
		return fmt.Sprintf("layout %d", uint8(l))
	}
	return layouts[l].name
}

// planeSize returns the samples across and down a plane, and the bytes of one.
func (l Layout) planeSize(plane int, frame image.Point) (size image.Point, bytes int) {
	d := layouts[l]
	if plane == 0 {
		return frame, d.bytes
	}
	return image.Pt((frame.X+d.block.X-1)/d.block.X, (frame.Y+d.block.Y-1)/d.block.Y), d.chromaBytes
}

// Matrix gives the weights of red, green and blue in Y.
type Matrix uint8

const (
	// BT601 is that of JPEG, phones' cameras and standard-definition video.
	BT601 Matrix = iota
	// BT709 is that of high-definition video.
	BT709
)

// Range gives the levels that Y, Cb and Cr use.
type Range uint8

const (
	// Full is 0 to 255, as in JPEG and from phones' cameras.
	Full Range = iota
	// Limited is 16 to 235 for Y and 16 to 240 for Cb and Cr, as in most video.
	Limited
)

// Format says what a frame's bytes mean. Matrix and Range apply to the layouts with Y.
type Format struct {
	Layout Layout
	Matrix Matrix
	Range  Range
}

// Bytes returns the length of a frame with no padding, or 0 if there can be no such frame.
func (f Format) Bytes(size image.Point) (bytes int) {
	if f.check(size) != nil {
		return 0
	}
	for i := range 1 + layouts[f.Layout].chromaPlanes {
		samples, each := f.Layout.planeSize(i, size)
		bytes += samples.X * samples.Y * each
	}
	return bytes
}

func (f Format) check(size image.Point) error {
	switch {
	case !f.Layout.known():
		return fmt.Errorf("there is no %v", f.Layout)
	case f.Matrix > BT709:
		return fmt.Errorf("there is no matrix %d", f.Matrix)
	case f.Range > Limited:
		return fmt.Errorf("there is no range %d", f.Range)
	case size.X <= 0 || size.Y <= 0:
		return fmt.Errorf("a frame of %dx%d is empty", size.X, size.Y)
	case size.X > maxSide || size.Y > maxSide || int64(size.X)*int64(size.Y) > maxPixels:
		return fmt.Errorf("a frame of %dx%d is too large; the limits are %d pixels a side and %d in all", size.X, size.Y, maxSide, maxPixels)
	}
	return nil
}
