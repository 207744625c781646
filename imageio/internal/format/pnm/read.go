package pnm

import (
	"bytes"
	"context"
	"encoding/binary"
	"image"
	"io"
	"math/bits"

	"github.com/pixcl/pixcl/imageio/internal/codec"
	"github.com/pixcl/pixcl/imageio/internal/raster"
	"github.com/pixcl/pixcl/imageio/internal/scanline"
)

// Inspect is a [codec.Inspector].
func Inspect(src *codec.Source, admit codec.Admit) (*codec.File, error) {
	h, err := readHeader(src)
	if err != nil {
		return nil, err
	}
	if err := admit(h.width, h.height); err != nil {
		return nil, err
	}
	file := &codec.File{
		Size:    image.Pt(int(h.width), int(h.height)),
		Storage: codec.Storage{Depth: bits.Len64(uint64(h.maxValue)), Grey: h.channels <= 2, Alpha: h.channels%2 == 0},
	}
	if h.comments != nil {
		file.AddComment(bytes.Join(h.comments, []byte("\n")))
	}
	if h.stored > h.channels {
		file.Notices.Add("the PAM's extra channels were left out")
	}
	return file, nil
}

// Plan is a [codec.RowDecoder].
func Plan(ctx context.Context, src *codec.Source, file *codec.File, _ int) (codec.Plan, error) {
	h, err := readHeader(src)
	if err != nil {
		return codec.Plan{}, err
	}
	const tables = 128 << 10
	depth := file.Wanted()
	plan := codec.Plan{Divisor: 1, Depth: depth, Memory: tables + h.stride() + h.width*int64(depth.Bytes(h.channels)), Grey: h.channels <= 2, Opaque: h.channels%2 == 1}
	plan.Rows = func() (codec.Rows, error) { return newRows(ctx, src, h, depth), nil }
	if h.plain {
		return plan, src.Require(h.start, h.width*h.height) // a digit for each pixel at least
	}
	return plan, src.Require(h.start, h.stride()*h.height)
}

type rows struct {
	*header
	ctx  context.Context
	src  *codec.Source
	text *scanner
	left int
	// levels has each sample's value at the depth.
	depth        raster.Depth
	levels       []uint16
	raw, samples []byte
	notices      codec.Notices
}

func newRows(ctx context.Context, src *codec.Source, h *header, depth raster.Depth) *rows {
	r := &rows{header: h, ctx: ctx, src: src, text: newScanner(src, h.start), left: int(h.height), depth: depth}
	r.raw, r.samples = make([]byte, h.stride()), make([]byte, depth.Bytes(int(h.width)*h.channels))
	for value := range h.maxValue + 1 {
		r.levels = append(r.levels, uint16(raster.Rescale(uint32(value), uint32(h.maxValue), depth.Max())))
	}
	return r
}

var whiteAndBlack = raster.Palette([]byte{255, 255, 255})

func (r *rows) Read(dst *image.NRGBA) error {
	read := r.readRaw
	if r.plain {
		read = r.readPlain
	}
	for y := range dst.Rect.Dy() {
		if err := r.ctx.Err(); err != nil {
			return err
		}
		if read(raster.Row(dst, y)); r.text.err != nil {
			return r.text.err
		}
	}
	if r.left -= dst.Rect.Dy(); r.left == 0 {
		r.noteRest()
	}
	return nil
}

func (r *rows) level(value int64) uint32 {
	if value > r.maxValue {
		r.text.fail(codec.Damaged("it has a sample of %d, which is over its maxval of %d", value, r.maxValue))
		return 0
	}
	return uint32(r.levels[value])
}

func (r *rows) readPlain(dst []byte) {
	for i := 0; i < int(r.width)*r.channels && r.text.err == nil; i++ {
		if !r.bitmap {
			r.depth.Set(r.samples, i, r.level(r.text.number()))
		} else if b := r.text.visible(); b == '0' || b == '1' {
			r.samples[i] = whiteAndBlack[b-'0'][0]
		} else {
			r.text.fail(codec.Damaged("it has %q where a 0 or a 1 belongs", b))
		}
	}
	r.depth.ToRGBA(r.channels).Apply(dst, r.samples)
}

func (r *rows) readRaw(dst []byte) {
	n, err := io.ReadFull(r.text.r, r.raw)
	r.text.offset += int64(n)
	r.text.fail(cutShort(err))
	samples := r.samples
	switch whole := r.stored == r.channels; {
	case r.bitmap:
		scanline.LookUp(dst, r.raw, 1, whiteAndBlack)
		return
	case whole && r.maxValue == int64(r.depth.Max()):
		samples = r.raw
	case whole && r.maxValue == 65535:
		scanline.Narrow(samples, r.raw, binary.BigEndian)
	default:
		r.scale()
	}
	r.depth.ToRGBA(r.channels).Apply(dst, samples)
}

// scale fills samples from raw, whatever the maxval and the depth.
func (r *rows) scale() {
	size := r.sampleBytes()
	for x := range int(r.width) {
		for c := range r.channels {
			at := (x*r.stored + c) * size
			value := int64(r.raw[at])
			if size == 2 {
				value = value<<8 | int64(r.raw[at+1])
			}
			r.depth.Set(r.samples, x*r.channels+c, r.level(value))
		}
	}
}

// noteRest tells of what follows the picture.
func (r *rows) noteRest() {
	if r.text.visible(); r.text.err != nil {
		return
	}
	start, at := make([]byte, 16), r.text.offset-1
	if n, _ := r.src.ReadAt(start, at); Matches(start[:n]) || MatchesPAM(start[:n]) {
		r.notices.Add("the file holds further pictures, which were left out")
	} else {
		r.src.NoteTrailer(at, &r.notices)
	}
}

func (r *rows) Notices() codec.Notices { return r.notices }
