package pipeline

import (
	"context"
	"errors"
	"fmt"
	"image"

	"github.com/pixcl/pixcl/frame"
)

// RunFrame is Run with its result in dst, which must have the result's size and share no
// memory with img. A layout without alpha gets the picture over black. No byte of either
// is touched once it has returned. After an error dst's pixels are undefined. Into and Region
// do not apply.
func (p *Pipeline) RunFrame(ctx context.Context, dst *frame.Frame, img image.Image, options ...Option) error {
	if dst == nil {
		return errors.New("the destination is nil")
	}
	out, err := p.Run(ctx, img, options...)
	if err != nil {
		return err
	}
	if size, want := dst.Bounds().Size(), out.Rect.Size(); size != want {
		return fmt.Errorf("the destination is %dx%d, but the result is %dx%d", size.X, size.Y, want.X, want.Y)
	}
	store(dst, out)
	return nil
}

// NewFrame returns a frame of zeros in the memory that a device reaches soonest, as
// [NewPicture] does. That may be the driver's, so neither the frame nor any slice of it may
// be used after release. Of the options, On and MaxPixels apply.
func NewFrame(ctx context.Context, format frame.Format, size image.Point, options ...Option) (f *frame.Frame, release func(), err error) {
	s := settle(options)
	if err := checkSize(size, s.maxPixels); err != nil {
		return nil, nil, fmt.Errorf("the frame %w", err)
	}
	f, err = frame.New(format, size)
	return f, func() {}, err
}

func store(dst *frame.Frame, src *image.NRGBA) {
	format, planes := dst.Format(), dst.Planes()
	at := func(i, x, y int) []byte { p := planes[i]; return p.Pix[y*p.Stride+x*p.Step:] }
	kr, kb, black, lumas, chromas := 0.299, 0.114, 0.0, 1.0, 1.0
	if format.Matrix == frame.BT709 {
		kr, kb = 0.2126, 0.0722
	}
	if format.Range == frame.Limited {
		black, lumas, chromas = 16, 219.0/255, 224.0/255
	}
	block := map[frame.Layout]image.Point{frame.I422: {2, 1}, frame.I444: {1, 1}}[format.Layout]
	if block.X == 0 {
		block = image.Pt(2, 2)
	}
	level := func(v float64) uint8 { return uint8(min(max(v+0.5, 0), 255)) }
	for top := 0; top < src.Rect.Dy(); top += block.Y {
		for left := 0; left < src.Rect.Dx(); left += block.X {
			var cb, cr float64
			for i := range block.X * block.Y {
				x, y := min(left+i%block.X, src.Rect.Dx()-1), min(top+i/block.X, src.Rect.Dy()-1)
				c := src.NRGBAAt(x, y)
				over := func(v uint8) uint8 { return uint8((int(v)*int(c.A) + 127) / 255) }
				r, g, b := over(c.R), over(c.G), over(c.B)
				switch format.Layout {
				case frame.RGBA:
					copy(at(0, x, y), []byte{c.R, c.G, c.B, c.A})
				case frame.BGRA:
					copy(at(0, x, y), []byte{c.B, c.G, c.R, c.A})
				case frame.PremultipliedRGBA:
					copy(at(0, x, y), []byte{r, g, b, c.A})
				default:
					luma := kr*float64(r) + (1-kr-kb)*float64(g) + kb*float64(b)
					at(0, x, y)[0] = level(black + lumas*luma)
					cb, cr = cb+(float64(b)-luma)/(2-2*kb), cr+(float64(r)-luma)/(2-2*kr)
				}
			}
			if format.Layout == frame.YV12 || format.Layout == frame.NV21 {
				cb, cr = cr, cb
			}
			x, y, scale := left/block.X, top/block.Y, chromas/float64(block.X*block.Y)
			switch len(planes) {
			case 2:
				copy(at(1, x, y), []byte{level(128 + scale*cb), level(128 + scale*cr)})
			case 3:
				at(1, x, y)[0], at(2, x, y)[0] = level(128+scale*cb), level(128+scale*cr)
			}
		}
	}
}
