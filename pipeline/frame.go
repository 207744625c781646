package pipeline

import (
	"context"
	"errors"
	"fmt"
	"image"
	"sync"

	"github.com/pixcl/pixcl/frame"
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/pixels"
)

// RunFrame is Run with its result in dst, which must have the result's size and share no
// memory with img. A layout without alpha gets the picture over black. Memory that is not Go's
// is not touched once it has returned, even by a driver that hung. After an error dst's pixels
// are undefined. Into and Region do not apply.
func (p *Pipeline) RunFrame(ctx context.Context, dst *frame.Frame, img image.Image, options ...Option) error {
	s := settle(options)
	return p.runFrame(ctx, dst, img, &s)
}

func (p *Pipeline) runFrame(ctx context.Context, dst *frame.Frame, img image.Image, s *settings) (err error) {
	defer recoverInto(&err)
	if s.dst != nil || s.region != nil {
		return errors.New("a frame takes neither Into nor Region")
	}
	if dst == nil || pixels.FrameOf(dst) == nil {
		return errors.New("the destination is not as package frame made it, or has been released")
	}
	w, err := p.prepare(ctx, img, s)
	if err != nil {
		return err
	}
	defer w.release()
	to, plan := pixels.FrameOf(dst), w.plan
	if size, want := dst.Bounds().Size(), plan.Output().Size; size != want {
		return fmt.Errorf("the destination is %dx%d, but the result is %dx%d", size.X, size.Y, want.X, want.Y)
	}
	if to.Shares(pixels.Memory(w.src, w.format())) || s.chroma != nil && to.Shares(s.chroma[0].Pix, s.chroma[1].Pix) {
		return errors.New("the destination shares memory with the source")
	}
	return s.finish(s.runJob(ctx, op.Job{
		Plan: plan.To(to.Encode), Src: w.src, Dst: &to.First, DstChroma: &to.Chroma,
		Replaceable: to.Replaceable, Progress: s.progressOver(1),
	}))
}

// NewFrame returns a frame of zeros, with no padding, in the memory that a device reaches
// soonest; see [NewPicture]. Ask it for its Planes afresh after each run that writes it, since a
// driver that hangs is left with the old ones. Neither the frame nor its planes may be in use
// when release is called, or afterwards. Of the options, On and MaxPixels apply.
func NewFrame(ctx context.Context, format frame.Format, size image.Point, options ...Option) (f *frame.Frame, release func(), err error) {
	s := settle(options)
	if err := checkSize(size, s.maxPixels); err != nil {
		return nil, nil, fmt.Errorf("the frame %w", err)
	}
	var pix []byte
	var giveBack func()
	bytes := format.Bytes(size)
	if bytes > 0 { // or else Wrap says why not
		pix, giveBack = op.Lend(ctx, op.LenderOf(s.device), bytes)
	}
	if clear(pix); pix == nil {
		pix, giveBack = pixels.NewBytes(bytes), func() {}
	}
	if f, err = frame.Wrap(format, size, pix, 0); err != nil {
		return nil, nil, err
	}
	pixels.FrameOf(f).Replaceable = true
	return f, sync.OnceFunc(func() {
		*f = frame.Frame{}
		giveBack()
	}), nil
}

// verifyPlanes is verify for a job that makes luma and chroma.
func verifyPlanes(ctx context.Context, check Device, done op.Job, yuv op.YUV) error {
	area, planes := done.Dst.Rect, new(op.Chroma)
	job := op.Job{Plan: done.Plan, Src: done.Src, SrcChroma: done.SrcChroma, DstChroma: planes}
	job.Dst = &image.NRGBA{Pix: make([]byte, op.Area(area)), Stride: area.Dx(), Rect: area}
	for i := range yuv.Planes() {
		bytes := yuv.Starting(area)
		planes[i] = op.ChromaPlane{Pix: make([]byte, op.Area(bytes)), Stride: bytes.Dx(), Step: 1}
	}
	if err := check.Run(ctx, job); err != nil {
		return fmt.Errorf("verifying: %w", err)
	}
	all := func(j op.Job) [3]op.ChromaPlane {
		return [3]op.ChromaPlane{{Pix: j.Dst.Pix, Stride: j.Dst.Stride, Step: 1}, j.DstChroma[0], j.DstChroma[1]}
	}
	for i, want := range all(job) {
		got := all(done)[i]
		for y := 0; y*want.Stride < len(want.Pix); y++ {
			row := got.From(0, y)
			for x, v := range want.From(0, y)[:want.Stride] {
				if row[x*got.Step] != v {
					return fmt.Errorf("%s: %w: at (%d,%d) of plane %d it gave %d for %d", done.Report.Device, ErrWrongPixels, x, y, i, row[x*got.Step], v)
				}
			}
		}
	}
	return nil
}
