package bmp

import (
	"cmp"
	"context"
	"errors"
	"image"
	"image/color"
	"io"
	"math/bits"

	"github.com/jsummers/gobmp"

	"github.com/pixcl/pixcl/imageio/internal/codec"
	"github.com/pixcl/pixcl/imageio/internal/raster"
	"github.com/pixcl/pixcl/imageio/internal/scanline"
)

// readBytes is what is read at a time, unless a row is longer.
const readBytes = 128 << 10

// Plan is a [codec.RowDecoder]. gobmp checks the headers, and expands run lengths.
func Plan(ctx context.Context, src *codec.Source, file *codec.File, _ int) (codec.Plan, error) {
	if max(file.Size.X, file.Size.Y) > MaxSide {
		return codec.Plan{}, codec.Unsupported("it is %dx%d, and the limit for BMP is %d a side", file.Size.X, file.Size.Y, MaxSide)
	}
	config, err := gobmp.DecodeConfig(endless{src.From(0)})
	if err != nil {
		return codec.Plan{}, explain(err)
	}
	r := &rows{src: src, size: file.Size, pixels: file.Wanted()}
	palette, _ := config.ColorModel.(color.Palette)
	runLengths, err := r.readLayout(palette)
	if err != nil {
		return codec.Plan{}, err
	}
	plan := codec.Plan{Divisor: 1, Depth: r.pixels, Opaque: r.masks[3] == 0}
	if runLengths {
		plan.Holds, plan.Memory = "the BMP is compressed", int64(r.size.X)*int64(r.size.Y)
		plan.Whole = func() (codec.Frame, error) { return r.expandRuns(ctx) }
		return plan, nil
	}
	plan.Memory = int64(max(readBytes, r.stride))
	plan.Rows = func() (codec.Rows, error) {
		r.stored = make([]byte, min(max(1, readBytes/r.stride), r.size.Y)*r.stride)
		r.setConvert()
		return r, r.revealIfInvisible()
	}
	return plan, src.Require(r.start, int64(r.stride)*int64(r.size.Y))
}

func (r *rows) expandRuns(ctx context.Context) (frame codec.Frame, err error) {
	img, err := gobmp.Decode(endless{r.src.From(0)})
	if err != nil {
		return frame, explain(err)
	}
	indices := img.(*image.Paletted)
	frame.Pixels, err = raster.Expand(ctx, r.size, indices.Pix, indices.Stride, func(dst, src []byte) { scanline.LookUp(dst, src, 8, r.palette) })
	return frame, err
}

func explain(err error) error {
	if feature, ok := errors.AsType[gobmp.UnsupportedError](err); ok {
		return codec.Unsupported("BMP with %s is not supported", string(feature))
	}
	if invalid, ok := errors.AsType[gobmp.FormatError](err); ok {
		return codec.Damaged("%s", string(invalid))
	}
	return err
}

// endless makes the end an error, where gobmp would leave the remaining rows blank.
type endless struct{ io.Reader }

func (r endless) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	if errors.Is(err, io.EOF) {
		err = codec.ErrCutShort
	}
	return n, err
}

// rows reads a picture that is not compressed, in either direction.
type rows struct {
	src    *codec.Source
	size   image.Point
	pixels raster.Depth

	start         int64
	depth, stride int
	topDown       bool
	palette       *[256][4]byte
	// masks are those of red, green, blue and alpha in a pixel of over 8 bits.
	masks [4]uint32

	convert func(dst, src []byte)
	stored  []byte
	next    int
}

// readLayout takes what gobmp has checked, but does not tell.
func (r *rows) readLayout(palette color.Palette) (runLengths bool, err error) {
	const masksAt = fileHeader + infoHeader
	head := make([]byte, masksAt+16)
	if _, err := r.src.ReadAt(head, 0); err != nil && !errors.Is(err, io.EOF) {
		return false, err
	}
	info := head[fileHeader:]
	infoSize, compression := order.Uint32(info), uint32(plainRows)
	r.start, r.depth = int64(order.Uint32(head[10:])), int(order.Uint16(info[10:]))
	if infoSize > os2Header {
		r.depth, r.topDown = int(order.Uint16(info[14:])), int32(order.Uint32(info[8:])) < 0
	}
	if infoSize >= 20 {
		compression = order.Uint32(info[16:])
	}
	r.stride = (r.size.X*r.depth + 31) / 32 * 4
	headersEnd := fileHeader + int64(infoSize) + 3*int64(len(palette))
	switch {
	case compression == bitFields:
		for c := range r.masks {
			if c < 3 || infoSize >= alphaHeader {
				r.masks[c] = order.Uint32(head[masksAt+4*c:])
			}
		}
		headersEnd = max(headersEnd, masksAt+12)
	case r.depth == 16:
		r.masks = [4]uint32{31 << 10, 31 << 5, 31}
	case r.depth > 16:
		r.masks = [4]uint32{255 << 16, 255 << 8, 255}
	default:
		r.palette = new([256][4]byte)
		for i := range r.palette { // an index past the palette is its first colour
			c := palette[min(i, len(palette))%len(palette)].(color.RGBA)
			r.palette[i] = [4]byte{c.R, c.G, c.B, 255}
		}
	}
	if r.start < headersEnd {
		return false, codec.Damaged("its pixels start within its headers")
	}
	return compression != plainRows && compression != bitFields, nil
}

func (r *rows) setConvert() {
	if r.palette != nil {
		r.convert = func(dst, src []byte) { scanline.LookUp(dst, src, r.depth, r.palette) }
		return
	}
	picks := make([]byte, 4)
	for c, mask := range r.masks {
		switch at := bits.TrailingZeros32(mask) / 8; {
		case c == 3 && mask == 0:
			picks[c] = scanline.Full
		case r.pixels == raster.Shallow && at < r.depth/8 && mask == 255<<(8*at):
			picks[c] = byte(at)
		default:
			r.convert = r.convertFields
			return
		}
	}
	r.convert = scanline.NewSwizzle(r.depth/8, picks...).Apply
}

// convertFields scales channels of any number of bits, in pixels of 16 or 32.
func (r *rows) convertFields(dst, src []byte) {
	for c, mask := range r.masks {
		shift := bits.TrailingZeros32(mask)
		for x := range len(dst) / r.pixels.Bytes(4) {
			pixel := uint32(order.Uint16(src[x*r.depth/8:]))
			if r.depth == 32 {
				pixel = order.Uint32(src[4*x:])
			}
			level := [4]uint32{3: r.pixels.Max()}[c]
			if mask != 0 {
				level = raster.Rescale(pixel&mask>>shift, mask>>shift, r.pixels.Max())
			}
			r.pixels.Set(dst, 4*x+c, level)
		}
	}
}

// revealIfInvisible does as browsers do: many programs declare an alpha channel
// and leave it zero. A picture that is zero throughout stays transparent.
func (r *rows) revealIfInvisible() error {
	if r.masks[3] == 0 {
		return nil
	}
	var seen [8]byte // all pixels together
	strips := raster.Bands{Height: r.size.Y, Rows: len(r.stored) / r.stride}
	buffer := r.pixels.New(image.Pt(r.size.X, strips.Rows))
	for i := 0; i < strips.Count() && r.pixels.Get(seen[:], 3) == 0; i++ {
		top, bottom := strips.Span(i)
		if err := r.Read(raster.Rows(buffer, 0, bottom-top)); err != nil {
			return err
		}
		for at, b := range buffer.Pix[:(bottom-top)*buffer.Stride] {
			seen[at&(r.pixels.Bytes(4)-1)] |= b
		}
	}
	if r.next = 0; seen != [8]byte{} && r.pixels.Get(seen[:], 3) == 0 {
		r.masks[3] = 0
		r.setConvert()
	}
	return nil
}

func (r *rows) Read(dst *image.NRGBA) error {
	strips := raster.Bands{Height: dst.Rect.Dy(), Rows: len(r.stored) / r.stride}
	for i := range strips.Count() {
		top, bottom := strips.Span(i)
		count, first := bottom-top, r.next
		if r.next += count; !r.topDown {
			first = r.size.Y - r.next
		}
		stored := r.stored[:count*r.stride]
		if n, err := r.src.ReadAt(stored, r.start+int64(first)*int64(r.stride)); n < len(stored) {
			return cmp.Or(err, codec.ErrCutShort)
		}
		for y := range count {
			line := y
			if !r.topDown {
				line = count - 1 - y
			}
			r.convert(raster.Row(dst, top+y), stored[line*r.stride:])
		}
	}
	return nil
}

func (*rows) Notices() codec.Notices { return nil }
