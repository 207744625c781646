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

// narrowForWide keeps a tall window of widened rows in the second cache. For RGBA8 without a
// curve, such a window is of bytes.
func (s *sweep) narrowForWide() {
	const cachedRows, width = 20, 2048
	for _, st := range s.steps {
		if widen, _ := st.node.Op.(op.Widen); (widen.Curve != nil || op.ShortcutOf(st.node.Op) == op.WidensDeep) && st.kernel != nil && st.window > cachedRows {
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
func lightSampler(k *rows.Kernels, mesh op.Mesh, background [4]uint8) sampler {
	outside := make([]uint8, op.Wide.Bytes())
	k.WidenLight(outside, background[:], mesh.Curve, background[:])
	sample := wideSampler(k, mesh, outside)
	return func(dst, wide []uint8, src *image.NRGBA, positions [][2]int32) {
		sample(wide, nil, src, positions)
		k.NarrowLight(dst, wide, mesh.Curve)
	}
}
