// Package optest checks back ends: it has every primitive as a plain 64-bit
// formula, and draws random plans and pictures.
package optest

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/pixcl/pixcl/internal/engine/op"
)

type pixel = [4]int64

type grid struct {
	size   image.Point
	pixels []pixel
	format op.Format
}

func (g *grid) at(x, y int) pixel {
	return g.pixels[min(max(y, 0), g.size.Y-1)*g.size.X+min(max(x, 0), g.size.X-1)]
}

func (g *grid) along(axis op.Axis, x, y, i int) pixel {
	p := axis.With(image.Pt(x, y), i)
	return g.at(p.X, p.Y)
}

func (g *grid) has(x, y int) bool { return image.Pt(x, y).In(image.Rectangle{Max: g.size}) }

// square returns the pixels within radius of (x, y), row by row.
func (g *grid) square(x, y, radius int) []pixel {
	pixels := make([]pixel, 0, (2*radius+1)*(2*radius+1))
	for dy := -radius; dy <= radius; dy++ {
		for dx := -radius; dx <= radius; dx++ {
			pixels = append(pixels, g.at(x+dx, y+dy))
		}
	}
	return pixels
}

// Oracle returns the plan's whole output, computed a pixel at a time.
func Oracle(plan *op.Plan, src *image.NRGBA) *image.NRGBA {
	return evaluate(plan.Output(), map[*op.Node]*grid{}, src).picture()
}

func evaluate(n *op.Node, grids map[*op.Node]*grid, src *image.NRGBA) *grid {
	if g := grids[n]; g != nil {
		return g
	}
	inputs := make([]*grid, op.MaxInputs)
	for i, in := range n.Inputs {
		inputs[i] = evaluate(in, grids, src)
	}
	f := formula(n.Op, inputs, &op.Job{Src: src})
	if in, stored := n.Op.(op.Input); stored && n.Format == op.Deep {
		f = func(x, y int) pixel {
			c := (*image.NRGBA64)((&op.Job{Src: src}).Picture(in)).NRGBA64At(x, y)
			return pixel{int64(c.R), int64(c.G), int64(c.B), int64(c.A)}
		}
	}
	g := &grid{n.Size, make([]pixel, n.Size.X*n.Size.Y), n.Format}
	for i := range g.pixels {
		p := f(i%n.Size.X, i/n.Size.X)
		if _, stored := n.Op.(op.Input); stored && n.Format == op.Plane {
			p = pixel{int64(int32(p[0] | p[1]<<8 | p[2]<<16 | p[3]<<24))}
		}
		g.pixels[i] = p
	}
	grids[n] = g
	return g
}

func (g *grid) picture() *image.NRGBA {
	var pixels []pixel
	for _, p := range g.pixels {
		switch g.format {
		case op.Plane:
			pixels = append(pixels, channels(func(c int) int64 { return p[0] >> (8 * c) }))
		case op.Deep:
			pixels = append(pixels, pixel{p[0] >> 8, p[0], p[1] >> 8, p[1]}, pixel{p[2] >> 8, p[2], p[3] >> 8, p[3]})
		default:
			pixels = append(pixels, p)
		}
	}
	return &image.NRGBA{Pix: bytesOf(pixels), Stride: g.format.Bytes() * g.size.X, Rect: image.Rectangle{Max: g.size}}
}

func formula(o op.Op, inputs []*grid, job *op.Job) func(x, y int) pixel {
	in, second := inputs[0], inputs[1]
	switch o := o.(type) {
	case op.Expr:
		return expr(o, inputs)
	case op.Input:
		return func(x, y int) pixel { return pixelOf(job.Picture(o).NRGBAAt(x, y)) }
	case op.Colour:
		return func(x, y int) pixel {
			p := in.at(x, y)
			for _, s := range o.Steps {
				p = step(s, p)
			}
			return p
		}
	case op.Barrier:
		return afterBarrier(o, in, second).at
	case op.Widen:
		return func(x, y int) pixel { return widen(o.Curve, in.at(x, y)) }
	case op.Narrow:
		return func(x, y int) pixel { return narrow(o.Curve, in.at(x, y)) }
	case op.Pass:
		return func(x, y int) pixel { return pass(o, in, x, y) }
	case op.Box:
		return func(x, y int) pixel { return box(o, in, x, y) }
	case op.PlaneSum:
		return func(x, y int) pixel { return planeSum(o, in, x, y) }
	case op.PlanePass:
		return func(x, y int) pixel { return planePass(o, in, x, y) }
	case op.Gradient:
		return func(x, y int) pixel { return gradient(in.square(x, y, 1)) }
	case op.Ridges:
		return func(x, y int) pixel { return ridges(o, in, x, y) }
	case op.Stencil:
		return func(x, y int) pixel { return stencil(o, in.square(x, y, o.Radius)) }
	case op.Median:
		return func(x, y int) pixel { s := in.square(x, y, o.Radius); return rank(s, len(s)/2) }
	case op.Extreme:
		return func(x, y int) pixel { return extreme(o, in, x, y) }
	case op.Taps:
		return func(x, y int) pixel { return taps(o, scattered(o.Offsets, []*grid{in, second}, x, y)) }
	case op.Morph:
		return func(x, y int) pixel { return morph(o, scattered(o.Offsets, []*grid{in, second}, x, y)) }
	case op.NLMeans:
		return func(x, y int) pixel { return nlMeans(o, in, second, x, y) }
	case op.Bilateral:
		return func(x, y int) pixel { return bilateral(o, in.square(x, y, o.Radius)) }
	case op.Custom:
		return func(x, y int) pixel { return custom(o, in.square(x, y, o.Halo), x, y) }
	case op.Remap:
		if o.Transpose {
			return func(x, y int) pixel { return in.at(int(o.Y[y]), int(o.X[x])) }
		}
		return func(x, y int) pixel { return in.at(int(o.X[x]), int(o.Y[y])) }
	case op.Mesh:
		return func(x, y int) pixel { return mesh(o, in, second, x, y) }
	case op.Pad:
		return func(x, y int) pixel { return pad(o, in, x, y) }
	case op.Warp:
		return func(x, y int) pixel { return warp(o, in, x, y) }
	case op.Paint:
		return func(x, y int) pixel { return paint(o, in.at(x, y), x, y) }
	case op.Repack:
		return func(x, y int) pixel { return repack(o, in.at(x, y)) }
	case op.Unsharp:
		return func(x, y int) pixel { return unsharp(o, in.at(x, y), second.at(x, y)) }
	case op.Patch:
		return func(x, y int) pixel {
			if image.Pt(x, y).In(o.Box) {
				return second.at(x, y)
			}
			return in.at(x, y)
		}
	case op.Blend:
		return func(x, y int) pixel {
			if !second.has(x-o.At.X, y-o.At.Y) {
				return in.at(x, y)
			}
			return blend(o, in.at(x, y), second.at(x-o.At.X, y-o.At.Y))
		}
	}
	panic(fmt.Sprintf("optest: no formula for %T", o))
}

func pixelOf(c color.NRGBA) pixel { return pixel{int64(c.R), int64(c.G), int64(c.B), int64(c.A)} }

func bytesOf(pixels []pixel) []uint8 {
	var b []uint8
	for _, p := range pixels {
		b = append(b, uint8(p[0]), uint8(p[1]), uint8(p[2]), uint8(p[3]))
	}
	return b
}

func channels(f func(c int) int64) pixel { return pixel{f(0), f(1), f(2), f(3)} }

func colours(alpha int64, f func(c int) int64) pixel { return pixel{f(0), f(1), f(2), alpha} }

func level(v int64) int64 { return min(max(v, 0), 255) }

func abs(v int64) int64 { return max(v, -v) }

func luma(p pixel) int64 { return (299*p[0] + 587*p[1] + 114*p[2] + 500) / 1000 }

func step(s op.Step, p pixel) pixel {
	switch s := s.(type) {
	case *op.Table:
		return colours(p[3], func(c int) int64 { return int64(s[c][p[c]]) })
	case *op.Matrix:
		return channels(func(c int) int64 {
			sum := int64(s.Offsets[c])
			for j, w := range s.Weights[c] {
				sum += int64(w) * p[j]
			}
			return level((sum + 1<<11) >> 12)
		})
	case *op.Cube:
		return cube(s, p)
	}
	return colours(p[3], func(int) int64 { return luma(p) })
}

func cube(s *op.Cube, p pixel) pixel {
	type axis struct{ fraction, stride int }
	var axes []axis
	corner := 0
	for c, stride := range []int{1, s.Side, s.Side * s.Side} {
		position := int(s.Positions[c][p[c]])
		cell := min(position>>12, s.Side-2)
		corner += cell * stride
		axes = append(axes, axis{position - cell<<12, stride})
	}
	slices.SortFunc(axes, func(a, b axis) int { return b.fraction - a.fraction })
	return colours(p[3], func(c int) int64 {
		at := corner
		sum := int64(s.Entries[at][c]) << 12
		for _, a := range axes {
			sum += int64(a.fraction) * (int64(s.Entries[at+a.stride][c]) - int64(s.Entries[at][c]))
			at += a.stride
		}
		return level(((sum-int64(s.Scale.Black)<<12)<<s.Scale.Headroom + 1<<19) >> 20)
	})
}

func widen(curve *op.Curve, p pixel) pixel {
	if curve != nil {
		return colours(p[3]<<8, func(c int) int64 { return (2*int64(curve.Light[p[c]])*p[3] + 255) / (2 * 255) })
	}
	return colours(p[3]<<8, func(c int) int64 { return (2*256*p[c]*p[3] + 255) / (2 * 255) })
}

func narrow(curve *op.Curve, p pixel) pixel {
	alpha := level((p[3] + 128) >> 8)
	if alpha == 0 {
		return pixel{}
	}
	if curve != nil {
		return colours(alpha, func(c int) int64 { return int64(curve.Level[min((op.WideOne*p[c]+p[3]/2)/p[3], 65535)]) })
	}
	return colours(alpha, func(c int) int64 { return level((255*p[c] + p[3]/2) / p[3]) })
}

func pass(o op.Pass, in *grid, x, y int) pixel {
	i := o.Axis.Of(image.Pt(x, y))
	var sum pixel
	for k, w := range o.WeightsAt(i) {
		for c, v := range in.along(o.Axis, x, y, o.Start(i)+k) {
			sum[c] += int64(w) * v
		}
	}
	return limited(channels(func(c int) int64 { return max((sum[c]+1<<13)>>14, 0) }))
}

// limited brings a Wide pixel that has overshot back into 16 bits.
func limited(p pixel) pixel {
	alpha := max(p[3], 65535)
	return channels(func(c int) int64 { return min(p[c]-(p[c]*(alpha-65535)+alpha/2)/alpha, 65535) })
}

func box(o op.Box, in *grid, x, y int) pixel {
	var sum pixel
	for k := -o.Radius; k <= o.Radius; k++ {
		for c, v := range in.along(o.Axis, x, y, o.Axis.Of(image.Pt(x, y))+k) {
			sum[c] += v
		}
	}
	return channels(func(c int) int64 { return (sum[c] + int64(o.Radius)) * int64(o.Reciprocal()) >> 32 })
}

func sobel(square []pixel, luma func(pixel) int64) (gx, gy int64) {
	for i, w := range []int64{1, 2, 1} {
		gx += w * (luma(square[3*i+2]) - luma(square[3*i]))
		gy += w * (luma(square[6+i]) - luma(square[i]))
	}
	return gx, gy
}

func gradient(square []pixel) pixel {
	gx, gy := sobel(square, luma)
	magnitude := level(int64(math.Round(math.Sqrt(float64(gx*gx + gy*gy)))))
	return pixel{magnitude, magnitude, magnitude, square[4][3]}
}

func stencil(o op.Stencil, square []pixel) pixel {
	return colours(square[len(square)/2][3], func(c int) int64 {
		var sum int64
		for i, w := range o.Weights {
			sum += int64(w) * square[i][c]
		}
		if o.Abs {
			sum = abs(sum)
		}
		return level((sum + int64(o.Bias)) >> o.Shift)
	})
}

func rank(pixels []pixel, k int) pixel {
	return channels(func(c int) int64 {
		var counts [256]int
		for _, p := range pixels {
			counts[p[c]]++
		}
		v, seen := 0, counts[0]
		for ; seen <= k; seen += counts[v] {
			v++
		}
		return int64(v)
	})
}

func extreme(o op.Extreme, in *grid, x, y int) pixel {
	i := o.Axis.Of(image.Pt(x, y))
	a, b, c := in.along(o.Axis, x, y, i-o.Step), in.at(x, y), in.along(o.Axis, x, y, i+o.Step)
	if o.Max {
		return channels(func(k int) int64 { return max(a[k], b[k], c[k]) })
	}
	return channels(func(k int) int64 { return min(a[k], b[k], c[k]) })
}

func bilateral(o op.Bilateral, square []pixel) pixel {
	centre := square[len(square)/2]
	var sum pixel
	var total int64
	for i, p := range square {
		d := abs(p[0]-centre[0]) + abs(p[1]-centre[1]) + abs(p[2]-centre[2])
		w := (int64(o.Space[i])*int64(o.Range[d]) + 1<<13) >> 14 * (p[3] + p[3]>>7) >> 8
		total += w
		for c, v := range p {
			sum[c] += w * v
		}
	}
	if total == 0 {
		return centre
	}
	return colours(centre[3], func(c int) int64 { return (sum[c] + total/2) / total })
}

func custom(o op.Custom, square []pixel, x, y int) pixel {
	var out [4]uint8
	o.Row(out[:], slices.Collect(slices.Chunk(bytesOf(square), 4*(2*o.Halo+1))), x, y)
	return channels(func(c int) int64 { return int64(out[c]) })
}

func unsharp(o op.Unsharp, sharp, soft pixel) pixel {
	return colours(sharp[3], func(c int) int64 {
		d := sharp[c] - soft[c]
		if abs(d) < int64(o.Threshold) {
			return sharp[c]
		}
		return level(sharp[c] + (d*int64(o.Amount)+128)>>8)
	})
}

func blend(o op.Blend, b, t pixel) pixel {
	top := (257*t[3]*int64(o.Opacity) + 1<<14) >> 15
	if top == 0 {
		return b
	}
	under := (b[3]*(65535-top) + 127) / 255
	return colours((top+under+128)/257, func(c int) int64 {
		mixed := (255*(255-b[3])*t[c] + b[3]*int64(o.Mix[b[c]][t[c]]) + 127) / 255
		return (top*mixed + 255*under*b[c] + 255*(top+under)/2) / (255 * (top + under))
	})
}
