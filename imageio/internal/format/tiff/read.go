package tiff

import (
	"context"
	"image"

	"github.com/pixcl/pixcl/imageio/internal/codec"
	"github.com/pixcl/pixcl/imageio/internal/raster"
)

// Plan is a [codec.RowDecoder].
func Plan(ctx context.Context, src *codec.Source, file *codec.File, _ int) (codec.Plan, error) {
	_, first, err := openChain(src)
	if err != nil {
		return codec.Plan{}, err
	}
	return newPage(src, first, file.Size).plan(ctx, file.Wanted())
}

func (p *page) plan(ctx context.Context, wanted raster.Depth) (codec.Plan, error) {
	if p.compression != compressJPEG {
		p.pixels = wanted
	}
	if err := p.readSamples(); err != nil {
		return codec.Plan{}, err
	}
	if err := p.readBlocks(); err != nil {
		return codec.Plan{}, err
	}
	// There is a reader for each core, and one for a strip that is begun.
	readers := min(raster.Workers(), p.across*p.down) + 1
	r := &rows{ctx: ctx, page: p, spare: make(chan *blockReader, readers)}
	plan := codec.Plan{
		Divisor: 1, Depth: p.pixels, Memory: 16*int64(len(p.offsets)) + int64(readers)*p.readerMemory(),
		Inks: p.model == modelCMYK, Grey: p.isGrey(), Opaque: p.alpha == 0,
	}
	if p.across > 1 && p.down == 1 {
		plan.Holds = "the TIFF is one row of tiles"
		plan.Whole = func() (codec.Frame, error) {
			img := p.pixels.New(p.size)
			err := r.Read(img)
			return codec.Frame{Pixels: img, Inks: plan.Inks, Notices: r.Notices()}, err
		}
		return plan, nil
	}
	if p.across > 1 {
		plan.Memory += p.pixels.Memory(image.Pt(p.size.X, p.block.Y))
	}
	plan.Rows = func() (codec.Rows, error) { return r, nil }
	return plan, nil
}

// rows decodes the blocks that a call touches, on several cores. A strip that it
// does not finish stays open; such a row of tiles is decoded whole and kept.
type rows struct {
	*page
	ctx   context.Context
	next  int
	spare chan *blockReader
	begun *blockReader
	tiles *image.NRGBA
}

func (r *rows) Notices() (notices codec.Notices) {
	if r.samples > r.colors+min(r.alpha, 1) {
		notices.Add("extra channels were left out")
	}
	if r.isLab() {
		notices.Add("Lab was converted to sRGB")
	}
	if r.format == signed {
		notices.Add("signed samples were shifted, so that the least is black")
	}
	if r.clipped.Load() {
		notices.Add("floating-point samples beyond black and white, which are 0 and 1, were clipped")
	}
	if r.mended.Load() {
		notices.Add("the fax has damaged rows; check the picture")
	}
	return notices
}

func (r *rows) Read(dst *image.NRGBA) error {
	top := r.next
	r.next += dst.Rect.Dy()
	for y := top; y < r.next; {
		rest, within := raster.Rows(dst, y-top, r.next-top), y%r.block.Y
		direct := rest.Rect.Dy()
		if r.across > 1 && r.next < r.size.Y {
			direct -= direct % r.block.Y
		}
		if direct > 0 && (r.across == 1 || within == 0) {
			if err := r.decode(raster.Rows(rest, 0, direct), y); err != nil {
				return err
			}
			y += direct
			continue
		}
		height := min(r.block.Y, r.size.Y-(y-within))
		if within == 0 {
			if r.tiles == nil {
				r.tiles = r.pixels.New(image.Pt(r.size.X, height))
			}
			if err := r.decode(raster.Rows(r.tiles, 0, height), y); err != nil {
				return err
			}
		}
		raster.Paste(rest, raster.Rows(r.tiles, within, height), image.Point{})
		y += height - within
	}
	return nil
}

// decode fills dst with the rows from top on.
func (r *rows) decode(dst *image.NRGBA, top int) error {
	area := dst.Rect.Add(image.Pt(0, top))
	dst = &image.NRGBA{Pix: dst.Pix, Stride: dst.Stride, Rect: area}
	first, end := top/r.block.Y*r.across, ((area.Max.Y-1)/r.block.Y+1)*r.across
	begun := r.begun
	return raster.Each(r.ctx, end-first, func() func(int) error {
		return func(i int) error {
			i += first
			corner := image.Pt(i%r.across*r.block.X, i/r.across*r.block.Y)
			bounds := image.Rectangle{corner, corner.Add(r.block)}.Intersect(image.Rectangle{Max: r.size})
			reader := begun
			if corner.Y >= top {
				reader = r.idleReader()
				if err := reader.open(r.ctx, i, bounds.Dy()); err != nil {
					return err
				}
			}
			err := reader.read(dst.SubImage(r.pixels.SpreadArea(bounds)).(*image.NRGBA))
			if bounds.Max.Y > area.Max.Y {
				r.begun = reader
			} else {
				r.release(reader)
			}
			return err
		}
	})
}

func (r *rows) idleReader() *blockReader {
	select {
	case reader := <-r.spare:
		return reader
	default:
		return newBlockReader(r.page)
	}
}

func (r *rows) release(reader *blockReader) {
	select {
	case r.spare <- reader:
	default:
	}
}
