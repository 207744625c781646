package imageio

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"slices"

	"github.com/pixcl/pixcl/imageio/internal/codec"
	"github.com/pixcl/pixcl/imageio/internal/kind"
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
	depth  raster.Depth
	opaque bool
	part   string
	// notices is also where a rewriter finds them.
	notices *readNotices

	// The pixels come from whole, or else from rows and through changes.
	whole   *image.NRGBA
	rows    codec.Rows
	changes []func(row []byte)
	// other has rows on their way to another depth.
	other *image.NRGBA
	next  int
	err   error
}

func (s *Source) newReader(plan codec.Plan) (_ *Reader, err error) {
	r, file := &Reader{ctx: s.ctx, src: s.src, part: s.part, depth: plan.Depth}, s.file
	if s.holds(plan) == "" {
		if r.rows, err = plan.Rows(); err != nil {
			return nil, err
		}
		r.size, r.opaque = codec.Divided(file.Size, plan.Divisor), plan.Opaque || plan.Inks
		r.Metadata, r.changes = file.adoptOnce(r.depth, plan.Inks, func() bool { return plan.Grey })
		if file.orientation == raster.Mirrored {
			r.changes = append(slices.Clip(r.changes), r.depth.Mirror)
		}
	} else {
		frame, err := s.upright(plan)
		// A read that failed may have cost only metadata.
		if err := cmp.Or(err, s.src.Failure()); err != nil {
			return nil, err
		}
		file.Notices.Join(frame.Notices...)
		shared := s.part != "" && file.Animated // one grey frame says nothing of the others
		r.whole, r.size = frame.Pixels, r.depth.Size(frame.Pixels)
		r.Metadata, r.changes = file.adoptOnce(r.depth, frame.Inks, func() bool { return plan.Grey || !shared && kind.IsGrey(r.whole, r.depth) })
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
func (f *inspected) adoptOnce(depth raster.Depth, inks bool, grey func() bool) (Metadata, []func(row []byte)) {
	if f.adopted == nil {
		meta, changes := f.adopt(depth, inks, grey)
		f.adopted = &adoption{meta, changes}
	}
	return f.adopted.meta, f.adopted.changes
}

// upright decodes a picture that is held whole.
func (s *Source) upright(plan codec.Plan) (frame codec.Frame, err error) {
	turn, depth := s.file.orientation, plan.Depth
	if plan.Rows == nil {
		if frame, err = plan.Whole(); err != nil {
			return frame, err
		}
		// A header may have lied.
		size := depth.Size(frame.Pixels)
		if err := s.admit(int64(size.X), int64(size.Y)); err != nil {
			return frame, err
		}
		frame.Pixels, err = turn.Apply(s.ctx, frame.Pixels, depth)
		return frame, err
	}
	rows, err := plan.Rows()
	if err != nil {
		return frame, err
	}
	size := codec.Divided(s.file.Size, plan.Divisor)
	frame = codec.Frame{Pixels: depth.New(turn.Size(size)), Inks: plan.Inks}
	strips := raster.Bands{Height: size.Y, Rows: turnedRows(size)}
	buffer := depth.New(image.Pt(size.X, strips.Rows))
	for i := range strips.Count() {
		top, bottom := strips.Span(i)
		strip := raster.Rows(buffer, 0, bottom-top)
		if err := rows.Read(strip); err != nil {
			return frame, err
		}
		if err := turn.Scatter(s.ctx, frame.Pixels, strip, top, depth); err != nil {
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
func (r *Reader) Opaque() bool { return r.opaque || r.whole != nil && r.depth.Opaque(r.whole) }

// Deep reports whether the pixels have 16 bits, as [Source.Deep] does.
func (r *Reader) Deep() bool { return r.depth == raster.Deep }

// Whole returns the picture if it is held anyway and is not deep, and otherwise nil.
// ReadRows copies from it.
func (r *Reader) Whole() *image.NRGBA {
	if r.Deep() {
		return nil
	}
	return r.whole
}

// Whole64 is Whole for a deep picture.
func (r *Reader) Whole64() *image.NRGBA64 {
	if !r.Deep() || r.whole == nil {
		return nil
	}
	return unspread(r.whole)
}

// Notices tell the user what the file held that the pixels do not. They are
// complete after the last row.
func (r *Reader) Notices() []string { return r.notices.get().Texts() }

// ReadRows fills dst, which is as wide as the picture, with the next rows. They are
// upright, and in the colour space that Metadata describes. More rows at a time keep
// more cores busy.
//
// Damage may show only with the last row. After such an error dst is undefined,
// and every call fails. Deep pixels are rounded.
func (r *Reader) ReadRows(dst *image.NRGBA) error { return r.readAt(dst, raster.Shallow) }

// ReadRows64 is ReadRows at 16 bits. A sample of 8 is multiplied by 257.
func (r *Reader) ReadRows64(dst *image.NRGBA64) error { return r.readAt(spread(dst), raster.Deep) }

func (r *Reader) readAt(dst *image.NRGBA, depth raster.Depth) error {
	if r.err != nil {
		return r.err
	}
	strip, err := stripOf(dst, depth, r.size, r.next)
	switch {
	case strip == nil:
	case depth == r.depth:
		r.err = r.read(strip)
	default:
		r.err = inPieces(strip, &r.other, r.size.X, r.depth, func(piece, own *image.NRGBA) error {
			defer depth.Paste(piece, own, r.depth)
			return r.read(own)
		})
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
func stripOf(img *image.NRGBA, depth raster.Depth, picture image.Point, top int) (*image.NRGBA, error) {
	if img == nil || img.Rect.Dy() <= 0 {
		return nil, nil
	}
	if size := depth.Size(img); size.X != picture.X || size.Y > picture.Y-top {
		return nil, fmt.Errorf("the strip is %dx%d, and what is left of the picture is %dx%d", size.X, size.Y, picture.X, picture.Y-top)
	}
	if err := pixels.Validate(img); err != nil {
		return nil, err
	}
	return &image.NRGBA{Pix: img.Pix, Stride: max(img.Stride, 4*img.Rect.Dx()), Rect: img.Rect.Sub(img.Rect.Min)}, nil
}

// pieceBytes is what is converted at a time.
const pieceBytes = 1 << 20

// inPieces shows visit each piece of a strip, with room for as many rows of that width and
// depth. It keeps the room in buffer.
func inPieces(strip *image.NRGBA, buffer **image.NRGBA, width int, depth raster.Depth, visit func(piece, room *image.NRGBA) error) error {
	height := strip.Rect.Dy()
	pieces := raster.Bands{Height: height, Rows: min(height, max(1, pieceBytes/depth.Bytes(4)/width))}
	if *buffer == nil || (*buffer).Rect.Dy() < pieces.Rows {
		*buffer = depth.New(image.Pt(width, pieces.Rows))
	}
	for i := range pieces.Count() {
		top, bottom := pieces.Span(i)
		if err := visit(raster.Rows(strip, top, bottom), raster.Rows(*buffer, 0, bottom-top)); err != nil {
			return err
		}
	}
	return nil
}
