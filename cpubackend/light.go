package cpubackend

import (
	"image"
	"slices"

	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/rows"
)

func widenLightKernel(k *rows.Kernels, curve *op.Curve) func(*stage) rowFunc {
	return func(s *stage) rowFunc {
		return func(dst []uint8, y int) bool {
			src := s.in[0].row(s.rect.Min.X, y)[:len(dst)/2]
			return k.WidenLight(dst, src, curve, s.worker.ahead(src))
		}
	}
}

func narrowLightKernel(k *rows.Kernels, curve *op.Curve) func(*stage) rowFunc {
	return func(s *stage) rowFunc {
		return func(dst []uint8, y int) bool {
			k.NarrowLight(dst, s.in[0].row(s.rect.Min.X, y), curve)
			return false
		}
	}
}

// narrowForLight keeps a tall window of widened rows in the second cache. Without a
// curve, such a window is of bytes.
func (s *sweep) narrowForLight() {
	const cachedRows, width = 20, 2048
	for _, st := range s.steps {
		if widen, ok := st.node.Op.(op.Widen); ok && widen.Curve != nil && st.kernel != nil && st.window > cachedRows {
			s.tileWidth = min(s.tileWidth, max(width, 16*st.window))
		}
	}
}

func isMeshInLight(n *op.Node) bool {
	mesh, ok := n.Op.(op.Mesh)
	return ok && mesh.Curve != nil
}

// widenedForMeshes returns a plan in which each mesh with a curve reads Wide pixels, so
// that a light is looked up once and not for every tap.
func widenedForMeshes(plan *op.Plan) *op.Plan {
	if !slices.ContainsFunc(plan.Nodes, isMeshInLight) {
		return plan
	}
	return plan.Rewrite(func(old *op.Node, inputs []*op.Node) *op.Node {
		if isMeshInLight(old) {
			inputs[0] = inputs[0].Then(op.Widen{Curve: op.CurveOf(old.Op)})
		}
		return nil
	})
}

// lightSampler reads the stored picture that widenedForMeshes gave the mesh.
func lightSampler(k *rows.Kernels, mesh op.Mesh, background [4]uint8) func(dst, wide []uint8, src *image.NRGBA, positions [][2]int32) {
	outside := make([]uint8, op.Wide.Bytes())
	if k.WidenLight(outside, background[:], mesh.Curve, background[:]); mesh.Repeat {
		outside = nil
	}
	return func(dst, wide []uint8, src *image.NRGBA, positions [][2]int32) {
		picture := rows.WidePicture{Pix: src.Pix, Stride: src.Stride, Rect: src.Rect, Background: outside}
		picture.Rect.Max.X -= src.Rect.Dx() / 2 // it is stored as twice as many pixels of RGBA8
		k.Interpolate(wide, picture, positions, mesh.Interpolation == op.Bicubic)
		k.NarrowLight(dst, wide, mesh.Curve)
	}
}
