package apng

import (
	"context"
	"encoding/binary"
	"errors"
	"image"
	"slices"
	"time"

	"github.com/pixcl/pixcl/imageio/internal/animation"
	"github.com/pixcl/pixcl/imageio/internal/codec"
	"github.com/pixcl/pixcl/imageio/internal/format/png"
	"github.com/pixcl/pixcl/imageio/internal/raster"
)

type reader struct {
	ctx context.Context
	src *codec.Source
	// offset is that of the next chunk, and number the one that it is to have.
	offset int64
	number uint32
	// layout is the end of IHDR, and palette the whole chunks PLTE and tRNS.
	layout, palette []byte
	pastDefault     bool
	notices         *codec.Notices
}

// DecodeSequence is a [codec.SequenceDecoder]. A default image that is no frame is passed
// over, with a notice.
func DecodeSequence(ctx context.Context, src *codec.Source, file *codec.File, _ codec.Admit) (codec.Sequence, error) {
	own := *file
	own.Notices = slices.Clone(own.Notices)
	r := &reader{ctx: ctx, src: src, offset: int64(len(png.Signature)), notices: &own.Notices}
	return animation.NewSequence(&own, r.draw), nil
}

func (r *reader) draw(canvas *animation.Canvas) (time.Duration, error) {
	c, err := r.nextControl()
	if err != nil {
		return 0, err
	}
	size := canvas.Depth.Size(canvas.Pixels)
	switch {
	case c.Width == 0 || c.Height == 0 || int64(c.Left)+int64(c.Width) > int64(size.X) || int64(c.Top)+int64(c.Height) > int64(size.Y):
		return 0, codec.Damaged("the frame is empty or lies outside the canvas")
	case c.Dispose > disposePrevious || c.Blend > blendOver:
		return 0, codec.Damaged("the frame has an unknown way of disposal or blending")
	}
	still, err := r.still(c)
	if err != nil {
		return 0, err
	}
	area := image.Rect(0, 0, int(c.Width), int(c.Height)).Add(image.Pt(int(c.Left), int(c.Top)))
	img, err := r.decode(still, area.Size(), canvas.Depth)
	if err != nil {
		return 0, err
	}
	disposals := [...]animation.Disposal{disposeNone: animation.Keep, disposeBackground: animation.Clear, disposePrevious: animation.Restore}
	canvas.Lay(img, area.Min, disposals[c.Dispose], c.Blend == blendOver)
	if c.Denominator == 0 {
		c.Denominator = 100
	}
	return time.Duration(c.Numerator) * time.Second / time.Duration(c.Denominator), nil
}

// nextControl reads up to and including an fcTL chunk.
func (r *reader) nextControl() (c control, err error) {
	for {
		next, err := chunkAt(r.src, r.offset)
		if err != nil {
			return c, err
		}
		switch r.offset = next.end(); next.name {
		case "IEND":
			return c, codec.Damaged("the frame is missing")
		case "IDAT":
			if r.pastDefault = true; r.number == 0 {
				r.notices.Add("the picture for programs that show no animation is not a frame, and was left out")
			}
		case "fcTL":
			body, flaw, err := r.numbered(next)
			if err != nil {
				return c, err
			}
			if n, _ := binary.Decode(body, binary.BigEndian, &c); n == 0 || flaw != 0 {
				return c, codec.Damaged("bad fcTL chunk")
			}
			return c, nil
		default:
			if err := r.note(next); err != nil {
				return c, err
			}
		}
	}
}

// note keeps a chunk that says what the pixels of every frame mean.
func (r *reader) note(c chunk) error {
	const sizeBytes, mostPaletteBytes = 8, 4 << 10
	wanted := c.name == "IHDR" && r.layout == nil && c.length > sizeBytes || c.name == "PLTE" || c.name == "tRNS"
	if !wanted || r.pastDefault || len(r.palette) > mostPaletteBytes {
		return nil
	}
	body, flaw, err := c.read(r.src)
	if err == nil && c.name == "IHDR" {
		r.layout = body[sizeBytes:]
	} else if err == nil {
		r.palette = appendFlawed(r.palette, c.name, body, flaw)
	}
	return err
}

// numbered returns the rest of a chunk that starts with its place in the sequence.
func (r *reader) numbered(c chunk) (rest []byte, flaw uint32, err error) {
	body, flaw, err := c.read(r.src)
	if err != nil {
		return nil, 0, err
	}
	if len(body) < 4 || binary.BigEndian.Uint32(body) != r.number {
		return nil, 0, codec.Damaged("a chunk of the animation is missing or out of order")
	}
	r.number++
	return body[4:], flaw, nil
}

// still reads up to the next frame, and returns this one as a file.
func (r *reader) still(frame control) ([]byte, error) {
	var data []byte
	for isDefault := !r.pastDefault; ; {
		c, err := chunkAt(r.src, r.offset)
		if errors.Is(err, codec.ErrCutShort) && data != nil || c.name == "fcTL" || c.name == "IEND" {
			break
		}
		var body []byte
		var flaw uint32
		switch {
		case err != nil:
		case c.name == "IDAT" && isDefault:
			body, flaw, err = c.read(r.src)
			r.pastDefault = true
		case c.name == "fdAT":
			body, flaw, err = r.numbered(c)
		default:
			err = r.note(c)
		}
		if err != nil {
			return nil, err
		}
		if r.offset = c.end(); body != nil {
			data = appendFlawed(data, "IDAT", body, flaw)
		}
	}
	start := appendChunk([]byte(png.Signature), "IHDR", numbers(frame.Width, frame.Height), r.layout)
	return appendChunk(append(append(start, r.palette...), data...), "IEND"), nil
}

func (r *reader) decode(still []byte, size image.Point, depth raster.Depth) (*image.NRGBA, error) {
	file := &codec.File{Size: size, Storage: codec.Storage{Depth: depth.Bits()}, KeepsDepth: true}
	plan, err := png.Plan(r.ctx, codec.FromBytes(still), file, 1)
	if err != nil {
		return nil, err
	}
	if plan.Rows == nil {
		frame, err := plan.Whole()
		return frame.Pixels, err
	}
	rows, err := plan.Rows()
	if err != nil {
		return nil, err
	}
	img := depth.New(size)
	return img, rows.Read(img)
}
