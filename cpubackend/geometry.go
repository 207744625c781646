package cpubackend

import (
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/rows"
)

const (
	// turnedBand is the columns that a transposition takes at once: two cache lines of each row.
	turnedBand = 32
	// turningTileWidth is also how many rows it reads at once. Their pages must stay in the
	// processor's table, but memory is slow in short runs.
	turningTileWidth = 1024
)

// A mover has the kernels that move pixels of one size.
type mover struct {
	gather    func(dst, src []uint8, indices []int32, origin, step int)
	mirror    func(dst, src []uint8, stream bool)
	transpose func(dst [][]uint8, src []uint8, indices []int32, origin, step int)
}

// chooseRemap gives s its kernel.
func (b *builder) chooseRemap(s *step, remap op.Remap) {
	m, size := mover{rows.Gather[[4]uint8], b.kernels.Mirror, b.kernels.Transpose}, s.node.Format.Bytes()
	if size == 8 {
		m = mover{rows.Gather[[8]uint8], b.kernels.MirrorDeep, b.kernels.TransposeDeep}
	}
	if !remap.Transpose {
		s.kernel = remapKernel(m, remap)
		return
	}
	s.kernel = transposeKernel(m, remap)
	if len(remap.Y) >= narrowWidth { // short rows stay in cache anyway
		b.tileWidth, s.state = min(b.tileWidth, turningTileWidth), size*turnedBand
	}
}

// leadingRun returns how many of the first indices are each step more than the last.
func leadingRun(indices []int32, step int32) int {
	n := 1
	for n < len(indices) && indices[n] == indices[n-1]+step {
		n++
	}
	return n
}

// longRuns returns where each stretch of consecutive indices starts and ends, if it is worth copying.
func longRuns(indices []int32) (runs [][2]int) {
	const shortest = 32
	for start, end := 0, 0; start < len(indices); start = end {
		if end = start + leadingRun(indices[start:], 1); end-start >= shortest {
			runs = append(runs, [2]int{start, end})
		}
	}
	return runs
}

func remapKernel(m mover, remap op.Remap) func(*stage) rowFunc {
	runs, mirrored := longRuns(remap.X), leadingRun(remap.X, -1) == len(remap.X)
	return func(s *stage) rowFunc {
		in, size := s.in[0], s.pixelBytes
		return func(dst []uint8, y int) bool {
			indices, line, left := remap.X[s.rect.Min.X:s.rect.Max.X], int(remap.Y[y]), in.from.rect.Min.X
			var src []uint8
			if in.from.picture != nil { // then the rows may come in any order
				src = in.from.pictureRow(line)
			} else {
				src = in.row(left, line)
			}
			if mirrored {
				m.mirror(dst, src[size*(int(indices[len(indices)-1])-left):], s.streams)
				return false
			}
			done := 0
			for _, run := range runs {
				if start, end := max(run[0]-s.rect.Min.X, 0), min(run[1]-s.rect.Min.X, len(indices)); start < end {
					m.gather(dst[size*done:size*start], src, indices[done:], left, size)
					if from := src[size*(int(indices[start])-left):]; end-start >= streamWidth {
						s.copyOut(dst[size*start:size*end], from)
					} else {
						copy(dst[size*start:size*end], from)
					}
					done = end
				}
			}
			m.gather(dst[size*done:], src, indices[done:], left, size)
			return false
		}
	}
}

// copyOut fills a part of the stage's row, past the cache if it streams.
func (s *stage) copyOut(dst, src []uint8) {
	if s.streams {
		s.kernels.Stream(dst, src, 0)
	} else {
		copy(dst, src)
	}
}

// transposeKernel turns a band of the input's columns at a time, so that it uses
// each cache line whole, and then hands them out as rows.
func transposeKernel(m mover, remap op.Remap) func(*stage) rowFunc {
	return func(s *stage) rowFunc {
		picture, band, first := s.in[0].from.picture, make([][]uint8, turnedBand), 0
		return func(dst []uint8, y int) bool {
			indices, column, held := remap.X[s.rect.Min.X:s.rect.Max.X], int(remap.Y[y]), picture.Rect
			if len(remap.Y) < narrowWidth || held.Dx() < len(band) {
				m.gather(dst, picture.Pix[(column-held.Min.X)*s.pixelBytes:], indices, held.Min.Y, picture.Stride)
				return false
			}
			if s.last == noRow {
				for i := range band {
					band[i] = s.worker.memory.take(len(dst))
				}
			}
			if s.last == noRow || column < first || column >= first+len(band) {
				first = min(column-(column-held.Min.X)%len(band), held.Max.X-len(band))
				m.transpose(band, picture.Pix[(first-held.Min.X)*s.pixelBytes:], indices, held.Min.Y, picture.Stride)
			}
			s.copyOut(dst, band[column-first])
			return false
		}
	}
}
