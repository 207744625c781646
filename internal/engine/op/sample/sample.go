// Package sample draws random pictures and primitives, for tests and for a
// device's self-test.
package sample

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/pixcl/pixcl/internal/engine/op"
)

// Alpha is how a random picture's transparency is laid out.
type Alpha int

const (
	Opaque  Alpha = iota
	Patches       // mostly opaque, so that shortcuts start and stop
	Noisy
	Faint
	AlphaKinds
)

// Picture returns noise with flat and extreme areas, in rows with padding.
func Picture(r *rand.Rand, size image.Point, alpha Alpha) *image.NRGBA {
	stride := 4 * (size.X + r.IntN(3))
	img := &image.NRGBA{Pix: make([]uint8, stride*(size.Y-1)+4*size.X), Stride: stride, Rect: image.Rectangle{Max: size}}
	for y := range size.Y {
		for x := range size.X {
			v := r.Uint32()
			switch (x/11 + y/7) % 4 {
			case 0:
				v = v&0x01010101*255 | 0xff000000&v
			case 1:
				v = v&0xff070707 + 0x604080
			}
			a := uint8(v >> 24)
			switch {
			case alpha == Opaque, alpha == Patches && (x/29%3 != 1 || y/5%6 != 2):
				a = 255
			case alpha == Faint:
				a &= 3
			}
			img.SetNRGBA(x, y, color.NRGBA{uint8(v), uint8(v >> 8), uint8(v >> 16), a})
		}
	}
	return img
}

// Primitive adds one kind of primitive, with random parameters, to a graph.
type Primitive struct {
	Name string
	Add  func(r *rand.Rand, in *op.Node) *op.Node
}

// Primitives has every primitive, in the forms that back ends tell apart.
var Primitives = []Primitive{
	{"table", func(r *rand.Rand, in *op.Node) *op.Node {
		return in.Map(op.NewTable(func(int, uint8) uint8 { return uint8(r.Uint32()) }))
	}},
	{"negative", func(_ *rand.Rand, in *op.Node) *op.Node {
		return in.Map(op.NewTable(func(_ int, v uint8) uint8 { return ^v }))
	}},
	{"threshold", func(r *rand.Rand, in *op.Node) *op.Node {
		level, spoilt := r.IntN(257), r.IntN(6*256)
		return in.Map(op.NewTable(func(c int, v uint8) uint8 {
			if (int(v) >= level) != (256*c+int(v) == spoilt) {
				return 255
			}
			return 0
		}))
	}},
	{"matrix", func(r *rand.Rand, in *op.Node) *op.Node { return in.Map(randomMatrix(r)) }},
	{"colour matrix", func(r *rand.Rand, in *op.Node) *op.Node {
		m := randomMatrix(r)
		m.Weights[0][3], m.Weights[1][3], m.Weights[2][3] = 0, 0, 0
		m.Weights[3], m.Offsets[3] = [4]int16{3: 1 << op.MatrixBits}, 0
		return in.Map(m)
	}},
	{"luma", func(_ *rand.Rand, in *op.Node) *op.Node { return in.Map(op.Luma{}) }},
	{"cube", func(r *rand.Rand, in *op.Node) *op.Node { return in.Map(randomCube(r)) }},
	{"repack", func(r *rand.Rand, in *op.Node) *op.Node { return in.Then(op.Repack(r.IntN(3))) }},
	{"adapt", adapt},
	{"reduce", randomReduce},
	{"look", look},
	{"host", host},
	{"convolution", randomConvolution},
	{"passes", randomPasses},
	{"box", randomBoxes},
	{"convolution in light", inLight(randomConvolution)},
	{"passes in light", inLight(randomPasses)},
	{"box in light", inLight(randomBoxes)},
	{"between curves", betweenCurves},
	{"plane sums", planeSums},
	{"plane passes", planePasses},
	{"gradient", func(_ *rand.Rand, in *op.Node) *op.Node { return in.Then(op.Gradient{}) }},
	{"ridges", func(r *rand.Rand, in *op.Node) *op.Node {
		return in.Then(op.Ridges{Low: r.Int32N(1 << r.IntN(16)), High: r.Int32N(1 << (10 + r.IntN(10)))})
	}},
	{"stencil", func(r *rand.Rand, in *op.Node) *op.Node {
		s := op.Stencil{Radius: r.IntN(1 << r.IntN(4)), Bias: r.Int32N(1<<22) - 1<<20, Shift: 14 + r.IntN(4), Abs: r.IntN(2) == 0}
		for range (2*s.Radius + 1) * (2*s.Radius + 1) {
			s.Weights = append(s.Weights, int16(r.Uint32())*int16(r.IntN(2)))
		}
		return in.Then(s)
	}},
	{"median", func(r *rand.Rand, in *op.Node) *op.Node {
		return in.Then(op.Median{Radius: 1 + r.IntN([]int{1, 4, 15}[r.IntN(3)])})
	}},
	{"extreme", func(r *rand.Rand, in *op.Node) *op.Node {
		return in.Then(op.Extreme{Axis: op.Axis(r.IntN(2)), Step: 1 + r.IntN(1<<r.IntN(7)), Max: r.IntN(2) == 0})
	}},
	{"taps", randomTaps},
	{"morph", randomMorph},
	{"nlmeans", randomNLMeans},
	{"bilateral", func(r *rand.Rand, in *op.Node) *op.Node {
		radius := 1 + r.IntN(3)
		space := ints(r, (2*radius+1)*(2*radius+1), 1<<14+1)
		return in.Then(op.Bilateral{Radius: radius, Space: space, Range: (*[766]int32)(ints(r, 766, 1<<14+1))})
	}},
	{"custom", func(r *rand.Rand, in *op.Node) *op.Node { return in.Then(Custom(r.IntN(4), r.Int32N(256))) }},
	{"expression", Exprs},
	{"remap", randomRemap},
	{"pad", randomPad},
	{"mesh", randomMesh},
	{"mesh in light", inLight(randomMesh)},
	{"warp", randomWarp},
	{"paint", randomPaint(false)},
	{"erase", randomPaint(true)},
	{"unsharp", func(r *rand.Rand, in *op.Node) *op.Node {
		soft := in.Then(op.Extreme{Axis: op.Vertical, Step: 1 + r.IntN(9)}).Then(op.Extreme{Step: 2, Max: true})
		return in.Then(op.Unsharp{Amount: int16(r.Uint32()) >> r.IntN(10), Threshold: uint8(r.IntN(1 << r.IntN(9)))}, soft)
	}},
	{"blend", randomBlend},
	{"patch", randomPatch},
}

// Add adds the primitive with the given name.
func Add(name string, r *rand.Rand, in *op.Node) *op.Node {
	return Primitives[slices.IndexFunc(Primitives, func(p Primitive) bool { return p.Name == name })].Add(r, in)
}

// Convolve adds a blur with random weights.
func Convolve(r *rand.Rand, in *op.Node, radius int) *op.Node {
	down, along := op.Convolution(op.Vertical, floats(r, radius+1, 0)), op.Convolution(op.Horizontal, floats(r, radius+1, 0))
	return in.Then(op.Widen{}).Then(down).Then(along).Then(op.Narrow{})
}

func randomConvolution(r *rand.Rand, in *op.Node) *op.Node { return Convolve(r, in, r.IntN(16)) }

func randomPasses(r *rand.Rand, in *op.Node) *op.Node {
	n := in.Then(op.Widen{})
	for range r.IntN(4) {
		n = n.Then(randomPass(r, op.Axis(r.IntN(2)), n.Size))
	}
	return n.Then(op.Narrow{})
}

func randomBoxes(r *rand.Rand, in *op.Node) *op.Node {
	n := in.Then(op.Widen{})
	for range 1 + r.IntN(2) {
		n = n.Then(op.Box{Axis: op.Axis(r.IntN(2)), Radius: 1 + r.IntN(1<<r.IntN(8))})
	}
	return n.Then(op.Narrow{})
}

// Custom returns a primitive that depends on its halo's corners, its place and
// an argument.
func Custom(halo int, salt int32) op.Custom {
	return op.Custom{
		Name: "corners", Halo: halo, Args: []int32{int32(halo), salt},
		Row: func(dst []uint8, rows [][]uint8, x, y int) {
			for i := range dst {
				dst[i] = rows[0][i] + 3*rows[2*halo][i+8*halo] + uint8(x+i/4+7*y+int(salt))
			}
		},
		OpenCL: `uchar4 pixel(const window *in, int x, int y, __global const int *args) {
			int4 a = convert_int4(at(in, -args[0], -args[0])), b = convert_int4(at(in, args[0], args[0]));
			return convert_uchar4((a + 3 * b + x + 7 * y + args[1]) & 255);
		}`,
	}
}

func ints(r *rand.Rand, n, below int) []int32 {
	values := make([]int32, n)
	for i := range values {
		values[i] = int32(r.IntN(below))
	}
	return values
}

// floats returns weights of which about one in four is negative, by up to ring.
func floats(r *rand.Rand, n int, ring float64) []float64 {
	values := make([]float64, n)
	for i := range values {
		if values[i] = 0.5 + r.Float64(); i%4 == 3 && ring > 0 {
			values[i] = -ring * r.Float64()
		}
	}
	return values
}

func randomMatrix(r *rand.Rand) *op.Matrix {
	m := new(op.Matrix)
	shift := r.IntN(5)
	for i := range m.Weights {
		for j := range m.Weights[i] {
			m.Weights[i][j] = int16(r.Uint32()) >> shift
		}
		m.Offsets[i] = r.Int32N(1<<21) - 1<<19
	}
	return m
}

func randomCube(r *rand.Rand) *op.Cube {
	c := &op.Cube{Side: 2 + r.IntN(6), Scale: op.CubeScale{Black: uint16(r.IntN(1 << 15)), Headroom: uint8(r.IntN(3))}}
	top := (c.Side - 1) << op.CubeBits
	for i := range c.Positions {
		c.Positions[i] = [256]int32(ints(r, 256, top))
		c.Positions[i][255] = int32(top)
	}
	for range c.Side * c.Side * c.Side {
		v := ints(r, 3, 1<<16)
		c.Entries = append(c.Entries, [4]uint16{uint16(v[0]), uint16(v[1]), uint16(v[2])})
	}
	return c
}

func newLength(r *rand.Rand, old int) int { return 1 + r.IntN(old+min(old, 40)) }

func randomPass(r *rand.Rand, axis op.Axis, size image.Point) op.Pass {
	taps := 1 + r.IntN(1<<r.IntN(6))
	if r.IntN(4) == 0 {
		return op.Convolution(axis, floats(r, taps, 0.5))
	}
	length := axis.Of(size)
	p := op.Pass{Axis: axis, Taps: taps, Starts: ints(r, newLength(r, length), length+taps+4)}
	slices.Sort(p.Starts)
	p.Weights = make([]int16, len(p.Starts)*taps)
	for i := range p.Starts {
		p.Starts[i] -= int32(taps + 2)
		op.Quantize(p.WeightsAt(i), floats(r, taps, 0.45))
	}
	return p
}

func randomRemap(r *rand.Rand, in *op.Node) *op.Node {
	indices := func(length int) []int32 {
		values := ints(r, newLength(r, length), length)
		slices.Sort(values)
		if r.IntN(2) == 0 { // a crop
			values = values[:1+r.IntN(min(len(values), length-int(values[0])))]
			for i := range values {
				values[i] = values[0] + int32(i)
			}
		}
		if r.IntN(3) == 0 {
			slices.Reverse(values)
		}
		return values
	}
	if r.IntN(3) == 0 {
		return in.Then(op.Remap{X: indices(in.Size.Y), Y: indices(in.Size.X), Transpose: true})
	}
	return in.Then(op.Remap{X: indices(in.Size.X), Y: indices(in.Size.Y)})
}

func randomWarp(r *rand.Rand, in *op.Node) *op.Node {
	line := func(n int, centre image.Point) [][2]int32 {
		dx, dy := 2*r.Float64()-1, 2*r.Float64()-1
		points := make([][2]int32, n)
		for i := range points {
			points[i] = [2]int32{
				int32(math.Round((float64(centre.X) + dx*float64(i-n/2)) * (1 << op.WarpBits))),
				int32(math.Round((float64(centre.Y) + dy*float64(i-n/2)) * (1 << op.WarpBits))),
			}
		}
		return points
	}
	return in.Then(op.Warp{
		Columns:    line(newLength(r, in.Size.X), in.Size.Div(2)),
		Rows:       line(newLength(r, in.Size.Y), image.Point{}),
		Background: randomBackground(r),
	})
}

func randomBlend(r *rand.Rand, in *op.Node) *op.Node {
	b := op.Blend{Opacity: min(r.IntN(op.BlendOpaque*3/2), op.BlendOpaque), Mix: new([256][256]uint16)}
	for i := range 1 << 16 {
		b.Mix[i>>8][i&255] = uint16(r.IntN(255*255 + 1))
	}
	top := in // the same node, read at two places
	if r.IntN(3) > 0 {
		top = op.Constant(Picture(r, image.Pt(newLength(r, in.Size.X), newLength(r, in.Size.Y)), Alpha(r.IntN(int(AlphaKinds)))))
	}
	b.At = image.Pt(r.IntN(in.Size.X+top.Size.X+2)-top.Size.X-1, r.IntN(in.Size.Y+top.Size.Y+2)-top.Size.Y-1)
	return in.Then(b, top)
}
