package jxl

import (
	"context"
	"image"
	"runtime"
	"slices"
	"sync"
	"unsafe"

	"github.com/pixcl/pixcl/imageio/internal/codec"
	"github.com/pixcl/pixcl/imageio/internal/native"
	"github.com/pixcl/pixcl/imageio/internal/raster"
)

// Plan is a [codec.RowDecoder] of whole pictures.
func Plan(ctx context.Context, src *codec.Source, file *codec.File, _ int) (codec.Plan, error) {
	l, err := readLayout(src, codec.AnySize)
	if err != nil {
		return codec.Plan{}, err
	}
	if slices.Contains(l.channels, channelBlack) {
		return codec.Plan{}, codec.Unsupported("JPEG XL in CMYK is not read")
	}
	depth := file.Wanted()
	whole := func() (codec.Frame, error) {
		size, err := src.Size()
		if err != nil {
			return codec.Frame{}, err
		}
		data, err := src.Bytes(0, size)
		if err != nil {
			return codec.Frame{}, err
		}
		img, err := native.Await(ctx, func() (*image.NRGBA, error) { return l.decode(ctx, data, depth) })
		if err == nil {
			img, err = l.orientation.Apply(ctx, img, depth)
		}
		return codec.Frame{Pixels: img}, err
	}
	return codec.Plan{Divisor: 1, Depth: depth, Memory: 2*src.Known() + l.memory(depth), Whole: whole, Holds: "jxl is decoded whole"}, nil
}

// memory is what libjxl holds, as measured, and a second picture for a quarter turn.
func (l layout) memory(depth raster.Depth) int64 {
	const tables, eachWorker = 4 << 20, 4 << 20
	canvas, planes := int64(l.size.X)*int64(l.size.Y), int64(3+len(l.channels))
	total := tables + eachWorker*int64(raster.Workers()) + (4+4*int64(len(l.channels)))*canvas
	if l.modular {
		total += 4 * planes * canvas
	} else if len(l.channels) > 0 {
		total += 28 * canvas // the colours wait for the other channels
	}
	if l.pixels > max(canvas, leastLayer) || l.shown > 1 {
		// Up to four frames are kept for later ones, beside the one under way.
		total += 4 * planes * min(canvas+l.pixels, 5*max(canvas, l.pixels/4))
	}
	if l.orientation.Transposes() {
		total += depth.Memory(l.size)
	}
	return total
}

// canvas takes the pixels as floats. libjxl's own bytes are dithered in some versions.
type canvas struct {
	img       *image.NRGBA
	depth     raster.Depth
	fromLight func([3]float64) [3]uint16
}

func (c *canvas) paint(x, y int, run [][4]float32) {
	row, d := raster.Row(c.img, y), c.depth
	white := float32(d.Max())
	for i := range run {
		src, at := &run[i], 4*(x+i)
		if c.fromLight == nil {
			for j, v := range src[:3] {
				d.Set(row, at+j, level(v, white))
			}
		} else {
			for j, v := range c.fromLight([3]float64{bounded(src[0]), bounded(src[1]), bounded(src[2])}) {
				d.Set(row, at+j, uint32(v))
			}
		}
		d.Set(row, at+3, level(src[3], white))
	}
}

func level(v, white float32) uint32 {
	if v > 0 {
		return uint32(float32(white*min(v, 1)) + 0.5)
	}
	return 0
}

// bounded makes a number of whatever a damaged file gives.
func bounded(light float32) float64 {
	if -1e6 < light && light < 1e6 {
		return float64(light)
	}
	return 0
}

// painter returns a JxlImageOutCallback.
var painter = sync.OnceValue(func() uintptr {
	return native.Callback(func(c *canvas, x, y, count uintptr, run *[4]float32) uintptr {
		c.paint(int(x), int(y), unsafe.Slice(run, count))
		return 0
	})
})

func (l layout) decode(ctx context.Context, data []byte, depth raster.Depth) (*image.NRGBA, error) {
	out, workers := &canvas{img: depth.New(l.size), depth: depth}, newCrew(ctx)
	if l.space != nil {
		out.fromLight = l.space.FromLinearSRGB(depth == raster.Deep)
	}
	var pinner runtime.Pinner // the library keeps the pointers between calls
	defer pinner.Unpin()
	pinner.Pin(&data[0])
	pinner.Pin(out)
	pinner.Pin(workers)
	decoder := lib.newDecoder(0)
	defer lib.freeDecoder(decoder)
	status := lib.setDecoderRunner(decoder, runner(), workers) | lib.subscribe(decoder, eventColours|eventPicture) |
		lib.keepTurn(decoder, 1) | lib.unpremultiply(decoder, 1) | lib.setInput(decoder, &data[0], uint(len(data)))
	for lib.endDecoderInput(decoder); status == success; {
		switch lib.decode(decoder) {
		case eventColours:
			if l.xyb && lib.preferColours(decoder, &l.request) != success {
				return nil, codec.Unsupported("libjxl cannot give its colour space")
			}
		case needsOutput:
			status = lib.setOutput(decoder, &pixelFormat{channels: 4, sample: typeFloat}, painter(), out)
		case eventPicture:
			return out.img, nil
		case needsInput:
			return nil, codec.ErrCutShort
		default:
			status = 1
		}
	}
	return nil, codec.Damaged("libjxl cannot decode it")
}
