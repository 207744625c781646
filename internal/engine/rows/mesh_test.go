//go:build unix

package rows

import (
	"image"

	"github.com/pixcl/pixcl/internal/engine/op"
)

func init() {
	cases["Place"] = func(in inputs) (int, call) {
		base, slope := Positions(in.row(8*in.n)), Positions(in.row(8*in.n))
		p := &Placing{Low: [2]int32{-in.Int32(), -in.Int32()}, High: [2]int32{in.Int32(), in.Int32()}, Row: in.Int32N(op.MeshSide), Rounding: in.Int32N(600), Cut: -1 << in.IntN(11)}
		return 8, func(k *Kernels, dst []uint8) { k.Place(Positions(dst), base, slope, p) }
	}
	cases["Bicubic"] = func(in inputs) (int, call) {
		size, corner := image.Pt(1+in.IntN(14), 1+in.IntN(14)), image.Pt(in.IntN(3), in.IntN(3))
		src := &image.NRGBA{Pix: in.rgba(size.X * size.Y), Stride: 4 * size.X, Rect: image.Rectangle{Max: size}.Add(corner)}
		if in.IntN(2) == 0 { // so that alpha overshoots around a hole
			src.Pix = in.opaque(size.X * size.Y)
			src.Pix[4*in.IntN(size.X*size.Y)+3] = 0
		}
		positions, background := in.positionsAround(size), []*[4]uint8{nil, (*[4]uint8)(in.rgba(1))}[in.IntN(2)]
		return 8, func(k *Kernels, dst []uint8) { k.Bicubic(dst, src, positions, background) }
	}
	cases["Interpolate"] = func(in inputs) (int, call) {
		size, corner := image.Pt(1+in.IntN(14), 1+in.IntN(14)), image.Pt(in.IntN(3), in.IntN(3))
		src := WidePicture{Pix: in.wide(size.X*size.Y, in.IntN(2) == 0), Stride: 8 * size.X, Rect: image.Rectangle{Max: size}.Add(corner)}
		if in.IntN(2) == 0 {
			src.Background = in.wide(1, false)
		}
		positions, cubic := in.positionsAround(size), in.IntN(2) == 0
		return 8, func(k *Kernels, dst []uint8) { k.Interpolate(dst, src, positions, cubic) }
	}
}

func (in inputs) positionsAround(size image.Point) [][2]int32 {
	positions := Positions(in.row(8 * in.n))
	for i := range positions {
		positions[i] = [2]int32{in.Int32N(int32(size.X+4)<<op.WarpBits) - 2100, in.Int32N(int32(size.Y+4)<<op.WarpBits) - 2100}
	}
	return positions
}
