//go:build unix

package main

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"image/draw"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"time"

	"github.com/pixcl/pixcl/assets"
	"github.com/pixcl/pixcl/frame"
	"github.com/pixcl/pixcl/internal/engine/pixels"
	"github.com/pixcl/pixcl/pipeline"
)

const fromRGBAName = "pixcl from RGBA"

// A frameCase has pixcl first among its contenders.
type frameCase struct {
	benchCase
	contenders []*contender
}

// compareFrames times a camera's frames at 1080p, and video at 4K.
func compareFrames(ctx context.Context, s *session) error {
	scratch, err := os.MkdirTemp("", "pixcl-bench")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	size := image.Pt(1920, 1080)
	r := report{Device: s.device.Name(), Cores: runtime.GOMAXPROCS(0), Width: size.X, Height: size.Y}
	camera, err := sampleFrame(ctx, frame.Format{Layout: frame.NV21, Range: frame.Limited}, size)
	if err != nil {
		return err
	}
	cases, err := s.cameraCases(ctx, camera)
	if err != nil {
		return err
	}
	if chosen(s.peers, "opencv") {
		if d, err := s.startOpenCV(ctx, scratch, camera, &cases[0]); err != nil {
			r.Notes = append(r.Notes, fmt.Sprintf("Skipped opencv: %v.", err))
		} else {
			defer d.close()
			r.Peers = append(r.Peers, d.version())
		}
	}
	var releases []func()
	defer func() {
		for _, release := range releases {
			release()
		}
	}()
	grades, err := s.gradeCases(ctx, scratch, &r, &releases)
	if err != nil {
		return err
	}
	for _, c := range append(cases, grades...) {
		if chosen(s.only, c.name) {
			note("timing %s", c.title)
			if err := s.measureFrames(c, &r); err != nil {
				return fmt.Errorf("%s: %w", c.title, err)
			}
		}
	}
	return s.publish(r)
}

func (s *session) measureFrames(c frameCase, r *report) error {
	for _, each := range c.contenders {
		if err := each.warmUp(); err != nil {
			return err
		}
	}
	if err := s.takeTurns(c.contenders); err != nil {
		return err
	}
	r.Cases = append(r.Cases, judge(c.benchCase, timingsOf(c.contenders)))
	return nil
}

func sampleFrame(ctx context.Context, format frame.Format, size image.Point) (*frame.Frame, error) {
	f, err := frame.New(format, size)
	if err != nil {
		return nil, err
	}
	return f, pipeline.New().RunFrame(ctx, f, assets.Sample(size.X, size.Y))
}

// saveFrame writes a frame that has no padding.
func saveFrame(path string, f *frame.Frame) error {
	var all []byte
	for _, plane := range f.Planes() {
		all = append(all, plane.Pix...)
	}
	return os.WriteFile(path, all, 0o600)
}

func timed(who, form string, run func() error) *contender {
	return &contender{who: who, form: form, run: func() (time.Duration, error) {
		start := time.Now()
		err := run()
		return time.Since(start), err
	}}
}

// cameraCases starts with the conversion alone. Each ends in RGBA.
func (s *session) cameraCases(ctx context.Context, camera *frame.Frame) ([]frameCase, error) {
	convert := pipeline.New()
	rgba, err := convert.Run(ctx, camera)
	if err != nil {
		return nil, err
	}
	dst := pixels.New(rgba.Rect)
	from := func(who string, p *pipeline.Pipeline, src image.Image) *contender {
		return timed(who, "into RGBA", func() error {
			_, err := p.Run(ctx, src, pipeline.On(s.device), pipeline.Into(dst))
			return err
		})
	}
	ycbcr := image.NewYCbCr(rgba.Rect, image.YCbCrSubsampleRatio420)
	for _, plane := range [][]byte{ycbcr.Y, ycbcr.Cb, ycbcr.Cr} {
		copy(plane, camera.Planes()[0].Pix)
	}
	standard := timed("image/draw", "Draw", func() error {
		draw.Draw((*image.RGBA)(dst), dst.Rect, ycbcr, image.Point{}, draw.Src)
		return nil
	})
	cases := []frameCase{
		{benchCase{name: "nv21", title: "NV21 to RGBA", goals: []goal{{rivals: []string{"OpenCV"}, atLeast: 1}}}, []*contender{from(ourName, convert, camera)}},
		{benchCase{name: "ycbcr", title: "image.YCbCr to RGBA", goals: []goal{{rivals: []string{standard.who}}}}, []*contender{from(ourName, convert, ycbcr), standard}},
	}
	for _, chain := range []string{"grayscale blur:2 sobel threshold", "grayscale", "blur:2", "sobel", "threshold"} {
		p, err := parseChain(chain)
		if err != nil {
			return nil, err
		}
		c := benchCase{name: "camera", title: chain + ", from NV21", goals: []goal{{rivals: []string{fromRGBAName}, within: 1}}}
		cases = append(cases, frameCase{c, []*contender{from(ourName, p, camera), from(fromRGBAName, p, rgba)}})
	}
	return cases, nil
}

// startOpenCV adds its conversion to c, if that gives the same pixels.
func (s *session) startOpenCV(ctx context.Context, scratch string, camera *frame.Frame, c *frameCase) (*driver, error) {
	path, size := filepath.Join(scratch, "camera.nv21"), camera.Bounds().Size()
	want, err := pipeline.New().Run(ctx, camera, pipeline.On(s.device), pipeline.Verify())
	if err = cmp.Or(err, saveFrame(path, camera)); err != nil {
		return nil, err
	}
	d, err := startDriver(scratch, s.pythonDriver("opencv", "with_opencv_frames.py", path, strconv.Itoa(size.X), strconv.Itoa(size.Y)).command...)
	if err != nil {
		return nil, err
	}
	for _, rival := range d.contenders(c.name) {
		if rival.apart, err = admit(rival, want); err != nil {
			d.close()
			return nil, err
		}
		c.contenders = append(c.contenders, rival)
	}
	return d, nil
}
