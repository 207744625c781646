package imageio

import (
	"cmp"
	"context"
	"errors"
	"image"
	"io"
	"math"
	"time"

	"github.com/pixcl/pixcl/imageio/internal/codec"
	"github.com/pixcl/pixcl/imageio/internal/metadata/exif"
	"github.com/pixcl/pixcl/imageio/internal/raster"
)

// Source is a file whose container has been read, and whose pixels have not. It
// needs no closing, and is not for concurrent use.
type Source struct {
	Header
	// Delay is how long a frame is shown, if it comes from All or [DecodeOptions.Frame].
	Delay time.Duration

	ctx       context.Context
	src       *codec.Source
	file      *inspected
	admit     codec.Admit
	goCodecs  bool
	maxPixels int64

	// part names a frame or page, whose plan is its sequence's. seek, unless it is nil,
	// has yet to get that.
	part string
	seek func() error
	// passedOver tells of the pictures that were not chosen.
	passedOver string

	// plan is that of the first codec, when it may divide the size by shrink.
	plan   codec.Plan
	shrink int
	// promised is the divisor that Shrink has returned, or 0.
	promised int
	spent    bool
}

// Open reads a file's container, and finds the format from the content. It reads a
// file in place, but keeps any other stream in memory, compressed as it comes.
//
// ctx and r serve until the last row has been read. If ctx ends while r is
// blocked, that one Read is left to return alone.
func Open(ctx context.Context, r io.Reader, opts DecodeOptions) (*Source, error) {
	return openSource(ctx, codec.NewSource(ctx, r), opts)
}

func openSource(ctx context.Context, src *codec.Source, opts DecodeOptions) (_ *Source, err error) {
	s := &Source{ctx: ctx, src: src, admit: admitting(opts.MaxPixels), goCodecs: opts.GoCodecs}
	s.maxPixels = cmp.Or(opts.MaxPixels, DefaultMaxPixels)
	if err := checkDepth(opts.Depth); err != nil {
		return nil, err
	}
	if err := s.guard(func() error { return s.open(opts) }); err != nil {
		return nil, err
	}
	if opts.Frame == 0 {
		return s, nil
	}
	if s, err = s.choose(opts.Frame); err != nil {
		return nil, err
	}
	return s, nil
}

func (s *Source) open(opts DecodeOptions) (err error) {
	if s.file, err = inspect(s.src, s.admit); err != nil {
		return err
	}
	s.Header, s.file.KeepsDepth = s.file.header(), opts.Depth == 16
	return s.replan(shrinkFor(s.Size, opts.Fit))
}

// shrinkFor returns the largest divisor that leaves a picture no smaller than
// it is shown in the box.
func shrinkFor(size, box image.Point) int {
	if box.X <= 0 || box.Y <= 0 {
		return 1
	}
	return max(1, size.X/box.X, size.Y/box.Y)
}

// withPlan calls use with each codec's plan, until one does not decline.
func (s *Source) withPlan(shrink int, use func(codec.Plan) error) error {
	return withCodec(work{format: s.file.format}, s.goCodecs || s.file.BuiltIn, func(i implementation) error {
		plan, err := i.plan(s.ctx, s.file.format, s.src, s.file.File, shrink)
		if err != nil {
			return err
		}
		return use(plan)
	})
}

func (s *Source) replan(shrink int) (err error) {
	if shrink == s.shrink || s.part != "" {
		return nil
	}
	defer explain(s.ctx, &err)
	return s.withPlan(shrink, func(plan codec.Plan) error {
		s.plan, s.shrink = plan, shrink
		return nil
	})
}

// Shrink lets the size be divided by at most limit, rounding up, and returns the
// divisor that Rows will use: 1, 2, 4 or 8 for JPEG, and 1 where a codec cannot
// divide exactly. It takes the place of [DecodeOptions.Fit] and of earlier calls.
//
// Rounding up adds a margin, which the orientation may bring to the left or the top.
// There it is returned, in pixels of the full size.
func (s *Source) Shrink(limit int) (divisor int, margin image.Point) {
	if !s.spent {
		if err := s.replan(max(limit, 1)); err != nil || s.plan.Divisor == 0 {
			_ = s.replan(1) // Rows meets the error again
		}
		s.promised = max(s.plan.Divisor, 1)
	}
	divisor = max(s.promised, 1)
	return divisor, s.file.orientation.Leading(codec.Divided(s.file.Size, divisor).Mul(divisor).Sub(s.file.Size))
}

// Holds says why the picture must be held whole, as in "the PNG is interlaced". It
// is empty if the picture streams.
func (s *Source) Holds() string { return s.holds(s.plan) }

func (s *Source) holds(plan codec.Plan) string {
	switch {
	case plan.Rows == nil:
		return plan.Holds
	case !s.file.orientation.KeepsRows():
		return "it is turned by its EXIF orientation"
	case !plan.Grey && !plan.Inks && s.file.hasGreyProfile():
		return "its grey profile fits only if every pixel is grey"
	}
	return ""
}

// sundries is the memory of any file's buffers and headers.
const sundries = 256 << 10

// Memory estimates the bytes that reading will hold, after any Shrink. The rows
// that the caller reads into are not among them. A stream's bytes are, so it reads
// the stream to its end.
func (s *Source) Memory() int64 {
	_, _ = s.src.Size() // Rows meets the error again
	size := codec.Divided(s.file.Size, max(s.plan.Divisor, 1))
	total := sundries + s.plan.Memory + s.src.Spooled()
	if s.Holds() != "" {
		total += s.plan.Depth.Memory(size)
	}
	switch {
	case s.plan.Rows == nil && s.file.orientation.Transposes():
		total += s.plan.Depth.Memory(size)
	case s.plan.Rows != nil && !s.file.orientation.KeepsRows():
		total += s.plan.Depth.Memory(image.Pt(size.X, turnedRows(size)))
	}
	return total
}

func bytesOf(size image.Point) int64 { return raster.Shallow.Memory(size) }

// Rows starts on the pixels, and can be called once. A picture that is held whole
// is decoded here.
func (s *Source) Rows() (_ *Reader, err error) {
	if s.spent {
		return nil, errors.New("the rows have been taken already")
	}
	if s.spent = true; s.seek != nil {
		if err := s.seek(); err != nil {
			return nil, err
		}
	}
	defer inPart(s.ctx, s.part, &err)
	defer explain(s.ctx, &err)
	defer blame(s.src, &err)
	r, err := s.newReader(s.plan)
	if errors.Is(err, codec.ErrDeclined) && s.part == "" {
		declined := 0
		err = s.withPlan(s.shrink, func(plan codec.Plan) (err error) {
			if declined++; declined == 1 || s.promised != 0 && plan.Divisor != s.promised {
				return codec.ErrDeclined
			}
			r, err = s.newReader(plan)
			return err
		})
	}
	return r, err
}

// Probe reads a picture's format and size without decoding it. It applies no
// pixel limit, and leaves r at an unspecified position.
func Probe(r io.Reader) (_ Header, err error) {
	src := codec.NewSource(context.Background(), r)
	defer explain(context.Background(), &err)
	defer blame(src, &err)
	file, err := inspect(src, admitting(math.MaxInt64))
	if err != nil {
		return Header{}, err
	}
	return file.header(), nil
}

// inspected is a file whose container has been read.
type inspected struct {
	*codec.File
	format      Format
	exif        *exif.Block // nil if there is none
	orientation raster.Orientation
	adopted     *adoption // nil until the pixels are read
}

func (f *inspected) header() Header { return Header{f.format, f.orientation.Size(f.Size)} }

func inspect(src *codec.Source, admit codec.Admit) (*inspected, error) {
	format, err := sniff(src)
	if err != nil {
		return nil, err
	}
	file, err := containers[format].inspect(src, admit)
	if err != nil {
		return nil, err
	}
	return examine(format, file), nil
}

func examine(format Format, file *codec.File) *inspected {
	result := &inspected{File: file, format: format, orientation: 1}
	if len(file.EXIF) == 0 {
		return result
	}
	var err error
	if result.exif, err = exif.Parse(file.EXIF); err != nil {
		file.Notices.Omit(codec.NoticeUnread, "EXIF")
	} else if !file.IgnoreOrientation {
		result.orientation = raster.Orientation(result.exif.Orientation())
	}
	return result
}
