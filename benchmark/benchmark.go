// Package benchmark times chains of filters on several devices side by side, and
// compares their pixels. The command line and the app both show its reports.
package benchmark

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"

	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/pixels"
	"github.com/pixcl/pixcl/pipeline"
)

// Options say what to measure.
type Options struct {
	Picture *image.NRGBA
	// Depth 16 times the chains from 16-bit pixels to 16-bit pixels. Those are Picture64, or
	// else Picture's. It goes with neither Baseline nor KeepPictures.
	Depth     int
	Picture64 *image.NRGBA64
	// Chains defaults to Standard.
	Chains  []Chain
	Devices []Device
	// Baseline adds disintegration/imaging for the chains that it can do.
	Baseline bool
	// Runs fixes the number of timed runs. By default each contender has up to
	// 15, and fewer once it has taken a second.
	Runs int
	// KeepPictures fills in each result's Picture and Differences.
	KeepPictures bool
	// MaxPixels defaults to pipeline.DefaultMaxPixels.
	MaxPixels int64
	// Progress is told the fraction done and what is being measured, between
	// runs and on the caller's goroutine.
	Progress func(done float64, doing string)
}

// Run measures every chain on every device. A device that fails is listed in the
// report, and the others go on.
func Run(ctx context.Context, o Options) (*Report, error) {
	format, source, release, err := o.source(ctx)
	if err != nil {
		return nil, err
	}
	defer release()
	size := source.Rect.Size()
	if len(o.Chains) == 0 {
		o.Chains = Standard(size)
	}
	o.MaxPixels = cmp.Or(o.MaxPixels, pipeline.DefaultMaxPixels)
	for _, chain := range o.Chains {
		if _, err := pipeline.New(chain...).WithDepth(o.Depth).Size(size, pipeline.MaxPixels(o.MaxPixels)); err != nil && !errors.Is(err, pipeline.ErrSizeUnknown) {
			return nil, err
		}
	}

	report := &Report{Results: []Result{}}
	for i, chain := range o.Chains {
		t := trial{Options: o, chain: chain, pipeline: pipeline.New(chain...).WithDepth(o.Depth), format: format, source: source}
		t.progress = part(o.Progress, float64(i)/float64(len(o.Chains)), 1/float64(len(o.Chains)))
		if err := t.run(ctx, report); err != nil {
			return nil, err
		}
	}
	if o.Progress != nil {
		o.Progress(1, "")
	}
	return report, nil
}

// source returns the picture in the format that is timed.
func (o Options) source(ctx context.Context) (_ op.Format, _ *image.NRGBA, release func(), err error) {
	switch deep := o.Depth == 16; {
	case deep && (o.Baseline || o.KeepPictures):
		return 0, nil, nil, errors.New("the baseline and kept pictures have only 8 bits")
	case deep && o.Picture64 != nil && !o.Picture64.Rect.Empty():
		return op.Deep, (*image.NRGBA)(o.Picture64), func() {}, nil
	case o.Picture == nil || o.Picture.Rect.Empty():
		return 0, nil, nil, errors.New("there is no picture to measure with")
	case deep:
		widened, release, err := pixels.ViewAs(ctx, op.Deep, o.Picture)
		return op.Deep, widened, release, err
	}
	return op.RGBA8, o.Picture, func() {}, nil
}

// part returns the progress function for a share of the work.
func part(progress func(float64, string), start, share float64) func(float64, string) {
	return func(done float64, doing string) {
		if progress != nil {
			progress(min(start+done*share, 1), doing)
		}
	}
}

func megapixels(size image.Point) float64 { return float64(size.X) * float64(size.Y) / 1e6 }

func onDevice(chain Chain, id string) string { return fmt.Sprintf("%s on %s", chain, id) }
