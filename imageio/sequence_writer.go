package imageio

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"time"

	"github.com/pixcl/pixcl/imageio/internal/codec"
	"github.com/pixcl/pixcl/imageio/internal/kind"
)

// pageDelay is how long an animation shows a page, which has no delay of its own.
const pageDelay = time.Second

// ErrOnePicture is wrapped by the error for several pictures in a format that holds one.
var ErrOnePicture = errors.New("holds one picture")

// HoldsSeveral reports whether a [SequenceWriter] writes frames or pages in the format.
func (f Format) HoldsSeveral() bool { return builtIn().sequenceEncoders[f] != nil }

func (f Format) animates() bool { return f == GIF || f == WebP || f == PNG }

// SequenceWriter writes an animation as GIF, WebP or PNG, or pages as TIFF or PDF, in
// memory that does not grow with their number. One picture makes an ordinary file, of
// any format. It is not for concurrent use.
type SequenceWriter struct {
	ctx       context.Context
	w         io.Writer
	sequence  Sequence
	opts      EncodeOptions
	newWriter func(context.Context, io.Writer, Metadata, EncodeOptions) (*Writer, error)

	encoder codec.SequenceWriter // nil until the first picture begins
	current *Writer
	given   int
	// The first picture's size and profile are an animation's.
	size    image.Point
	profile []byte

	notices, losses codec.Notices
}

// NewSequenceWriter returns a writer of so many pictures. Frames that become pages
// lose their timing, and pages that become frames last a second each, with a notice.
// Defer a call of Discard.
func NewSequenceWriter(ctx context.Context, w io.Writer, sequence Sequence, opts EncodeOptions) (*SequenceWriter, error) {
	if err := cmp.Or(ctx.Err(), opts.Validate(), opts.holdsAll(sequence)); err != nil {
		return nil, err
	}
	return &SequenceWriter{ctx: ctx, w: w, sequence: sequence, opts: opts, newWriter: NewWriter}, nil
}

// NewSequenceRewriter is [NewSequenceWriter] with each picture as from [NewRewriter].
func NewSequenceRewriter(ctx context.Context, w io.Writer, sequence Sequence, opts EncodeOptions) (*SequenceWriter, error) {
	if opts.Format != "" {
		if err := opts.holdsAll(sequence); err != nil {
			return nil, err
		}
	}
	return &SequenceWriter{ctx: ctx, w: w, sequence: sequence, opts: opts, newWriter: NewRewriter}, nil
}

func (o EncodeOptions) holdsAll(q Sequence) error {
	switch {
	case q.Count < 1:
		return errors.New("there are no pictures to write")
	case q.Plays < 0:
		return fmt.Errorf("an animation cannot be played %d times", q.Plays)
	case q.Count == 1:
		return nil
	case !o.Format.HoldsSeveral():
		return fmt.Errorf("%s %w, and there are %d %ss (gif, webp, png, tiff and pdf hold several)", o.Format, ErrOnePicture, q.Count, q.kind())
	case o.MaxBytes != 0:
		return fmt.Errorf("a limit on bytes is for one picture, and there are %d %ss", q.Count, q.kind())
	}
	return nil
}

// Next closes the picture before, and returns the writer of the next. An animation
// shows it for so long, and has the metadata of its first frame.
func (s *SequenceWriter) Next(meta Metadata, delay time.Duration) (*Writer, error) {
	if err := s.closeCurrent(); err != nil {
		return nil, err
	}
	if s.given == s.sequence.Count {
		return nil, fmt.Errorf("all %d pictures have been written", s.given)
	}
	if delay < 0 {
		return nil, fmt.Errorf("%s has a delay of %v", s.sequence.name(s.given+1), delay)
	}
	opts := s.opts
	if s.sequence.Count > 1 && cmp.Or(opts.Format, meta.origin.format).animates() {
		if opts.Colors > 0 {
			opts.Depth = 8
		}
		opts.Colors = 0 // the encoder has one palette for all, since one for each would flicker
	}
	writer, err := s.newWriter(s.ctx, s.w, meta, opts)
	if err != nil {
		return nil, err
	}
	s.opts.Format = writer.opts.Format
	if err := s.opts.holdsAll(s.sequence); err != nil {
		return nil, err
	}
	if s.current, s.given = writer, s.given+1; s.sequence.Count == 1 {
		return writer, nil
	}
	if s.opts.Format.animates() {
		s.opts.Depth = cmp.Or(writer.opts.Depth, 8) // frames have one
		if err := s.asFrame(writer); err != nil {
			return nil, err
		}
		if !s.sequence.Animated {
			delay = pageDelay
		}
	}
	begin := func(_ context.Context, _ io.Writer, job *codec.Job) (codec.RowWriter, error) {
		return s.begin(job, delay)
	}
	writer.opts.only = &implementation{rowEncoders: map[Format]codec.RowEncoder{s.opts.Format: begin}}
	return writer, nil
}

// asFrame leaves the description to the first frame, whose colour space all must share.
func (s *SequenceWriter) asFrame(w *Writer) error {
	if w.asks, w.reduces = (kind.Traits{}), false; s.given == 1 {
		s.profile = w.meta.Profile()
		return nil
	}
	if !containers[s.opts.Format].bare && !bytes.Equal(s.profile, w.meta.Profile()) {
		return fmt.Errorf("%s has another colour profile than the first, and an animation has one; convert them all to one, such as sRGB", s.sequence.name(s.given))
	}
	if d := w.meta.description; !s.sequence.Animated && !s.opts.Strip && (d.exif != nil || d.xmp != nil || d.iptc != nil || d.texts != nil) {
		s.notices.Omit("an animation has only its first page's metadata")
	}
	w.meta.description = description{}
	return nil
}

// begin is the encoder of each picture's rows.
func (s *SequenceWriter) begin(job *codec.Job, delay time.Duration) (codec.RowWriter, error) {
	if s.encoder == nil {
		if err := s.start(); err != nil {
			return nil, err
		}
		s.size = job.Size
	}
	if job.Size != s.size && s.opts.Format.animates() {
		return nil, fmt.Errorf("%s is %dx%d and the first is %dx%d, but an animation has one size; give them that with the filter resize:width=%[4]d,height=%[5]d,mode=pad, or write tiff or pdf",
			s.sequence.name(s.given), job.Size.X, job.Size.Y, s.size.X, s.size.Y)
	}
	job.Colors = s.opts.Colors
	return s.encoder.Next(job, delay)
}

func (s *SequenceWriter) start() error {
	format := s.opts.Format
	playback := codec.Playback{Animated: format.animates(), Plays: s.sequence.Plays}
	switch {
	case s.sequence.Animated && !playback.Animated:
		playback.Plays = 0
		s.notices.Add("%s holds pages, so the animation's delays and loops were left out", format)
	case !s.sequence.Animated && playback.Animated:
		s.notices.Remark("the pages became an animation that shows each for a second")
	}
	return s.opts.withCodec(func(i implementation) error {
		if i.sequenceEncoders[format] == nil {
			return codec.ErrDeclined
		}
		encoder, err := i.sequenceEncoders[format](s.ctx, s.w, s.sequence.Count, playback)
		if err == nil {
			s.encoder = encoder
		}
		return err
	})
}

// Add is Next for a whole picture, which it writes as [Encode] does.
func (s *SequenceWriter) Add(img image.Image, meta Metadata, delay time.Duration) error {
	writer, err := s.Next(meta, delay)
	if err != nil {
		return err
	}
	return writer.writeImage(img)
}

func (s *SequenceWriter) closeCurrent() error {
	if s.current == nil {
		return nil
	}
	if err := s.current.Close(); err != nil {
		return err
	}
	for _, text := range s.current.Notices() {
		s.notices.Join(codec.Notice{Text: text})
	}
	for _, text := range s.current.Losses() {
		s.losses.Join(codec.Notice{Text: text})
	}
	return nil
}

// Close completes the file, and fails if pictures are missing. It does not close the
// underlying writer.
func (s *SequenceWriter) Close() (err error) {
	defer s.Discard()
	defer explain(s.ctx, &err)
	if err := s.closeCurrent(); err != nil {
		return err
	}
	if s.given < s.sequence.Count {
		return fmt.Errorf("only %d of %d pictures were written", s.given, s.sequence.Count)
	}
	if s.encoder == nil {
		return nil
	}
	if err := s.encoder.Close(); err != nil {
		return err
	}
	s.encoder = nil
	return s.closeCurrent() // whose job may have been told more
}

// Discard frees what an unfinished file holds. It does nothing after Close.
func (s *SequenceWriter) Discard() {
	if s.encoder != nil {
		s.encoder.Discard()
		s.encoder, s.current, s.given = nil, &Writer{closed: true, err: errors.New("the file was discarded")}, 0
	}
}

// Notices are those of every picture's [Writer], each once. They are complete after Close.
func (s *SequenceWriter) Notices() []string { return s.notices.Texts() }

// Losses are those of every picture's [Writer], likewise.
func (s *SequenceWriter) Losses() []string { return s.losses.Texts() }
