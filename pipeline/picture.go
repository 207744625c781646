package pipeline

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"sync"

	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/pixels"
)

// Picture is a picture in the memory that a device reaches soonest: pinned for a graphics
// card, and otherwise Go's, laid out so that a device that shares it needs no copy. It is
// a source for any run, and a destination for [Pipeline.RunInto].
//
// It works with any device, and keeps its pixels if its own fails or is closed. Any number
// of goroutines may read it at once, or one may change it.
type Picture struct {
	viewer
	bounds   image.Rectangle
	giveBack func()

	mu     sync.Mutex
	pix    []uint8
	users  int
	closed bool
}

type viewer = pixels.Viewer

var errPictureClosed = errors.New("the picture is closed")

// NewPicture returns a transparent picture for runs on the device. Of the options, On
// names that, and MaxPixels applies. Pinning takes longer than a run, so reuse the picture,
// and then close it. Where no pinned memory can be had, as from Auto before its driver has
// started, it has Go's.
func NewPicture(ctx context.Context, size image.Point, options ...Option) (*Picture, error) {
	s := settle(options)
	if err := checkSize(size, s.maxPixels); err != nil {
		return nil, fmt.Errorf("the picture %w", err)
	}
	p, stride := &Picture{bounds: image.Rectangle{Max: size}}, op.DeviceStride(size.X)
	p.viewer = pixels.NewViewer(p, p.enter)
	if p.pix, p.giveBack = op.Lend(ctx, op.LenderOf(s.device), stride*size.Y); p.pix == nil {
		p.pix, p.giveBack = pixels.New(image.Rect(0, 0, stride/4, size.Y)).Pix, func() {}
		return p, nil
	}
	clear(p.pix)
	return p, nil
}

// Use calls f with the pixels, to read or to change. Rows may be padded. The memory may be
// the driver's, so f must keep neither img nor any slice of it.
func (p *Picture) Use(f func(img *image.NRGBA) error) error {
	img, leave, err := p.enter()
	if err != nil {
		return err
	}
	defer leave()
	defer func() { *img = image.NRGBA{} }()
	return f(img)
}

// Close frees the memory once the runs and the calls of Use in progress have ended. It does
// not wait for them, and later ones fail. Nothing else frees pinned memory, since the
// collector cannot see who has a slice of it.
func (p *Picture) Close() { p.update(func() { p.closed = true }) }

// enter returns the pixels, which stay valid until leave is called.
func (p *Picture) enter() (img *image.NRGBA, leave func(), err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed {
		return nil, nil, errPictureClosed
	}
	p.users++
	return p.view(), func() { p.update(func() { p.users-- }) }, nil
}

// view needs p.mu.
func (p *Picture) view() *image.NRGBA {
	return &image.NRGBA{Pix: p.pix, Stride: op.DeviceStride(p.bounds.Dx()), Rect: p.bounds}
}

func (p *Picture) update(change func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if change(); p.closed && p.users == 0 && p.pix != nil {
		p.pix = nil
		p.giveBack()
	}
}

// Bounds is image.Image's. They start at (0, 0).
func (p *Picture) Bounds() image.Rectangle { return p.bounds }

// ColorModel is image.Image's.
func (p *Picture) ColorModel() color.Model { return color.NRGBAModel }

// At is image.Image's. A closed picture is transparent.
func (p *Picture) At(x, y int) color.Color {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed {
		return color.NRGBA{}
	}
	return p.view().At(x, y)
}

// RunInto is Run with its result in dst, which must have the result's size and not be
// the source. Unlike the picture given to Into, dst can be written by the device itself.
// After an error its pixels are undefined.
func (p *Pipeline) RunInto(ctx context.Context, dst *Picture, img image.Image, options ...Option) error {
	s := settle(options)
	if dst == nil || s.dst != nil {
		return errors.New("the destination must be a Picture, and not be given with Into")
	}
	view, leave, err := dst.enter()
	if err != nil {
		return fmt.Errorf("the destination: %w", err)
	}
	defer leave()
	s.dst, s.replaceable = view, true
	_, err = p.run(ctx, img, &s)
	dst.update(func() { dst.pix = view.Pix })
	return err
}
