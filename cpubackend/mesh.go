package cpubackend

import (
	"image"

	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/rows"
)

const positionBytes = 8

// meshKernel keeps each column's position as a base and a slope, which last to the
// foot of its cell. It has two more rows of that size to work in.
func meshKernel(k *rows.Kernels, mesh op.Mesh, in *op.Node, tileWidth *int) func(*stage) rowFunc {
	*tileWidth = min(*tileWidth, meshTileWidth(mesh))
	b := mesh.Background
	background := [4]uint8{b.R, b.G, b.B, b.A}
	outside := &background
	if mesh.Repeat {
		outside = nil
	}
	sample := func(dst, _ []uint8, src *image.NRGBA, positions [][2]int32) {
		k.Warp(dst, src, positions, [2]int32{}, background)
	}
	switch {
	case mesh.Curve != nil:
		sample = lightSampler(k, mesh, background)
	case in.Format == op.Wide:
		sample = wideSampler(k, mesh, rows.WidePixel(mesh.WideBackground))
	case mesh.Interpolation == op.Bicubic:
		sample = func(dst, wide []uint8, src *image.NRGBA, positions [][2]int32) {
			k.Bicubic(wide, src, positions, outside)
			k.Narrow(dst, wide)
		}
	}
	return func(s *stage) rowFunc {
		placing := placingOf(mesh, in.Size)
		return func(dst []uint8, y int) bool {
			size := positionBytes * s.rect.Dx()
			state := s.scratch(4 * size)
			part := func(i int) []uint8 { return state[i*size:][:size] }
			base, slope, positions, spare := rows.Positions(part(0)), rows.Positions(part(1)), rows.Positions(part(2)), part(3)
			blocks, row := mesh.Blocks[y>>op.MeshBits*mesh.BlocksAcross():], y%op.MeshSide
			for x := s.rect.Min.X; x < s.rect.Max.X; {
				block, end := &blocks[x>>op.MeshBits], min(x|(op.MeshSide-1)+1, s.rect.Max.X)
				if row&(1<<block.Shift-1) == 0 || !s.follows(y) {
					rows.Cells(base[x-s.rect.Min.X:end-s.rect.Min.X], slope[x-s.rect.Min.X:], mesh.Points, block, x%op.MeshSide, row)
				}
				x = end
			}
			if mesh.Reach > 0 {
				rows.Displace(rows.Positions(spare), base, s.in[1].row(s.rect.Min.X, y), int32(mesh.Reach))
				base = rows.Positions(spare)
			}
			placing.Row = int32(row)
			k.Place(positions, base, slope, placing)
			sample(dst, spare, s.in[0].from.picture, positions)
			return false
		}
	}
}

// A sampler fills a row from the positions in a stored picture. It is given a spare Wide row.
type sampler = func(dst, spare []uint8, src *image.NRGBA, positions [][2]int32)

// wideSampler goes from Wide pixels to a Wide row.
func wideSampler(k *rows.Kernels, mesh op.Mesh, background []uint8) sampler {
	if mesh.Repeat {
		background = nil
	}
	return func(dst, _ []uint8, src *image.NRGBA, positions [][2]int32) {
		k.Interpolate(dst, rows.WidePicture{Pix: src.Pix, Stride: src.Stride, Rect: src.Rect, Background: background}, positions, mesh.Interpolation == op.Bicubic)
	}
}

func meshTileWidth(mesh op.Mesh) int {
	if mesh.Affine == [6]float64{} {
		return crosswiseTileWidth
	}
	return slantedTileWidth(mesh.Affine[3])
}

// placingOf limits positions to where going further changes nothing. That is also
// how two taps repeat an edge.
func placingOf(mesh op.Mesh, in image.Point) *rows.Placing {
	const one = 1 << op.WarpBits
	beyond := int32(3 * one)
	if mesh.Repeat && mesh.Interpolation != op.Bicubic {
		beyond = 0
	}
	p := &rows.Placing{Low: [2]int32{-beyond, -beyond}, High: [2]int32{int32(in.X-1)*one + beyond, int32(in.Y-1)*one + beyond}, Cut: -1}
	if mesh.Interpolation == op.Nearest {
		p.Rounding, p.Cut = one/2, -one
	}
	return p
}
