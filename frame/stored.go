package frame

import (
	"image"
	"unsafe"

	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/pixels"
)

// stored describes valid planes to the devices.
func stored(format Format, size image.Point, planes []Plane) *pixels.Frame {
	f := &pixels.Frame{First: image.NRGBA{Pix: planes[0].Pix, Stride: planes[0].Stride, Rect: image.Rectangle{Max: size}}}
	switch d := layouts[format.Layout]; format.Layout {
	case RGBA:
	case BGRA:
		f.Decode, f.Encode = op.SwapRedBlue, op.SwapRedBlue
	case PremultipliedRGBA:
		f.Decode, f.Encode = op.Unpremultiply, op.Premultiply
	default:
		yuv := op.YUV{
			Block: d.block, Paired: d.chromaPlanes == 1, CrFirst: format.Layout == YV12 || format.Layout == NV21,
			BT709: format.Matrix == BT709, Limited: format.Range == Limited,
		}
		for i, p := range planes[1:] {
			f.Chroma[i] = op.ChromaPlane{Pix: p.Pix, Stride: p.Stride, Step: p.Step / d.chromaBytes}
		}
		for i := 0; i < 2 && d.block.X == 2 && !yuv.Paired; i++ {
			if pairs, ok := interleaved(f.Chroma[i], f.Chroma[1-i]); ok {
				f.Chroma, yuv.Paired, yuv.CrFirst = op.Chroma{pairs}, true, yuv.CrFirst != (i == 1)
			}
		}
		f.Decode, f.Encode = op.FromYUV{YUV: yuv}, op.ToYUV{YUV: yuv}
	}
	return f
}

// interleaved returns the plane of pairs that two planes are views of, as a camera's mostly are.
// Their memory overlaps, so it is one allocation.
func interleaved(first, second op.ChromaPlane) (pairs op.ChromaPlane, ok bool) {
	if first.Step != 2 || second.Step != 2 || first.Stride != second.Stride || first.Stride%2 != 0 ||
		len(first.Pix) < 2 || &first.Pix[1] != &second.Pix[0] {
		return pairs, false
	}
	return op.ChromaPlane{Pix: unsafe.Slice(&first.Pix[0], len(first.Pix)+1), Stride: first.Stride, Step: 1}, true
}
