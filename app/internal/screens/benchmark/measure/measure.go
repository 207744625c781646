// Package measure runs the app's benchmark: each chain on every device, at the
// chosen size and at smaller ones, keeping pictures small enough to show.
package measure

import (
	"context"
	"image"
	"math"
	"slices"
	"strings"

	"github.com/pixcl/pixcl/benchmark"
	"github.com/pixcl/pixcl/clbackend"
	"github.com/pixcl/pixcl/devices"
	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/imageio"
	"github.com/pixcl/pixcl/pipeline"
)

// sweep is the shares of the chosen number of pixels that are measured.
var sweep = []float64{1.0 / 64, 1.0 / 16, 1.0 / 4, 1}

// Job says what to measure.
type Job struct {
	Picture  image.Image
	Metadata imageio.Metadata
	// Chain is the user's. With none, the standard set is measured.
	Chain      []filters.Filter
	Megapixels float64
	// Progress is told whose turn it is, and Measured of each chain as it ends. Both
	// are called on Run's goroutine.
	Progress func(done float64, contender string)
	Measured func(*Outcome)
}

// Run measures the CPU and every OpenCL device.
func (j Job) Run(ctx context.Context) error {
	j.Progress(0, "")
	lineup, err := benchmark.Open(ctx, nil, nil)
	if err != nil {
		return err
	}
	defer lineup.Close()
	return j.RunOn(ctx, lineup.Devices, lineup.NoOpenCL)
}

// label names a device in a word or two.
func label(d benchmark.Device) string {
	if d.ID == devices.CPU {
		return "CPU"
	}
	if opened, ok := d.Device.(*devices.Device); ok && opened.OpenCL != nil {
		return DeviceName(opened.OpenCL.Info())
	}
	return d.Device.Name()
}

// DeviceName is what every screen calls an OpenCL device.
func DeviceName(info clbackend.Info) string {
	if info.Type == "cpu" && info.Platform == "Portable Computing Language" {
		return "PoCL"
	}
	return info.Name
}

// RunOn measures the given devices, of which the CPU should be one.
func (j Job) RunOn(ctx context.Context, contenders []benchmark.Device, noOpenCL error) error {
	options := benchmark.Options{Devices: contenders, Baseline: true}
	labels := map[string]string{benchmark.BaselineID: "Plain Go"}
	for _, d := range contenders {
		labels[d.ID] = label(d)
	}
	pictures := make([]*image.NRGBA, len(sweep))
	for i, share := range sweep {
		var err error
		size := sizeOf(j.Picture.Bounds().Size(), j.Megapixels*share)
		if pictures[i], err = pipeline.New(filters.Resize(size.X, size.Y).With("mode", "fill")).Run(ctx, j.Picture); err != nil {
			return err
		}
	}

	count := len(j.chains(j.Picture.Bounds().Size()))
	for n := range count {
		outcome := &Outcome{NoOpenCL: noOpenCL, labels: labels}
		// The chosen size goes first, so that it is the one to meet the start-up.
		for step := range pictures {
			picture := pictures[len(pictures)-1-step]
			options.Picture, options.KeepPictures = picture, step == 0
			options.Chains = []benchmark.Chain{j.chains(picture.Rect.Size())[n]}
			options.Progress = func(done float64, doing string) {
				// Each size takes about half as long as the one before.
				within := 1 - math.Ldexp(1-done/2, -step)
				if contender, found := strings.CutPrefix(doing, options.Chains[0].String()+" on "); found {
					j.Progress((float64(n)+within)/float64(count), outcome.withLabels(contender))
				}
			}
			report, err := benchmark.Run(ctx, options)
			if err != nil {
				return err
			}
			if step == 0 {
				outcome.Chain, outcome.Size = options.Chains[0], picture.Rect.Size()
				if err := outcome.keepPictures(ctx, report, j.Metadata); err != nil {
					return err
				}
			}
			outcome.reports = append(outcome.reports, report)
		}
		j.Measured(outcome)
	}
	return nil
}

func (j Job) chains(size image.Point) []benchmark.Chain {
	if len(j.Chain) == 0 {
		return benchmark.Standard(size)
	}
	// Crops and sizes follow the picture. Other lengths stay, so that the work
	// for each pixel is the same at every size.
	chain, factor := slices.Clone(j.Chain), float64(size.X)/float64(j.Picture.Bounds().Size().X)
	for i, f := range chain {
		for _, p := range f.Definition().Params {
			if f.Definition().Reframes && p.Unit == filters.UnitPixels && f.Float(p.Name) > 0 {
				chain[i] = chain[i].With(p.Name, max(int(f.Float(p.Name)*factor), 1))
			}
		}
	}
	return []benchmark.Chain{chain}
}

// sizeOf returns the size with the given shape and about that many megapixels.
func sizeOf(shape image.Point, megapixels float64) image.Point {
	factor := math.Sqrt(megapixels * 1e6 / (float64(shape.X) * float64(shape.Y)))
	return image.Pt(max(int(math.Round(float64(shape.X)*factor)), 1), max(int(math.Round(float64(shape.Y)*factor)), 1))
}
