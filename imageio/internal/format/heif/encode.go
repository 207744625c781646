package heif

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"runtime"
	"strconv"
	"unsafe"

	"github.com/pixcl/pixcl/imageio/internal/codec"
	"github.com/pixcl/pixcl/imageio/internal/native"
	"github.com/pixcl/pixcl/imageio/internal/raster"
	"github.com/pixcl/pixcl/internal/engine/pixels"
)

const (
	// MaxSide is the longest side that other programs read by default.
	MaxSide = 16384

	losslessQuality = 100
	defaultEffort   = 4
	// aomThreads is fixed, so that the bytes do not depend on the cores.
	aomThreads = 8
)

// A Coding is one of the two ways in which pictures are compressed.
type Coding struct {
	compression int32
	// encoder is libheif's name for the one that is preferred, and plugin its package.
	encoder, plugin string
	loadDecoder     func() error
}

// The codings of HEIC and AVIF.
var (
	HEVC = Coding{compressionHEVC, "x265", "libheif-plugin-x265", LoadHEIC}
	AV1  = Coding{compressionAV1, "aom", "libheif-plugin-aomenc", LoadAVIF}
)

// LoadEncoder must succeed before Encode is called. It needs the decoder too, which
// checks what is written.
func (c Coding) LoadEncoder() error {
	if err := loadWriting(); err != nil {
		return err
	}
	if c.descriptor() == 0 {
		return fmt.Errorf("libheif lacks the encoder: install the package %s", c.plugin)
	}
	return c.loadDecoder()
}

func (c Coding) descriptor() (found uintptr) {
	if writing.findNamed(0, c.compression, c.encoder, &found, 1) == 0 {
		writing.findAny(0, c.compression, 0, &found, 1)
	}
	return found
}

// Encode is a [codec.Encoder].
func (c Coding) Encode(ctx context.Context, w io.Writer, job *codec.Job) error {
	// libheif 1.15 gives aom the wrong profile for 10 bits, at which that ends the process.
	const mended = 1<<24 | 17<<16
	if job.Bits == 10 && c.compression == compressionAV1 && writing.version() < mended {
		job.Bits = 12
		job.Notices.Remark("the avif has 12 bits, since 10 need libheif 1.17 or later")
	}
	settings := *job // the library may outlive a cancelled call
	settings.Pixels, settings.Lossless = nil, isLossless(job)
	p, err := split(ctx, job)
	if err != nil {
		return err
	}
	if p.chroma == chromaGrey && job.GreyICC != nil {
		settings.ICC = job.GreyICC
	}
	file, err := native.Await(ctx, func() ([]byte, error) { return c.compress(p, &settings) })
	if err != nil && c.compression == compressionHEVC && min(job.Size.X, job.Size.Y) < 32 && max(job.Size.X, job.Size.Y) > 4096 {
		return fmt.Errorf("%w (x265 refuses a long picture that is under 32 pixels across)", err)
	}
	if err == nil && settings.Lossless {
		err = c.checkExact(ctx, file, job)
	}
	if err != nil {
		return err
	}
	return codec.WriteAll(w, file)
}

// checkExact is needed because some encoders take the wish, and write a lossy file.
func (c Coding) checkExact(ctx context.Context, file []byte, job *codec.Job) error {
	got, err := native.Await(ctx, func() (*image.NRGBA, error) { return decode(ctx, file, job.Depth) })
	exact, rounded := err == nil && got.Rect.Size() == job.Pixels.Rect.Size(), false
	narrow, widen := raster.Rescaling(job.Depth.Bits(), bitsOf(job)), raster.Rescaling(bitsOf(job), job.Depth.Bits())
	want := make([]byte, job.Depth.Bytes(4*job.Size.X))
	for y := 0; exact && y < job.Size.Y; y++ {
		given := raster.Row(job.Pixels, y)
		copy(want, given)
		narrow(want)
		widen(want)
		exact, rounded = bytes.Equal(raster.Row(got, y), want), rounded || !bytes.Equal(given, want)
	}
	if rounded {
		job.Notices.Remark("the file is lossless at %d bits, to which the samples were rounded", bitsOf(job))
	}
	if !exact {
		return fmt.Errorf("this libheif cannot write the picture losslessly: that needs its encoder %s (the package %s)", c.encoder, c.plugin)
	}
	return nil
}

// attempts remembers the first failure of a series of calls.
type attempts struct{ err error }

func (a *attempts) ok(s status) bool {
	if s.Code != 0 && a.err == nil {
		a.err = errors.New("libheif cannot encode the picture: " + s.text())
	}
	return a.err == nil
}

func (c Coding) compress(p *planes, job *codec.Job) ([]byte, error) {
	var a attempts
	var encoder, img, handle uintptr
	file := lib.newContext()
	defer lib.freeContext(file)
	if !a.ok(writing.newEncoder(file, c.descriptor(), &encoder)) {
		return nil, a.err
	}
	defer writing.releaseEncoder(encoder)
	c.configure(&a, encoder, p, job)
	if !a.ok(writing.newImage(int32(p.size.X), int32(p.size.Y), p.colorspace, p.chroma, &img)) {
		return nil, a.err
	}
	defer lib.releaseImage(img)
	p.moveTo(&a, img)

	space, options := writing.newColours(), writing.newOptions()
	defer writing.freeColours(space)
	defer writing.freeOptions(options)
	const bt709, sRGB, unspecified = 1, 13, 2
	space.primaries, space.transfer, space.matrix, space.fullRange = bt709, sRGB, p.matrix, 1
	if len(job.ICC) > 0 {
		space.primaries, space.transfer = unspecified, unspecified
		a.ok(writing.setProfile(img, "prof", &job.ICC[0], uint(len(job.ICC))))
	}
	options.colours, options.bothColourBoxes, options.noColourCodes = space, 1, 0
	if !a.ok(writing.setColours(img, space)) || !a.ok(writing.encode(file, img, encoder, options, &handle)) {
		return nil, a.err
	}
	defer lib.releaseHandle(handle)
	if len(job.EXIF) > 0 {
		a.ok(writing.addEXIF(file, handle, &job.EXIF[0], int32(len(job.EXIF))))
	}
	if len(job.XMP) > 0 {
		a.ok(writing.addXMP(file, handle, &job.XMP[0], int32(len(job.XMP))))
	}
	var pinner runtime.Pinner
	defer pinner.Unpin()
	out := new(bytes.Buffer)
	pinner.Pin(out)
	a.ok(writing.write(file, &writer{1, appendOutput()}, out))
	return out.Bytes(), a.err
}

func (c Coding) configure(a *attempts, encoder uintptr, p *planes, job *codec.Job) {
	effort := cmp.Or(job.Effort, defaultEffort)
	// Each encoder refuses the names that it does not know.
	set := func(name, value string) { writing.setParameter(encoder, name, value) }
	if c.compression == compressionHEVC {
		set("preset", []string{"ultrafast", "veryfast", "fast", "medium", "slow", "slower", "slower", "veryslow", "placebo"}[effort-1])
	} else {
		set("speed", strconv.Itoa(10-effort))
		set("threads", strconv.Itoa(aomThreads))
		set("lossless-alpha", "true")
	}
	if p.chroma == chroma444 {
		set("chroma", "444")
	}
	if a.ok(writing.setQuality(encoder, int32(job.Quality))); job.Lossless {
		a.ok(writing.setLossless(encoder, 1))
	}
}

// moveTo gives the samples to an image of libheif's.
func (p *planes) moveTo(a *attempts, img uintptr) {
	for _, from := range p.list {
		if !a.ok(writing.addPlane(img, from.channel, int32(from.size.X), int32(from.size.Y), int32(p.bits))) {
			return
		}
		var stride int32
		start := writing.plane(img, from.channel, &stride)
		to := unsafe.Slice(start, int(stride)*from.size.Y)
		for y := range from.size.Y {
			from.copyRow(to[y*int(stride):], y)
		}
		pixels.Release(from.samples)
	}
}

// Memory is what Encode holds beside a picture with alpha, as measured. It is
// about the same for both codings.
func Memory(job *codec.Job) int64 {
	const tables = 24 << 20
	perPixel := int64(26)
	if job.FullChroma || isLossless(job) {
		perPixel = 44
	}
	return tables + perPixel<<job.Depth*int64(job.Size.X)*int64(job.Size.Y)
}

func isLossless(job *codec.Job) bool { return job.Lossless || job.Quality == losslessQuality }

func bitsOf(job *codec.Job) int { return max(job.Bits, 8) }
