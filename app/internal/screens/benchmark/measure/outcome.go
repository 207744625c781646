package measure

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"maps"
	"slices"
	"strings"

	"github.com/pixcl/pixcl/benchmark"
	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/imageio"
	"github.com/pixcl/pixcl/pipeline"
)

// pictureSide bounds the pictures that are kept for showing.
const pictureSide = 640

// Wrong is the colour that marks pixels which differ from the reference.
var Wrong = color.RGBA{R: 0xff, B: 0xff, A: 0xff}

// Outcome is the measurements of one chain.
type Outcome struct {
	Chain benchmark.Chain
	// Size is the chosen size of the source.
	Size image.Point
	// Pictures has each device's result by its ID, small, with wrong pixels marked.
	Pictures map[string]*image.RGBA
	// NoOpenCL is why only the CPU was measured, if so.
	NoOpenCL error

	// reports has one for each size, from the chosen one down.
	reports []*benchmark.Report
	labels  map[string]string
}

// Report returns the measurements at the chosen size.
func (o *Outcome) Report() *benchmark.Report { return o.reports[0] }

// Label returns a short name for a device's ID.
func (o *Outcome) Label(id string) string { return o.labels[id] }

// withLabels gives the devices in a sentence their short names.
func (o *Outcome) withLabels(words string) string {
	var names []string
	// Backwards, so that opencl:10 is not taken for opencl:1.
	for _, id := range slices.Backward(slices.Sorted(maps.Keys(o.labels))) {
		names = append(names, " "+id, " "+o.labels[id])
	}
	return strings.NewReplacer(names...).Replace(" " + words)[1:]
}

// Verdict says in plain sentences who won and whether the pixels agree.
func (o *Outcome) Verdict() []string {
	sentences := o.Report().Verdict()
	for _, smaller := range o.reports[1:] {
		for _, r := range smaller.Results {
			if r.Difference != nil {
				sentences = append(sentences, fmt.Sprintf("But at %d × %d, %s has %v.", r.Width, r.Height, r.Device, r.Difference))
			}
		}
	}
	for i := range sentences {
		if rest, found := strings.CutPrefix(sentences[i], o.Chain.String()+" on "); found {
			sentences[i] = "The result on " + rest
		}
		sentences[i] = o.withLabels(sentences[i])
	}
	for _, f := range o.Report().Failures {
		sentences = append(sentences, fmt.Sprintf("%s failed: %s.", o.Label(f.Device), f.Error))
	}
	if o.NoOpenCL != nil {
		sentences = append([]string{fmt.Sprintf("Only the CPU was measured: %v.", o.NoOpenCL)}, sentences...)
	}
	return sentences
}

// Series is one contender's times, from the smallest size up.
type Series struct {
	ID                       string
	Megapixels, Milliseconds []float64
}

// Series returns the time against size of each device, and then of the baseline.
func (o *Outcome) Series() []Series {
	var all []Series
	add := func(t benchmark.Timing) {
		i := slices.IndexFunc(all, func(s Series) bool { return s.ID == t.Device })
		if i < 0 {
			i, all = len(all), append(all, Series{ID: t.Device})
		}
		all[i].Megapixels = append(all[i].Megapixels, float64(t.Width)*float64(t.Height)/1e6)
		all[i].Milliseconds = append(all[i].Milliseconds, float64(t.Total))
	}
	for _, report := range slices.Backward(o.reports) {
		for _, r := range report.Results {
			add(r.Timing)
		}
		for _, t := range report.Baselines {
			add(t)
		}
	}
	return all
}

// PaysFrom returns the size in megapixels from which a device beat the CPU at
// every size that was measured.
func (o *Outcome) PaysFrom(id string) (megapixels float64, pays bool) {
	for _, report := range o.reports {
		i := slices.IndexFunc(report.Results, func(r benchmark.Result) bool { return r.Device == id })
		if i < 0 || report.Speedup(report.Results[i].Timing) <= 1 {
			break
		}
		megapixels, pays = float64(report.Results[i].Width)*float64(report.Results[i].Height)/1e6, true
	}
	return megapixels, pays
}

// Combine returns every measurement of the outcomes as one report, for export.
func Combine(outcomes []*Outcome) *benchmark.Report {
	all := &benchmark.Report{}
	for _, o := range outcomes {
		for _, report := range o.reports {
			all.Results = append(all.Results, report.Results...)
			all.Baselines = append(all.Baselines, report.Baselines...)
			all.Failures = append(all.Failures, report.Failures...)
		}
	}
	return all
}

// keepPictures swaps the report's full-size pictures for small ones.
func (o *Outcome) keepPictures(ctx context.Context, report *benchmark.Report, meta imageio.Metadata) error {
	o.Pictures = map[string]*image.RGBA{}
	for i, r := range report.Results {
		small, err := reduced(ctx, r.Picture, meta)
		if err != nil {
			return err
		}
		if r.Difference != nil {
			mark(small, r.Difference.Mask)
			r.Difference.Mask = nil
		}
		o.Pictures[r.Device], report.Results[i].Picture = small, nil
	}
	for i := range report.Baselines {
		report.Baselines[i].Picture = nil
	}
	return nil
}

// reduced returns a small copy for the screen.
func reduced(ctx context.Context, img *image.NRGBA, meta imageio.Metadata) (*image.RGBA, error) {
	small, err := pipeline.New(filters.Resize(pictureSide, pictureSide).With("enlarge", false)).Run(ctx, img)
	if err != nil {
		return nil, err
	}
	shown := image.NewRGBA(image.Rectangle{Max: small.Rect.Size()})
	draw.Draw(shown, shown.Rect, meta.ToSRGB(small), small.Rect.Min, draw.Src)
	return shown, nil
}

// mark paints a dot for every pixel of the mask, so that even one shows.
func mark(small *image.RGBA, mask *image.Alpha) {
	from, to := mask.Rect.Size(), small.Rect.Size()
	for y := range from.Y {
		for x, wrong := range mask.Pix[y*mask.Stride:][:from.X] {
			for i := 0; wrong != 0 && i < 9; i++ {
				small.SetRGBA(x*to.X/from.X+i%3-1, y*to.Y/from.Y+i/3-1, Wrong)
			}
		}
	}
}
