package sample

import (
	"image"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/pixcl/pixcl/internal/engine/op"
)

// DeepPicture is Picture for op.Deep. Opaque and clear pixels stay so.
func DeepPicture(r *rand.Rand, size image.Point, alpha Alpha) *image.NRGBA {
	coarse := Picture(r, size, alpha)
	img := &image.NRGBA{Pix: make([]uint8, 2*len(coarse.Pix)), Stride: 2 * coarse.Stride, Rect: coarse.Rect}
	for i, v := range coarse.Pix {
		if img.Pix[2*i], img.Pix[2*i+1] = v, v; v != 255 && (v != 0 || r.IntN(2) == 0) {
			img.Pix[2*i+1] = uint8(r.Uint32())
		}
	}
	return img
}

// DeepConstant returns a node for a DeepPicture.
func DeepConstant(r *rand.Rand, size image.Point, alpha Alpha) *op.Node {
	n := op.Constant(DeepPicture(r, size, alpha))
	n.Format = op.Deep
	return n
}

// DeepPrimitives has every primitive that goes from op.Deep to op.Deep.
var DeepPrimitives = []Primitive{
	{"table", func(r *rand.Rand, in *op.Node) *op.Node {
		first := randomLevels(r)
		return in.Through(&op.DeepTable{first, first, []*op.DeepLevels{first, randomLevels(r)}[r.IntN(2)]})
	}},
	{"convolution", throughWide(randomConvolution)},
	{"passes", throughWide(randomPasses)},
	{"box", throughWide(randomBoxes)},
	{"mesh", func(r *rand.Rand, in *op.Node) *op.Node {
		return WideMesh(r, in, op.Interpolation(r.IntN(3)), r.IntN(3) == 0)
	}},
	{"in light", func(r *rand.Rand, in *op.Node) *op.Node {
		pass := op.Convolution(op.Axis(r.IntN(2)), floats(r, 3, 0))
		return in.InLight(squares(), func(in *op.Node, _ bool) *op.Node { return in.Widened().Then(pass).Narrowed(op.Deep) })
	}},
	{"remap", randomRemap},
	{"pad", randomPad},
	{"patch", func(r *rand.Rand, in *op.Node) *op.Node {
		box := image.Rect(r.IntN(in.Size.X), r.IntN(in.Size.Y), 1+r.IntN(in.Size.X), 1+r.IntN(in.Size.Y))
		return in.Patched(DeepConstant(r, in.Size, Noisy), box, nil)
	}},
	{"reduce", func(_ *rand.Rand, in *op.Node) *op.Node {
		return in.Reduce(in.As(op.RGBA8), op.Reduce{Tally: op.Tally{Of: op.Lumas}, Then: func(c *op.Counts) *op.Node {
			levels := randomLevels(rand.New(rand.NewPCG(uint64(slices.Max(c.Bins)), 0)))
			return in.Through(&op.DeepTable{levels, levels, levels})
		}})
	}},
	{"at 8 bits", func(r *rand.Rand, in *op.Node) *op.Node { return Exprs(r, in.As(op.RGBA8)).As(op.Deep) }},
}

var squares = sync.OnceValue(func() *op.DeepCurve {
	lights := make([]float64, op.DeepOne+1)
	for v := range lights {
		lights[v] = float64(v) * float64(v) / (op.DeepOne * op.DeepOne)
	}
	return op.NewDeepCurve(lights)
})

func randomLevels(r *rand.Rand) *op.DeepLevels {
	levels, step := new(op.DeepLevels), uint16(r.Uint32())|1
	for v := range levels {
		levels[v] = uint16(v) * step
	}
	return levels
}

// throughWide gives a Deep picture the Wide primitives that add gives an RGBA8 one.
func throughWide(add func(*rand.Rand, *op.Node) *op.Node) func(*rand.Rand, *op.Node) *op.Node {
	return func(r *rand.Rand, in *op.Node) *op.Node {
		n := in.Widened()
		for _, wide := range op.NewPlan(add(r, op.Source(in.Size))).Nodes[2:] {
			if wide.Format == op.Wide {
				n = n.Then(wide.Op)
			}
		}
		return n.Narrowed(op.Deep)
	}
}

// WideMesh is Mesh between a widening and a narrowing to in's format.
func WideMesh(r *rand.Rand, in *op.Node, interpolation op.Interpolation, displaced bool) *op.Node {
	like := Mesh(r, in.As(op.RGBA8), interpolation, displaced)
	mesh := like.Op.(op.Mesh)
	for c := range mesh.WideBackground {
		mesh.WideBackground[c] = uint16(r.IntN(op.WideOne + 1))
	}
	return in.Widened().Then(mesh, like.Inputs[1:]...).Narrowed(in.Format)
}
