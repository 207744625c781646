// Package gif reads and writes GIF, still or animated.
package gif

import (
	"bufio"
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"image"
	"io"
	"time"

	"github.com/pixcl/pixcl/imageio/internal/animation"
	"github.com/pixcl/pixcl/imageio/internal/codec"
	"github.com/pixcl/pixcl/imageio/internal/raster"
)

const (
	screenSize = 13 // the signature and the logical screen
	// labelControl marks the extension that has a frame's disposal, delay and transparent index.
	labelControl = 0xf9
	hundredth    = 10 * time.Millisecond
)

func pair(b []byte) image.Point {
	return image.Pt(int(binary.LittleEndian.Uint16(b)), int(binary.LittleEndian.Uint16(b[2:])))
}

// frame is what comes before a frame's pixels.
type frame struct {
	bounds     image.Rectangle
	interlaced bool
	palette    [256][4]byte
	// depth is the bits of an index in the frame's own palette, or 0.
	depth int
	control
}

// control is what an extension says of the next frame.
type control struct {
	// transparent is an index, or -1.
	transparent int
	disposal    animation.Disposal
	hundredths  uint16
}

func disposalOf(flags byte) animation.Disposal {
	switch flags >> 2 & 7 {
	case 2:
		return animation.Clear
	case 3, 4: // browsers take both
		return animation.Restore
	}
	return animation.Keep
}

// head is a file up to its first pixels.
type head struct {
	size    image.Point
	palette *[256][4]byte
	depth   int
	first   *frame
}

func readHead(r *bufio.Reader, admit codec.Admit, extension func(*bufio.Reader) error) (*head, error) {
	screen := make([]byte, screenSize)
	if _, err := io.ReadFull(r, screen); err != nil {
		return nil, err
	}
	h := &head{size: pair(screen[6:]), depth: depthOf(screen[10])}
	err := admit(int64(max(h.size.X, 1)), int64(max(h.size.Y, 1)))
	if err != nil {
		return nil, err
	}
	if h.palette, err = readPalette(r, screen[10], raster.Greys(256)); err != nil {
		return nil, err
	}
	if h.first, err = nextFrame(r, h.palette, extension); err != nil {
		return nil, err
	}
	// Browsers enlarge a screen that is too small for the first frame.
	h.size = image.Pt(max(h.size.X, h.first.bounds.Max.X), max(h.size.Y, h.first.bounds.Max.Y))
	return h, admit(int64(h.size.X), int64(h.size.Y))
}

// depthOf returns the bits of an index in the palette that flags announce, or 0.
func depthOf(flags byte) int { return int(flags>>7) * int(flags&7+1) }

func paletteSize(flags byte) int { return int(flags>>7) * 3 << (flags&7 + 1) }

// readPalette returns the palette that flags announce, or else fallback.
func readPalette(r io.Reader, flags byte, fallback *[256][4]byte) (*[256][4]byte, error) {
	if flags&0x80 == 0 {
		return fallback, nil
	}
	triples := make([]byte, paletteSize(flags))
	_, err := io.ReadFull(r, triples)
	return raster.Palette(triples), err
}

// nextFrame has extension consume each of those, and like Pillow passes over stray bytes.
func nextFrame(r *bufio.Reader, palette *[256][4]byte, extension func(*bufio.Reader) error) (*frame, error) {
	c := control{transparent: -1}
	for {
		switch kind, err := r.ReadByte(); {
		case err != nil:
			return nil, err
		case kind == ';':
			return nil, codec.Damaged("it holds no picture")
		case kind == ',':
			return readFrame(r, palette, c)
		case kind == '!':
			// The label, a length, flags, a delay and the index.
			if b, _ := r.Peek(6); len(b) == 6 && b[0] == labelControl && b[1] >= 4 {
				if c.disposal, c.hundredths = disposalOf(b[2]), binary.LittleEndian.Uint16(b[3:]); b[2]&1 != 0 {
					c.transparent = int(b[5])
				}
			}
			if err := extension(r); err != nil {
				return nil, err
			}
		}
	}
}

const descriptorSize = 9

func readFrame(r io.Reader, palette *[256][4]byte, c control) (*frame, error) {
	descriptor := make([]byte, descriptorSize)
	if _, err := io.ReadFull(r, descriptor); err != nil {
		return nil, err
	}
	flags := descriptor[8]
	palette, err := readPalette(r, flags, palette)
	f := &frame{image.Rectangle{Max: pair(descriptor[4:])}.Add(pair(descriptor)), flags&0x40 != 0, *palette, depthOf(flags), c}
	if c.transparent >= 0 {
		f.palette[c.transparent] = [4]byte{}
	}
	return f, err
}

// skipFrame passes over all that follows a frame's comma.
func skipFrame(r *bufio.Reader) (size image.Point, err error) {
	descriptor, err := r.Peek(descriptorSize)
	if err != nil {
		return size, err
	}
	size = pair(descriptor[4:])
	if _, err := r.Discard(descriptorSize + paletteSize(descriptor[8])); err != nil {
		return size, err
	}
	return size, skipBlocks(r)
}

func pixelsOf(size image.Point) int64 { return int64(size.X) * int64(size.Y) }

// skipBlocks passes over a label or a code size, and the sub-blocks after it.
func skipBlocks(r *bufio.Reader) (err error) {
	for length := byte(1); length != 0 && err == nil; {
		if _, err = r.Discard(int(length)); err == nil {
			length, err = r.ReadByte()
		}
	}
	return err
}

// Inspect is a [codec.Inspector].
func Inspect(src *codec.Source, admit codec.Admit) (*codec.File, error) {
	r := src.From(0)
	file := &codec.File{Frames: 1, Playback: codec.Playback{Plays: 1}}
	extras := extensions{file: file}
	h, err := readHead(r, admit, extras.read)
	if err != nil {
		return nil, err
	}
	file.Size = h.size
	// If the file ends here, only the decoder can tell whether pixels are missing.
	if skipBlocks(r) == nil {
		extras.readRest(r)
	}
	if file.Animated = file.Frames > 1; file.Animated {
		file.Notices.Add(codec.NoticeAnimation)
	} else {
		file.Plays = 0
	}
	file.Storage = codec.Storage{
		Depth: cmp.Or(h.first.depth, h.depth, 8), Indexed: true,
		Alpha: h.first.transparent >= 0 || h.first.bounds.Size() != h.size || file.Animated && extras.clears,
	}
	if shape, err := src.Bytes(screenSize-1, 1); err == nil && shape[0] != 0 {
		file.Resolution = codec.NewResolution(64, float64(shape[0])+15, 0)
	}
	extras.unknown.Tell(file.Notices.Omit, "unknown GIF extensions")
	return file, nil
}

// Decode is a [codec.Decoder].
func Decode(ctx context.Context, src *codec.Source, _ *codec.File, _ int) (codec.Frame, error) {
	r := src.From(0)
	h, err := readHead(r, codec.AnySize, skipBlocks)
	if err != nil {
		return codec.Frame{}, err
	}
	canvas := animation.NewCanvas(h.size, raster.Shallow)
	result := codec.Frame{Pixels: canvas.Pixels}
	if _, err = h.first.draw(ctx, r, canvas); errors.Is(err, errEndsEarly) {
		result.Notices.Add("the frame ends before its last pixel, so the rest is transparent")
	} else if err != nil {
		return codec.Frame{}, err
	}
	return result, nil
}

// DecodeSequence is a [codec.SequenceDecoder].
func DecodeSequence(ctx context.Context, src *codec.Source, file *codec.File, admit codec.Admit) (codec.Sequence, error) {
	r := src.From(0)
	h, err := readHead(r, admit, skipBlocks)
	if err != nil {
		return nil, err
	}
	var before *expander
	return animation.NewSequence(file, func(canvas *animation.Canvas) (_ time.Duration, err error) {
		f := h.first
		if before != nil {
			if err := before.skipRest(); err != nil {
				return 0, err
			}
			if f, err = nextFrame(r, h.palette, skipBlocks); err != nil {
				return 0, err
			}
		}
		if err := admit(int64(max(f.bounds.Dx(), 1)), int64(max(f.bounds.Dy(), 1))); err != nil {
			return 0, err
		}
		before, err = f.draw(ctx, r, canvas)
		return animation.Shown(time.Duration(f.hundredths) * hundredth), err
	}), nil
}

var errEndsEarly = codec.Damaged("the frame ends before its last pixel")

// draw expands no more than the frame's pixels.
func (f *frame) draw(ctx context.Context, r *bufio.Reader, canvas *animation.Canvas) (*expander, error) {
	indexes, err := newExpander(r)
	if err != nil {
		return nil, err
	}
	canvas.Begin(f.bounds, f.disposal, f.transparent >= 0)
	stored, row := make([]byte, f.bounds.Dx()), make([]byte, 4*f.bounds.Dx())
	for y := range f.rows {
		n, err := indexes.Read(stored)
		for x, index := range stored[:n] {
			*(*[4]byte)(row[4*x:]) = f.palette[index]
		}
		if canvas.Draw(y, row[:4*n]); errors.Is(err, io.EOF) {
			return nil, errEndsEarly
		}
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
	}
	return indexes, nil
}

// rows yields the frame's rows in the order in which they are stored.
func (f *frame) rows(yield func(y int) bool) {
	if f.bounds.Empty() {
		return // a few bytes could otherwise ask for 65,535 rows of nothing
	}
	passes := []struct{ start, step int }{{0, 1}}
	if f.interlaced {
		passes = []struct{ start, step int }{{0, 8}, {4, 8}, {2, 4}, {1, 2}}
	}
	for _, pass := range passes {
		for y := f.bounds.Min.Y + pass.start; y < f.bounds.Max.Y; y += pass.step {
			if !yield(y) {
				return
			}
		}
	}
}
