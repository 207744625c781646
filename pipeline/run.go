package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"sync"

	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/pixels"
)

// Run applies the filters to img, which it never changes. The result's bounds
// start at (0, 0) unless Into or Region says otherwise. Soon after ctx is
// cancelled, Run returns its error.
func (p *Pipeline) Run(ctx context.Context, img image.Image, options ...Option) (*image.NRGBA, error) {
	s := settle(options)
	return p.run(ctx, img, &s)
}

func (p *Pipeline) run(ctx context.Context, img image.Image, s *settings) (out *image.NRGBA, err error) {
	defer recoverInto(&err)
	w, err := p.prepare(ctx, img, s)
	if err != nil {
		return nil, err
	}
	defer w.release()

	job := op.Job{Plan: w.plan, Src: w.src, Replaceable: s.dst == nil || s.replaceable, Progress: s.progressOver(1)}
	if out, job.Dst, err = s.destination(w.plan.Output().Bounds(), img); err != nil {
		return nil, err
	}
	if s.replaceable {
		defer func() { s.dst.Pix = job.Dst.Pix }()
	}
	if err := s.finish(s.runJob(ctx, job)); err != nil {
		return nil, err
	}
	return out, nil
}

// prepare returns the work for img, from after any trim.
func (p *Pipeline) prepare(ctx context.Context, img image.Image, s *settings) (w *work, err error) {
	if pixels.IsNil(img) {
		return nil, errors.New("the source is nil")
	}
	w, s.source = new(work), p.sourceFormat(img)
	if w.plan, err = p.plan(ctx, img.Bounds().Size(), *s); err != nil {
		return nil, err
	}
	if from := pixels.FrameOf(img); from != nil && w.plan.ReadsSource() { // it stays as it is, and the plan converts it
		w.plan, w.src, w.release, s.chroma = w.plan.From(from.Decode), &from.First, func() {}, &from.Chroma
	} else if w.src, w.release, err = s.view(ctx, img); err != nil {
		return nil, fmt.Errorf("the source: %w", err)
	}
	s.begin()
	return w, s.trim(ctx, w)
}

// begin clears the report, and starts the progress.
func (s *settings) begin() { *s.report, s.rising, s.left = Report{}, rising(s.progress), op.WholeSpan }

// progressOver returns the progress function for the next of so many equal parts of what is left.
func (s *settings) progressOver(parts int) func(float64) {
	if s.rising == nil {
		return nil
	}
	span := s.left.Take(parts)
	return func(done float64) { s.rising(span.At(done)) }
}

// do gives the device a job, verifies it if asked to, and adds to the report.
func (s *settings) do(ctx context.Context, job op.Job) error {
	job.Report, job.Phases, job.SrcChroma = new(Report), s.phases, s.chroma
	if s.resident != nil && job.Src == &s.resident.pixels && !s.resident.copies.Released() {
		job.Resident = s.resident.copies
	}
	if s.verify {
		job.OnCPU = new(bool)
	}
	if kernel, ok := job.Plan.Output().Op.(op.Custom); ok && kernel.Buffer > 0 {
		job.Buffer = make([]int32, kernel.Buffer)
		s.buffers = append(s.buffers, Buffer{kernel.Name, job.Buffer})
	}
	err := s.device.Run(ctx, job)
	job.Report.Inexact = job.Plan.Inexact()
	addReport(s.report, *job.Report)
	if err == nil && s.verify {
		return verify(ctx, job)
	}
	return err
}

func addReport(total *Report, part Report) {
	if part.Inexact || !total.Inexact { // else the device that made a difference is named already
		total.Device, total.Inexact = part.Device, part.Inexact
	}
	total.Fallback = cmp.Or(total.Fallback, part.Fallback)
	total.Upload += part.Upload
	total.Kernel += part.Kernel
	total.Download += part.Download
}

// finish ends the progress and hands over the buffers, unless the run has failed.
func (s *settings) finish(err error) error {
	if err == nil && s.readBack != nil {
		*s.readBack = s.buffers
	}
	if err == nil && s.progress != nil {
		s.progress(1)
	}
	return err
}

// destination returns the caller's picture, and the same memory with the bounds
// of the region to compute.
func (s *settings) destination(whole image.Rectangle, source image.Image) (out, region *image.NRGBA, err error) {
	bounds := whole
	if s.region != nil {
		if bounds = *s.region; bounds.Empty() || !bounds.In(whole) {
			return nil, nil, fmt.Errorf("the region %v is not a part of the result, %v", bounds, whole)
		}
	}
	if s.dst == nil {
		out = pixels.NewFor(s.result, bounds)
		return out, out, nil
	}
	if s.dstFormat != s.result {
		return nil, nil, errors.New("Run takes Into, and Run64 takes Into64")
	}
	if size := s.dst.Rect.Size(); size != bounds.Size() {
		return nil, nil, fmt.Errorf("the destination is %dx%d, but the result is %dx%d", size.X, size.Y, bounds.Dx(), bounds.Dy())
	}
	if err := pixels.ValidateAs(s.result, s.dst); err != nil {
		return nil, nil, fmt.Errorf("the destination: %w", err)
	}
	if sharesMemory(source, s.result.Bytewise(s.dst)) {
		return nil, nil, errors.New("the destination shares memory with the source")
	}
	return s.dst, &image.NRGBA{Pix: s.dst.Pix, Stride: s.dst.Stride, Rect: bounds}, nil
}

func sharesMemory(source image.Image, dst *image.NRGBA) bool {
	switch src := source.(type) {
	case *image.NRGBA:
		return pixels.Overlap(src, dst)
	case *image.RGBA:
		return pixels.Overlap((*image.NRGBA)(src), dst)
	case *resident:
		return pixels.Overlap(src.format.Bytewise(&src.pixels), dst)
	case *image.NRGBA64:
		return pixels.Overlap(op.Deep.Bytewise((*image.NRGBA)(src)), dst)
	case *Picture:
		src.mu.Lock()
		defer src.mu.Unlock()
		return pixels.Overlap(src.view(), dst)
	}
	from := pixels.FrameOf(source)
	return from != nil && from.Shares(pixels.Memory(dst, op.RGBA8))
}

// rising orders a device's reports. It keeps 1 back for when the run has
// succeeded.
func rising(report func(float64)) func(float64) {
	if report == nil {
		return nil
	}
	var mu sync.Mutex
	var reached float64
	return func(done float64) {
		mu.Lock()
		defer mu.Unlock()
		if done > reached && done < 1 {
			reached = done
			report(done)
		}
	}
}
