package sample

import (
	"image"
	"math/rand/v2"

	"github.com/pixcl/pixcl/internal/engine/op"
)

// YUVForms has each way in which chroma can lie, but for its order.
var YUVForms = []op.YUV{
	{}, {Block: image.Pt(1, 1)}, {Block: image.Pt(2, 1)}, {Block: image.Pt(2, 2)}, {Block: image.Pt(2, 2), Paired: true},
}

// YUV returns any coding.
func YUV(r *rand.Rand) op.YUV {
	c := YUVForms[r.IntN(len(YUVForms))]
	c.CrFirst, c.BT709, c.Limited = r.IntN(2) == 0, r.IntN(2) == 0, r.IntN(2) == 0
	return c
}

// Planes returns a frame of noise, with padding and steps, and none of it after the last sample.
func Planes(r *rand.Rand, size image.Point, c op.YUV) (luma *image.NRGBA, chroma *op.Chroma) {
	plane := func(size image.Point, step int) op.ChromaPlane {
		p := op.ChromaPlane{Stride: size.X*step + r.IntN(3), Step: step}
		for range p.Stride*(size.Y-1) + (size.X-1)*step + 1 {
			p.Pix = append(p.Pix, [...]uint8{0, 255, uint8(r.Uint32())}[min(r.IntN(8), 2)])
		}
		return p
	}
	bounds, first, chroma := image.Rectangle{Max: size}, plane(size, 1), new(op.Chroma)
	for i := range c.Planes() {
		chroma[i] = plane(c.Covering(bounds).Size(), 1+r.IntN(c.Planes())*r.IntN(3))
	}
	return &image.NRGBA{Pix: first.Pix, Stride: first.Stride, Rect: bounds}, chroma
}
