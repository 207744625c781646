package batch

import (
	"context"
	"fmt"
	"image"
	"iter"

	"github.com/pixcl/pixcl/imageio"
	"github.com/pixcl/pixcl/internal/engine/pixels"
	"github.com/pixcl/pixcl/pipeline"
)

// Beside what a still needs, these are the pictures that an animation's decoder holds,
// to draw on and to go back to, and that its encoder holds, to find what has changed.
const decoderCanvases, encoderCanvases = 3, 6

func (c *conversion) chooseFrames() {
	all := c.source.Sequence()
	c.AllFrames = c.Decode.Frame == 0 && (c.AllFrames || c.replacing && all.Count > 1 && c.encoding().Format.HoldsSeveral())
	switch c.sequence = all; {
	case !c.AllFrames:
		c.sequence, c.FramesLeft = imageio.Sequence{Count: 1}, all.Count-1
	case all.Count > 1:
		c.Frames = all.Count
	}
}

func area(size image.Point) int64 { return int64(size.X) * int64(size.Y) }

func bytesOf(size image.Point, isDeep bool) int64 {
	if isDeep {
		return 8 * area(size)
	}
	return 4 * area(size)
}

func (c *conversion) resultBytes() int64 {
	encoding := c.encoding()
	return bytesOf(c.Size, min(encoding.Depth, encoding.Format.MaxDepth()) > 8)
}

// preparePages returns what the dearest page needs.
func (c *conversion) preparePages() (most int64, err error) {
	var total float64
	number := 0
	for page, err := range c.source.All() {
		if err != nil {
			return 0, err
		}
		number++
		need, err := c.preparePicture(page)
		switch format := c.encoding().Format; {
		case err != nil && c.Frames > 0:
			return 0, fmt.Errorf("page %d: %w", number, err)
		case err != nil:
			return 0, err
		case c.Frames > 0 && format != imageio.TIFF && format != imageio.PDF:
			need += encoderCanvases * c.resultBytes()
		}
		most, total = max(most, need), total+float64(area(c.Size))
	}
	return most, pixels.AdmitTogether(c.sequence.Count, "filtered pages", total, c.Decode.MaxPixels)
}

func (c *conversion) addPages(ctx context.Context, out *imageio.SequenceWriter) error {
	var first image.Point
	for page, err := range c.source.All() {
		if err != nil {
			return err
		}
		if err := c.addPicture(ctx, out, page); err != nil {
			return err
		}
		if first == (image.Point{}) {
			first = c.Size
		}
	}
	c.Size = first
	return nil
}

func (c *conversion) prepareFrames() (need int64, err error) {
	c.ShrinkOnLoad = false
	if need, err = c.preparePicture(c.source); err != nil {
		return 0, err
	}
	streaming, err := c.chainFor(c.source).Streaming(c.source.Size, true, c.options...)
	if err != nil {
		return 0, err
	}
	decoding := decoderCanvases * bytesOf(c.source.Size, c.source.Deep())
	if need += decoding + encoderCanvases*c.resultBytes(); streaming.Animating > 0 {
		need += streaming.Animating + c.source.Memory() + decoding // a second decoder looks ahead
	}
	count, limit := c.sequence.Count, c.Decode.MaxPixels
	if err := pixels.AdmitTogether(count, "frames", float64(count)*float64(area(c.source.Size)), limit); err != nil {
		return 0, err
	}
	return need, pixels.AdmitTogether(count, "filtered frames", float64(count)*float64(area(c.Size)), limit)
}

func (c *conversion) addFrames(ctx context.Context, out *imageio.SequenceWriter) error {
	var animation *pipeline.Animation
	var metadata imageio.Metadata
	number := 0
	for frame, err := range c.source.All() {
		if err != nil {
			return err
		}
		reader, err := frame.Rows()
		if err != nil {
			return err
		}
		if number == 0 {
			if metadata, err = c.metadataOf(ctx, reader); err != nil {
				return err
			}
			if animation, err = c.animate(ctx, metadata); err != nil {
				return err
			}
		}
		if err := c.filter(ctx, out, animation.Frame(number), reader, metadata, frame.Delay); err != nil {
			return err
		}
		number++
	}
	return nil
}

func (c *conversion) animate(ctx context.Context, metadata imageio.Metadata) (*pipeline.Animation, error) {
	return c.chainFor(c.source).Animate(ctx, c.source.Size, eachFrame(c.source), append(c.options, pipeline.Profile(metadata.Profile()))...)
}

func eachFrame(source *imageio.Source) iter.Seq2[image.Image, error] {
	return func(yield func(image.Image, error) bool) {
		for frame, err := range source.All() {
			var picture *imageio.Picture
			if err == nil {
				picture, err = frame.Picture()
			}
			if err != nil {
				yield(nil, err)
				return
			}
			var img image.Image = picture.Pixels
			if frame.Deep() {
				img = picture.Pixels64
			}
			if !yield(img, nil) {
				return
			}
		}
	}
}
