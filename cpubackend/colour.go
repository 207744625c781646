package cpubackend

import (
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/rows"
)

func colourFunc(k *rows.Kernels, step op.Step) func(dst, src []uint8) {
	switch step := step.(type) {
	case *op.Table:
		if mask, ok := step.XOR(); ok {
			return func(dst, src []uint8) { k.XOR(dst, src, mask) }
		}
		if level, ok := step.Threshold(); ok {
			return func(dst, src []uint8) { k.Threshold(dst, src, level) }
		}
		table := rows.NewTable(step)
		return func(dst, src []uint8) { k.Table(dst, src, table) }
	case *op.Matrix:
		return func(dst, src []uint8) { k.Matrix(dst, src, step) }
	case *op.Cube:
		cube := rows.NewCube(step)
		return func(dst, src []uint8) { k.Cube(dst, src, cube) }
	}
	return k.Luma
}

func colourKernel(k *rows.Kernels, steps []op.Step) func(*stage) rowFunc {
	funcs := make([]func(dst, src []uint8), len(steps))
	for i, step := range steps {
		funcs[i] = colourFunc(k, step)
	}
	// An ordinary store first reads the line that it overwrites, which would
	// double the time of a kernel with no arithmetic to hide that behind.
	streamed := funcs[len(funcs)-1]
	if table, ok := steps[len(steps)-1].(*op.Table); ok {
		if mask, ok := table.XOR(); ok {
			streamed = func(dst, src []uint8) { k.Stream(dst, src, mask) }
		}
	}
	return func(s *stage) rowFunc {
		return func(dst []uint8, y int) bool {
			src := s.in[0].row(s.rect.Min.X, y)
			for i, f := range funcs[:len(funcs)-1] {
				next := s.scratch(2 * len(dst))[i%2*len(dst):][:len(dst)]
				f(next, src)
				src = next
			}
			if s.streams {
				streamed(dst, src)
			} else {
				funcs[len(funcs)-1](dst, src)
			}
			return false
		}
	}
}
