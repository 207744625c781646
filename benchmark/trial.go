package benchmark

import (
	"context"
	"errors"
	"image"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/pixcl/pixcl/cpubackend"
	"github.com/pixcl/pixcl/devices"
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/pixels"
	"github.com/pixcl/pixcl/pipeline"
)

// reference is the plainest code, so that the vector code is checked too.
var reference = cpubackend.New(cpubackend.Options{Portable: true})

// trial measures one chain.
type trial struct {
	Options
	chain    Chain
	pipeline *pipeline.Pipeline
	progress func(done float64, doing string)
	// format is that of all the pictures.
	format op.Format
	// want has the right pixels; every device writes into dst, or at depth 16 into dst64.
	source, want *image.NRGBA
	dst          *pipeline.Picture
	dst64        *image.NRGBA64
	// inexact marks a chain that has no right pixels.
	inexact bool
}

// entrant is a device in a trial.
type entrant struct {
	Device
	result   Result
	firstRun time.Duration
	// ordinary and phased are timed apart, since phases do not overlap.
	ordinary, phased         timer
	upload, kernel, download []time.Duration
}

func (t *trial) run(ctx context.Context, report *Report) (err error) {
	t.progress(0, onDevice(t.chain, "portable Go"))
	var record pipeline.Report
	t.want, err = t.make(ctx, pipeline.On(reference), pipeline.Record(&record))
	if t.inexact = record.Inexact; errors.Is(err, pipeline.ErrUnsupported) {
		t.want, err = t.runWithoutCPU(ctx, err)
	}
	if err != nil {
		return err
	}
	// It is in Go's memory, where a device that shares that can write it in place.
	if t.format == op.Deep {
		t.dst64 = (*image.NRGBA64)(pixels.NewFor(op.Deep, t.want.Rect))
	} else if t.dst, err = pipeline.NewPicture(ctx, t.want.Rect.Size(), pipeline.MaxPixels(t.MaxPixels)); err != nil {
		return err
	}

	floor := t.copyTimer()
	timers := []*timer{floor}
	entrants := make([]*entrant, len(t.Devices))
	for i, device := range t.Devices {
		t.progress(0.1+0.2*float64(i)/float64(len(t.Devices)), onDevice(t.chain, device.ID))
		e := t.enter(ctx, device)
		entrants[i], timers = e, append(timers, &e.ordinary)
		if !e.native() {
			timers = append(timers, &e.phased)
		}
	}
	runtime.GC() // now, rather than during a timed run
	if err := takeTurns(ctx, timers, t.Runs, part(t.progress, 0.3, 0.5)); err != nil {
		return err
	}

	for _, e := range entrants {
		if failure := e.failure(); failure != nil {
			report.Failures = append(report.Failures, Failure{Chain: t.chain.String(), Device: e.ID, Error: failure.Error()})
		} else {
			report.Results = append(report.Results, e.finish(median(floor.samples)))
		}
	}
	if t.Baseline {
		return t.runBaseline(ctx, report)
	}
	return nil
}

// make runs the chain into a new picture, unless the options give one.
func (t *trial) make(ctx context.Context, options ...pipeline.Option) (*image.NRGBA, error) {
	if options = append(options, pipeline.MaxPixels(t.MaxPixels)); t.format == op.Deep {
		out, err := t.pipeline.Run64(ctx, t.format.Image(t.source), options...)
		return (*image.NRGBA)(out), err
	}
	return t.pipeline.Run(ctx, t.source, options...)
}

// runWithoutCPU takes the CPU, which has refused the chain, out of the trial, and returns
// the picture of the first device that can make one.
func (t *trial) runWithoutCPU(ctx context.Context, refusal error) (picture *image.NRGBA, err error) {
	t.Devices, err = slices.DeleteFunc(slices.Clone(t.Devices), func(d Device) bool { return d.ID == devices.CPU }), refusal
	for _, device := range t.Devices {
		if picture, err = t.make(ctx, pipeline.On(device.Device)); err == nil {
			break
		}
	}
	return picture, err
}

// enter warms the device up and compares its pixels.
func (t *trial) enter(ctx context.Context, device Device) *entrant {
	e := &entrant{Device: device}
	e.result = Result{Timing: t.timing(device.ID), SharesCPU: device.SharesCPU}
	var record pipeline.Report
	run := func(option pipeline.Option) error {
		if t.dst64 != nil {
			_, err := t.make(ctx, pipeline.Into64(t.dst64), pipeline.On(device.Device), option)
			return err
		}
		return t.pipeline.RunInto(ctx, t.dst, t.source, pipeline.On(device.Device), pipeline.MaxPixels(t.MaxPixels), option)
	}
	e.ordinary = timer{name: onDevice(t.chain, device.ID), run: func() error {
		err := run(pipeline.Record(&record))
		e.result.DeviceName = record.Device
		return err
	}}
	e.phased = timer{name: e.ordinary.name, run: func() error {
		err := run(pipeline.RecordPhases(&record))
		e.upload, e.kernel, e.download = append(e.upload, record.Upload), append(e.kernel, record.Kernel), append(e.download, record.Download)
		return err
	}}

	// The compared run is the second, which goes the way that the timed ones will.
	spoil(t.result(), t.want)
	e.firstRun = e.ordinary.once()
	spoil(t.result(), t.want)
	e.ordinary.once()
	if t.inexact && e.ordinary.err == nil {
		e.ordinary.err = run(pipeline.Verify())
	}
	if e.phased.err = e.ordinary.err; e.ordinary.err != nil {
		return e
	}
	if e.result.Inexact = t.inexact; !t.inexact {
		e.result.Difference = compare(t.format, t.result(), t.want, t.KeepPictures)
		e.result.Identical = e.result.Difference == nil
	}
	if t.KeepPictures {
		e.result.Picture = t.want
		if !e.result.Identical {
			e.result.Picture = t.result()
			e.result.Picture.Pix = slices.Clone(e.result.Picture.Pix)
		}
	}
	return e
}

// result returns dst's pixels. No device has lent them, so they outlast Use.
func (t *trial) result() (result *image.NRGBA) {
	if t.dst64 != nil {
		return (*image.NRGBA)(t.dst64)
	}
	_ = t.dst.Use(func(img *image.NRGBA) error { // dst is never closed
		result = new(*img)
		return nil
	})
	return result
}

func (t *trial) timing(id string) Timing {
	return Timing{Chain: t.chain.String(), Device: id, Width: t.source.Rect.Dx(), Height: t.source.Rect.Dy()}
}

// native reports whether the device works in Go's memory, and so has one phase.
func (e *entrant) native() bool { return e.ID == devices.CPU }

func (e *entrant) failure() error {
	if e.ordinary.err != nil {
		return e.ordinary.err
	}
	return e.phased.err
}

func (e *entrant) finish(floor Milliseconds) Result {
	r := e.result
	r.Total, r.Runs, r.Copy = median(e.ordinary.samples), len(e.ordinary.samples), floor
	r.Upload, r.Kernel, r.Download = median(e.upload), median(e.kernel), median(e.download)
	if e.native() {
		r.Kernel = r.Total
	}
	r.Startup = milliseconds(e.Opening + max(e.firstRun-r.Total.Duration(), 0))
	return r
}

// copyTimer copies the source on all cores, which no filter that reads and
// writes every pixel can beat.
func (t *trial) copyTimer() *timer {
	src, dst := t.format.Bytewise(t.source), t.result().Pix
	width, height := 4*src.Rect.Dx(), src.Rect.Dy()
	if len(dst) < width*height {
		dst = pixels.New(src.Rect).Pix
	}
	run := func() error {
		var group sync.WaitGroup
		workers := min(runtime.GOMAXPROCS(0), height)
		for i := range workers {
			group.Go(func() {
				top, bottom := i*height/workers, (i+1)*height/workers
				if src.Stride == width {
					copy(dst[top*width:], src.Pix[top*width:bottom*width])
					return
				}
				for y := top; y < bottom; y++ {
					copy(dst[y*width:], src.Pix[y*src.Stride:][:width])
				}
			})
		}
		group.Wait()
		return nil
	}
	floor := &timer{name: t.chain.String(), run: run}
	floor.once()
	return floor
}
