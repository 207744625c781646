// Package tiff reads and writes the pages of a TIFF.
//
// It takes its decompressors from x/image but walks the strips itself: that
// decoder refuses CMYK, grey with alpha and JPEG compression, garbles planar
// files, and holds a whole second copy of a picture that is one strip.
package tiff

import (
	"cmp"
	"image"
	"slices"
	"sync/atomic"

	"github.com/pixcl/pixcl/imageio/internal/codec"
	"github.com/pixcl/pixcl/imageio/internal/format/tiff/fax"
	"github.com/pixcl/pixcl/imageio/internal/metadata/ifd"
	"github.com/pixcl/pixcl/imageio/internal/raster"
)

const (
	tagSubfileType      = 254
	tagWidth            = 256
	tagHeight           = 257
	tagBitsPerSample    = 258
	tagCompression      = 259
	tagPhotometric      = 262
	tagFillOrder        = 266
	tagStripOffsets     = 273
	tagOrientation      = 274
	tagSamplesPerPixel  = 277
	tagRowsPerStrip     = 278
	tagStripLengths     = 279
	tagXResolution      = 282
	tagYResolution      = 283
	tagPlanar           = 284
	tagFaxOptions       = 292
	tagPredictor        = 317
	tagColorMap         = 320
	tagTileWidth        = 322
	tagTileHeight       = 323
	tagTileOffsets      = 324
	tagTileLengths      = 325
	tagExtraSamples     = 338
	tagSampleFormat     = 339
	tagJPEGTables       = 347
	tagYCbCrPositioning = 531
	tagXMP              = 700
	tagICC              = 34675
)

// Photometric interpretations.
const (
	whiteIsZero = 0
	blackIsZero = 1
	modelRGB    = 2
	paletted    = 3
	modelCMYK   = 5
	modelYCbCr  = 6
	modelLab    = 8
	modelICCLab = 9
)

// Kinds of extra sample.
const (
	premultipliedAlpha = 1
	straightAlpha      = 2
)

const maxSamples = 16

// page says how a picture's samples are stored.
type page struct {
	*ifd.Reader
	src  *codec.Source
	size image.Point
	// pixels is the depth that is given.
	pixels raster.Depth

	// A block is a strip or a tile.
	block            image.Point
	across, down     int
	offsets, lengths []int64

	compression, predictor, model int
	bits, format, samples, colors int
	// planes is 1, or samples if each is stored apart.
	planes     int
	alpha      int
	reversed   bool // the bits of a byte
	colorMap   []int64
	jpegTables []byte
	isFax      bool
	faxCoding  fax.Coding
	ycbcr      *ycbcr // nil with JPEG
	labWhite   *[3][3]float64
	mended     atomic.Bool // a row of a fax
	clipped    atomic.Bool // a floating-point sample
}

// number returns a tag's value, bounded so that it fits an int everywhere.
func (p *page) number(tag uint16, fallback int) int {
	return int(min(p.Number(p.First, tag, int64(fallback)), 1<<30))
}

func unsupported(format string, args ...any) error {
	return codec.Unsupported("TIFF with "+format+" is not supported", args...)
}

// newPage reads the tags that say what a pixel is, and checks none of them.
func newPage(src *codec.Source, r *ifd.Reader, size image.Point) *page {
	p := &page{Reader: r, src: src, size: size, planes: 1}
	p.compression, p.predictor = p.number(tagCompression, uncompressed), p.number(tagPredictor, 1)
	p.bits, p.samples = p.number(tagBitsPerSample, 1), p.number(tagSamplesPerPixel, 1)
	p.model, p.reversed = p.number(tagPhotometric, blackIsZero), p.number(tagFillOrder, 1) == 2
	if p.faxCoding, p.isFax = faxCodings[p.compression]; p.isFax {
		p.model = p.number(tagPhotometric, whiteIsZero)
	}
	if p.faxCoding == fax.Group3 && p.number(tagFaxOptions, 0)&1 != 0 {
		p.faxCoding = fax.Group3Mixed
	}
	p.colors = map[int]int{whiteIsZero: 1, blackIsZero: 1, paletted: 1, modelRGB: 3, modelYCbCr: 3, modelCMYK: 4}[p.model]
	if p.format = p.number(tagSampleFormat, unsigned); p.format == 0 || p.format == undefined {
		p.format = unsigned
	}
	if p.isLab() {
		if p.format == signed { // as a and b are anyway
			p.format = unsigned
		}
		if p.colors = 3; p.samples < 3 { // lightness alone
			p.colors = 1
		}
	}
	if p.number(tagPlanar, 1) == 2 {
		p.planes = p.samples
	}
	if p.samples > p.colors && p.model != modelCMYK {
		// A fourth sample that is not explained is alpha to libtiff, too.
		if kind := p.number(tagExtraSamples, straightAlpha); kind <= straightAlpha {
			p.alpha = kind
		}
	}
	return p
}

func (p *page) isGrey() bool { return p.colors == 1 && p.model != paletted }

func (p *page) isLab() bool { return p.model == modelLab || p.model == modelICCLab }

// rowBytes is the length of a block's row in one plane.
func (p *page) rowBytes() int {
	return int((int64(p.block.X)*int64(p.samples/p.planes*p.bits) + 7) / 8)
}

// readsDepth reports whether samples may have as many bits as they do.
func (p *page) readsDepth() bool {
	switch {
	case p.isLab() && p.format != floating:
		return p.format == unsigned && (p.bits == 8 || p.bits == 16)
	case !p.isWide():
		return p.bits > 0
	case p.model == paletted || p.compression == compressJPEG || p.format > floating:
		return false
	}
	return slices.Contains([]int{16, 24, 32, 64}, p.bits) || p.bits == 8 && p.format == signed
}

func (p *page) readSamples() error {
	depths, err := p.Numbers(p.First, tagBitsPerSample)
	switch {
	case err != nil:
		return err
	case p.colors == 0:
		return unsupported("colour model %d (raw sensor data, or another rare kind)", p.model)
	case p.samples > maxSamples:
		return unsupported("more than the limit of %d samples in a pixel", maxSamples)
	case p.samples < p.colors:
		return codec.Damaged("%d samples in a pixel", p.samples)
	case slices.ContainsFunc(depths, func(bits int64) bool { return bits != depths[0] }):
		return unsupported("samples of %v bits", depths[:min(len(depths), 4)])
	case !p.readsDepth():
		return unsupported("%ssamples of %d bits", formatNames[p.format], p.bits)
	case p.isFax && (p.bits != 1 || p.samples != p.planes):
		return codec.Damaged("a fax has more than one bit a pixel")
	case p.compression == compressJPEG && (p.planes > 1 || p.samples != p.colors || p.model == whiteIsZero || p.model == paletted || p.isLab()):
		return unsupported("JPEG compression of planes, alpha, Lab or a palette")
	case p.predictor > predictBytes || p.predictor == predictBytes && p.format != floating || p.predictor == predictLeft && p.bits%8 != 0:
		return unsupported("predictor %d for %d bits", p.predictor, p.bits)
	}
	if p.isLab() {
		p.labWhite = p.readLabWhite()
	}
	if p.model == modelYCbCr && p.compression != compressJPEG {
		p.ycbcr, err = p.readYCbCr()
		return err
	}
	if p.model == paletted {
		if p.colorMap, err = p.Numbers(p.First, tagColorMap); len(p.colorMap) != 3<<p.bits {
			return cmp.Or(err, codec.Damaged("bad palette"))
		}
	}
	if entry, ok := p.First.Find(tagJPEGTables); ok {
		p.jpegTables, err = p.Value(entry)
	}
	return err
}

func (p *page) readBlocks() (err error) {
	offsets, lengths := uint16(tagStripOffsets), uint16(tagStripLengths)
	p.block = image.Pt(p.size.X, min(cmp.Or(p.number(tagRowsPerStrip, 0), p.size.Y), p.size.Y))
	if _, tiled := p.First.Find(tagTileWidth); tiled {
		offsets, lengths = tagTileOffsets, tagTileLengths
		p.block = image.Pt(p.number(tagTileWidth, 0), p.number(tagTileHeight, 0))
		if p.block.X < 1 || p.block.Y < 1 {
			return codec.Damaged("tiles of %dx%d", p.block.X, p.block.Y)
		}
	}
	p.across, p.down = (p.size.X+p.block.X-1)/p.block.X, (p.size.Y+p.block.Y-1)/p.block.Y
	if err := p.checkCover(); err != nil {
		return err
	}
	if p.offsets, err = p.Numbers(p.First, offsets); err != nil {
		return err
	}
	if p.lengths, err = p.Numbers(p.First, lengths); err != nil {
		return err
	}
	count := int64(p.across) * int64(p.down) * int64(p.planes)
	if int64(min(len(p.offsets), len(p.lengths))) < count {
		return codec.Damaged("strips or tiles are missing")
	}
	return p.checkBytes(int(count))
}
