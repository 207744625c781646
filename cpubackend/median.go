package cpubackend

import "github.com/pixcl/pixcl/internal/engine/rows"

// columnsTileWidth keeps the column histograms in cache.
const columnsTileWidth = 512

// chooseMedian takes a network, whose cost grows with the radius, while that beats
// column histograms. Without vectors it never does.
func (b *builder) chooseMedian(s *step, radius int) {
	switch k := b.kernels; {
	case radius == 1:
		s.kernel = func(s *stage) rowFunc {
			return squareKernel(1, func(dst []uint8, w [][]uint8, _, _ int) {
				k.Median3(dst, w[0], w[1], w[2], s.worker.ahead(dst))
			})(s)
		}
	case radius <= rows.MaxNetworkRadius && k != rows.Portable:
		b.chooseNetworkMedian(s, radius)
	default:
		b.tileWidth, s.state = min(b.tileWidth, columnsTileWidth), 4*rows.ColumnBytes
		s.kernel = columnsMedianKernel(k, radius)
	}
}

func columnsMedianKernel(k *rows.Kernels, radius int) func(*stage) rowFunc {
	return func(s *stage) rowFunc {
		in := s.in[0]
		var countsAlpha bool // whether alpha's columns are up to date
		return func(dst []uint8, y int) bool {
			x, top, bottom, width := s.rect.Min.X-radius, y-radius, y+radius, s.rect.Dx()+2*radius
			in.open(top, bottom)
			all := s.scratch(4 * width * rows.ColumnBytes)
			opaque := in.opaque(top, bottom)
			if opaque {
				copy(dst, in.at(x, y))
			}
			for c := range 4 {
				if c == 3 && opaque {
					break
				}
				columns := rows.Columns(all[c*len(all)/4:][:len(all)/4])
				if !s.follows(y) || c == 3 && !countsAlpha {
					clear(columns)
					for row := top; row < bottom; row++ {
						rows.CountColumns(columns, in.at(x, row)[c:])
					}
				}
				k.MedianColumns(dst[c:], columns, in.at(x, bottom)[c:], in.at(x, top)[c:], 2*radius+1)
			}
			countsAlpha = !opaque
			return false
		}
	}
}
