package imageio

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"slices"

	"github.com/pixcl/pixcl/imageio/internal/codec"
	"github.com/pixcl/pixcl/imageio/internal/raster"
	"github.com/pixcl/pixcl/internal/engine/pixels"
)

type anyStride = pixels.AnyStride //nolint:unused // pixels.TakesPadding looks for it

// Reader gives a picture's rows from the top. It needs no closing, and is not for
// concurrent use.
type Reader struct {
	Metadata Metadata

	anyStride //nolint:unused // as above

	ctx    context.Context
	src    *codec.Source
	size   image.Point
	opaque bool
	part   string
	// notices is also where a rewriter finds them.
	notices *readNotices

	// The pixels come from whole, or else from rows and through changes.
	whole   *image.NRGBA
	rows    codec.Rows
	changes []func(row []byte)
	next    int
	err     error
}

func (s *Source) newReader(plan codec.Plan) (_ *Reader, err error) {
	r, file := &Reader{ctx: s.ctx, src: s.src, part: s.part}, s.file
	if s.holds(plan) == "" {
		if r.rows, err = plan.Rows(); err != nil {
			return nil, err
		}
		r.size, r.opaque = codec.Divided(file.Size, plan.Divisor), plan.Opaque || plan.Inks
		r.Metadata, r.changes = file.adoptOnce(plan.Inks, func() bool { return plan.Grey })
		if file.orientation == raster.Mirrored {
			r.changes = append(slices.Clip(r.changes), raster.Mirror)
		}
	} else {
		frame, err := s.upright(plan)
		// A read that failed may have cost only metadata.
		if err := cmp.Or(err, s.src.Failure()); err != nil {
			return nil, err
		}
		file.Notices.Join(frame.Notices...)
		shared := s.part != "" && file.Animated // one grey frame says nothing of the others
		r.whole, r.size = frame.Pixels, frame.Pixels.Rect.Size()
		r.Metadata, r.changes = file.adoptOnce(frame.Inks, func() bool { return plan.Grey || !shared && isGrey(r.whole) })
		r.Metadata.origin.notices.join(frame.Notices)
		if err := r.change(r.whole); err != nil {
			return nil, err
		}
		r.opaque = plan.Opaque
	}
	r.notices = r.Metadata.origin.notices
	r.notices.passedOver = s.passedOver
	return r, nil
}

// adoption is what adopt returns.
type adoption struct {
	meta    Metadata
	changes []func(row []byte)
}

// adoptOnce lets an animation's frames share the work.
func (f *inspected) adoptOnce(inks bool, grey func() bool) (Metadata, []func(row []byte)) {
	if f.adopted == nil {
		meta, changes := f.adopt(inks, grey)
		f.adopted = &adoption{meta, changes}
	}
	return f.adopted.meta, f.adopted.changes
}

// upright decodes a picture that is held whole.
func (s *Source) upright(plan codec.Plan) (frame codec.Frame, err error) {
	turn := s.file.orientation
	if plan.Rows == nil {
		if frame, err = plan.Whole(); err != nil {
			return frame, err
		}
		// A header may have lied.
		if err := s.admit(int64(frame.Pixels.Rect.Dx()), int64(frame.Pixels.Rect.Dy())); err != nil {
			return frame, err
		}
		frame.Pixels, err = turn.Apply(s.ctx, frame.Pixels)
		return frame, err
	}
	rows, err := plan.Rows()
	if err != nil {
		return frame, err
	}
	size := codec.Divided(s.file.Size, plan.Divisor)
	frame = codec.Frame{Pixels: raster.New(turn.Size(size)), Inks: plan.Inks}
	strips := raster.Bands{Height: size.Y, Rows: turnedRows(size)}
	buffer := raster.New(image.Pt(size.X, strips.Rows))
	for i := range strips.Count() {
		top, bottom := strips.Span(i)
		strip := raster.Rows(buffer, 0, bottom-top)
		if err := rows.Read(strip); err != nil {
			return frame, err
		}
		if err := turn.Scatter(s.ctx, frame.Pixels, strip, top); err != nil {
			return frame, err
		}
	}
	frame.Notices = rows.Notices()
	return frame, nil
}

// turnedRows is how many rows are turned at a time. As columns, they fill whole
// cache lines.
func turnedRows(size image.Point) int {
	const unit, stripPixels = 64, 1 << 20
	return min(size.Y, max(1, stripPixels/size.X/unit)*unit)
}

func (r *Reader) change(img *image.NRGBA) error {
	if len(r.changes) == 0 {
		return nil
	}
	return pixels.Bands(r.ctx, img.Rect, func(band image.Rectangle) error {
		for y := band.Min.Y; y < band.Max.Y; y++ {
			for _, change := range r.changes {
				change(raster.Row(img, y))
			}
		}
		return nil
	})
}

// Size is that of the upright picture, after any shrinking.
func (r *Reader) Size() image.Point { return r.size }

// Opaque reports whether every pixel is known to be opaque. A picture that streams
// can be opaque without that being known.
func (r *Reader) Opaque() bool { return r.opaque || r.whole != nil && raster.Opaque(r.whole) }

// Whole returns the picture if it is held anyway, and otherwise nil. ReadRows
// copies from it.
func (r *Reader) Whole() *image.NRGBA { return r.whole }

// Notices tell the user what the file held that the pixels do not. They are
// complete after the last row.
func (r *Reader) Notices() []string { return r.notices.get().Texts() }

// ReadRows fills dst, which is as wide as the picture, with the next rows. They are
// upright, and in the colour space that Metadata describes. More rows at a time keep
// more cores busy.
//
// Damage may show only with the last row. After such an error dst is undefined,
// and every call fails.
func (r *Reader) ReadRows(dst *image.NRGBA) error {
	if r.err != nil {
		return r.err
	}
	strip, err := stripOf(dst, r.size, r.next)
	if strip != nil {
		r.err = r.read(strip)
	}
	return cmp.Or(err, r.err)
}

func (r *Reader) read(dst *image.NRGBA) (err error) {
	defer inPart(r.ctx, r.part, &err)
	defer explain(r.ctx, &err)
	defer blame(r.src, &err)
	if err := r.ctx.Err(); err != nil {
		return err
	}
	top := r.next
	if r.next += dst.Rect.Dy(); r.whole != nil {
		raster.Paste(dst, raster.Rows(r.whole, top, r.next), image.Point{})
		return nil
	}
	if err := cmp.Or(r.rows.Read(dst), r.src.Failure()); err != nil {
		return err
	}
	if r.next == r.size.Y {
		r.notices.join(r.rows.Notices())
	}
	return r.change(dst)
}

// stripOf returns img at (0, 0), as the rows of a picture from top on. It returns
// nil if there are none.
func stripOf(img *image.NRGBA, picture image.Point, top int) (*image.NRGBA, error) {
	if img == nil || img.Rect.Dy() <= 0 {
		return nil, nil
	}
	if size := img.Rect.Size(); size.X != picture.X || size.Y > picture.Y-top {
		return nil, fmt.Errorf("the strip is %dx%d, and what is left of the picture is %dx%d", size.X, size.Y, picture.X, picture.Y-top)
	}
	if err := pixels.Validate(img); err != nil {
		return nil, err
	}
	return &image.NRGBA{Pix: img.Pix, Stride: max(img.Stride, 4*picture.X), Rect: img.Rect.Sub(img.Rect.Min)}, nil
}
