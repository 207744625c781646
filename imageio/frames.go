package imageio

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"iter"
	"slices"
	"strings"

	"github.com/pixcl/pixcl/imageio/internal/codec"
	"github.com/pixcl/pixcl/internal/engine/pixels"
)

// Sequence says how many pictures a file has, and how they follow each other.
type Sequence struct {
	Count int
	// Animated tells frames, which have one size, from pages.
	Animated bool
	// Plays is how often an animation is shown in all, or 0 for ever.
	Plays int
}

// name is what a person calls a picture, counted from 1.
func (q Sequence) name(number int) string { return fmt.Sprint(q.kind(), " ", number) }

func (q Sequence) kind() string {
	if q.Animated {
		return "frame"
	}
	return "page"
}

// Sequence describes the pictures that [Source.All] gives. Those that cannot be
// read are not counted.
func (s *Source) Sequence() Sequence {
	if !s.hasParts() {
		return Sequence{Count: 1}
	}
	return Sequence{max(s.file.Frames, 1), s.file.Animated, s.file.Plays}
}

// hasOthers reports whether Rows leaves pictures out.
func (s *Source) hasOthers() bool {
	return s.part == "" && (s.file.Frames > 1 || slices.ContainsFunc(s.file.Notices, codec.Notice.IsOfOthers))
}

func (s *Source) hasParts() bool {
	return s.hasOthers() && builtIn().sequenceDecoders[s.file.format] != nil
}

func (s *Source) errOthersUnread() error {
	return codec.Unsupported("the file has several pictures, and of %s only the first can be read", s.file.format)
}

// All goes through the frames of a GIF, WebP or PNG, each as a browser shows it, or the
// pages of a TIFF, in memory that does not grow with their number. Each serves until the
// next is given. An animation's description comes with every frame. A file of one picture
// gives itself, and any other can be gone through again.
//
// It fails with [ErrUnsupported] if there are pictures that cannot be read, and with
// [ErrTooLarge] if together they have over four times [DecodeOptions.MaxPixels].
func (s *Source) All() iter.Seq2[*Source, error] {
	return func(yield func(*Source, error) bool) {
		switch {
		case !s.hasOthers():
			yield(s, nil)
		case !s.hasParts():
			yield(nil, s.errOthersUnread())
		default:
			err := s.admitAll()
			if err == nil {
				err = s.walk(s.Sequence().Count, func(part *Source) bool { return yield(part, nil) })
			}
			if err != nil {
				yield(nil, err)
			}
		}
	}
}

// walk shows visit the first so many pictures, until it returns false.
func (s *Source) walk(count int, visit func(*Source) bool) error {
	var sequence codec.Sequence
	err := s.guard(func() error {
		return withCodec(work{format: s.file.format}, s.goCodecs || s.file.BuiltIn, func(i implementation) (err error) {
			if i.sequenceDecoders[s.file.format] == nil {
				return codec.ErrDeclined
			}
			sequence, err = i.sequenceDecoders[s.file.format](s.ctx, s.src, s.file.File, s.admit)
			return err
		})
	})
	if err != nil {
		return err
	}
	var canvas *inspected
	for number := 1; number <= count; number++ {
		part := s.newPart(canvas, number)
		err := part.guard(func() error {
			next, err := sequence.Next()
			if err = cmp.Or(err, s.ctx.Err()); err != nil {
				return err
			}
			switch {
			case number == 1:
				canvas = alone(s.file.format, next.File, s.file.Notices...)
				part.file = canvas
			case !s.file.Animated:
				part.file = alone(s.file.format, next.File)
			}
			part.plan, part.Delay = next.Plan, next.Delay
			part.Header = part.file.header()
			return s.admit(int64(part.Size.X), int64(part.Size.Y))
		})
		if err != nil || !visit(part) {
			return err
		}
		part.spent = true
	}
	return nil
}

func (s *Source) newPart(file *inspected, number int) *Source {
	return &Source{
		Header: s.Header, ctx: s.ctx, src: s.src, admit: s.admit, maxPixels: s.maxPixels,
		file: file, part: s.Sequence().name(number), shrink: 1,
	}
}

// admitAll refuses too many pixels from the headers.
func (s *Source) admitAll() error {
	if s.file.Animated {
		return s.admitFrames(s.file.Frames)
	}
	var total float64
	err := s.walk(s.Sequence().Count, func(page *Source) bool { total += area(page.Size); return true })
	return cmp.Or(err, pixels.AdmitTogether(s.file.Frames, "pages", total, s.maxPixels))
}

func (s *Source) admitFrames(count int) error {
	total := float64(count) * area(s.Size)
	if count > 1 {
		total += float64(s.file.Overhang)
	}
	return pixels.AdmitTogether(count, "frames", total, s.maxPixels)
}

func area(size image.Point) float64 { return float64(size.X) * float64(size.Y) }

// alone returns a copy with more notices, but none that tells of other pictures.
func alone(format Format, original *codec.File, more ...codec.Notice) *inspected {
	file := *original
	file.Notices = slices.Clone(file.Notices)
	file.Notices.Join(more...)
	file.Notices = slices.DeleteFunc(file.Notices, codec.Notice.IsOfOthers)
	return examine(format, &file)
}

// choose returns the source of one picture, counted from 1.
func (s *Source) choose(number int) (*Source, error) {
	all := s.Sequence()
	switch {
	case number < 1:
		return nil, errors.New("frames are counted from 1")
	case number > 1 && s.hasOthers() && !s.hasParts():
		return nil, s.errOthersUnread()
	case number > all.Count && all.Count == 1:
		return nil, fmt.Errorf("there is no frame %d; the file has only 1", number)
	case number > all.Count:
		return nil, fmt.Errorf("there is no %s; the file has %d", all.name(number), all.Count)
	case !s.hasParts():
		return s, nil
	}
	chosen := s.newPart(alone(s.file.format, s.file.File), number)
	chosen.passedOver = fmt.Sprintf("only %s of %d was read", chosen.part, all.Count)
	seek := func() error {
		left := number
		return s.walk(number, func(part *Source) bool {
			if left--; left == 0 {
				chosen.Header, chosen.Delay, chosen.file, chosen.plan = part.Header, part.Delay, part.file, part.plan
			}
			return true
		})
	}
	if !all.Animated {
		return chosen, seek()
	}
	// A frame is drawn over those before it, which is work for Rows.
	chosen.seek = seek
	chosen.plan = codec.Plan{Divisor: 1, Depth: s.plan.Depth, Memory: s.plan.Memory + 3*s.plan.Depth.Memory(s.Size), Holds: "a frame is drawn on its animation's canvas"}
	return chosen, s.admitFrames(number)
}

// guard runs a codec, and says of its error what a person needs.
func (s *Source) guard(work func() error) (err error) {
	defer inPart(s.ctx, s.part, &err)
	defer explain(s.ctx, &err)
	defer blame(s.src, &err)
	return work()
}

// inPart is deferred to name the frame or page in an error, unless the codec has.
func inPart(ctx context.Context, part string, err *error) {
	if *err != nil && part != "" && ctx.Err() == nil && !strings.HasPrefix((*err).Error(), part+":") {
		*err = fmt.Errorf("%s: %w", part, *err)
	}
}
