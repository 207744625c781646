package cpubackend

import (
	"image"

	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/rows"
)

func repackKernel(k *rows.Kernels, o op.Repack) func(*stage) rowFunc {
	repack := k.Repack(o)
	return func(s *stage) rowFunc {
		return func(dst []uint8, y int) bool {
			repack(dst, s.in[0].row(s.rect.Min.X, y))
			return false
		}
	}
}

func fromYUVKernel(k *rows.Kernels, o op.FromYUV) func(*stage) rowFunc {
	decoder := rows.NewDecoder(o)
	return func(s *stage) rowFunc {
		return func(dst []uint8, y int) bool {
			x := s.rect.Min.X
			decoder.Row(k, dst, s.in[0].row(x, y), s.worker.run.job.SrcChroma, x, y, s.scratch(len(dst)/2))
			return false
		}
	}
}

// toYUVKernel writes a row of chroma with the first row of its blocks.
func toYUVKernel(k *rows.Kernels, o op.ToYUV) func(*stage) rowFunc {
	ofLuma, ofChroma := o.Weights()
	return func(s *stage) rowFunc {
		in, chroma := s.in[0], s.worker.run.job.DstChroma
		return func(dst []uint8, y int) bool {
			if k.ToSamples(dst, in.row(s.rect.Min.X, y), &ofLuma); o.Planes() == 0 {
				return false
			}
			area := o.Starting(image.Rect(s.rect.Min.X, y, s.rect.Max.X, y+1))
			if area.Empty() {
				return false
			}
			var planes [2][]uint8
			for i := range o.Planes() {
				if planes[i] = chroma[i].From(area.Min.X, area.Min.Y); chroma[i].Step > 1 {
					planes[i] = s.scratch(2 * area.Dx())[i*area.Dx():]
				}
				planes[i] = planes[i][:area.Dx()]
			}
			x, bottom := s.rect.Min.X+s.rect.Min.X%o.Block.X, y+o.Block.Y-1
			if in.open(y, bottom); o.Block.X == 1 {
				k.ToSamples(planes[0], in.at(x, y), &ofChroma[0])
				k.ToSamples(planes[1], in.at(x, y), &ofChroma[1])
			} else {
				k.ToChroma(planes[0], planes[1], in.at(x, y), in.at(x, bottom), &ofChroma)
			}
			for i := range o.Planes() {
				if chroma[i].Step > 1 {
					rows.Scatter(chroma[i].From(area.Min.X, area.Min.Y), planes[i], chroma[i].Step)
				}
			}
			return false
		}
	}
}
