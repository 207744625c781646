package heif

import (
	"context"
	"encoding/binary"
	"image"

	"github.com/pixcl/pixcl/imageio/internal/codec"
	"github.com/pixcl/pixcl/imageio/internal/kind"
	"github.com/pixcl/pixcl/imageio/internal/raster"
)

// From libheif/heif.h and ITU-T H.273.
const (
	colorspaceYCbCr, colorspaceGrey              = 0, 2
	chromaGrey, chroma420, chroma444             = 0, 1, 3
	channelY, channelCb, channelCr, channelAlpha = 0, 1, 2, 6
	matrixIdentity, matrixBT601                  = 0, 6
)

// planes are a picture as its codec takes it. libheif could make them, but before
// 1.16 it halves chroma by dropping samples, and cannot be cancelled.
type planes struct {
	size                       image.Point
	colorspace, chroma, matrix int32
	bits                       int
	list                       []plane
}

type plane struct {
	channel int32
	size    image.Point
	depth   raster.Depth
	samples []byte
}

func (p plane) row(y int) []byte {
	return p.samples[p.depth.Bytes(y*p.size.X):][:p.depth.Bytes(p.size.X)]
}

// copyRow gives libheif a row, in the processor's byte order.
func (p plane) copyRow(dst []byte, y int) {
	if p.depth == raster.Shallow {
		copy(dst, p.row(y))
		return
	}
	for x, src := 0, p.row(y); x < p.size.X; x++ {
		binary.NativeEndian.PutUint16(dst[2*x:], uint16(p.depth.Get(src, x)))
	}
}

func (p *planes) add(channel int32, size image.Point) plane {
	depth := raster.DepthFor(p.bits)
	p.list = append(p.list, plane{channel, size, depth, make([]byte, depth.Bytes(size.X*size.Y))})
	return p.list[len(p.list)-1]
}

// split leaves alpha out if every pixel is opaque.
func split(ctx context.Context, job *codec.Job) (*planes, error) {
	const red, green, blue, alpha = 0, 1, 2, 3
	img, d, lossless := job.Pixels, job.Depth, isLossless(job)
	p := &planes{size: job.Size, colorspace: colorspaceYCbCr, chroma: chroma444, matrix: matrixBT601, bits: bitsOf(job)}
	narrow := raster.Rescaling(d.Bits(), p.bits)
	var fills []func(y int)
	copyAs := func(channel int32, sample int) {
		to := p.add(channel, p.size)
		fills = append(fills, func(y int) {
			src, dst := raster.Row(img, y), to.row(y)
			for x := range p.size.X {
				d.Set(dst, x, d.Get(src, 4*x+sample))
			}
			narrow(dst)
		})
	}
	switch {
	case (lossless || d == raster.Deep && (job.ICC == nil || job.GreyICC != nil)) && kind.IsGrey(img, d):
		p.colorspace, p.chroma = colorspaceGrey, chromaGrey
		copyAs(channelY, green)
	case lossless:
		p.matrix = matrixIdentity
		copyAs(channelY, green)
		copyAs(channelCb, blue)
		copyAs(channelCr, red)
	default:
		step := 1
		if !job.FullChroma {
			p.chroma, step = chroma420, 2
		}
		reduced := p.size.Add(image.Pt(step-1, step-1)).Div(step)
		luma, cb, cr := p.add(channelY, p.size), p.add(channelCb, reduced), p.add(channelCr, reduced)
		fills = append(fills, func(y int) {
			toLuma(luma.row(y), raster.Row(img, y), d)
			if narrow(luma.row(y)); y%step == 0 {
				p.toChroma(cb.row(y/step), cr.row(y/step), raster.Row(img, y), raster.Row(img, min(y+step, p.size.Y)-1), step)
			}
		})
	}
	if !d.Opaque(img) {
		copyAs(channelAlpha, alpha)
	}
	return p, raster.EachBand(ctx, p.size.Y, func(top, bottom int) {
		for y := top; y < bottom; y++ {
			for _, fill := range fills {
				fill(y)
			}
		}
	})
}

// toLuma and toChroma follow BT.601 over the full range, with 16 fraction bits.
func toLuma(dst, src []byte, d raster.Depth) {
	for x := 0; d.Bytes(x) < len(dst); x++ {
		d.Set(dst, x, (19595*d.Get(src, 4*x)+38470*d.Get(src, 4*x+1)+7471*d.Get(src, 4*x+2)+1<<15)>>16)
	}
}

// toChroma takes the mean of four corners, which are one pixel if step is 1. It scales to
// the file's bits about their middle, which is no share of white.
func (p *planes) toChroma(cb, cr, upper, lower []byte, step int) {
	d := raster.DepthFor(p.bits)
	const scaleBits = 24
	scale, middle := int64(1<<p.bits-1)<<scaleBits/int64(d.Max()), int64(1<<p.bits+1)<<(17+scaleBits)-1
	level := func(weighted int64) uint32 { return uint32((weighted*scale + middle) >> (18 + scaleBits)) }
	for x := 0; d.Bytes(x) < len(cb); x++ {
		left, right := 4*step*x, 4*(min(step*(x+1), p.size.X)-1)
		sum := func(c int) int64 {
			return int64(d.Get(upper, left+c) + d.Get(upper, right+c) + d.Get(lower, left+c) + d.Get(lower, right+c))
		}
		r, g, b := sum(0), sum(1), sum(2)
		d.Set(cb, x, level(32768*b-11059*r-21709*g))
		d.Set(cr, x, level(32768*r-27439*g-5329*b))
	}
}
