package engine

import (
	"image"

	"github.com/pixcl/pixcl/internal/engine/op"
)

var meshProgram = builtIn("mesh", read("mesh"))

func (c *compiler) chooseMesh(l *launch, mesh op.Mesh) {
	blocks := make([]int32, 0, 3*len(mesh.Blocks))
	for _, b := range mesh.Blocks {
		blocks = append(blocks, b.First, b.Across, b.Shift)
	}
	inside := l.first().Inputs[0].Size
	if mesh.Repeat {
		inside = image.Point{}
	}
	kernel, cost, own := "mesh_bilinear", 190, 0
	switch mesh.Interpolation {
	case op.Nearest:
		own = 1 << (op.WarpBits - 1)
	case op.Bicubic:
		kernel, cost, own = "mesh_bicubic", 600, c.place(flatten[int16](op.CubicWeights[:]))
	}
	p, background := meshProgram, packed(mesh.Background)
	if l.first().Format == op.Wide {
		p, background = wideMeshProgram, c.place(mesh.WideBackground[:])
	}
	l.set(p, kernel, pixel, cost,
		c.place(blocks), mesh.BlocksAcross(), c.place(flatten[int32](mesh.Points)), background, inside.X, inside.Y, mesh.Reach, own)
}
