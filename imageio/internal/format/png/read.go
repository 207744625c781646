// Package png reads and writes PNG row by row.
package png

import (
	"context"
	"image"

	"github.com/pixcl/pixcl/imageio/internal/codec"
	"github.com/pixcl/pixcl/imageio/internal/raster"
)

// Signature starts every PNG.
const Signature = "\x89PNG\r\n\x1a\n"

// A pass is a small picture of every step-th pixel, from start on.
type pass struct{ start, step image.Point }

var adam7 = []pass{
	{image.Pt(0, 0), image.Pt(8, 8)}, {image.Pt(4, 0), image.Pt(8, 8)}, {image.Pt(0, 4), image.Pt(4, 8)}, {image.Pt(2, 0), image.Pt(4, 4)},
	{image.Pt(0, 2), image.Pt(2, 4)}, {image.Pt(1, 0), image.Pt(2, 2)}, {image.Pt(0, 1), image.Pt(1, 2)},
}

// Plan is a [codec.RowDecoder].
func Plan(ctx context.Context, src *codec.Source, file *codec.File, _ int) (codec.Plan, error) {
	r, err := newRowReader(ctx, src.From(int64(len(Signature))))
	if err != nil {
		return codec.Plan{}, err
	}
	r.pixels = min(file.Wanted(), raster.DepthFor(r.depth))
	plan := codec.Plan{Divisor: 1, Depth: r.pixels, Memory: r.memory(file.Size.X), Grey: r.grey(), Opaque: r.opaque()}
	if r.interlaced {
		plan.Holds = "the PNG is interlaced"
		plan.Whole = func() (codec.Frame, error) { return r.readInterlaced(file.Size) }
		return plan, nil
	}
	plan.Rows = func() (codec.Rows, error) {
		r.startPass(file.Size.X)
		return &rows{r, file.Size.Y}, nil
	}
	return plan, nil
}

// rows is a picture that is not interlaced.
type rows struct {
	*rowReader
	left int
}

func (r *rows) Read(dst *image.NRGBA) error {
	err := r.read(dst.Rect.Dy(), func(y int, stored []byte) { r.convert(raster.Row(dst, y), stored) })
	if r.left -= dst.Rect.Dy(); err != nil || r.left > 0 {
		return err
	}
	return r.finish()
}

func (r *rows) Notices() codec.Notices { return r.notices }

func (r *rowReader) readInterlaced(size image.Point) (codec.Frame, error) {
	step := r.pixels.Bytes(4)
	img, line := r.pixels.New(size), make([]byte, step*size.X)
	for _, p := range adam7 {
		span := size.Sub(p.start).Add(p.step).Sub(image.Pt(1, 1))
		width, height := span.X/p.step.X, span.Y/p.step.Y
		if width == 0 {
			continue
		}
		r.startPass(width)
		err := r.read(height, func(y int, stored []byte) {
			r.convert(line[:step*width], stored)
			dst := raster.Row(img, p.start.Y+y*p.step.Y)[step*p.start.X:]
			for x := range width {
				if to, from := dst[step*x*p.step.X:], line[step*x:]; step == 4 {
					*(*[4]byte)(to) = [4]byte(from)
				} else {
					*(*[8]byte)(to) = [8]byte(from)
				}
			}
		})
		if err != nil {
			return codec.Frame{}, err
		}
	}
	return codec.Frame{Pixels: img, Notices: r.notices}, r.finish()
}
