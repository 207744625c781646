package cpubackend

import (
	"slices"

	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/rows"
)

func widenKernel(k *rows.Kernels) func(*stage) rowFunc {
	return func(s *stage) rowFunc {
		return func(dst []uint8, y int) bool {
			k.Widen(dst, s.in[0].row(s.rect.Min.X, y))
			return s.in[0].opaque(y, y)
		}
	}
}

func narrowKernel(k *rows.Kernels) func(*stage) rowFunc {
	return func(s *stage) rowFunc {
		return func(dst []uint8, y int) bool {
			k.Narrow(dst, s.in[0].row(s.rect.Min.X, y))
			return false
		}
	}
}

// choosePass gives s the kernel for the Pass at n, with the Narrow after it if
// narrow is set, and returns the nodes that the kernel reads.
func (b *builder) choosePass(s *step, n *op.Node, narrow bool) []*op.Node {
	k, pass, in := b.kernels, n.Op.(op.Pass), n.Inputs[0]
	s.needs = pass.Needs
	switch bytes := b.beforeWiden(in); {
	case pass.Axis == op.Vertical && bytes != nil:
		s.name += " (opaque rows are not widened first)"
		s.kernel = verticalKernel(k, pass, narrow)
		return []*op.Node{in, bytes}
	case pass.Axis == op.Vertical:
		s.kernel = verticalKernel(k, pass, narrow)
	case pass.Starts == nil && narrow && b.isBlurOfBytes(in):
		return chooseBlur(k, s, pass, in)
	case pass.Starts == nil:
		s.kernel = convolveKernel(k, pass, narrow)
	default:
		s.kernel = resampleKernel(k, pass, s.padTaps(pass), narrow)
	}
	return n.Inputs
}

// padTaps returns a horizontal resampling's taps in whole fours, and makes room for them.
func (s *step) padTaps(pass op.Pass) int {
	taps := ceilDiv(pass.Taps, 4) * 4
	s.slack, s.state = taps-pass.Taps, 2*taps
	return taps
}

// paddedWeights returns the weights of the tile's columns, each padded to taps.
func (s *stage) paddedWeights(pass op.Pass, taps int) []int16 {
	weights := rows.Words(s.worker.memory.take(2 * taps * s.rect.Dx()))
	clear(weights)
	for i := range s.rect.Dx() {
		copy(weights[i*taps:], pass.WeightsAt(s.rect.Min.X+i))
	}
	return weights
}

// viaWide calls fill with a Wide row: dst, or with narrow set, scratch that is
// then narrowed into dst.
func (s *stage) viaWide(dst []uint8, narrow bool, fill func(wide []uint8)) {
	if !narrow {
		fill(dst)
		return
	}
	wide := s.scratch(2 * len(dst))
	fill(wide)
	s.kernels.Narrow(dst, wide)
}

// verticalKernel reads the rows from before a Widen, if it is given them as a
// second input, for as long as they are opaque.
func verticalKernel(k *rows.Kernels, pass op.Pass, narrow bool) func(*stage) rowFunc {
	rings := pass.Rings()
	return func(s *stage) rowFunc {
		allRows, allWeights := make([][]uint8, pass.Taps+1), make([]int16, pass.Taps+1)
		return func(dst []uint8, y int) bool {
			top := pass.Start(y)
			first, taps := s.in[0].mergeEdgeTaps(allWeights, pass.WeightsAt(y), top)
			window, weights := allRows[:taps+taps%2], allWeights[:taps+taps%2]
			open := func(e *edge) (opaque bool) {
				e.window(window[:taps], s.rect.Min.X, first)
				window[len(window)-1] = window[taps-1]
				return e.opaque(first, first+taps-1)
			}
			if len(s.in) == 2 && open(s.in[1]) {
				s.in[0].bypass(top)
				step := pass.Start(min(y+1, s.rect.Max.Y-1)) - top
				fresh, ahead := min(step+taps%2, len(window)), s.in[1].from.distance(step)
				s.viaWide(dst, narrow, func(wide []uint8) { k.SumOpaque(wide, window, weights, fresh, ahead) })
				return true
			}
			opaque := open(s.in[0])
			s.viaWide(dst, narrow && !opaque, func(out []uint8) {
				if k.Sum(out, window, weights, narrow && opaque); rings && !opaque {
					rows.RedoDown(out, window, weights)
				}
			})
			return opaque
		}
	}
}

// mergeEdgeTaps sets dst to the weights for the rows from top, followed by a zero.
// Those that fall on the same edge row become one.
func (e *edge) mergeEdgeTaps(dst, weights []int16, top int) (first, taps int) {
	first = e.clamp(top)
	if taps = e.clamp(top+len(weights)-1) - first + 1; taps == len(weights) {
		dst[copy(dst, weights)] = 0
		return first, taps
	}
	clear(dst)
	for i, w := range weights {
		dst[e.clamp(top+i)-first] += w
	}
	return first, taps
}

func betweenZeros(weights []int16) []int16 { return slices.Concat([]int16{0}, weights, []int16{0}) }

func convolveKernel(k *rows.Kernels, pass op.Pass, narrow bool) func(*stage) rowFunc {
	padded, rings := betweenZeros(pass.Weights), pass.Rings()
	return func(s *stage) rowFunc {
		return func(dst []uint8, y int) bool {
			src, opaque := s.in[0].row(pass.Start(s.rect.Min.X), y), s.in[0].opaque(y, y)
			s.viaWide(dst, narrow && !opaque, func(out []uint8) {
				if k.Convolve(out, src, padded, narrow && opaque); rings && !opaque {
					rows.RedoAlong(out, src, pass, s.rect.Min.X)
				}
			})
			return opaque
		}
	}
}

func resampleKernel(k *rows.Kernels, pass op.Pass, taps int, narrow bool) func(*stage) rowFunc {
	rings := pass.Rings()
	return func(s *stage) rowFunc {
		var weights []int16
		return func(dst []uint8, y int) bool {
			x := s.rect.Min.X
			if s.last == noRow {
				weights = s.paddedWeights(pass, taps)
			}
			src, opaque := s.in[0].row(pass.Start(x), y), s.in[0].opaque(y, y)
			s.viaWide(dst, narrow, func(wide []uint8) {
				if k.Resample(wide, src, pass.Starts[x:], pass.Start(x), weights, taps); rings && !opaque {
					rows.RedoAlong(wide, src, pass, x)
				}
			})
			return opaque
		}
	}
}
