// Package frame describes pictures in the layouts of cameras, video and other libraries.
// A [Frame] is a source for any pipeline, and a destination for its RunFrame.
package frame

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/pixels"
)

const (
	maxSide   = op.MaxSide
	maxPixels = math.MaxInt32 / 4
	maxStep   = 16
)

// Plane is rows of samples in memory.
type Plane struct {
	// Pix starts at the first sample, and need not go on past the last.
	Pix []byte
	// Stride is the bytes from one row to the next. 0 means rows with no padding.
	Stride int
	// Step is the bytes from one sample to the next. 0 means samples that touch, and only
	// planes of Cb or Cr alone may have others.
	Step int
}

// Frame is a picture in memory that it does not own, which need not be Go's. A run that
// writes a frame changes its samples and no byte between them.
type Frame struct {
	framed
	format Format
	size   image.Point
	planes []Plane
	stored *pixels.Frame
}

type framed = pixels.Framed

// New returns a frame of zeros with no padding.
func New(format Format, size image.Point) (*Frame, error) {
	return Wrap(format, size, pixels.NewBytes(format.Bytes(size)), 0)
}

// Wrap returns the frame whose planes follow each other in pix. Stride is that of the first,
// or 0 for no padding. Where rows of chroma are half as long, so is their stride, rounded up.
func Wrap(format Format, size image.Point, pix []byte, stride int) (*Frame, error) {
	if err := format.check(size); err != nil {
		return nil, err
	}
	d := layouts[format.Layout]
	planes := make([]Plane, 1+d.chromaPlanes)
	for i := range planes {
		samples, each := format.Layout.planeSize(i, size)
		p := Plane{Pix: pix, Stride: stride}
		switch {
		case stride == 0:
			p.Stride = samples.X * each
		case i > 0:
			p.Stride = max((stride*each+d.block.X-1)/d.block.X, samples.X*each)
		}
		planes[i], pix = p, pix[min(int64(len(pix)), max(int64(p.Stride)*int64(samples.Y), 0)):]
	}
	return WrapPlanes(format, size, planes...)
}

// WrapPlanes returns the frame with the given planes, in the layout's order. Android's
// YUV_420_888 is I420, with each plane's row stride as Stride and pixel stride as Step.
func WrapPlanes(format Format, size image.Point, planes ...Plane) (*Frame, error) {
	if err := format.check(size); err != nil {
		return nil, err
	}
	if want := 1 + layouts[format.Layout].chromaPlanes; len(planes) != want {
		return nil, fmt.Errorf("the number of planes in %v is %d, not %d", format.Layout, want, len(planes))
	}
	f := &Frame{format: format, size: size, planes: slices.Clone(planes)}
	for i := range f.planes {
		samples, each := format.Layout.planeSize(i, size)
		if err := f.planes[i].settle(samples, each, i > 0 && each == 1); err != nil {
			return nil, fmt.Errorf("plane %d of a %dx%d %v frame: %w", i, size.X, size.Y, format.Layout, err)
		}
	}
	f.stored = stored(format, size, f.planes)
	f.framed = pixels.NewFramed(f, f.stored)
	return f, nil
}

// settle fills in what is 0, and cuts Pix off after the last sample.
func (p *Plane) settle(samples image.Point, each int, anyStep bool) error {
	if p.Step == 0 {
		p.Step = each
	}
	if p.Step != each && !anyStep {
		return fmt.Errorf("its step is %d, and must be %d", p.Step, each)
	}
	if p.Step < 0 || p.Step > maxStep {
		return fmt.Errorf("its step is %d, and must be from 1 to %d", p.Step, maxStep)
	}
	if p.Stride == 0 {
		p.Stride = samples.X * p.Step
	}
	row := (samples.X-1)*p.Step + each
	if p.Stride < row || p.Stride > math.MaxInt32 {
		return fmt.Errorf("its stride is %d, and must be from %d, the length of a row, to %d", p.Stride, row, math.MaxInt32)
	}
	need := int64(samples.Y-1)*int64(p.Stride) + int64(row)
	if int64(len(p.Pix)) < need {
		return fmt.Errorf("it has %d bytes, and needs %d for %d rows with a stride of %d", len(p.Pix), need, samples.Y, p.Stride)
	}
	p.Pix = p.Pix[:need:need]
	return nil
}

// Format returns what the frame was made with.
func (f *Frame) Format() Format { return f.format }

// Planes returns the frame's own memory, in the layout's order. No Stride or Step is 0, and
// each Pix ends with its last sample.
func (f *Frame) Planes() []Plane {
	planes := slices.Clone(f.planes)
	if s := f.stored; s != nil && s.Replaceable {
		for i := range planes {
			planes[i].Pix = [...][]byte{s.First.Pix, s.Chroma[0].Pix, s.Chroma[1].Pix}[i]
		}
	}
	return planes
}

// Bounds is image.Image's. They start at (0, 0).
func (f *Frame) Bounds() image.Rectangle { return image.Rectangle{Max: f.size} }

// ColorModel is image.Image's.
func (f *Frame) ColorModel() color.Model { return color.NRGBAModel }

// At is image.Image's. It gives the pixel that a pipeline reads.
func (f *Frame) At(x, y int) color.Color {
	if !image.Pt(x, y).In(f.Bounds()) {
		return color.NRGBA{}
	}
	pixel := image.NewNRGBA(image.Rect(x, y, x+1, y+1))
	f.stored.Read(pixel, pixel.Rect)
	return pixel.NRGBAAt(x, y)
}
