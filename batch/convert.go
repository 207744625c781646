package batch

import (
	"cmp"
	"context"
	"errors"
	"image"
	"io"
	"math"
	"slices"
	"time"

	"github.com/pixcl/pixcl/imageio"
	"github.com/pixcl/pixcl/internal/base/detach"
	"github.com/pixcl/pixcl/internal/base/parallel"
	"github.com/pixcl/pixcl/internal/engine/strips"
	"github.com/pixcl/pixcl/pipeline"
)

// Convert reads a picture from r, filters it and writes it to w: upright, with its
// colours and metadata, and strip by strip wherever the formats and the chain allow.
// If only StripGPS, DPI, Copyright or Artist change a JPEG or WebP, its compressed
// pixels are copied, as by [imageio.Source.Retag].
// Damage may be found after some bytes have gone to w, so after an error discard
// them. It is safe to call from many goroutines.
func Convert(ctx context.Context, w io.Writer, r io.Reader, o Options) (Converted, error) {
	o.Budget = cmp.Or(o.Budget, NewBudget(math.MaxInt64))
	o.Budget.join(1)
	defer o.Budget.leave()
	ctx = o.Budget.share(ctx)
	c, err := begin(ctx, r, o)
	if err != nil {
		return Converted{}, err
	}
	defer c.end()
	if err := c.write(ctx, w); err != nil {
		return Converted{}, err
	}
	return c.Converted, nil
}

// A conversion is one file, from when it has its share of the budget.
type conversion struct {
	Options
	Converted
	source *imageio.Source
	// sequence is what is taken of the source.
	sequence imageio.Sequence
	// chain is Pipeline for the size at which the source is decoded.
	chain   *pipeline.Pipeline
	options []pipeline.Option
	end     func()

	// retagging is set if only the metadata is to change.
	retagging bool
	losses    []string
}

// begin reads the container, and waits for memory.
func begin(ctx context.Context, r io.Reader, o Options) (*conversion, error) {
	source, err := o.open(ctx, r)
	if err != nil {
		return nil, err
	}
	return beginWith(ctx, source, o)
}

func (o Options) open(ctx context.Context, r io.Reader) (*imageio.Source, error) {
	o.Decode.Fit, o.Decode.Depth = image.Point{}, o.readingDepth()
	return imageio.Open(ctx, r, o.Decode)
}

func beginWith(ctx context.Context, source *imageio.Source, o Options) (*conversion, error) {
	if o.PipelineFor != nil {
		o.Pipeline = o.PipelineFor(source.Size)
	}
	o.Pipeline = cmp.Or(o.Pipeline, pipeline.New())
	o.Decode.MaxPixels = cmp.Or(o.Decode.MaxPixels, imageio.DefaultMaxPixels)
	o.Encode.Depth = o.writingDepth(source.Deep())
	if len(o.Pipeline.Filters()) == 0 {
		o.Device, o.Verify = nil, false // no driver is worth loading for a copy
	}
	c := &conversion{Options: o, source: source, chain: o.Pipeline}
	c.chooseFrames()
	c.options = []pipeline.Option{pipeline.On(o.Device), pipeline.MaxPixels(o.Decode.MaxPixels), pipeline.StripBytes(strips.BytesFor(parallel.Cores(ctx)))}
	if o.Verify {
		c.options = append(c.options, pipeline.Verify())
	}
	// One filter's tables for a very long side outlast the time allowed to a cancel.
	need, err := detach.Call(ctx, c.prepare)
	if err != nil {
		return nil, err
	}
	c.end, err = o.Budget.take(ctx, need)
	return c, err
}

// prepare settles the sizes, and returns the bytes that the work will hold.
func (c *conversion) prepare() (need int64, err error) {
	switch {
	case c.sequence.Animated:
		return c.prepareFrames()
	case c.AllFrames:
		return c.preparePages()
	}
	return c.preparePicture(c.source)
}

func (c *conversion) preparePicture(source *imageio.Source) (need int64, err error) {
	full, by, margin := source.Size, 1, image.Point{}
	if c.Size, err = c.Pipeline.Size(full, c.options...); err != nil && !errors.Is(err, pipeline.ErrSizeUnknown) {
		return 0, err
	}
	if c.ShrinkOnLoad {
		by, margin = source.Shrink(c.Pipeline.Shrinkable(full))
	}
	c.chain = c.Pipeline.Shrunk(full, by, margin)
	streaming, err := c.chainFor(source).Streaming(full.Add(image.Pt(by-1, by-1)).Div(by), source.Holds() != "", c.options...)
	return source.Memory() + streaming.Memory + c.encodingOf(source).Memory(c.Size), err
}

func (c *conversion) encoding() imageio.EncodeOptions { return c.encodingOf(c.source) }

func (c *conversion) encodingOf(picture *imageio.Source) imageio.EncodeOptions {
	if c.replacing {
		return picture.Rewriting(c.Encode)
	}
	encoding := c.Encode
	encoding.Format = cmp.Or(encoding.Format, c.source.Format.Successor())
	return encoding
}

// write makes a file of this one alone.
func (c *conversion) write(ctx context.Context, w io.Writer) error {
	if c.retagging = c.asksOnlyForMetadata(); c.retagging {
		if tried, err := c.retag(w); tried {
			return err
		}
	}
	newWriter, encoding := imageio.NewSequenceWriter, c.encoding()
	if c.replacing {
		newWriter, encoding = imageio.NewSequenceRewriter, c.Encode
	}
	out, err := newWriter(ctx, w, c.sequence, encoding)
	if errors.Is(err, imageio.ErrOnePicture) {
		return err // of the input, which may be one of many
	} else if err != nil {
		return ofOutput(err)
	}
	defer out.Discard()
	if err := c.addTo(ctx, out); err != nil {
		return err
	}
	if err := out.Close(); err != nil {
		return ofOutput(err)
	}
	c.Format, c.Notices, c.losses = c.encoding().Format, append(c.Notices, out.Notices()...), append(c.losses, out.Losses()...)
	return nil
}

// addTo filters each picture that is taken into out.
func (c *conversion) addTo(ctx context.Context, out *imageio.SequenceWriter) error {
	switch {
	case c.sequence.Animated:
		return c.addFrames(ctx, out)
	case c.AllFrames:
		return c.addPages(ctx, out)
	}
	return c.addPicture(ctx, out, c.source)
}

func (c *conversion) addPicture(ctx context.Context, out *imageio.SequenceWriter, source *imageio.Source) error {
	reader, err := source.Rows()
	if err != nil {
		return err
	}
	c.noteRecompression(source)
	metadata, err := c.metadataOf(ctx, reader)
	if err != nil {
		return err
	}
	return c.filter(ctx, out, c.chainFor(source), reader, metadata, 0)
}

func (c *conversion) metadataOf(ctx context.Context, reader *imageio.Reader) (imageio.Metadata, error) {
	return detach.Call(ctx, func() (imageio.Metadata, error) { return reader.Metadata.After(c.Pipeline), nil })
}

// filter streams one picture.
func (c *conversion) filter(ctx context.Context, out *imageio.SequenceWriter, chain *pipeline.Pipeline, reader *imageio.Reader, metadata imageio.Metadata, delay time.Duration) error {
	writer, err := out.Next(metadata, delay)
	if err != nil {
		return ofOutput(err)
	}
	var report pipeline.Report
	options := append(c.options, pipeline.Profile(metadata.Profile()), pipeline.Record(&report))
	if err := chain.Stream(ctx, blamedWriter{writer, &c.Size}, reader, options...); err != nil {
		return err
	}
	if err := writer.Close(); err != nil {
		return ofOutput(err)
	}
	if len(c.Pipeline.Filters()) > 0 {
		c.Converted.Device = report.Device
	}
	c.note(reader.Notices()...)
	c.noteShallow(chain, reader.Deep())
	return nil
}

func (c *conversion) note(notices ...string) {
	for _, notice := range notices {
		if !slices.Contains(c.Notices, notice) {
			c.Notices = append(c.Notices, notice)
		}
	}
}

// outputError tells a failure to write from one to read or filter.
type outputError struct{ error }

func (e outputError) Unwrap() error { return e.error }

func ofOutput(err error) error {
	if err == nil {
		return nil
	}
	return outputError{err}
}

type blamedWriter struct {
	*imageio.Writer
	size *image.Point // is told the result's, which a trim leaves open until then
}

func (w blamedWriter) Begin(size image.Point, opaque bool) error {
	*w.size = size
	return ofOutput(w.Writer.Begin(size, opaque))
}
func (w blamedWriter) WriteRows(src *image.NRGBA) error { return ofOutput(w.Writer.WriteRows(src)) }

func (w blamedWriter) WriteRows64(src *image.NRGBA64) error {
	return ofOutput(w.Writer.WriteRows64(src))
}
