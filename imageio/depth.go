package imageio

import (
	"context"
	"fmt"
	"image"

	"github.com/pixcl/pixcl/imageio/internal/codec"
	"github.com/pixcl/pixcl/imageio/internal/raster"
	"github.com/pixcl/pixcl/internal/engine/colourspace"
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/pixels"
)

// MaxDepth is the most bits of a sample that the format is written with: 16 for PNG,
// TIFF, JPEG XL and Netpbm's but PBM, 12 for HEIC and AVIF, and otherwise 8.
func (f Format) MaxDepth() int { return max(containers[f].depth, 8) }

func checkDepth(bits int) error {
	if bits != 0 && bits != 8 && bits != 16 {
		return fmt.Errorf("the depth is 8 or 16 bits, and not %d", bits)
	}
	return nil
}

// Depth is the bits of a sample in the file, as in [Info].
func (s *Source) Depth() int { return s.file.Depth }

// Deep reports whether the pixels will have 16 bits, for which the file must have over 8
// and [DecodeOptions.Depth] must ask.
func (s *Source) Deep() bool { return s.plan.Depth == raster.Deep }

// noteRounding tells when pixels of a depth do not hold the file's samples.
func (f *inspected) noteRounding(depth raster.Depth) {
	switch {
	case f.Depth > depth.Bits():
		f.Notices.Add(codec.NoticeDepth, f.Depth, depth.Bits())
	case f.Floating:
		f.Notices.Add("floating-point samples were rounded to %d bits", depth.Bits())
	}
}

// roundsAsItIsRead reports that rounding Pixels64 surely gives the Pixels of the same file. A
// conversion, a grey profile or a library's own rounding would not.
func (p *Picture) roundsAsItIsRead() bool {
	icc := p.Metadata.profile
	return (p.Format == PNG || p.Format == TIFF) && len(p.Notices) == 0 && (icc == nil || icc.Greys == nil)
}

// depth is that of the rows that the encoder gets. A palette's colours have 8 bits.
func (o EncodeOptions) depth() raster.Depth {
	if o.Colors > 0 {
		return raster.Shallow
	}
	return raster.DepthFor(min(o.Depth, o.Format.MaxDepth()))
}

// bitsFor returns those of a sample in the file. Fewer programs read a HEIC or an AVIF of
// 12 bits than one of 10, so a picture that came with no more gets 10.
func (o EncodeOptions) bitsFor(old origin) int {
	const common = 10
	bits := min(o.depth().Bits(), o.Format.MaxDepth())
	if bits < 16 && old.format != "" && old.storage.Depth <= common {
		return min(bits, common)
	}
	return bits
}

// noteRounding tells when a picture that was read whole is written with fewer bits.
func (o EncodeOptions) noteRounding(old origin, notices *codec.Notices) {
	if had, bits := min(old.storage.Depth, old.depth.Bits()), o.bitsFor(old); had > bits {
		notices.Add("the %d-bit samples were rounded, since the output has %d bits", had, bits)
	}
}

// spread returns img as a [raster.Deep] picture. It is nil for nil.
func spread(img *image.NRGBA64) *image.NRGBA {
	if img == nil {
		return nil
	}
	return &image.NRGBA{Pix: img.Pix, Stride: img.Stride, Rect: image.Rectangle{Max: raster.Deep.Spread(img.Rect.Size())}}
}

// unspread is the reverse.
func unspread(img *image.NRGBA) *image.NRGBA64 {
	return &image.NRGBA64{Pix: img.Pix, Stride: img.Stride, Rect: image.Rectangle{Max: raster.Deep.Size(img)}}
}

func engineFormat(depth raster.Depth) op.Format {
	return [...]op.Format{raster.Shallow: op.RGBA8, raster.Deep: op.Deep}[depth]
}

// view is [pixels.View], but keeps the samples of a 16-bit image if that is wanted.
func view(ctx context.Context, img image.Image, wanted raster.Depth) (_ *image.NRGBA, depth raster.Depth, release func(), err error) {
	if tagged, ok := img.(colourspace.Tagged64); ok {
		img = tagged.NRGBA64
	}
	if pixels.IsDeep(img) {
		depth = wanted
	}
	whole, release, err := pixels.ViewAs(ctx, engineFormat(depth), img)
	if err != nil {
		return nil, depth, nil, err
	}
	return engineFormat(depth).Bytewise(whole), depth, release, nil
}
