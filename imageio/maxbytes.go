package imageio

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"image"
	"slices"

	"github.com/pixcl/pixcl/imageio/internal/codec"
	"github.com/pixcl/pixcl/imageio/internal/raster"
	"github.com/pixcl/pixcl/internal/engine/detmath"
)

// ErrDoesNotFit is wrapped by the error for a picture that no quality brings within
// [EncodeOptions.MaxBytes]. The message says what would.
var ErrDoesNotFit = errors.New("the picture does not fit")

// A fitter takes a codec's place under MaxBytes. It gathers the picture, and writes
// nothing but a file that fits.
type fitter struct {
	*Writer
	gathered gatherer
}

func (f *fitter) Write(src *image.NRGBA) error {
	whole := f.gathered.add(src, f.job.Size.Y)
	if whole == nil {
		return nil
	}
	r := request{whole, f.job.Depth, f.job.Opaque || f.job.Depth.Opaque(whole), f.meta, f.opts}
	r.meta.origin.storage.Indexed = r.meta.origin.storage.Indexed || f.job.Indexed
	best, err := r.best(f.ctx)
	if err != nil {
		return err
	}
	if !best.fits() {
		return r.refuse(f.ctx, best)
	}
	switch f.job.Notices.Join(best.notices...); {
	case !r.opts.choosesQuality():
	case best.quality == r.opts.Quality:
		f.job.Notices.Remark("quality %d fits in %d bytes; the file has %d", best.quality, best.limit, best.size)
	default:
		f.job.Notices.Remark("quality %d is the best that fits in %d bytes; the file has %d", best.quality, best.limit, best.size)
	}
	return codec.WriteAll(f.w, best.parts...)
}

func (f *fitter) Close() error { return nil }

func (f Format) hasQuality() bool {
	return slices.Contains([]Format{JPEG, WebP, AVIF, HEIC, JXL, PDF}, f)
}

// choosesQuality is false for a palette too, since only a lossless file keeps one.
func (o EncodeOptions) choosesQuality() bool {
	return o.Format.hasQuality() && !o.Lossless && o.Colors == 0
}

// keepsPixelsAt100 is of a format with a quality.
func (o EncodeOptions) keepsPixelsAt100() bool { return o.Format != JPEG && o.Format != PDF }

// fittingMemory is [EncodeOptions.Memory] under MaxBytes.
func (o EncodeOptions) fittingMemory(size image.Point) int64 {
	files := 2 * min(o.MaxBytes, o.depth().Memory(size))
	o = o.at(cmp.Or(o.Quality, 100))
	if o.wholeReason() != "" {
		return files + o.Memory(size)
	}
	return files + o.Memory(size) + o.depth().Memory(size)
}

// at returns the options of one attempt. Fitted codes leave a JPEG room for more quality.
func (o EncodeOptions) at(quality int) EncodeOptions {
	if o.choosesQuality() {
		o.Quality, o.Optimize = quality, true
	}
	o.MaxBytes = 0
	return o
}

// A request is all that decides a file.
type request struct {
	pixels *image.NRGBA
	depth  raster.Depth
	opaque bool
	meta   Metadata
	opts   EncodeOptions
}

// An attempt is a file that is kept only while it is within the limit.
type attempt struct {
	quality     int
	size, limit int64
	parts       [][]byte
	notices     codec.Notices
}

func (a *attempt) Write(p []byte) (int, error) {
	if a.size += int64(len(p)); a.fits() {
		a.parts = append(a.parts, slices.Clone(p))
	} else {
		a.parts = nil
	}
	return len(p), nil
}

func (a *attempt) fits() bool { return a.size <= a.limit }

func (r request) try(ctx context.Context, quality int) (*attempt, error) {
	a := &attempt{quality: quality, limit: r.opts.MaxBytes}
	w, err := NewWriter(ctx, a, r.meta, r.opts.at(quality))
	if err != nil {
		return nil, err
	}
	// A writer repeats its first error.
	err = cmp.Or(w.Begin(r.depth.Size(r.pixels), r.opaque), w.writeAt(r.pixels, r.depth), w.Close())
	a.notices = w.written()
	return a, err
}

// best returns the file of the best quality that fits, or else that of the lowest.
func (r request) best(ctx context.Context) (*attempt, error) {
	try := func(quality int) (*attempt, error) { return r.try(ctx, quality) }
	if !r.opts.choosesQuality() {
		return try(r.opts.Quality)
	}
	ceiling, first := cmp.Or(r.opts.Quality, 100), cmp.Or(r.opts.Quality, containers[r.opts.Format].quality, 75)
	if ceiling < 100 || !r.opts.keepsPixelsAt100() {
		return searchQuality(first, ceiling, try)
	}
	// Keeping every pixel is dear, and off the curve: a drawing may be smallest so.
	early := r.opts.Quality == 100 || mostlyFlat(r.pixels, r.depth)
	if early {
		if exact, err := try(100); err != nil || exact.fits() {
			return exact, err
		}
	}
	best, err := searchQuality(min(first, 99), 99, try)
	if err == nil && !early && best.quality == 99 {
		if exact, err := try(100); err != nil || exact.fits() {
			return exact, err
		}
	}
	return best, err
}

// mostlyFlat reports whether most pixels repeat their neighbour, as in a screenshot.
func mostlyFlat(img *image.NRGBA, depth raster.Depth) bool {
	surplus, step := 0, depth.Bytes(4)
	for y := 0; y < img.Rect.Dy(); y += 7 {
		for row := raster.Row(img, y); len(row) >= 2*step; row = row[step:] {
			if surplus--; bytes.Equal(row[:step], row[step:2*step]) {
				surplus += 2
			}
		}
	}
	return surplus > 0
}

// searchQuality returns an attempt that fits while the next quality does not, or
// that of quality 1. It takes a size's logarithm to be about linear in the quality.
func searchQuality(quality, ceiling int, try func(quality int) (*attempt, error)) (*attempt, error) {
	const (
		usualSlope = 0.02
		guesses    = 6 // after these it halves, whatever the curve is like
	)
	var best *attempt
	fitting, failing := 0, ceiling+1
	var before struct{ quality, room float64 }
	for tries := 1; ; tries++ {
		a, err := try(quality)
		if err != nil {
			return nil, err
		}
		if a.fits() {
			best, fitting = a, quality
		} else {
			failing = quality
		}
		if failing == fitting+1 {
			return cmp.Or(best, a), nil
		}
		room, slope := detmath.Log(float64(a.limit)/float64(a.size)), usualSlope
		if tries > 1 {
			slope = (before.room - room) / (float64(quality) - before.quality)
		}
		before.quality, before.room = float64(quality), room
		guess := float64(fitting+failing) / 2
		if slope > 0 && tries <= guesses {
			// A line that leaves what has been tried is no guide.
			if line := before.quality + room/slope; (fitting == 0 || line >= float64(fitting)) && (failing > ceiling || line < float64(failing)) {
				guess = line
			}
		} else if slope <= 0 && fitting == 0 { // the quality seems to do nothing
			guess = 1
		} else if slope <= 0 && failing > ceiling {
			guess = float64(ceiling)
		}
		quality = int(min(max(guess, float64(fitting+1)), float64(failing-1)))
	}
}
