package imageio

import (
	"context"
	"fmt"
	"image"
	"math"
	"strings"

	"github.com/pixcl/pixcl/cpubackend"
	"github.com/pixcl/pixcl/imageio/internal/raster"
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/pixels"
	"github.com/pixcl/pixcl/internal/engine/reframe"
)

// decentQuality is what a smaller picture should get, for it to be worth advising.
const decentQuality = 50

// refuse returns the error for a request whose smallest file is too large. Each
// remedy that it names has been tried.
func (r request) refuse(ctx context.Context, smallest *attempt) error {
	least := fmt.Sprintf("as %s it takes %d", r.opts.Format, smallest.size)
	if r.opts.choosesQuality() {
		least = fmt.Sprintf("the smallest %s, at quality %d, takes %d", r.opts.Format, smallest.quality, smallest.size)
	}
	remedies := r.remedies(ctx, smallest)
	return fmt.Errorf("%w in %d bytes: %s; %s", ErrDoesNotFit, r.opts.MaxBytes, least, remedies)
}

func (r request) remedies(ctx context.Context, smallest *attempt) string {
	var all []string
	fits := func(a *attempt, err error) bool { return err == nil && a.fits() }
	const stripping = "without its metadata (--strip)"
	stripped := r
	stripped.opts.Strip = true
	d := r.meta.description
	described := !r.opts.Strip && (d.exif != nil || d.xmp != nil || d.iptc != nil || d.texts != nil)
	if described && fits(stripped.try(ctx, smallest.quality)) {
		all = append(all, stripping)
	}
	if shallow := r; r.depth == raster.Deep {
		if shallow.opts.Depth = 8; fits(shallow.try(ctx, smallest.quality)) {
			all = append(all, "at 8 bits (--depth 8)")
		}
	}
	if few := r; containers[r.opts.Format].palette && !r.opts.Format.hasQuality() && r.opts.Colors == 0 && !r.opts.Lossless {
		if few.opts.Colors = 256; fits(few.try(ctx, smallest.quality)) {
			all = append(all, "with fewer colours (--colors 256)")
		}
	}
	if !r.opts.choosesQuality() {
		lossy, how := r.lossy()
		if a, err := lossy.best(ctx); fits(a, err) {
			all = append(all, fmt.Sprintf("%s, at quality %d", how, a.quality))
		}
	}
	width, floor := r.widthThatFits(ctx)
	also := ""
	if width == 0 && described && all == nil {
		width, floor = stripped.widthThatFits(ctx)
		also = " and " + stripping
	}
	if width > 0 {
		all = append(all, fmt.Sprintf("at a width of %d (-f resize:width=%[1]d)%s", width, also))
	}
	switch {
	case all != nil:
		return "it would fit " + strings.Join(all, ", or ")
	case floor > r.opts.MaxBytes:
		return fmt.Sprintf("even at a width of one pixel it takes %d, so raise the limit", floor)
	}
	return "raise the limit"
}

// lossy returns the nearest request that has a quality to lower, and how to ask for it.
func (r request) lossy() (request, string) {
	var how []string
	if !r.opts.Format.hasQuality() {
		if r.opts.Format = JPEG; !r.opaque {
			r.opts.Format = WebP
		}
		how = append(how, "as "+string(r.opts.Format))
	}
	if r.opts.Lossless {
		how = append(how, "without --lossless")
	}
	if r.opts.Colors > 0 {
		how = append(how, "without --colors")
	}
	r.opts.Lossless, r.opts.Colors = false, 0
	return r, strings.Join(how, " and ")
}

// widthThatFits returns 0 if it finds none, and the bytes that the narrowest picture takes.
func (r request) widthThatFits(ctx context.Context) (width int, floor int64) {
	quality := r.opts.Quality
	if quality == 0 || quality > decentQuality {
		quality = decentQuality
	}
	narrowest, err := r.tryWidth(ctx, 1, 1)
	if err == nil {
		if floor = narrowest.size; !narrowest.fits() {
			return 0, floor
		}
	}
	// Beyond the floor, bytes go about by area. The first guess is of a byte a pixel at
	// most half as wide, which is cheap to try and shows how far off it is.
	size, room := r.depth.Size(r.pixels), float64(r.opts.MaxBytes-floor)
	fitting, failing := min(int(floor), 1), size.X
	guess := min(math.Sqrt(room*float64(size.X)/float64(size.Y)), float64(size.X)/2)
	for tries := 0; failing > fitting+1+fitting/10 && (tries < 5 || fitting <= 1); tries++ {
		width = min(max(int(guess), fitting+1+fitting/10), failing-1-failing/20)
		a, err := r.tryWidth(ctx, width, quality)
		if err != nil || width <= fitting {
			break
		}
		if a.fits() {
			fitting = width
		} else {
			failing = width
		}
		guess = float64(width) * math.Sqrt(0.97*room/float64(max(a.size-floor, 1)))
	}
	return fitting, floor
}

// tryWidth resizes as the filter does.
func (r request) tryWidth(ctx context.Context, width, quality int) (*attempt, error) {
	size := r.depth.Size(r.pixels)
	to := reframe.Fit([2]float64{float64(size.X), float64(size.Y)}, image.Pt(width, 0))
	source := op.Source(size)
	source.Format = engineFormat(r.depth)
	resized, err := reframe.Resize(source, to, "lanczos")
	if err != nil {
		return nil, err
	}
	job := op.Job{
		Plan: op.NewPlan(resized),
		Src:  &image.NRGBA{Pix: r.pixels.Pix, Stride: r.pixels.Stride, Rect: image.Rectangle{Max: size}},
		Dst:  pixels.NewFor(source.Format, image.Rectangle{Max: to}),
	}
	if err := cpubackend.New(cpubackend.Options{}).Run(ctx, job); err != nil {
		return nil, err
	}
	r.pixels = source.Format.Bytewise(job.Dst)
	return r.try(ctx, quality)
}
