package tiff

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"time"

	"github.com/pixcl/pixcl/imageio/internal/codec"
	"github.com/pixcl/pixcl/imageio/internal/format/tiff/fax"
	"github.com/pixcl/pixcl/imageio/internal/metadata/exif"
	"github.com/pixcl/pixcl/imageio/internal/metadata/ifd"
)

// Begin is a [codec.RowEncoder].
func Begin(ctx context.Context, w io.Writer, job *codec.Job) (codec.RowWriter, error) {
	return (&fileWriter{ctx: ctx, w: w, count: 1}).Next(job, 0)
}

// BeginPages is a [codec.SequenceEncoder].
func BeginPages(ctx context.Context, w io.Writer, count int, _ codec.Playback) (codec.SequenceWriter, error) {
	if count > maxDirectories {
		return nil, fmt.Errorf("a TIFF file holds at most %d pages, and there are %d", maxDirectories, count)
	}
	return &fileWriter{ctx: ctx, w: w, count: count}, nil
}

// fileWriter writes each page as its directory and then its strips. Wherever the
// directory lay, something before the strips would have to state their length, and a
// stream cannot be rewound. So a page's strips wait until the last is compressed.
type fileWriter struct {
	ctx          context.Context
	w            io.Writer
	count, given int
	order        ifd.Order
	written      int64
	strips       codec.Backlog
}

func (f *fileWriter) Next(job *codec.Job, _ time.Duration) (codec.RowWriter, error) {
	p := &pageWriter{file: f, job: job, layout: layoutFor(job)}
	if p.block = p.description(); p.bits == 1 {
		p.RowWriter = fax.NewWriter(f.ctx, f, job.Size.X)
	} else {
		p.deflated = newStripWriter(f.ctx, f, f.order, job, p.layout)
		p.RowWriter = p.deflated
	}
	return p, nil
}

// writeStrips goes in pieces, so that a cancellation need not wait for gigabytes.
func (f *fileWriter) writeStrips() error {
	strips, piece := f.strips.Reader(), make([]byte, min(f.strips.Len(), 128<<10))
	for left := f.strips.Len(); left > 0; left -= int64(len(piece)) {
		piece = piece[:min(left, int64(len(piece)))]
		_, err := io.ReadFull(strips, piece)
		if err = cmp.Or(err, f.ctx.Err()); err != nil {
			return err
		}
		if err := codec.WriteAll(f.w, piece); err != nil {
			return err
		}
	}
	return nil
}

func (f *fileWriter) Close() error { return nil }

func (f *fileWriter) Discard() { f.strips.Discard() }

// Write takes compressed strips, and stops the work as soon as they cannot fit.
func (f *fileWriter) Write(p []byte) (int, error) {
	if f.written+f.strips.Len()+int64(len(p)) > math.MaxUint32 {
		return 0, errTooLong
	}
	return f.strips.Write(p)
}

var errTooLong = errors.New("a TIFF file holds at most 4 GB, and this one would have more")

type pageWriter struct {
	codec.RowWriter
	layout
	file  *fileWriter
	job   *codec.Job
	block *exif.Block
	// deflated is nil for a fax, which is one strip, as its programs expect.
	deflated *stripWriter
}

func (p *pageWriter) Close() error {
	f := p.file
	defer f.Discard()
	if err := p.RowWriter.Close(); err != nil {
		return err
	}
	rows, lengths := p.job.Size.Y, []int{int(f.strips.Len())}
	if p.deflated != nil {
		rows, lengths = p.deflated.rows, p.deflated.lengths
	}
	fields := append(p.fields(f.order, p.job, rows, lengths), describingFields(p.job, p.block)...)
	if f.count > 1 {
		const tagPageNumber = 297
		fields = append(fields, ifd.Integers(f.order, tagSubfileType, ifd.Long, subfilePage), ifd.Integers(f.order, tagPageNumber, ifd.Short, f.given, f.count))
	}
	directory := func(start, next int64) []byte {
		offsets := make([]int, len(lengths))
		for i, length := range lengths {
			offsets[i], start = int(start), start+int64(length)
		}
		out := ifd.MarshalLinked(f.order, append(fields, ifd.Integers(f.order, tagStripOffsets, ifd.Long, offsets...)), uint32(f.written), uint32(next))
		return append(out, make([]byte, len(out)%2)...)
	}
	// The directory's length does not depend on the offsets in it.
	start := f.written + int64(len(directory(0, 0)))
	end := start + f.strips.Len()
	var next int64
	if f.given++; f.given < f.count {
		next = end + end%2
	}
	if max(end, next) > math.MaxUint32 {
		return errTooLong
	}
	if err := codec.WriteAll(f.w, directory(start, next)); err != nil {
		return err
	}
	if err := f.writeStrips(); err != nil {
		return err
	}
	if f.written = next; next > end {
		return codec.WriteAll(f.w, []byte{0})
	}
	return nil
}

// description returns the page's EXIF in the file's byte order, which the first page decides.
func (p *pageWriter) description() *exif.Block {
	f := p.file
	block, err := exif.Parse(p.job.EXIF)
	if err != nil {
		block = &exif.Block{Order: binary.LittleEndian}
	}
	if f.given == 0 {
		f.order = block.Order
		return block
	}
	if hasPinned(block.Fields) {
		p.job.Notices.Omit("the maker note of a page after the first had to move, and may be unreadable")
	}
	if block.Order != f.order {
		records, _ := block.TakeIPTC() // bytes, though they pass for words
		block.Order, block.Fields = f.order, ifd.Swapped(block.Fields)
		block.SetIPTC(records)
	}
	return block
}

func hasPinned(fields []ifd.Field) bool {
	for _, field := range fields {
		if field.Pinned != 0 || hasPinned(field.Sub) {
			return true
		}
	}
	return false
}

func describingFields(job *codec.Job, block *exif.Block) (fields []ifd.Field) {
	if job.XMP != nil {
		fields = append(fields, ifd.Field{Tag: tagXMP, Type: ifd.Byte, Value: job.XMP})
	}
	if job.ICC != nil {
		fields = append(fields, ifd.Field{Tag: tagICC, Type: ifd.Undefined, Value: job.ICC})
	}
	if block.Resolution() == (codec.Resolution{}) { // one is required, but it need have no unit
		const tagResolutionUnit, none = 296, 1
		fields = append(fields,
			ifd.Integers(block.Order, tagXResolution, ifd.Rational, 1, 1),
			ifd.Integers(block.Order, tagYResolution, ifd.Rational, 1, 1),
			ifd.Integers(block.Order, tagResolutionUnit, ifd.Short, none))
	}
	for _, field := range block.Fields {
		if field.Tag != tagYCbCrPositioning {
			fields = append(fields, field)
		}
	}
	return fields
}
