package apng

import (
	"bytes"
	"context"
	"encoding/binary"
	"image"
	"image/color"
	"io"
	"math"
	"slices"
	"time"

	"github.com/pixcl/pixcl/imageio/internal/animation"
	"github.com/pixcl/pixcl/imageio/internal/codec"
	"github.com/pixcl/pixcl/imageio/internal/format/png"
	"github.com/pixcl/pixcl/imageio/internal/quantise"
)

type writer struct {
	ctx          context.Context
	w            io.Writer
	count, plays int
	// number is the next in the sequence of chunks.
	number uint32
}

// EncodeSequence is a [codec.SequenceEncoder]. Without a palette the frames have alpha,
// since a later one may need it.
func EncodeSequence(ctx context.Context, w io.Writer, count int, playback codec.Playback) (codec.SequenceWriter, error) {
	return animation.NewWriter(ctx, &writer{ctx: ctx, w: w, count: count, plays: playback.Plays}, count), nil
}

func (*writer) Prepare([]byte, *codec.Job) {}

func (*writer) Discard() {}

func (e *writer) WriteFrame(f animation.Frame) error {
	area, first := f.Changed(1), f.Before == nil
	if f.Palette != nil && !slices.Contains(f.Palette, quantise.Colour{}) {
		f.Before = nil // no colour can stand for an unchanged pixel
	}
	patch, blend := f.Patch(area, image.Pt(8, 1), 0)
	job := &codec.Job{Size: area.Size(), Depth: f.Job.Depth, Effort: f.Job.Effort, Indexed: true}
	for _, c := range f.Palette {
		job.Palette = append(job.Palette, color.NRGBA{c[0], c[1], c[2], c[3]})
	}
	if first {
		job.Metadata = f.Job.Metadata
	}
	still, err := e.encode(patch, job)
	if err != nil {
		return err
	}
	f.Job.Notices.Join(job.Notices...)
	c := control{Width: uint32(area.Dx()), Height: uint32(area.Dy()), Left: uint32(area.Min.X), Top: uint32(area.Min.Y), Blend: blendSource}
	if c.Numerator, c.Denominator = fraction(f.Delay, &f.Job.Notices); blend {
		c.Blend = blendOver
	}
	out, err := e.reframe(still, c, first)
	if f.Last {
		out = appendChunk(out, "IEND")
	}
	if err != nil {
		return err
	}
	return codec.WriteAll(e.w, out)
}

func (e *writer) encode(img *image.NRGBA, job *codec.Job) ([]byte, error) {
	var still bytes.Buffer
	rows, err := png.Begin(e.ctx, &still, job)
	if err == nil {
		err = rows.Write(img)
	}
	if err == nil {
		err = rows.Close()
	}
	return still.Bytes(), err
}

// reframe turns a file into a frame. The first keeps all that comes before its pixels.
func (e *writer) reframe(still []byte, frame control, first bool) (out []byte, err error) {
	var data []byte
	src := codec.FromBytes(still)
	for c := (chunk{offset: int64(len(png.Signature)) - 4}); c.name != "IEND"; {
		if c, err = chunkAt(src, c.end()); err != nil {
			return nil, err
		}
		if c.name == "IDAT" && first && out == nil {
			out = appendChunk(slices.Clone(still[:c.offset-8]), "acTL", numbers(uint32(e.count), uint32(min(e.plays, math.MaxInt32))))
		}
		if c.name == "IDAT" {
			data = append(data, still[c.offset:][:c.length]...)
		}
	}
	body, err := binary.Append(e.nextNumber(), binary.BigEndian, frame)
	out = appendChunk(out, "fcTL", body)
	const chunkBytes = 1 << 20
	for part := range slices.Chunk(data, chunkBytes) {
		if first {
			out = appendChunk(out, "IDAT", part)
		} else {
			out = appendChunk(out, "fdAT", e.nextNumber(), part)
		}
	}
	return out, err
}

func (e *writer) nextNumber() []byte {
	e.number++
	return numbers(e.number - 1)
}

// fraction returns a delay in seconds: the last convergent of its continued fraction that fits.
func fraction(delay time.Duration, notices *codec.Notices) (numerator, denominator uint16) {
	const longest = math.MaxUint16 * time.Second
	if delay > longest {
		notices.Add(animation.NoticeLongDelay, longest)
	}
	p, q, lastP, lastQ := int64(1), int64(0), int64(0), int64(1)
	for a, b := int64(min(max(delay, 0), longest)), int64(time.Second); b != 0; a, b = b, a%b {
		nextP, nextQ := a/b*p+lastP, a/b*q+lastQ
		if max(nextP, nextQ) > math.MaxUint16 {
			break
		}
		p, q, lastP, lastQ = nextP, nextQ, p, q
	}
	return uint16(p), uint16(q)
}
